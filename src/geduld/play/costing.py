"""Works out finished games' costs and exercises while the player's solver has nothing to do."""

import asyncio
from contextlib import suppress

from geduld.engine.errors import Refusal
from geduld.play import costs
from geduld.play.exercises import tasks
from geduld.play.searches import Solver, record_of
from geduld.play.services import Services
from geduld.solver.questions import Decisions
from geduld.solver.results import OwnMoves
from geduld.solver.task_questions import OwnTasks
from geduld.store.games import GameRow

MOST_GAMES = 20
"""So many games are worked out in one go."""
MOST_GAMES_ON_SHARED_SOLVER = 2
TASKS_PER_GAME, MISTAKES_TRIED = 3, 6
"""So many of a game's costliest mistakes become exercises, and so many are tried for that."""
QUIET_SECONDS = 10.0
"""For how long the player must not have searched before work begins unasked, or goes on."""


class Costing:
    """One session's work in the background. It gives way to any search that the player asks for.

    A solver that is shared with other people does this work only on request, and not again after
    it had to give way.
    """

    def __init__(self, services: Services, solver: Solver, player: int) -> None:
        self._services, self._player = services, player
        self._solver = solver
        self._is_shared = services.policy.shares_solver
        self._queue: list[GameRow] = []
        self._task: asyncio.Task[None] | None = None
        self._is_resting = False
        self._with_tasks = False
        self._news = asyncio.Event()

    @property
    def waiting(self) -> int:
        """How many games are yet to be worked out."""
        return len(self._queue)

    def start(self, game: str | None = None, *, with_tasks: bool = False) -> None:
        """Begin at once with the latest games that lack their cost, or with one patience's.

        `with_tasks` also makes their mistakes into exercises.
        """
        before = self._queue[:1]
        self._fill_queue(game, with_tasks)
        if self._is_resting or self._queue[:1] != before:
            self._run(after=0.0)

    def start_when_quiet(self) -> None:
        """Begin after a while, since a game may have ended."""
        if not (self._is_shared or self._queue):
            self._fill_queue(None, with_tasks=True)
            self._run(after=QUIET_SECONDS)

    def give_way(self) -> None:
        """Leave the solver to a search."""
        if self._is_shared:
            self.stop()
        elif self._queue:
            self._run(after=QUIET_SECONDS)

    def stop(self) -> None:
        """Drop the work that is left."""
        self._queue.clear()
        self._run(after=0.0)

    async def wait(self, seconds: float, games: int | None = None) -> None:
        """Wait until that many more games, by default all, are done, but no longer than that."""
        left = 0 if games is None else max(0, self.waiting - games)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.waiting > left:
                    self._news.clear()
                    await self._news.wait()

    def _fill_queue(self, game: str | None, with_tasks: bool) -> None:
        self._with_tasks = with_tasks
        rows = costs.unfinished(self._services.store, self._player, game, with_tasks=with_tasks)
        most = min(MOST_GAMES, MOST_GAMES_ON_SHARED_SOLVER) if self._is_shared else MOST_GAMES
        self._queue = list(rows)[:most]

    def _run(self, after: float) -> None:
        if self._task:
            self._task.cancel()
        self._is_resting = after > 0
        self._task = asyncio.create_task(self._work(after)) if self._queue else None
        self._news.set()

    async def _work(self, after: float) -> None:
        await asyncio.sleep(after)
        self._is_resting = False
        try:
            while self._queue:
                await self._work_out(row := self._queue[0])
                self._queue = [other for other in self._queue if other.id != row.id]
                self._news.set()
        except Refusal:  # no solver, or none of its time left: the next request tries again
            self._queue.clear()
            self._news.set()

    async def _work_out(self, row: GameRow) -> None:
        """The stored row decides what is missing, for the game may have been reviewed since."""
        store = self._services.store
        if (stored := store.games.get(row.id)) and not costs.is_costed(stored):
            question = Decisions(await self._record(stored), OwnMoves(until=stored.own_moves))
            costs.keep(store, stored, await self._solver.ask(question))
        if self._with_tasks and (stored := store.games.get(row.id)) and costs.lacks_tasks(stored):
            starts = tuple(each.start for each in costs.mistakes_of(stored)[:MISTAKES_TRIED])
            record = await self._record(stored, stored.own_moves)
            found = await self._solver.ask(OwnTasks(record, starts, TASKS_PER_GAME))
            costs.keep_tasks(store, stored, tasks.for_game(found))

    async def _record(self, row: GameRow, moves: int | None = None) -> str:
        slicer = self._services.slicer
        *_, game = await slicer.collect(self._services.store.steps.replaying(row))
        is_cut = moves is not None and moves < game.move_count
        return await record_of(game.beginning(moves or 0) if is_cut else game, slicer)
