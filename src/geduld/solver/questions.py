"""What can be asked of the solver. A question and its answer are all that crosses to a worker.

Asking is cheap: the solver's modules are imported only where a question is answered.
"""

import pickle
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Generic, NamedTuple, TypeVar

from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.position import Position
from geduld.engine.rules import Rules
from geduld.engine.seen import Seen
from geduld.engine.variant import Variant
from geduld.solver.budget import Limit
from geduld.solver.results import (
    ALL_MOVES,
    Advice,
    Comparison,
    Decision,
    Difficulty,
    OwnMoves,
    Parting,
    Plan,
    Reasoning,
    Review,
    Solution,
    Yardstick,
)
from geduld.solver.review.commentary import Commentary, Curve, Lesson

Answer = TypeVar("Answer")


class Asker(NamedTuple):
    """How a search learns that it is no longer wanted, and tells how far it has got."""

    cancelled: Callable[[], bool] = lambda: False
    progress: Callable[[float], None] = lambda _: None


class Question(ABC, Generic[Answer]):
    """A question with all that it takes to answer it. A `record` is a game's text."""

    @abstractmethod
    def answer(self, asker: Asker) -> Answer:
        """Search, or raise a Refusal."""


def reply_to(pickled: bytes, asker: Asker) -> bytes:
    """A question's answer or refusal, for `answer_in`. The progress 0 says that work begins.

    Pickles pass only between Geduld's own processes and workers. No client's bytes are unpickled.
    """
    question: Question[object] = pickle.loads(pickled)
    asker.progress(0.0)
    try:
        return pickle.dumps(question.answer(asker))
    except Refusal as refusal:
        return pickle.dumps(refusal)


def answer_in(reply: bytes, _question: Question[Answer]) -> Answer:
    """The answer in a reply to that question. A refusal is raised."""
    answer: Answer = pickle.loads(reply)
    if isinstance(answer, Refusal):
        raise answer
    return answer


@dataclass(frozen=True)
class Advise(Question[Advice]):
    """The coach's plan, with its reasons."""

    seen: Seen

    def answer(self, asker: Asker) -> Advice:
        from geduld.solver.explain.advice import advise

        return advise(self.seen)


@dataclass(frozen=True)
class Why(Question[Reasoning]):
    """The coach's plan, against the most tempting other move."""

    seen: Seen

    def answer(self, asker: Asker) -> Reasoning:
        from geduld.solver.review.reasoning import reasoning

        return reasoning(self.seen)


@dataclass(frozen=True)
class Compare(Question[Comparison]):
    """What these legal moves would give away against the coach's plan, and why."""

    seen: Seen
    moves: Plan

    def answer(self, asker: Asker) -> Comparison:
        from geduld.solver.review.comparison import compare

        return compare(self.seen, self.moves)


@dataclass(frozen=True)
class WinChance(Question[float]):
    """How often the coach wins from here."""

    seen: Seen

    def answer(self, asker: Asker) -> float:
        from geduld.solver.coach.chance import chance

        return chance(self.seen)


@dataclass(frozen=True)
class PriceOf(Question[Comparison | None]):
    """Like `Compare`, but quickly None if the moves would be no mistake."""

    seen: Seen
    moves: Plan

    def answer(self, asker: Asker) -> Comparison | None:
        from geduld.solver.review.comparison import price

        return price(self.seen, self.moves)


@dataclass(frozen=True)
class Solve(Question[Solution]):
    """The verdict on a position, with all cards known."""

    rules: Rules
    position: Position
    limit: Limit
    polish: bool = False
    """Whether the line is to be shown, and so worth the time to shorten it."""

    def answer(self, asker: Asker) -> Solution:
        from geduld.solver.verdict.solving import solve_position

        return solve_position(
            self.rules, self.position, self.limit, asker.cancelled, polish=self.polish
        )


@dataclass(frozen=True)
class LastWinnable(Question[int | None]):
    """After how many moves the game was last proved winnable."""

    record: str
    limit: Limit

    def answer(self, asker: Asker) -> int | None:
        from geduld.solver.review.turning_point import last_winnable

        return last_winnable(Game.read(self.record), self.limit, asker.cancelled)


@dataclass(frozen=True)
class TurningPoint(Question[Review]):
    """A review without its decisions. Only the player's `own` moves are blamed."""

    record: str
    limit: Limit
    own: OwnMoves = ALL_MOVES

    def answer(self, asker: Asker) -> Review:
        from geduld.solver.review.turning_point import turning_point

        game = Game.read(self.record)
        return turning_point(game, self.limit, asker.progress, asker.cancelled, self.own)


