"""Writes and reads the game record. docs/playing/records.md describes the format."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from geduld.engine import deals, frames, patience_keys, written_positions
from geduld.engine.cards import UNSEEN, read_card
from geduld.engine.catalogue import find_patience
from geduld.engine.decoding import decode
from geduld.engine.errors import BadRecord, Refusal
from geduld.engine.frames import Frame
from geduld.engine.games import rules_for
from geduld.engine.moves import Move
from geduld.engine.numbers import whole_number
from geduld.engine.position import Cards
from geduld.engine.record_fields import Field, blaming, fields_of, is_position_key
from geduld.engine.rules import Rules
from geduld.engine.spelling import excerpt, plain_name

MAX_BYTES = 1_000_000
MAX_MOVES = 20_000
LINE_WIDTH = 78
_TIME = re.compile(r"(?:(?:(\d{1,4}):)?(\d{1,4}):)?(\d{1,9}(?:[.,]\d{1,20})?)(?: ?s)?", re.ASCII)


class RecordContent(NamedTuple):
    """A record's content, with the line of each move. The moves are not checked yet."""

    rules: Rules
    cards: Cards
    number: int | None
    frame: Frame | None
    moves: list[tuple[int, Move]]
    player: str | None
    seconds: float | None


def write(
    rules: Rules,
    cards: Cards,
    number: int | None,
    frame: Frame | None,
    moves: Iterable[Move],
    player: str | None = None,
    seconds: float | None = None,
) -> Iterator[str]:
    """The lines of a record, in the oldest format that can hold the game."""
    variant = rules.variant
    signed = {
        "player": plain_name(player or "") or None,
        "seconds": None if seconds is None else f"{seconds:.3f}".rstrip("0").rstrip("."),
    }
    is_plain = variant.patience.original and variant.has_own_rules
    name, *definition = variant.key.split(patience_keys.JOINT)
    is_new = any(signed.values()) or definition or frame or UNSEEN in cards
    facts = {
        "geduld": 3 if is_new else 1 if is_plain else 2,
        "game": name,
        "definition": " ".join(definition) or None,
        "level": variant.level,
        "rules": variant.rules or None,
        "deal": number,
        **signed,
    }
    yield from (f"{key}: {value}\n" for key, value in facts.items() if value is not None)
    for key, words in _opening(rules, cards, frame):
        yield from _wrapped(f"{key}:", words)
    yield from _wrapped("moves:", moves)


def in_one_line(rules: Rules, cards: Cards, frame: Frame | None) -> str:
    """A game's cards as they are stored. A position has its keys, with slashes between them."""
    keys = _opening(rules, cards, frame)
    return " / ".join(" ".join([f"{key}:"] * bool(frame) + words) for key, words in keys)


def from_one_line(rules: Rules, line: str) -> tuple[Cards, Frame | None]:
    """The cards and the frame of such a line. Raises a BadRecord that names no line."""
    try:
        if ":" in line:
            cards, _, frame = _start(rules, fields_of("geduld:\n" + line.replace("/", "\n")))
            return cards, frame
        cards = tuple(filter(None, map(read_card, line.split())))
        is_plain = "?" not in line and sorted(cards) == sorted(rules.pack)
        return cards if is_plain else _cards(rules, Field(1, [(1, line)])), None
    except BadRecord as why:
        why.line = None
        raise


def _opening(rules: Rules, cards: Cards, frame: Frame | None) -> Iterable[tuple[str, list[str]]]:
    if frame is None:
        return [("cards", [*written_positions.words(cards)])]
    return written_positions.lines(rules, frames.lay_out(rules, cards, frame), frame.passes_done)


def _wrapped(line: str, items: Iterable[object]) -> Iterator[str]:
    """Wrap the items lazily. `textwrap` would need all 20,000 moves before its first line."""
    for word in map(str, items):
        if len(line) + 1 + len(word) > LINE_WIDTH:
            yield line + "\n"
            line = " "
        line += " " + word
    yield line + "\n"


def read(record: str | bytes) -> RecordContent:
    """Read a record, or raise BadRecord."""
    head = record[: MAX_BYTES + 1]
    if len(head.encode("utf-8", "replace") if isinstance(head, str) else head) > MAX_BYTES:
        raise BadRecord("record_too_large", limit=MAX_BYTES)
    if (text := record if isinstance(record, str) else decode(record)) is None:
        raise BadRecord("record_not_text")
    fields = fields_of(text)
    rules = _rules(fields)
    moves = _moves(fields["moves"]) if "moves" in fields else []
    player = plain_name(fields["player"].text) if "player" in fields else None
    seconds = _seconds(fields["seconds"]) if "seconds" in fields else None
    return RecordContent(rules, *_start(rules, fields), moves, player or None, seconds)


