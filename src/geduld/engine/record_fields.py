"""Splits a record's text into keys and values, and tells a title from a key."""

import difflib
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from geduld.engine import patience_keys
from geduld.engine.card_words import readings
from geduld.engine.cards import read_card
from geduld.engine.catalogue import find_patience
from geduld.engine.errors import BadRecord, Refusal
from geduld.engine.house_rules import is_rule
from geduld.engine.spelling import excerpt, fold

FORMAT = 3
"""The newest format. All older ones are read too."""
KEYS = (
    *("geduld", "game", "definition", "level", "rules", "deal", "player", "seconds", "cards"),
    *("f", "pass", "moves"),
)
"""The number of a pile is a key too."""
MAX_TITLE_LINES = 1000

_NAMES = {key: key for key in KEYS} | {
    "spiel": "game",
    "stufe": "level",
    "blatt": "deal",
    "karten": "cards",
    "zuege": "moves",
    "zuge": "moves",
    "regeln": "rules",
    "hausregeln": "rules",
    "spieler": "player",
    "sekunden": "seconds",
    "durchgang": "pass",
    **dict.fromkeys(("ablage", "ablagen", "foundation", "foundations"), "f"),
    **dict.fromkeys(("talon", "stock", "grosser stapel", "big pile"), "0"),
}
_HARMLESS = ("player", "seconds")
"""These keys cannot change the game."""
_NAME = r"[^\W\d]{2,20}"  # two letters at least, because `s:` starts a move
_KEY = re.compile(rf"(?:[-*•] )?({_NAME}(?:[ -]{_NAME}){{0,3}}) ?[:=](.*)")
_PILE_KEY = re.compile(r"(?:[-*•] )?(?:(?:pile|stapel|column|spalte) ?)?(f|\d\d?) ?[:=](.*)", re.I)
_BARE_LEVEL = re.compile(r"(level|stufe)( \d)$", re.IGNORECASE)
_PROSE = re.compile(r"\b[^\W\d]{3,}\b")
_GAME_DATA = re.compile(r"\d+(?:[ .,']\d{3})*$|\d+-[\dfF]|[dD]\b|\w+ ?=")
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | {"×": "x", ";": ","}
    | dict.fromkeys("\ufeff\u200b\ufe0e\ufe0f\x1a", "")
)
_SLICE = 200
"""Normalising takes quadratic time on a row of accents, so a long line is done in slices."""


class Field(NamedTuple):
    """The value of one key: its first line, and its text on each line."""

    line: int
    parts: list[tuple[int, str]]

    @property
    def text(self) -> str:
        """The whole value as one line, without quotation marks."""
        return " ".join([part for _, part in self.parts]).strip(" ,\"'")

    def words(self) -> Iterator[tuple[int, str]]:
        """Each word with the number of its line."""
        for line, part in self.parts:
            for word in part.replace(",", " ").split():
                yield line, word


class _Entry(NamedTuple):
    """A line that looks like a key and a value, with the lines that follow it."""

    name: str
    key: str | None
    field: Field
    bare: bool

    @property
    def value(self) -> str:
        return self.field.parts[0][1].strip(" ,\"'")


@contextmanager
def blaming(line: int) -> Iterator[None]:
    """Turn a refusal into a BadRecord that names this line."""
    try:
        yield
    except Refusal as refusal:
        raise BadRecord(refusal.code, line, **refusal.details) from None


def is_position_key(key: str) -> bool:
    """Whether this key gives a part of a position."""
    return key.isdigit() or key in ("f", "pass")


