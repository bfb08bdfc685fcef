"""Shares the solver out fairly: each person has one search at a time, and seconds per minute."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakValueDictionary

from geduld.engine.errors import Refusal
from geduld.play.searches import Solver, ignore_progress
from geduld.server.limits import Allowances
from geduld.solver.questions import Answer, DailyDeal, Question
from geduld.workers.pool import Turns


class SolverTime:
    """Everybody's shares of one solver. Without `seconds_per_minute`, time is not counted."""

    def __init__(self, solver: Solver, seconds_per_minute: float) -> None:
        self.seconds = Allowances(seconds_per_minute, seconds_per_minute / 60)
        self._solver = solver
        self._is_counted = bool(seconds_per_minute)
        self._shares: WeakValueDictionary[object, Turns] = WeakValueDictionary()

    def share_of(self, person: object) -> Solver:
        """The solver as one person's sessions use it."""
        timed = _Timed(self._solver, self.seconds, person) if self._is_counted else self._solver
        return self._shares.setdefault(person, Turns(timed))


@dataclass(frozen=True)
class _Timed:
    solver: Solver
    seconds: Allowances
    person: object

    async def ask(
        self, question: Question[Answer], on_progress: Callable[[float], None] = ignore_progress
    ) -> Answer:
        is_free = isinstance(question, DailyDeal)  # it takes milliseconds, and is everybody's due
        if not is_free and (wait := self.seconds[self.person].wait()):
            raise Refusal("solver_time_used", count=wait)
        reports: list[float] = []  # the first one comes when the search begins

        def note(share: float) -> None:
            reports.append(time.monotonic())
            on_progress(share)

        try:
            return await self.solver.ask(question, note)
        finally:
            if reports:
                self.seconds[self.person].spend(time.monotonic() - reports[0])
