"""Sets of the cards of one pack, each in one machine word, and what the rules say about them.

Each rank has four bits, in the order H D S C, and the highest rank of the piles comes first.
"""

from geduld.solver.kernels.board.cards import Setup, rank_of, suit_of
from geduld.solver.runtime.calls import kernel

HIGHEST = 0b1111
"""The cards of the highest rank."""
_FIRST_OF_KIND = 0x5555555555555
_RED = 0x3333333333333


@kernel
def set_of(setup: Setup, card: int) -> int:
    """The set of one card."""
    return 1 << 4 * (setup.ranks - rank_of(card)) + suit_of(card)


@kernel
def whole_pack(setup: Setup) -> int:
    """The set of all cards."""
    return (1 << 4 * setup.ranks) - 1


@kernel
def first_of(cards: int) -> int:
    """The set of the highest of these cards."""
    return cards & -cards


@kernel
def index_of(card: int) -> int:
    """For a set of one card, a number below 64 that no other card has."""
    return card * 0x03F79D71B4CB0A89 >> 58 & 63


@kernel
def count_highest(cards: int) -> int:
    """How many of these cards are of the highest rank."""
    return 0x4332322132212110 >> 4 * (cards & HIGHEST) & 15


@kernel
def crowded(loose: int, bases: int) -> int:
    """The `loose` cards of the highest kind that has more of them than it has `bases`."""
    offered = _other_colour(bases) << 4
    short = _with_one(loose) & ~_with_one(offered) | _with_both(loose) & ~_with_both(offered)
    return first_of(short & ~HIGHEST) * 3 & loose


@kernel
def fitting(bases: int) -> int:
    """The cards that fit one of these."""
    return _with_one(_other_colour(bases) << 4) * 3


@kernel
def carrying(cards: int) -> int:
    """The cards that one of these fits."""
    return _with_one(_other_colour(cards) >> 4) * 3


@kernel
def safe_to_stay_up(setup: Setup, up: int) -> int:
    """The cards that can follow those that are `up` for good, and that no card needs as a base.

    Each card that fits such a card is up, or it can go up and all that fit it in turn are up.
    """
    pack = whole_pack(setup)
    lowest = HIGHEST << 4 * (setup.ranks - 1)
    ready = up >> 4 | lowest
    if setup.height_for[setup.ranks] == 0:  # the highest card of the piles starts the foundations
        ready = up >> 4 | HIGHEST | (up & HIGHEST) << 4 * (setup.ranks - 1)
    settled = up | ready & (_bare_of(up) | lowest)
    return ready & (_bare_of(settled) | lowest) & pack & ~up


@kernel
def _bare_of(gone: int) -> int:
    """The cards that are fitted by two cards which are both among the `gone`."""
    return _other_colour(_with_both(gone) * 3) >> 4


@kernel
def _other_colour(cards: int) -> int:
    return (cards & _RED) << 2 | cards >> 2 & _RED


@kernel
def _with_one(cards: int) -> int:
    """One bit for each kind that has at least one card here."""
    return (cards | cards >> 1) & _FIRST_OF_KIND


@kernel
def _with_both(cards: int) -> int:
    return cards & cards >> 1 & _FIRST_OF_KIND
