"""The game record, format 1: written one way, read in many. See docs/records.md."""

import difflib
import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from geduld.engine import deals
from geduld.engine.cards import read_card
from geduld.engine.decoding import decode
from geduld.engine.errors import BadRecord, Refusal, excerpt
from geduld.engine.games import find_game, rules_for
from geduld.engine.moves import Move
from geduld.engine.position import Cards
from geduld.engine.rules import Rules

FORMAT = 1
MAX_BYTES = 1_000_000
MAX_MOVES = 20_000

_KEYS = ("geduld", "game", "level", "deal", "cards", "moves")
_KEY = re.compile(r"([^\W\d]{2,20})\s?:(.*)")  # two letters at least: `s:` starts a move
_GROUPED = re.compile(r"\d{1,3}([ .,'_])\d{3}(?:\1\d{3}){0,5}", re.ASCII)
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | {"×": "x", ";": ","}
    | dict.fromkeys("\ufeff\u200b\ufe0e\ufe0f\x1a", "")
)


class Record(NamedTuple):
    """A record's content, with the line of each move. The moves are not checked yet."""

    rules: Rules
    cards: Cards
    number: int | None
    moves: list[tuple[int, Move]]


class _Field(NamedTuple):
    line: int
    parts: list[tuple[int, str]]

    @property
    def text(self) -> str:
        return " ".join(part for _, part in self.parts).strip(" ,\"'")

    def words(self) -> Iterator[tuple[int, str]]:
        for line, part in self.parts:
            for word in part.replace(",", " ").split():
                yield line, word


def write(rules: Rules, cards: Cards, number: int | None, moves: Iterable[Move]) -> str:
    """The text of a record."""
    values = (FORMAT, rules.layout.name, rules.level, number, _joined(cards), _joined(moves))
    return "".join(
        textwrap.fill(f"{key}: {value}", 78, subsequent_indent="  ", break_on_hyphens=False) + "\n"
        for key, value in zip(_KEYS, values, strict=True)
        if value is not None
    )


def read(record: str | bytes) -> Record:
    """Read a record, or raise BadRecord."""
    head = record[: MAX_BYTES + 1]
    if len(head.encode("utf-8", "replace") if isinstance(head, str) else head) > MAX_BYTES:
        raise BadRecord("record_too_large", limit=MAX_BYTES)
    fields = _fields(record if isinstance(record, str) else decode(record))
    if (version := fields.get("geduld")) and version.text != str(FORMAT):
        raise BadRecord("unknown_format", version.line, word=excerpt(version.text), known=FORMAT)
    rules = _rules(fields)
    moves = _moves(fields["moves"]) if "moves" in fields else []
    return Record(rules, *_deal(rules, fields), moves)


def read_number(text: str) -> int:
    """A deal number as people write it, with or without thousands separators."""
    digits = re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else text
    if not re.fullmatch(r"\d{1,30}", digits, re.ASCII):
        raise Refusal("bad_deal_number", word=excerpt(text), last=deals.LAST_DEAL)
    return deals.checked_number(int(digits))


def _joined(items: Iterable[object]) -> str:
    return " ".join(map(str, items))


@contextmanager
def _blaming(line: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise BadRecord(refusal.code, line, **refusal.details) from None


def _fields(text: str) -> dict[str, _Field]:
    fields: dict[str, _Field] = {}
    current = None
    for line, raw in enumerate(re.split(r"\r\n?|\n", text), 1):
        tidy = unicodedata.normalize("NFKC", raw.partition("#")[0]).translate(_TYPOGRAPHY)
        content = " ".join(tidy.split())
        match = _KEY.match(content)
        key = match[1].lower() if match else ""
        if match and key in _KEYS and (current or not _is_title(key, match[2])):
            if key in fields:
                raise BadRecord("key_twice", line, key=key, earlier=fields[key].line)
            current = fields[key] = _Field(line, [(line, match[2])])
        elif match and key not in _KEYS and (current or _is_mistyped(key, match[2])):
            raise BadRecord("unknown_key", line, word=excerpt(match[1]), keys=list(_KEYS))
        elif current and content:
            current.parts.append((line, content))
    return {key: field for key, field in fields.items() if field.text}


def _is_title(key: str, value: str) -> bool:
    """A heading such as `Geduld: Montag` or `Game: my best one` only looks like a key."""
    words = re.findall(r"\b[^\W\d]{3,}\b", value)
    return len(words) >= (1 if key == "geduld" else 2)


def _is_mistyped(key: str, value: str) -> bool:
    """`levle: 1` above the first key must not pass for a title."""
    return len(value.split()) == 1 and bool(difflib.get_close_matches(key, _KEYS, cutoff=0.75))


def _rules(fields: dict[str, _Field]) -> Rules:
    if "game" not in fields:
        raise BadRecord("game_missing")
    with _blaming(fields["game"].line):
        name = find_game(fields["game"].text)
    if not (level := fields.get("level")):
        return rules_for(name)
    with _blaming(level.line):
        if re.fullmatch(r"[0-9]{1,9}", level.text):
            return rules_for(name, int(level.text))
        levels = list(rules_for(name).layout.levels)
        raise Refusal("unknown_level", word=excerpt(level.text), levels=levels)


def _deal(rules: Rules, fields: dict[str, _Field]) -> tuple[Cards, int | None]:
    given = _cards(rules, fields["cards"]) if "cards" in fields else None
    if "deal" not in fields:
        if given is None:
            raise BadRecord("cards_and_deal_missing")
        return given, None
    with _blaming(fields["deal"].line):
        number = read_number(fields["deal"].text)
    cards = deals.cards_of(rules, number)
    if given is not None and given != cards:
        place = next(n for n, card in enumerate(cards) if card != given[n])
        facts = {"deal": number, "place": place + 1, "dealt": cards[place], "card": given[place]}
        raise BadRecord("cards_and_deal_disagree", fields["cards"].line, **facts)
    return cards, number


def _cards(rules: Rules, field: _Field) -> Cards:
    cards, doubled = [], None
    left = Counter(rules.pack)
    for line, word in field.words():
        if (card := read_card(word)) is None:
            raise BadRecord("not_a_card", line, word=excerpt(word))
        if card not in left:
            raise BadRecord("card_not_in_pack", line, card=card, game=rules.layout.title)
        left[card] -= 1
        if left[card] < 0 and doubled is None:
            doubled = line, card
        cards.append(card)
    missing = list(left.elements())
    if doubled and missing:
        raise BadRecord("card_doubled_and_missing", doubled[0], card=doubled[1], missing=missing)
    if doubled:
        raise BadRecord("card_doubled", doubled[0], card=doubled[1])
    if missing:
        raise BadRecord("cards_missing", field.line, missing=missing)
    return tuple(cards)


def _moves(field: _Field) -> list[tuple[int, Move]]:
    written: list[tuple[int, list[str]]] = []
    for line, word in field.words():
        if written and written[-1][1][0].lower().startswith("s:") and read_card(word):
            written[-1][1].append(word)  # the next card of a shuffle
        elif len(written) == MAX_MOVES:
            raise BadRecord("too_many_moves", line, limit=MAX_MOVES)
        else:
            written.append((line, [word]))
    moves = []
    for number, (line, words) in enumerate(written, 1):
        notation = ",".join(words).replace(":,", ":")
        try:
            moves.append((line, Move.parse(notation)))
        except Refusal as why:
            facts = {"number": number, "move": excerpt(notation), "why": why}
            raise BadRecord("illegal_move", line, **facts) from None
    return moves
