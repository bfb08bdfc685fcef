"""Workers that many people share, so that long searches do not hold up quick ones."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import Any

from geduld.play.searches import ignore_progress
from geduld.solver.questions import Answer, Question
from geduld.workers.pool import WorkerPool

QUICK_SECONDS = 0.3
"""A search that takes longer counts as long."""
PUT_BACK = -1.0
"""This progress says that the search has given way to another, and will begin again."""


class SharedPool(WorkerPool):
    """Long searches have a right to all workers but one.

    Nobody knows beforehand which searches are long, so each begins on any worker. If it turns out
    long and finds no place among the long ones, it keeps its worker only until another question
    waits. It then begins again when a place is free, and is not disturbed a second time.
    """

    def __init__(self, workers: int = 2) -> None:
        super().__init__(workers)
        self._places = asyncio.Semaphore(max(1, workers - 1))
        self._spare_workers = workers  # below zero, that many questions wait
        self._crowded = asyncio.Event()

    async def ask(
        self, question: Question[Answer], on_progress: Callable[[float], None] = ignore_progress
    ) -> Answer:
        """The answer. Besides the search's own progress, `on_progress` may be told `PUT_BACK`."""
        begun = asyncio.Event()

        def note(share: float) -> None:
            begun.set()
            on_progress(share)

        async with AsyncExitStack() as stack:

            def start(work: Awaitable[Any]) -> asyncio.Future[Any]:
                stack.push_async_callback(_stop, task := asyncio.ensure_future(work))
                return task

            async def take_place() -> None:
                await stack.enter_async_context(self._places)

            search: asyncio.Future[Answer] = start(self._counted(question, note))
            await _first(search, start(begun.wait()))
            await asyncio.wait([search], timeout=QUICK_SECONDS)
            if search.done():
                return search.result()
            place = start(take_place())
            await _first(search, place, start(self._crowded.wait()))
            if search.done() or place.done():
                return await search
            await _stop(search)
            on_progress(PUT_BACK)
            await place
            return await self._counted(question, on_progress)

    async def _counted(
        self, question: Question[Answer], on_progress: Callable[[float], None]
    ) -> Answer:
        self._count(-1)
        try:
            return await super().ask(question, on_progress)
        finally:
            self._count(1)

    def _count(self, change: int) -> None:
        self._spare_workers += change
        if self._spare_workers < 0:
            self._crowded.set()
        else:
            self._crowded.clear()


async def _first(*tasks: asyncio.Future[Any]) -> None:
    await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)


async def _stop(task: asyncio.Future[Any]) -> None:
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)
