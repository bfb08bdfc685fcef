"""Writes and reads a position as a record's keys. docs/playing/positions.md has the format."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from geduld.engine import frames
from geduld.engine.card_words import MOST_WORDS, cards_in
from geduld.engine.cards import UNSEEN, Card
from geduld.engine.errors import BadRecord, Refusal
from geduld.engine.frames import Frame
from geduld.engine.position import Cards, Pile, Position
from geduld.engine.record_fields import Field, blaming
from geduld.engine.rules import Rules
from geduld.engine.spelling import excerpt

LONGEST_LIST = 4000
"""Characters in one list of cards."""
_MARKS = re.compile(r"(\?\??(?: ?[x*] ?[0-9]{1,3})?|[<‹][^<>‹›]*[>›]|(?<![^ ,])-(?![^ ,]))", re.I)


class Written(NamedTuple):
    """A card with the line on which it stands. It is None for a `-`."""

    line: int
    card: Card | None
    is_down: bool = False


def lines(rules: Rules, position: Position, passes_done: int) -> Iterator[tuple[str, list[str]]]:
    """Each key of a position with the words of its value."""
    heights = zip(rules.full_foundations, position.foundations, strict=True)
    yield "f", [str(cards[height - 1]) if height else "-" for cards, height in heights]
    for number, (down, up) in enumerate(position.piles):
        yield str(number), [*words(down, "<{}>"), *map(str, up)] or ["-"]
    if rules.patience.big_pile and (passes_done or any(position.stock)):
        yield "pass", [str(passes_done + 1)]


def words(cards: Cards, form: str = "{}") -> Iterator[str]:
    """The cards in this form, with one word for several unknown ones in a row."""
    for card, alike in groupby(cards):
        count = len([*alike])
        if card == UNSEEN:
            yield f"?x{count}" if count > 1 else "?"
        else:
            yield from [form.format(card)] * count


def listed(field: Field) -> Iterator[Written]:
    """The cards that a key lists."""
    if sum(len(part) for _, part in field.parts) > LONGEST_LIST:
        raise BadRecord("list_too_long", field.line, limit=LONGEST_LIST)
    unknown = 0
    for line, part in field.parts:
        if "???" in part:
            raise BadRecord("question_marks", line)
        for piece in _MARKS.split(part):
            if piece == "-":
                yield Written(line, None)
            elif piece.startswith("?"):
                count = int(re.sub(r"\D", "", piece) or 1)
                if (unknown := unknown + count) > MOST_WORDS:
                    raise BadRecord("too_many_cards_listed", line)
                yield from [Written(line, UNSEEN, is_down=True)] * count
            else:
                is_down = piece.startswith(("<", "‹")) and piece.endswith((">", "›"))
                with blaming(line):
                    cards = cards_in(piece[1:-1] if is_down else piece)
                yield from (Written(line, card, is_down) for card in cards)


def read(rules: Rules, fields: Mapping[str, Field]) -> tuple[Cards, Frame]:
    """The position that these keys give. Raises BadRecord with the cause if it cannot be."""
    heights = _heights(rules, fields.get("f"))
    left = Counter(rules.not_up(heights))
    in_play, piles = left.total(), [Pile((), ())] * (rules.patience.piles + 1)
    for key, field in fields.items():
        if key.isdigit():
            if int(key) >= len(piles):
                raise BadRecord("no_such_pile", field.line, pile=int(key), last=len(piles) - 1)
            piles[int(key)] = _pile(rules, int(key), field, left)
    given = sum(len(down) + len(up) for down, up in piles)
    if given > in_play or (given < in_play and "0" in fields):
        code = "position.too_many" if given > in_play else "position.too_few"
        raise BadRecord(code, count=abs(given - in_play), given=given, in_play=in_play)
    if given < in_play:
        piles[0] = Pile((UNSEEN,) * (in_play - given), ())
    position = Position(tuple(piles), heights)
    _check_shape(rules, position, fields)
    return frames.cards_of(position), Frame.of(position, _passes_done(rules, position, fields))


def _heights(rules: Rules, field: Field | None) -> tuple[int, ...]:
    """A card goes to the foundation in whose place it stands, or else to the next of its suit."""
    patience = rules.patience
    tops: dict[int, Card] = {}
    given = [*listed(field)] if field else []
    suits = dict(enumerate(patience.foundations))
    for place, (line, card, is_down) in sorted(
        enumerate(given),
        key=lambda pair: not pair[1].card or suits.get(pair[0]) != pair[1].card.suit,
    ):
        if is_down:
            raise BadRecord("position.foundation_face_down", line)
        if card is None:
            continue
        if card.rank not in patience.foundation_ranks:
            raise BadRecord("card_not_in_pack", line, card=card, game=patience.title)
        free = [n for n, suit in suits.items() if suit == card.suit and n not in tops]
        if not free:
            raise BadRecord("position.foundation_too_many", line, card=card, count=patience.packs)
        tops[place if place in free else free[0]] = card
    return tuple(
        patience.foundation_ranks.index(tops[n].rank) + 1 if n in tops else int(patience.aces_up)
        for n in suits
    )


def _pile(rules: Rules, number: int, field: Field, left: Counter[Card]) -> Pile:
    down: list[Card] = []
    up: list[Card] = []
    for line, card, is_down in listed(field):
        if card is None:
            continue
        if is_down and up:
            raise BadRecord("position.down_on_up", line, pile=number, card=up[-1])
        if card != UNSEEN and card.rank not in rules.patience.foundation_ranks:
            raise BadRecord("card_not_in_pack", line, card=card, game=rules.patience.title)
        if card != UNSEEN and not left[card]:
            # `left` has no entry for a card whose copies have all gone up.
            code = "position.card_too_many" if card in left else "position.card_is_up"
            raise BadRecord(code, line, card=card, count=rules.patience.packs)
        left[card] -= card != UNSEEN
        (down if is_down else up).append(card)
    if number and down and not up:
        raise BadRecord("position.down_on_top", field.line, pile=number)
    return Pile(tuple(down), tuple(up))


def _check_shape(rules: Rules, position: Position, fields: Mapping[str, Field]) -> None:
    """Refuse what no moves can bring about. It is most likely a card left out or mistyped."""
    patience, (stock, *piles) = rules.patience, frames.numbered(rules, None).piles
    most_down, most_in_stock = max(len(pile.down) for pile in piles), sum(map(len, stock))
    if position.stock.up and not patience.big_pile:
        raise BadRecord("position.talon_face_up", fields["0"].line, card=position.stock.up[0])
    for number, (down, up) in enumerate(position.piles[1:], 1):
        if len(down) > most_down:
            facts = {"pile": number, "count": most_down, "game": patience.title}
            raise BadRecord("position.too_many_down", fields[str(number)].line, **facts)
        if patience.big_pile and patience.face_down and (run := rules.run_length(up)) < len(up):
            facts = {"pile": number, "card": up[-run], "onto": up[-run - 1]}
            raise BadRecord("position.not_a_run", fields[str(number)].line, **facts)
    if patience.big_pile and (there := sum(map(len, position.stock))) > most_in_stock:
        raise BadRecord("position.big_pile_too_large", there=there, most=most_in_stock)


def _passes_done(rules: Rules, position: Position, fields: Mapping[str, Field]) -> int:
    """Whoever knows the whole big pile, but not all other cards, has been through it."""
    most = rules.variant.passes
    if not (field := fields.get("pass")):
        down = position.stock.down
        is_known = bool(down) and UNSEEN not in down and not frames.is_whole(position)
        return int(rules.patience.big_pile and not most and is_known)
    with blaming(field.line):
        if not (found := re.fullmatch(r"0*([1-9][0-9]{0,4})\.?", field.text)):
            raise Refusal("position.bad_pass", word=excerpt(field.text))
        if (number := int(found[1])) > (most or (number if rules.patience.big_pile else 1)):
            raise Refusal("position.no_such_pass", count=most or 1)
    return number - 1 if most else min(number - 1, 1)
