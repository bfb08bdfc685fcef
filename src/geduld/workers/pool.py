"""The workers of one host, and how one person takes turns on them."""

import asyncio
import pickle
from collections.abc import Callable
from contextlib import suppress

from geduld.engine.errors import Refusal
from geduld.play.searches import Solver, ignore_progress
from geduld.solver.questions import Answer, Load, Question, answer_in
from geduld.workers.process import Worker, WorkerDied

MAX_WAITING = 4
START_DELAY = 2.0
"""The first table is drawn before the solver starts to compete for the processor."""


class WorkerPool:
    """A `Solver` that gives each question to the next free worker."""

    def __init__(self, workers: int = 2) -> None:
        self._workers = [Worker() for _ in range(workers)]
        self._idle = list(self._workers)
        self._vacancy = asyncio.Semaphore(workers)
        self._starting: asyncio.Task[None] | None = None

    def start_soon(self) -> None:
        """Start one worker in the background, so that the first hint comes at once."""

        async def start() -> None:
            await asyncio.sleep(START_DELAY)
            with suppress(Refusal):  # the next question tells the player
                await self.ask(Load())

        self._starting = asyncio.create_task(start())

    async def ask(
        self, question: Question[Answer], on_progress: Callable[[float], None] = ignore_progress
    ) -> Answer:
        """The answer. If a worker dies, the question is put once more."""
        pickled = pickle.dumps(question)
        async with self._vacancy:
            worker = self._idle.pop()  # the one used last, so that spare ones never start
            try:
                for _attempt in range(2):
                    with suppress(WorkerDied):
                        return answer_in(await worker.reply_to(pickled, on_progress), question)
                raise Refusal("solver_failed")
            finally:
                self._idle.append(worker)

    async def close(self) -> None:
        """End the workers."""
        if self._starting:
            self._starting.cancel()
        for worker in self._workers:
            await worker.close()


class Turns:
    """A `Solver` for one person, whose questions are answered one after the other."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def ask(
        self, question: Question[Answer], on_progress: Callable[[float], None] = ignore_progress
    ) -> Answer:
        """The answer, once the earlier questions have theirs."""
        if self._waiting >= MAX_WAITING:
            raise Refusal("too_many_searches", limit=MAX_WAITING)
        self._waiting += 1
        try:
            async with self._turn:
                return await self._solver.ask(question, on_progress)
        finally:
            self._waiting -= 1
