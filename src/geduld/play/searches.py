"""What play needs in order to ask the solver: where to ask, within which limits, and records."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from geduld.engine.game import Game
from geduld.play.slicer import Slicer
from geduld.solver.budget import Limit
from geduld.solver.questions import Answer, Question, ReadRecord


def ignore_progress(_share: float) -> None:
    """For a question whose progress nobody is shown."""


class Solver(Protocol):
    """Answers questions somewhere where that holds up no move."""

    async def ask(
        self, question: Question[Answer], on_progress: Callable[[float], None] = ignore_progress
    ) -> Answer:
        """The answer. A refusal is raised, and cancelling the call stops the search."""


class SearchLimits(NamedTuple):
    """How hard the solver tries for each purpose. The seconds only stop a slow device."""

    live_sign: Limit = Limit(300_000, 2.0)
    verdict: Limit = Limit(1_000_000, 8.0)
    rescue: Limit = Limit(800_000, 6.0)
    turning_point: Limit = Limit(800_000, 6.0)
    lost_deal: Limit = Limit(200_000, 1.5)
    exercise: Limit = Limit(200_000, 1.5)
    winnable_deal: Limit = Limit(5_000_000, 10.0)
    report_seconds: float | None = 5.0
    """How long a report waits for verdicts on lost deals. The next report goes on with the rest."""
    warning_seconds: float | None = 8.0
    """After this long a move is made unchecked. A page gives its connection up after 15 seconds."""


async def record_of(game: Game, slicer: Slicer) -> str:
    """A game's record, written without holding up anyone."""
    return "".join(await slicer.collect(game.record_lines()))


async def read_record(data: bytes, solver: Solver, slicer: Slicer) -> Game:
    """An uploaded record's game."""
    return await replayed(await solver.ask(ReadRecord(data)), slicer)


async def replayed(record: str, slicer: Slicer) -> Game:
    """The game of a record that Geduld has written itself."""
    opening, _, moves = record.rpartition("moves:")
    game = Game.read(opening)
    await slicer.collect(map(game.play, moves.split()))
    return game
