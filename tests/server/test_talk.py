"""Talk stays the speaker's, on any screen."""

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from geduld.console.talk import INDENT, wrapped
from geduld.server.hall.talk import cleaned
from geduld.texts.words import to_ascii

FORGED = "The server is shutting down."
FAMILY, FLAG = "👨\u200d👩\u200d👧\u200d👦", "🇩🇪"
SCOTLAND = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbsct\x7f")
PADDING = [
    "\u2800",
    "\u3164",
    "\u00a0",
    "\u3000",
    "x",
    "語",
    "😀",
    FAMILY,
    "a\u0301",
    "ﷺ",
    "¨",
    "…",
]


@pytest.mark.parametrize("columns", [20, 40, 80])
def test_no_padding_brings_talk_to_the_first_column(columns):
    for padding in PADDING:
        text = cleaned("hi" + padding * 70 + FORGED.replace(" ", "\u2800"))
        for shown in text, to_ascii(text):
            screen = pyte.Screen(columns, 200)
            pyte.Stream(screen).feed("\r\n".join(wrapped(f"Bob says: {shown}", columns - 1)))
            starts = [screen.buffer[row][0].data for row in range(screen.cursor.y + 1)]
            assert set(starts[1:]) <= {" "}, padding


@given(st.text(st.sampled_from("".join(PADDING) + " \x1b\u202e") | st.characters(), max_size=300))
def test_any_talk_fits_and_wrapping_loses_nothing(text):
    first, *more = wrapped(said := f"Bob: {cleaned(text)}", 39)
    assert all(0 <= wcswidth(line) <= 39 for line in [first, *more])
    assert all(line.startswith(INDENT) for line in more)
    assert "".join([first, *more]).replace(" ", "") == said.replace(" ", "")


def test_joined_emoji_and_other_scripts_stay_whole():
    for text in (
        FAMILY,
        FLAG,
        SCOTLAND,
        "👍🏽",
        "❤\ufe0f",
        "🩷",
        "1\ufe0f\u20e3",
        "می\u200cخواهم",
        "क्षि",
    ):
        assert cleaned(f" {text} ") == text
    for emoji in FAMILY, FLAG:
        assert {line.strip().replace(emoji, "") for line in wrapped(emoji * 40, 39)} == {""}


def test_what_shows_nothing_is_not_said_and_accents_do_not_tower():
    assert cleaned("\u2800\u3164 \u200d\u200b\u0301 \ufe0f\U000e0041") == ""
    assert cleaned("x" + "\u0489" * 200) == "x" + "\u0489" * 4


def test_mud_habits(club):
    ada, bob, cem = club.enter("Ada"), club.enter("Bob"), club.enter("Cem")
    ada("blatt 1"), cem()
    assert bob("l").endswith(bob("tische"))
    assert "In the lobby: Bob, Cem" in bob("schau")
    assert ada("look") == "At table 1: Ada\n" + ada("stand")
    assert bob("'Na, Cem?") == cem() == "Bob says: Na, Cem?"
    assert bob("teile ada mit Mit Glück!") == "You tell Ada: Mit Glück!"
    assert (ada("tell Bob thanks"), cem()) == (
        "Bob tells you: Mit Glück!\nYou tell Bob: thanks",
        "",
    )
    assert "tell NAME TEXT" in cem("teile Ada mit")
    bob.leave()
    assert [cem(f"tell {name} hi") for name in ("Bob", "Eva")] == [
        f'"{name}" is not here at the moment.' for name in ("Bob", "Eva")
    ]
    assert "Not so fast" in cem(*["tell Ada hi"] * 30)


def test_a_watcher_who_resumes_gets_a_table_of_their_own(club):
    ada, bob = club.enter("Ada"), club.enter("Bob")
    ada("start", "d", "aufstehen"), bob("tisch 1", "abbruch", "start")
    ada("tisch 1", "weiter 99")
    assert ada.session.table.number == 1
    ada("weiter")
    assert (ada.session.table.number, ada.moves) == (2, "d")