def read_number(text: str) -> int:
    """A deal number, however its digits are grouped. A fraction such as `1.5` is refused.

    >>> [read_number(text) for text in ("1,002", "1 002", "12,34,567")]
    [1002, 1002, 1234567]
    """
    number = whole_number(text) or 0
    if not 1 <= number <= deals.LAST_DEAL:
        raise Refusal("bad_deal_number", word=excerpt(text.strip()), last=deals.LAST_DEAL)
    return number


def _rules(fields: dict[str, Field]) -> Rules:
    if "game" not in fields:
        raise BadRecord("game_missing")
    name, definition = excerpt(fields["game"].text), fields.get("definition")
    if definition:
        name = patience_keys.JOINT.join([name, *definition.text.replace(", ", ",").split()])
    with blaming((definition or fields["game"]).line):
        name = find_patience(name).key
    level = None
    if given := fields.get("level"):
        with blaming(given.line):
            if not re.fullmatch(r"[0-9]{1,9}", given.text):
                levels = list(rules_for(name).patience.levels)
                raise Refusal("unknown_level", word=excerpt(given.text), levels=levels)
            level = rules_for(name, int(given.text)).level
    if not (house := fields.get("rules")):
        return rules_for(name, level)
    with blaming(house.line):
        return rules_for(name, level, house.text)


def _seconds(field: Field) -> float:
    """A number of seconds with either decimal mark, or a time such as `3:12`."""
    if not (found := _TIME.fullmatch(field.text)):
        raise BadRecord("bad_seconds", field.line, word=excerpt(field.text))
    hours, minutes, seconds = (float(part.replace(",", ".")) for part in found.groups("0"))
    return (hours * 60 + minutes) * 60 + seconds


def _start(rules: Rules, fields: dict[str, Field]) -> tuple[Cards, int | None, Frame | None]:
    if not (keys := [*filter(is_position_key, fields)]):
        return *_deal(rules, fields), None
    if other := next((key for key in ("deal", "cards") if key in fields), None):
        raise BadRecord("position.and_deal", fields[keys[0]].line, key=other)
    cards, frame = written_positions.read(rules, fields)
    return cards, None, frame


def _deal(rules: Rules, fields: dict[str, Field]) -> tuple[Cards, int | None]:
    given = _cards(rules, fields["cards"]) if "cards" in fields else None
    if "deal" not in fields:
        if given is None:
            raise BadRecord("cards_and_deal_missing")
        return given, None
    with blaming(fields["deal"].line):
        number = read_number(fields["deal"].text)
    if given:
        with blaming(fields["cards"].line):
            check_deal(rules, number, given)
    return deals.cards_of(rules, number), number


def check_deal(rules: Rules, number: int, given: Cards) -> None:
    """Refuse cards that are not those of the deal with this number."""
    pairs = zip(deals.cards_of(rules, number), given, strict=True)
    for place, (dealt, card) in enumerate(pairs, 1):
        if card not in (dealt, UNSEEN):
            raise Refusal(
                "cards_and_deal_disagree", deal=number, place=place, dealt=dealt, card=card
            )


def _cards(rules: Rules, field: Field) -> Cards:
    cards, doubled = [], None
    left = Counter(rules.pack)
    for line, card, _ in written_positions.listed(field):
        if card is None:
            continue
        cards.append(card)
        if card == UNSEEN:
            continue
        if card not in left:
            raise BadRecord("card_not_in_pack", line, card=card, game=rules.patience.title)
        left[card] -= 1
        if left[card] < 0 and doubled is None:
            doubled = line, card
    whole = _filled_up(rules, tuple(cards))
    missing = [] if UNSEEN in whole else list(left.elements())
    if doubled and missing:
        raise BadRecord("card_doubled_and_missing", doubled[0], card=doubled[1], missing=missing)
    if doubled:
        raise BadRecord("card_doubled", doubled[0], card=doubled[1])
    if missing:
        raise BadRecord("cards_missing", field.line, missing=missing)
    if len(whole) != len(rules.pack):
        raise BadRecord("cards_miscounted", field.line, given=len(whole), count=len(rules.pack))
    for place in frames.face_up_places(rules):
        if whole[place] == UNSEEN:
            raise BadRecord("face_up_unknown", field.line, place=place + 1)
    return whole


def _filled_up(rules: Rules, cards: Cards) -> Cards:
    """The pack, if only its opening face-up cards are given, or only the rows dealt so far."""
    places, patience = frames.face_up_places(rules), rules.patience
    if len(cards) == len(places):
        given = dict(zip(places, cards, strict=True))
        return tuple(given.get(place, UNSEEN) for place in range(len(rules.pack)))
    rows, rest = divmod(len(cards) - sum(patience.pile_sizes), patience.piles)
    are_rows = not patience.big_pile and rows >= 0 and not rest
    return cards + (UNSEEN,) * (len(rules.pack) - len(cards)) * are_rows


def _moves(field: Field) -> list[tuple[int, Move]]:
    written: list[tuple[int, list[str]]] = []
    for line, word in field.words():
        if written and written[-1][1][0].startswith(("s:", "S:")) and read_card(word):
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
