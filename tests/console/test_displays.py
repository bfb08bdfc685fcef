"""The three displays, and the manual's pages."""

import re

import pytest

from geduld import Game
from geduld.console import displays
from geduld.console.commands import COMMANDS
from geduld.console.displays import Screen
from geduld.console.wrapping import wrap
from geduld.engine.cards import Card
from geduld.engine.games import rules_for
from geduld.engine.view import View
from geduld.texts.words import words_in
from tests.support import board, random_play

READERS = [words_in(language, plain) for language in ("de", "en") for plain in (False, True)]
BESIDE_THE_TABLE = 3  # the standing or the move, one remark, and the prompt

LONGEST = board(
    (0,) * 4,
    "| QD JD KD KC QC JC 10D 10C",
    *("AH", "6H | AS KH QS JH 10S 9H 8S 7H 6S", "6H 6H | AD KC QD JC 10D 9C 8D 7C 6D"),
    *("6H 6H 6H | 8H", "6H " * 4 + "| 8H", "6H " * 5 + "| 8H"),
    "6H " * 6 + "| AC KD QC JD 10C 9D 8C 7D 6C",
)


def test_kurz():
    game = Game.loads("game: kontraer\ndeal: 1\nmoves: 7-f d")
    assert displays.draw(game.view(), Screen(words_in("de", True))) == [
        "    .--------.",
        "    | 9      |   darunter: Kreuz Bauer, Herz Dame,    Ablagen",
        " 0  |  (^^)  |   Kreuz Dame                           Herz -       Karo As",
        "    |   \\/   |   4 verdeckt                           Pik -        Kreuz -",
        "    '--------'",
        " 1  Herz Bauer",
        " 2  | Karo Koenig",
        " 3  || Pik Dame",
        " 4  ||| Pik 7",
        " 5  |||| Karo Bauer",
        " 6  ||||| Kreuz 7",
        " 7  ||||| Karo 6",
    ]


@pytest.mark.parametrize(("mode", "rows"), [("short", 24), ("long", 25)])
@pytest.mark.parametrize("words", READERS)
def test_every_kontraer_position_fits_its_screen(mode, rows, words):
    views = [game.view() for seed in (1, 2, 3) for game in random_play("kontraer", seed, seed, 100)]
    for view in [*views, View.of(rules_for("kontraer"), LONGEST)]:
        lines = displays.draw(view, Screen(words, mode=mode, rows=rows))
        assert len(lines) + BESIDE_THE_TABLE <= rows
        assert max(map(len, lines)) < 80
        assert "".join(lines).isascii() or not words.ascii_only


@pytest.mark.parametrize("words", READERS)
def test_koenigsbergerin_with_all_cards_dealt_fits_kurz(words):
    view = Game.loads("game: koenigsbergerin\ndeal: 1\nmoves:" + " d" * 11).view()
    lines = displays.draw(view, Screen(words))
    assert len(lines) + BESIDE_THE_TABLE <= 24
    assert max(map(len, lines + displays.draw(view, Screen(words, mode="long")))) < 80


@pytest.mark.parametrize("mode", ["short", "long"])
def test_colour_adds_nothing_but_colour(mode):
    view = View.of(rules_for("kontraer"), LONGEST)
    painted = "\n".join(displays.draw(view, Screen(READERS[0], True, mode)))
    assert "\x1b[91mHerz A" in painted
    plain = displays.draw(view, Screen(READERS[0], False, mode))
    assert [
        line.rstrip() for line in re.sub(r"\x1b\[\d*(;\d+)?m", "", painted).split("\n")
    ] == plain


def test_lang_says_when_the_screen_is_too_short(houses):
    me = houses().enter(rows=24)
    assert '"long" needs 25 lines and this screen has 24' in me("blatt 1", "modus lang")


def test_linear_tells_only_what_changed(me):
    me("modus linear", "blatt 1")
    assert me("up 7") == "Ace of diamonds from pile 7 to the foundation. Turned up: 6 of diamonds."
    assert me("stand 7") == "Pile 7: 5 face down, 6 of diamonds."


