"""Konträr positions as nine machine words, and the way there from the engine's positions.

A card is one bit: four bits per rank in the order of the piles, 6 lowest and ace highest, with
the red suits first. The face-up cards of a pile are always a run, so the set of them says it all:
its lowest bit is the free card and its highest is the card that the others lie on.

A state holds what moves change:

    state[0]      which places of the big pile still hold a card, and how many of those are face up
    state[1:8]    each pile's face-up cards, and above them the number of its face-down cards
    state[8]      the cards on the foundations
"""

from functools import cache
from typing import NamedTuple

from geduld.engine.cards import UNSEEN, Card
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.position import Position
from geduld.solver.runtime.arrays import Array, Grid, Integers, int64
from geduld.solver.runtime.calls import kernel

PILES = 7
STOCK, FOUNDATION = 0, PILES + 1
STATE_WORDS = PILES + 2
STOCK_PLACES = 8

CARDS = 36
PACK = (1 << CARDS) - 1
HEARTS = 0x111111111
RED, BLACK = HEARTS * 0b0011, HEARTS * 0b1100
ACES = 0xF << 32
ONE_FACE_DOWN = 1 << CARDS

PLACES = (1 << STOCK_PLACES) - 1
FIRST_PASS = 1 << 12
"""Set in `state[STOCK]` while the player has not seen the big pile's face-down cards."""


class Deal(NamedTuple):
    """What no move changes.

    `cards[0]` is the big pile in turning order, and `cards[n]` holds the face-down cards of pile
    n from the bottom. A card that is not known is 0.
    """

    cards: Grid
    level: int


@cache
def bit(card: Card) -> int:
    """The card's bit, or 0 for a card that has not been seen."""
    return (
        0
        if card == UNSEEN
        else 1 << (4 * CATALOGUE["kontraer"].pile_ranks.index(card.rank) + card.suit)
    )


def encode(position: Position, level: int) -> tuple[Deal, Integers]:
    """An engine position as a deal and a state."""
    big_pile = position.stock.up + position.stock.down[::-1]
    rows = big_pile, *(pile.down for pile in position.piles[1:])
    cards = [[*map(bit, row), *[0] * (STOCK_PLACES - len(row))] for row in rows]
    places = (1 << len(big_pile)) - 1
    state = [places | len(position.stock.up) << STOCK_PLACES | FIRST_PASS * (UNSEEN in big_pile)]
    state += [sum(map(bit, up)) + len(down) * ONE_FACE_DOWN for down, up in position.piles[1:]]
    ranks = CATALOGUE["kontraer"].foundation_ranks
    heights = enumerate(position.foundations)
    state.append(sum(bit(Card(rank, suit)) for suit, n in heights for rank in ranks[:n]))
    return Deal(Array.of_rows(int64, cards), level), Array.of(int64, state)


@kernel
def size(cards: int) -> int:
    """How many bits are set. The compiler turns this loop into one instruction."""
    count = 0
    while cards:
        cards &= cards - 1
        count += 1
    return count


@kernel
def free_card(run: int) -> int:
    """The top card of a run."""
    return run & -run


@kernel
def base_card(run: int) -> int:
    """The bottom card of a run."""
    run |= run >> 1
    run |= run >> 2
    run |= run >> 4
    run |= run >> 8
    run |= run >> 16
    run |= run >> 32
    return run ^ (run >> 1)


@kernel
def _other_colour(cards: int) -> int:
    """For each card, the two of the same rank and the other colour."""
    pairs = (cards | cards >> 1) & (HEARTS * 0b0101)
    return ((pairs & RED) << 2 | (pairs & BLACK) >> 2) * 0b11


@kernel
def children(cards: int) -> int:
    """The cards that may lie on one of `cards` in a pile."""
    return _other_colour(cards) >> 4


@kernel
def parents(cards: int) -> int:
    """The cards on which one of `cards` may lie in a pile."""
    return _other_colour(cards) << 4 & PACK


@kernel
def wanted(state: Integers) -> int:
    """The cards that the foundations take next: the ace, then the six, and on to the king."""
    gone: int = state[FOUNDATION]
    return (ACES | gone >> 32 | gone << 4) & PACK & ~gone


@kernel
def turned(stock: int) -> int:
    """How many cards of the big pile are face up."""
    return stock >> STOCK_PLACES & 0xF


@kernel
def top_place(stock: int) -> int:
    """The place of the big pile's playable card as a bit, or 0 if no card is face up."""
    places = stock & PLACES
    for _ in range(turned(stock) - 1):
        places &= places - 1
    return places & -places if turned(stock) else 0


@kernel
def stock_card(deal: Deal, stock: int) -> int:
    """The big pile's playable card, or 0."""
    place = top_place(stock)
    return deal.cards[STOCK, size(place - 1)] if place else 0


@kernel
def after_draw(stock: int, level: int) -> int:
    """The big pile after `aufdecken`."""
    left = size(stock & PLACES)
    face_up = min(left, level if turned(stock) == left else turned(stock) + level)
    return stock & PLACES | face_up << STOCK_PLACES | (stock & FIRST_PASS if face_up < left else 0)


@kernel
def copy_state(source: Integers, target: Integers) -> None:
    """Overwrite one state with another."""
    for word in range(STATE_WORDS):
        target[word] = source[word]