@dataclass(frozen=True)
class ChanceCurve(Question[Curve]):
    """The moves played and the win chance whenever new cards showed. Quicker than `Decisions`."""

    record: str
    own: OwnMoves = ALL_MOVES

    def answer(self, asker: Asker) -> Curve:
        from geduld.solver.review.decisions import chances

        return chances(Game.read(self.record), asker.cancelled, self.own)


@dataclass(frozen=True)
class Decisions(Question[tuple[Decision, ...]]):
    """The player's `own` decisions, judged by the cards that had been seen."""

    record: str
    own: OwnMoves = ALL_MOVES

    def answer(self, asker: Asker) -> tuple[Decision, ...]:
        from geduld.solver.review.decisions import decisions

        return decisions(Game.read(self.record), asker.progress, asker.cancelled, self.own)


@dataclass(frozen=True)
class Lessons(Question[tuple[tuple[Decision, ...], tuple[Lesson, ...]]]):
    """Like `Decisions`, with a lesson for each mistake among them."""

    record: str
    own: OwnMoves = ALL_MOVES

    def answer(self, asker: Asker) -> tuple[tuple[Decision, ...], tuple[Lesson, ...]]:
        from geduld.solver.review.decisions import decisions
        from geduld.solver.review.lessons import lessons

        game = Game.read(self.record)
        judged = decisions(game, asker.progress, asker.cancelled, self.own)
        return judged, lessons(game, judged)


@dataclass(frozen=True)
class Conclude(Question[Commentary]):
    """A commentary whose turning point is known, completed with its other proofs.

    `nodes` limits the size of their trees, as in a `Limit`.
    """

    record: str
    commentary: Commentary
    is_over: bool
    nodes: int | None

    def answer(self, asker: Asker) -> Commentary:
        from geduld.solver.review.lessons import concluded

        game = Game.read(self.record)
        return concluded(
            game, self.commentary, is_over=self.is_over, nodes=self.nodes, cancelled=asker.cancelled
        )


@dataclass(frozen=True)
class Partings(Question[tuple[Parting | None, ...]]):
    """Where each of the other games of its deal parts from the first."""

    records: tuple[str, ...]

    def answer(self, asker: Asker) -> tuple[Parting | None, ...]:
        from geduld.solver.review.parting import parting

        first, *others = map(Game.read, self.records)
        return tuple(parting(first, other) for other in others)


@dataclass(frozen=True)
class RateDeal(Question[Yardstick]):
    """The difficulty and the par of the deal that a record without moves has."""

    record: str
    limit: Limit

    def answer(self, asker: Asker) -> Yardstick:
        from geduld.solver.verdict.difficulty import difficulty
        from geduld.solver.verdict.solving import solve_position

        game = Game.read(self.record)
        found = solve_position(game.rules, game.position, self.limit, asker.cancelled, polish=True)
        return Yardstick(difficulty(game), found.verdict, len(found.moves) or None)


@dataclass(frozen=True)
class WinnableDeal(Question[int]):
    """A random deal number up to `last` that is proved winnable, and of that difficulty."""

    variant: Variant
    last: int
    limit: Limit
    difficulty: Difficulty | None = None

    def answer(self, asker: Asker) -> int:
        from geduld.solver.verdict.winnable_deals import random_winnable

        return random_winnable(
            self.variant, self.last, self.difficulty, self.limit, asker.cancelled
        )


@dataclass(frozen=True)
class RankedDeal(WinnableDeal):
    """The same for a server's deal of the day, which is drawn once and for everybody."""


@dataclass(frozen=True)
class DailyDeal(Question[int]):
    """The number of the deal of the day."""

    name: str
    day: date

    def answer(self, asker: Asker) -> int:
        from geduld.solver.verdict.daily_deals import deal_of_the_day

        return deal_of_the_day(self.name, self.day, asker.cancelled)


@dataclass(frozen=True)
class ReadRecord(Question[str]):
    """An uploaded record as Geduld writes it. Checking a long one would hold up the table."""

    data: bytes

    def answer(self, asker: Asker) -> str:
        return Game.read(self.data).dumps()


@dataclass(frozen=True)
class Load(Question[None]):
    """Loads the solver, so that a player's first question need not wait for that."""

    def answer(self, asker: Asker) -> None:
        from geduld.solver.runtime import machine

        machine.current()
