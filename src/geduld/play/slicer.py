"""Lets long work share the event loop.

Whatever grows with a game's length or a player's history is written as an iterator and run through
a `Slicer`. So no command holds the loop for long, and none has to be rationed.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
SLICE_SECONDS = 0.002
MOST_TURNS = 10
"""A move takes several turns of the event loop. A slice lets up to so many go first."""
IDLE_SECONDS = 0.0001
"""A turn of the event loop that is quicker than this had nothing else to do."""


class Slicer:
    """Runs iterators in short slices. However many of them wait, only one slice runs at a time."""

    def __init__(self, *, among_many: bool = False) -> None:
        """Among many people, long work goes in smaller slices, and only after their moves."""
        self._turns, self._share = (MOST_TURNS, 0.25) if among_many else (1, 1.0)
        self._turn = asyncio.Lock()
        self.hold: Callable[[], Awaitable[object]] | None = None
        """A host may have long work wait for this before each slice."""

    async def collect(self, work: Iterable[Item]) -> list[Item]:
        """All items of `work`. Work that fits into one slice is done without waiting."""
        items: list[Item] = []
        rest = iter(work)
        done = _run_slice(rest, items, SLICE_SECONDS)
        while not done:
            async with self._turn:
                await self._give_way()
                if self.hold:
                    await self.hold()
                done = _run_slice(rest, items, SLICE_SECONDS * self._share)
        return items

    async def _give_way(self) -> None:
        for _ in range(self._turns):
            began = time.perf_counter()
            await asyncio.sleep(0)
            if time.perf_counter() - began < IDLE_SECONDS:
                return


def _run_slice(work: Iterator[Item], items: list[Item], seconds: float) -> bool:
    """Take items until the slice is used up. True if the work is finished."""
    deadline = time.perf_counter() + seconds
    for item in work:
        items.append(item)
        if time.perf_counter() > deadline:
            return False
    return True
