"""The calendar, the listings, reviews and the manual's index, as typed play shows them."""

import re

import pytest

import geduld
from geduld import Game
from geduld.console.completion import completions
from geduld.texts import manual
from tests.visits import FakeClock, typed


@pytest.fixture
def ich(houses):
    """Someone who plays alone in German on 15 January 2027."""
    return houses(clock=FakeClock()).enter(language="de")


def win(visit):
    return visit(*(typed(str(move)) for move in geduld.solve(visit.saved.game).moves))


def test_earlier_days_and_the_calendar(ich):
    assert "Tagesblatt vom 14. Januar 2027" in ich("tagesblatt gestern")
    win(ich)
    ich("tagesblatt 3.1.", "d", "abbruch", "daily 2027-01-04", "tagesblatt")
    assert ich("kalender").splitlines() == [
        "Tagesblätter im Januar 2027 (Konträr, Stufe 3):",
        " Mo   Di   Mi   Do   Fr   Sa   So",
        "                      1    2    3x",
        "  4~   5    6    7    8    9   10",
        " 11   12   13   14+ [15~]  .    .",
        *["  .    .    .    .    .    .    ."] * 2,
        "+ gewonnen   x nicht gewonnen   ~ angefangen   [ ] heute",
        "Deine Serie beim Tagesblatt steht bei 1 Tag.",
        "So spielst du einen Tag: „tagesblatt 15.01.2027“.",
    ]
    assert "im Dezember 2026" in ich("kalender dez")
    for line in "tagesblatt 16.1.2027", "tagesblatt 31.12.25", "kalender 2/2027":
        assert ich(line) == "Tagesblätter gibt es vom 1. Januar 2026 bis zum 15. Januar 2027."
    ich("modus linear")
    assert ich("kalender").splitlines()[1:5] == [
        "Gewonnen hast du an diesen Tagen: 14.",
        "Gespielt, aber nicht gewonnen hast du diese Tage: 3.",
        "Angefangen hast du diese Tage: 4., 15.",
        "Noch nicht gespielt hast du diese Tage: 1., 2., 5. bis 13.",
    ]
    assert completions("tagesblatt g", ich.dialogue) == ["tagesblatt gestern"]
    assert completions("kalender ju", ich.dialogue) == ["kalender juli", "kalender juni"]


def test_games_come_in_pages_with_their_deals_and_how_they_count(ich):
    for deal in 28, *range(101, 112):
        ich(f"blatt {deal}", "d", "abbruch")
    first, second = ich("partien"), ich("partien 2")
    assert re.findall(r" (\d+) +verloren", first) == [str(deal) for deal in range(111, 101, -1)]
    assert first.count("\n") < 23
    assert "Ältere Partien zeigt „partien 2“." in first
    assert re.search(r" 28 +zählt nicht\n +1 Zug, 0:00. Zählt nicht: Das Blatt war von", second)
    assert "So viele Seiten" in ich("partien 3")


def test_linear_listings_are_sentences(club, lucky):
    moves, ada, bob = lucky(), club.enter("Ada"), club.enter("Bob")
    ada("start", *map(typed, moves), "start")
    assert re.search(r"1  Ada \(you\)  30  Novice", ada("rangliste"))
    assert "(you)" not in bob("rangliste")
    ada("modus linear")
    lines = ada("statistik", "partien", "rangliste", "tische").splitlines()
    assert [line for line in lines if line and ("  " in line or line[-1] != ".")] == []
    for start in (
        "Konträr, level 3: you have won 1 of 1 game and earned 30 EP. Your streak stands at 1",
        'In place 1 is Ada (you), with 30 EP and the title "Novice".',
        "At table 1, Ada plays Konträr, with 0 moves so far.",
    ):
        assert any(line.startswith(start) for line in lines), lines


def test_commands_after_a_review_act_on_the_reviewed_game_and_say_so(ich):
    ich("blatt 1", "d", "abbruch", "start", "d")
    running = ich.saved.row
    assert "„protokoll“ auf Partie 1." in ich("analyse 1")
    assert ich("stellung 1").startswith("Partie 1. Stellung nach 1 Zug:")
    for line, remark in ("protokoll", "analysierten Partie 1"), ("protokoll 1", "von Partie 1"):
        record = ich(line)
        assert (Game.loads(record).number, record.endswith(remark)) == (1, True)
    again = ich("nochmal")
    assert "liegt jetzt beiseite" in again
    assert again.endswith("Das ist das Blatt der analysierten Partie 1.")
    assert ich.saved.game.number == 1
    assert "Partie" not in ich("protokoll", "nochmal")
    assert "1 Zug, 0:00, 30 EP" in ich(f"weiter {running.id}")


def test_a_review_without_moves(ich):
    ich("blatt 1", "loesbar")
    assert ich("analyse").splitlines()[1:] == [
        "Es gibt keinen Zug zu untersuchen. So, wie die Karten liegen, ist das Spiel zu gewinnen."
    ]
    assert ich("stellung").startswith("Stellung vor dem ersten Zug:")
    assert "nur die Stellung 0" in ich("stellung 1")
    ich("blatt 28", "loesbar")
    assert ich("analyse").splitlines()[1:] == [
        "Dieses Blatt war von Anfang an nicht zu gewinnen. An dir lag es nicht."
    ]


def test_the_clock_and_the_points_can_be_hidden(ich, lucky):
    lucky()
    ich("uhr aus")
    assert ": 0 Züge, 30 EP\n" in ich("start")
    ich("punkte aus")
    shown = ich("d", "zurueck", "stand", "partien")
    assert not re.search(r"\d EP|0:00", shown)
    ich("clock on")
    assert ": 0 Züge, 0:00\n" in ich("stand")
    assert "15 EP (halbiert)" in win(ich)


def test_runs_are_named_by_their_cards(ich):
    ich("blatt 1", "1 3")
    assert ich("3 2").startswith("Pik Dame und Herz Bauer von Stapel 3 auf Karo König")
    assert ich("2 1").startswith("3 Karten (Karo König bis Herz Bauer) von Stapel 2")


@pytest.mark.parametrize(
    ("word", "title"),
    [
        ("Talon", "Königsbergerin: die Regeln"),
        ("Zwillinge", "Königsbergerin: die Regeln"),
        ("twin", "Königsbergerin: die Regeln"),
        ("As", "Konträr: die Regeln"),
        ("großer Stapel", "Konträr: die Regeln"),
        ("konträr", "Konträr: die Regeln"),
        ("mischen", "Konträr: die Regeln"),
        ("Ablage", "Zwei Patiencen"),
        ("EP", "Erfahrungspunkte"),
        ("Automatik", "Hilfen"),
        ("Kalender", "Das Tagesblatt"),
    ],
)
def test_the_manual_opens_where_a_word_is_explained(houses, word, title):
    house = houses()
    assert f"\n{title} (" in house.enter(language="de")(f"regeln {word}")
    page = house.open_tab(language="de")
    page("command", line=f"regeln {word}")
    assert manual.chapters("de")[page.last("manual")["page"]].title == title


def test_a_word_is_found_on_its_own_page_of_a_long_chapter(houses):
    me = houses().enter(language="de", interactive=True, rows=16, columns=40)
    assert "Vertrauenssache" in me("regeln vertrauen")
    assert "finde ich nichts" in me("regeln Skat")
    assert len(manual.chapters("de")) == len(manual.chapters("en"))
