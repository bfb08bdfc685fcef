"""When a search has to stop."""

import time
from collections.abc import Callable
from typing import NamedTuple

SLICE = 1_000
"""Positions between two looks at the budget: a few milliseconds."""


class Limit(NamedTuple):
    """How much a search may do. In positions alone, it gets the same answer on every computer."""

    positions: int | None = None
    seconds: float | None = None
    nodes: int | None = None
    """The most positions that a tree holds at once, at about 200 bytes each."""


class Budget:
    """A search's allowance, from now on, and its count so far.

    Compiled code works in slices of a few milliseconds and reports each with `spend`, so that
    Ctrl-C, cancelling and the clock are all noticed promptly.
    """

    def __init__(self, limit: Limit, cancelled: Callable[[], bool] | None = None) -> None:
        self.spent = 0
        self._positions, seconds, self.nodes = limit
        self._deadline = None if seconds is None else time.perf_counter() + seconds
        self._cancelled = cancelled

    def slice(self, most: int = SLICE) -> int:
        """How many positions the next slice may look at: up to `most`, or 0 to stop."""
        if self._cancelled and self._cancelled():
            return 0
        if self._deadline is not None and time.perf_counter() >= self._deadline:
            return 0
        return most if self._positions is None else max(0, min(most, self._positions - self.spent))

    def spend(self, positions: int) -> None:
        """Count the positions that a slice looked at."""
        self.spent += positions
