"""When a search has to stop."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Limit(NamedTuple):
    """How much a search may do. In positions alone, it gets the same answer on every computer."""

    positions: int | None = None
    seconds: float | None = None


class Budget:
    """A search's allowance, in seconds from now or in positions, and its count so far.

    Compiled code works in slices of a few milliseconds and reports each with `spend`, so that
    Ctrl-C, cancelling and the clock are all noticed promptly.
    """

    def __init__(
        self,
        seconds: float | None = None,
        positions: int | None = None,
        cancelled: Callable[[], bool] | None = None,
    ) -> None:
        self.spent = 0
        self._deadline = None if seconds is None else time.perf_counter() + seconds
        self._positions = positions
        self._cancelled = cancelled

    def slice(self, most: int) -> int:
        """How many positions the next slice may look at: up to `most`, or 0 to stop."""
        if self._cancelled and self._cancelled():
            return 0
        if self._deadline is not None and time.perf_counter() >= self._deadline:
            return 0
        return most if self._positions is None else max(0, min(most, self._positions - self.spent))

    def spend(self, positions: int) -> None:
        """Count the positions that a slice looked at."""
        self.spent += positions