@pytest.mark.parametrize("language", ["de", "en"])
def test_the_manual_pages_forwards_and_backwards_and_fits(houses, language):
    me = houses().enter(language=language, interactive=True, utf8=False, rows=24)
    me("blatt 1", "d")
    pages = [me("regeln")]
    count = int(re.search(r"\(1/(\d+)\)", pages[0])[1])
    pages += [me("") for _ in range(count - 1)]
    assert me("zurueck") == pages[-2]
    assert me.moves == "d"
    for page in pages:
        assert page.isascii()
        assert page.count("\n") < 23
        assert max(map(len, page.splitlines())) < 80
    me("d")
    assert (me.moves, me.dialogue.prompt) == ("d d", "> ")


def some_views():
    dealt = Game.loads("game: koenigsbergerin\ndeal: 1\nmoves:" + " d" * 11)
    views = [game.view() for game in random_play("kontraer", 1, 4, 60)][::6]
    views += [game.view() for game in random_play("koenigsbergerin", None, 4, 120)][::15]
    return [*views, dealt.view(), View.of(rules_for("kontraer"), LONGEST)]


@pytest.mark.parametrize("mode", ["short", "long"])
@pytest.mark.parametrize("words", READERS)
def test_a_table_fits_any_width_and_names_all_its_cards_in_one_form(mode, words):
    for view in some_views():
        named = words.about(view.patience).card
        cards = [card for pile in view.piles[1:] for card in pile.cards]
        cards += [*view.piles[0].cards[:-1], *(up[-1] for up in view.foundations if up)]
        for columns in 40, 45, 50, 64, 80:
            lines = displays.draw(view, Screen(words, mode=mode, columns=columns))
            assert max(map(len, lines)) < columns, "\n".join(lines)
            text = "\n".join(lines)
            assert any(
                all(re.search(rf"{named(card, size)}(?!\w)", text) for card in cards)
                for size in ("full", "short", "tiny")
            ), text


def test_lang_writes_german_names_out_and_says_when_the_screen_is_too_narrow():
    view, words = View.of(rules_for("kontraer"), LONGEST), READERS[0]
    assert words.card(Card(13, 3)) in "".join(displays.draw(view, Screen(words, mode="long")))
    assert "zu schmal" in displays.draw(view, Screen(READERS[1], mode="long", columns=30))[-1]


@pytest.mark.parametrize(("language", "utf8"), [("de", True), ("de", False), ("en", True)])
@pytest.mark.parametrize("columns", [40, 50])
def test_no_reply_is_wider_than_a_narrow_screen(houses, language, utf8, columns):
    me = houses().enter(language=language, utf8=utf8, interactive=True, rows=25, columns=columns)
    shown = [
        me("blatt 28", "d", "abbruch", "blatt 1", "d", "tipp", "tipp", "loesung", "ja", "vor 30")
    ]
    shown += [me("hilfe", *(f"hilfe {command.word('de')}" for command in COMMANDS))]
    for mode in "lang", "linear", "kurz":
        shown += [me(f"modus {mode}", "partien", "statistik", "kalender", "analyse", "protokoll")]
        shown += [me("regeln"), me.dialogue.prompt]
        while me.dialogue.prompt != "> ":
            assert shown[-2].count("\n") < 24, shown[-2]
            shown += [me(""), me.dialogue.prompt]
    assert [line for line in "\n".join(shown).splitlines() if len(line) >= columns] == []
    assert Game.loads(me("protokoll")).move_count == me.saved.game.move_count


def test_a_line_is_never_broken_inside_a_card_or_a_command():
    german = "Gegeben: Kreuz 9, Pik Dame. „rauslege rest“ bringt 30 EP."
    assert wrap(german, 12) == [
        *("Gegeben:", "Kreuz 9,", "Pik Dame.", "„rauslege rest“", "bringt", "30 EP.")
    ]
    assert wrap("  Dealt: 10 of clubs.", 15) == ["  Dealt:", "  10 of clubs."]
