"""Records as people and editors write them."""

import unicodedata
from pathlib import Path

import pytest

from geduld import BadRecord, Game, IllegalMove
from geduld.engine.records import MAX_BYTES, MAX_MOVES, read_number

FIXTURE = (Path(__file__).parents[1] / "fixtures" / "format-1.geduld").read_text("utf-8")
CARDS = " ".join(map(str, Game.deal("kontraer", 1).cards))
MOVES = "7-f 3-2 d s:9H,QC,QH,JC,7D,7H,6S,8S d"
CLEAN = f"geduld: 1\ngame: kontraer\nlevel: 2\ndeal: 1\ncards: {CARDS}\nmoves: {MOVES}\n"
UMLAUT = CLEAN.replace("kontraer", "Konträr")


def with_cards(cards):
    return CLEAN.replace(CARDS, cards)


SPELLINGS = {
    "upper case": CLEAN.upper(),
    "lower case": CLEAN.lower(),
    "blank lines": CLEAN.replace("\n", "\n\n  \n"),
    "title": "Meine schönste Partie\n" + CLEAN,
    "title with a colon": "Montag: die Partie\n" + CLEAN,
    "title that looks like a key": "Geduld: meine Partie\n" + CLEAN,
    "title that looks like the game": "Game: my best one\n" + CLEAN,
    "title that looks like a German key": "Spiel: Sonntag\nSpieler: Oma\n" + CLEAN,
    "title with a date": "Datum: 24.12.2026\n" + CLEAN,
    "title that repeats the level": "Level 2\n" + CLEAN,
    "german": f"Stufe: 2\nSpiel: Konträr\nBlatt: 1\nKarten: {CARDS}\nZüge: {MOVES}",
    "german without umlauts": CLEAN.replace("moves", "ZUEGE"),
    "german in two parts": unicodedata.normalize("NFD", CLEAN.replace("moves", "Züge")),
    "level above the first key": "Stufe: 2\n" + CLEAN.replace("level: 2\n", ""),
    "level without a colon": "Stufe 2\n" + CLEAN.replace("level: 2\n", ""),
    "equals signs": CLEAN.replace(": ", " = "),
    "comments": "# oben\n" + CLEAN.replace("\n", " # moves: 1-2\n"),
    "mark": "\ufeff" + CLEAN,
    "mark in bytes": UMLAUT.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "utf-16": UMLAUT.encode("utf-16"),
    "utf-16 without a mark": UMLAUT.encode("utf-16-be"),
    "latin-1": UMLAUT.encode("latin-1"),
    "umlaut in two parts": unicodedata.normalize("NFD", UMLAUT),
    "commas": with_cards(CARDS.replace(" ", ", ")),
    "T for 10": with_cards(CARDS.replace("10", "T")),
    "symbols": with_cards(CARDS.translate(str.maketrans("HDSC", "♥♦♠♣"))),
    "emoji": with_cards(CARDS.replace("H", "♥\ufe0f")),
    "several lines": with_cards(CARDS.replace(" ", "\n"))
    .replace(" s:", "\ns:")
    .replace(",", ",\n"),
    "odd spaces": CLEAN.replace(": ", " :\t").replace(" ", "\xa0"),
    "dashes": CLEAN.replace("-", "–"),
    "other order": "".join(reversed(CLEAN.splitlines(keepends=True))),
    "no version": CLEAN.removeprefix("geduld: 1\n"),
    "deal alone": CLEAN.replace(f"cards: {CARDS}\n", ""),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_game(spelling):
    game = Game.loads(SPELLINGS[spelling])
    assert (game.name, game.level, game.number) == ("kontraer", 2, 1)
    assert " ".join(map(str, game.moves)) == MOVES
    assert game.dumps() == FIXTURE


def test_format_1_is_read_and_written_unchanged():
    assert Game.loads(FIXTURE).dumps() == FIXTURE


def test_cards_alone_make_a_game_without_a_number():
    game = Game.loads(f"game: kontraer\ncards: {CARDS}")
    assert (game.number, game.level, game.moves) == (None, 3, ())
    assert "deal" not in game.dumps()


@pytest.mark.parametrize(
    "number",
    ["12345678", "0012345678", "1,23,45,678", "1234 5678", "１２３４５６７８"]
    + [f"12{mark}345{mark}678" for mark in ",.'’_ \xa0\u2009\u202f"],
)
def test_a_deal_number_may_be_grouped(number):
    assert read_number(f" {number} ") == 12345678
    assert Game.loads(f"game: kontraer\ndeal: {number}").number == 12345678


@pytest.mark.parametrize(
    "text", ["1.5", "1,50", "1.2345", "0.500", "1234.567", "1.000,000", "5 2", "12²", "-1", "0", ""]
)
def test_what_may_be_a_fraction_or_two_numbers_is_no_deal_number(text):
    with pytest.raises(ValueError, match="not a deal number"):
        read_number(text)


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("", None, "line with the game is missing"),
        ("game: kontraer", None, "cards are missing"),
        ("geduld: 4\ngame: kontraer", 1, 'not know format "4"'),
        ("game: skat", 1, 'no game "skat"'),
        ("levle: 1\ngame: kontraer\ndeal: 1", 1, 'key "levle"'),
        (CLEAN + "zuege: d", 7, "given in line 6 already"),
        (CLEAN + "farbe: rot", 7, 'key "farbe"'),
        ("Schwierigkeit: 1\n" + CLEAN, 1, 'key "Schwierigkeit"'),
        ("Stuffe: zwei\n" + CLEAN, 1, 'key "Stuffe"'),
        ("cards to turn: 1\n" + CLEAN, 1, 'key "cards to turn"'),
        ("Spielzüge: 7-f d\n" + CLEAN, 1, 'key "Spielzüge"'),
        ("house rules: back=yes\n" + CLEAN, 1, 'key "house rules"'),
        ("Level: very easy\ngame: kontraer\ndeal: 1", 1, 'no level "very easy"'),
        ("Spiel: Königsbergerin\n" + CLEAN, 3, "given in line 1 already"),
        ("Regeln: rows=3\n" + CLEAN, 1, "rows does not fit Konträr"),
        (CLEAN + "rules: back=maybe", 7, "back can be: yes, no"),
        ("seed: 1\ngame: harfe\ngame: x\nrules: back=yes\ngeduld: 4", 5, 'not know format "4"'),
        (CLEAN + "seconds: lange", 7, '"lange" is not a playing time'),
        (CLEAN + "deal: 1", 7, "given in line 4 already"),
        (CLEAN.replace("level: 2", "level: 4"), 3, 'no level "4"'),
        ("level: zwei\ngame: kontraer\ndeal: 1", 1, 'no level "zwei"'),
        ("game: koenigsbergerin\nlevel: 1\ndeal: 1", 2, "no levels"),
        (CLEAN.replace("deal: 1", "deal: 1.5"), 4, "not a deal number"),
        (CLEAN.replace("deal: 1", "deal: " + "9" * 5000), 4, "not a deal number"),
        (CLEAN.replace("deal: 1", "deal: 2"), 5, "card 1 of deal 2 is 10D .* not JH"),
        (with_cards(CARDS.replace("KD ", "")), 5, "Missing from the cards: KD"),
        (with_cards(CARDS.replace("KD", "\nJH")), 6, "JH .* too often.*: KD"),
        (with_cards(CARDS.replace("KD", "2D")), 5, "2D .* not among the cards"),
        (with_cards(CARDS.replace("KD", "\x1b[2J")), 5, r'"\?\[2J" is not a card'),
        (CLEAN + "  1-1", 7, "Line 7: Move 6 .* already in pile 1"),
        (CLEAN + "  hopp", 7, "Move 6 .* is not a move"),
    ],
)
def test_a_bad_record_names_its_line_and_cause(text, line, message):
    with pytest.raises(BadRecord, match=message) as refused:
        Game.loads(text)
    assert refused.value.line == line


@pytest.mark.parametrize(("cards", "cause"), [(104, "not_the_big_pile"), (105, "not_a_move")])
def test_a_long_shuffle_is_quoted_briefly_and_past_any_pack_is_no_move(cards, cause):
    with pytest.raises(BadRecord) as refused:
        Game.loads(CLEAN + "  s:" + ",".join(["AH"] * cards))
    assert refused.value.details["why"].code == cause
    assert len(str(refused.value)) < 200


def test_the_limit_on_size():
    full = CLEAN + "#" * (MAX_BYTES - len(CLEAN))
    assert Game.loads(full).number == 1
    for too_much in full + "#", (full + "#").encode(), full[:-1] + "ä":
        with pytest.raises(BadRecord, match="too large"):
            Game.loads(too_much)


def test_the_limit_on_moves_holds_for_records_and_for_play():
    full = "game: kontraer\ndeal: 1\nmoves:" + " d" * MAX_MOVES
    game = Game.loads(full)
    assert game.legal_moves() == []
    with pytest.raises(IllegalMove, match="20000 moves at most"):
        game.play("d")
    with pytest.raises(BadRecord, match="20000 moves at most"):
        Game.loads(full + " d")
