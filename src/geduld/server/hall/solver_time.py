"""Shares the solver out fairly: each person has one search at a time, and seconds per minute."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakValueDictionary

from geduld.engine.errors import Refusal
from geduld.play.searches import Solver, ignore_progress
from geduld.server.limits import Allowances, ServerLimits
from geduld.solver.questions import Answer, DailyDeal, Question, RankedDeal
from geduld.workers.pool import Turns
from geduld.workers.sharing import PUT_BACK


class SolverTime:
    """Everybody's shares of one solver. No search may take more than a whole minute's seconds."""

    def __init__(self, solver: Solver, seconds_per_minute: float) -> None:
        self.seconds = Allowances(seconds_per_minute, seconds_per_minute / 60)
        longest = max(seconds_per_minute, ServerLimits.solver_seconds_per_minute)
        self.free: Solver = _Timed(solver, longest)
        """The solver for what is charged to nobody. That is stopped too if it runs long."""
        self._solver = solver
        self._longest = seconds_per_minute
        self._shares: WeakValueDictionary[object, Turns] = WeakValueDictionary()

    def share_of(self, person: object) -> Solver:
        """The solver as one person's sessions use it."""
        timed = _Timed(self._solver, self._longest, lambda used: self.seconds[person].spend(used))
        return self._shares.setdefault(person, Turns(_Share(self, person, timed)))


@dataclass(frozen=True)
class _Share:
    time: SolverTime
    person: object
    solver: Solver

    async def ask(
        self, question: Question[Answer], on_progress: Callable[[float], None] = ignore_progress
    ) -> Answer:
        is_free = isinstance(question, DailyDeal | RankedDeal)  # those are everybody's due
        if is_free:
            return await self.time.free.ask(question, on_progress)
        if wait := self.time.seconds[self.person].wait():
            raise Refusal("solver_time_used", count=wait)
        return await self.solver.ask(question, on_progress)


@dataclass(frozen=True)
class _Timed:
    """Times a search from its first progress on, so that waiting for a worker costs nothing."""

    solver: Solver
    longest: float
    charge: Callable[[float], None] = lambda seconds: None

    async def ask(
        self, question: Question[Answer], on_progress: Callable[[float], None] = ignore_progress
    ) -> Answer:
        now, deadline = asyncio.get_running_loop().time, asyncio.timeout(None)
        began: float | None = None

        def note(share: float) -> None:
            nonlocal began
            began = None if share == PUT_BACK else began or now()
            if not deadline.expired():
                deadline.reschedule(began and began + self.longest)
            if began:
                on_progress(share)

        try:
            async with deadline:
                return await self.solver.ask(question, note)
        except TimeoutError:
            raise Refusal("search_too_long", count=round(self.longest)) from None
        finally:
            if began:
                self.charge(now() - began)