def fields_of(text: str) -> dict[str, Field]:
    """The record's values under their English keys. Raises BadRecord.

    A newer format may have keys that this one lacks, so the format is checked before any key.
    """
    entries = list(_entries(text))
    last_lines = {entry.key: entry.field.line for entry in entries}
    titles = 0
    for entry in entries[:MAX_TITLE_LINES]:
        if not _is_title(entry, repeated=last_lines[entry.key] > entry.field.line):
            break
        titles += 1
    del entries[:titles]
    for _, key, field, _ in entries:
        if key == "geduld" and field.text not in ("", *map(str, range(1, FORMAT + 1))):
            raise BadRecord("unknown_format", field.line, word=excerpt(field.text), known=FORMAT)
    fields: dict[str, Field] = {}
    for name, key, field, _ in entries:
        if key is None:
            raise BadRecord("unknown_key", field.line, word=excerpt(name), keys=list(KEYS))
        if key in fields:
            raise BadRecord("key_twice", field.line, key=name, earlier=fields[key].line)
        fields[key] = field
    return {key: field for key, field in fields.items() if field.text or key == "0"}


def _entries(text: str) -> Iterator[_Entry]:
    parts: list[tuple[int, str]] = []
    key = None
    for line, raw in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if not raw or not (content := _tidy(raw.partition("#")[0])):
            continue
        match = _KEY.match(content) or _BARE_LEVEL.match(content) or _PILE_KEY.match(content)
        if match and not _goes_on(key, match[1]):
            parts = [(line, match[2])]
            key = str(int(match[1])) if match[1].isdigit() else _NAMES.get(fold(match[1]))
            yield _Entry(match[1], key, Field(line, parts), bare=match.re is _BARE_LEVEL)
        else:
            parts.append((line, content))


def _goes_on(key: str | None, word: str) -> bool:
    """Whether a line that begins like a key is more of the value before it."""
    if key == "definition":
        return patience_keys.is_part(word) and fold(word) != "rules"
    return key == "rules" and is_rule(word)


def _tidy(line: str) -> str:
    if not line.isascii():
        slices = (line[start : start + _SLICE] for start in range(0, len(line), _SLICE))
        line = "".join([unicodedata.normalize("NFKC", part) for part in slices])
    return " ".join(line.translate(_TYPOGRAPHY).split())


def _is_title(entry: _Entry, *, repeated: bool) -> bool:
    """Whether a line above the first key can be skipped without any risk of changing the game.

    `Geduld: Montag` is a title. So is `Game: my best one`, provided that the game is named later.
    """
    value = entry.value[:_SLICE]
    words = len(_PROSE.findall(value))
    if entry.key is None:
        return (
            not is_rule(entry.name)
            and not _is_game_data(value)
            and not _is_mistyped(entry.name, value)
        )
    if is_position_key(entry.key):
        return not (value.isdigit() if entry.key == "pass" else _begins_a_pile(value))
    if entry.key == "definition":
        return "=" not in value
    if entry.key in _HARMLESS:
        is_prose = entry.key == "seconds" and not value[:1].isdigit()
        return repeated or is_prose or fold(entry.name) == "spieler"
    if entry.key == "geduld":
        return words > 0 and not value[0].isdigit()
    if entry.key == "game":
        return repeated and not _is_game(value)
    return repeated and (words > 1 or entry.bare)


def _is_game_data(value: str) -> bool:
    """Whether this is a number, a game, or the start of some cards, moves or rules."""
    first = re.split("[ ,]", value)[0]
    is_card = read_card(first) is not None and not _PROSE.search(value)
    return bool(_GAME_DATA.match(value)) or is_card or _is_game(value)


def _begins_a_pile(value: str) -> bool:
    """`1: Herz Bube` does, but not `12:30 bei Oma`."""
    words = fold(value).replace(",", " ").replace(" of ", " ").split()
    return value[:1] in "?<‹-" or bool(readings(*words[:1]) or readings(*words[:2]))


def _is_game(value: str) -> bool:
    try:
        return bool(find_patience(value))
    except Refusal:
        return False


def _is_mistyped(name: str, value: str) -> bool:
    """`levle: two` must not pass for a title, although `Spieler: Oma` may."""
    keys = {name for name, key in _NAMES.items() if not is_position_key(key)}
    keys -= {"spiel", "spieler", "sekunden", *_HARMLESS}
    return len(value.split()) == 1 and bool(difflib.get_close_matches(fold(name), keys, 1, 0.8))
