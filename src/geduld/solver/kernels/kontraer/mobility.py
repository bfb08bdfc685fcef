"""Guesses how soon each card could move, if no two cards ever wanted the same place.

Empty piles are left out, since any card may go there.
"""

from typing import NamedTuple

from geduld.solver.kernels.kontraer.board import (
    ACES,
    FOUNDATION,
    PACK,
    children,
    free_card,
)
from geduld.solver.runtime.arrays import Integers
from geduld.solver.runtime.calls import kernel

DELAYS = 4
_ROUNDS = 5


class Mobility(NamedTuple):
    """Sets of cards. Each of the first three includes the one before."""

    now: int
    """The cards for which there is a place."""
    soon: int
    """Those for which there is one after a round in which all cards move that can."""
    later: int
    rising: int
    """Those that the foundations would take by then."""


@kernel
def mobility_of(state: Integers, in_reach: int) -> Mobility:
    """Move in rounds. `in_reach` are the cards of the big pile that can be played."""
    gone, free, face_up = state[FOUNDATION], 0, 0
    for pile in range(1, FOUNDATION):
        free |= free_card(state[pile] & PACK)
        face_up |= state[pile] & PACK
    now = soon = later = rising = 0
    for number in range(_ROUNDS):
        rising = (ACES | gone >> 32 | gone << 4) & PACK
        later = children(free) | rising & (free | ~face_up)
        now, soon = later if number == 0 else now, later if number <= 1 else soon
        before, moved = (free, gone), later & free
        gone |= rising & (free | in_reach)
        free |= in_reach & children(free)
        for pile in range(1, FOUNDATION):
            free |= free_card(state[pile] & PACK & ~moved)
        if (free, gone) == before:
            break
    return Mobility(now, soon, later, rising)


@kernel
def delay(mobility: Mobility, card: int) -> int:
    """0 if the card has a place now, up to 3 if it gets none."""
    now, soon, later, _ = mobility
    return (card & now == 0) + (card & soon == 0) + (card & later == 0)
