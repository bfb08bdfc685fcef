"""The places in which a game's cards start, be that a deal or a position that somebody entered."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from geduld.engine.cards import UNSEEN, Card
from geduld.engine.position import Cards, Pile, Position
from geduld.engine.rules import Rules

Spot = tuple[int, int]
"""A pile's number, and a card's height in it from 0, with the face-down cards."""


class Frame(NamedTuple):
    """A position without its cards: how many of each pile are face down and face up.

    The cards of a game that starts from it are listed pile by pile, each from the bottom.
    """

    sizes: tuple[tuple[int, int], ...]
    foundations: tuple[int, ...]
    passes_done: int = 0
    """How often the player has gone through the big pile. Without a limit, more than once is 1."""

    @classmethod
    def of(cls, position: Position, passes_done: int = 0) -> "Frame":
        """The frame of a position."""
        sizes = tuple((len(down), len(up)) for down, up in position.piles)
        return cls(sizes, position.foundations, passes_done)


def cards_of(position: Position) -> Cards:
    """The cards that a position's frame takes."""
    return tuple(card for down, up in position.piles for card in down + up)


def lay_out(rules: Rules, cards: Cards, frame: Frame | None) -> Position:
    """The opening position. Without a frame, the cards are dealt."""
    if frame is None:
        return rules.lay_out(cards)
    piles, start = [], 0
    for down, up in frame.sizes:
        piles.append(Pile(cards[start : start + down], cards[start + down : start + down + up]))
        start += down + up
    redeals = frame.passes_done if rules.variant.passes else 0
    return Position(tuple(piles), frame.foundations, redeals)


@lru_cache(maxsize=256)
def numbered(rules: Rules, frame: Frame | None) -> Position:
    """The opening position with a stand-in for each card, whose `rank` is its index in `cards`."""
    count = sum(map(sum, frame.sizes)) if frame else len(rules.pack)
    return lay_out(rules, tuple(Card(index, 0) for index in range(count)), frame)


def face_up_places(rules: Rules) -> list[int]:
    """The indexes of the cards that a deal lays face up, in dealing order."""
    return sorted(card.rank for pile in numbered(rules, None).piles for card in pile.up)


def spots(position: Position) -> Iterator[tuple[Spot, Card]]:
    """Each card of the piles with its spot. The numbered piles come first."""
    for number in (*range(1, len(position.piles)), 0):
        down, up = position.piles[number]
        yield from (((number, height), card) for height, card in enumerate(down + up))


def is_whole(position: Position) -> bool:
    """Whether every face-down card is known."""
    return not any(UNSEEN in pile.down for pile in position.piles)
