"""All that a player is told in a review. Cheap to import."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from geduld.engine.changes import Change
from geduld.solver.results import (
    ALL_MOVES,
    Aim,
    Decision,
    Explanation,
    OwnMoves,
    Place,
    Plan,
    Reason,
    Review,
    Verdict,
)
from geduld.solver.themes import Theme

Curve = tuple[tuple[int, float], ...]
"""Numbers of moves played, each with the win chance there."""
LESSONS_SHOWN = 3
STEP = 5
"""A chance is an estimate, so it is told in steps of this many per cent."""


def in_steps(share: float) -> int:
    """A chance, or the size of a change in it, in per cent."""
    return STEP * int(abs(share) * 100 / STEP + 0.5)


@dataclass(frozen=True)
class Lesson:
    """A mistake, from the position in which the player's moves and the coach's plan part.

    `start` counts the moves played up to there, and `end` those up to the last that is to blame.
    `last_played` and `last_better` count the moves up to each line's last position before it shows
    a new card. `verdict` is on the better plan's end, with all cards known, once that is proved.
    """

    decision: Decision
    start: int
    end: int
    last_played: int
    last_better: int
    explanation: Explanation
    verdict: Verdict | None = None

    @property
    def better(self) -> Plan:
        """The hint at `start`."""
        return self.explanation.better


class Habit(NamedTuple):
    """The theme that cost a game most, and how many of its mistakes have it."""

    theme: Theme
    mistakes: int


class WayOn(NamedTuple):
    """The first move of a way that keeps a game winnable, and what that way is after."""

    change: Change
    aim: Aim


@dataclass(frozen=True)
class Blocked:
    """Why the position after that many moves is lost, and where the cards to blame lie."""

    after: int
    reason: Reason
    places: tuple[Place, ...]


def curve_of(decisions: Sequence[Decision], mistakes: Sequence[Lesson]) -> Curve:
    """The chance at each decision's start, after each mistake and in the end."""
    curve = {each.start: each.chance for each in decisions}
    ends = [(each.end, each.after) for each in decisions[-1:]]
    ends += [(each.end, each.decision.after) for each in mistakes]
    return tuple(sorted((dict(ends) | curve).items()))


@dataclass(frozen=True)
class Commentary:
    """A review as far as it has got. The curve comes first, then the mistakes, then the proofs."""

    review: Review
    curve: Curve
    mistakes: tuple[Lesson, ...] = ()
    blocked: Blocked | None = None
    complete: bool = False
    way_on: WayOn | None = None
    """For a game that was given up although it could be won."""
    own: OwnMoves = ALL_MOVES

    @property
    def solution_shown(self) -> int | None:
        """After how many moves the solution was shown, if moves followed that are not judged."""
        until = self.own.until
        return until if until is not None and until < self.review.length else None

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        """The costliest mistakes, in the order of play. Players count them from 1."""
        costliest = sorted(self.mistakes, key=lambda lesson: -lesson.decision.cost)
        return tuple(sorted(costliest[:LESSONS_SHOWN], key=lambda lesson: lesson.start))

    @property
    def costliest(self) -> int:
        """The number of the costliest lesson, or 0 if there is none."""
        costs = [0.0, *(lesson.decision.cost for lesson in self.lessons)]
        return costs.index(max(costs))

    @property
    def habit(self) -> Habit | None:
        """None unless there are several mistakes."""
        costs: dict[Theme, list[float]] = {}
        for lesson in self.mistakes:
            costs.setdefault(lesson.explanation.theme, []).append(lesson.decision.cost)
        theme = max(costs, key=lambda theme: sum(costs[theme]), default=None)
        return Habit(theme, len(costs[theme])) if theme and len(self.mistakes) > 1 else None

    def chance_at(self, after: int) -> float | None:
        """The win chance as it was last estimated, after that many moves."""
        return next((chance for played, chance in reversed(self.curve) if played <= after), None)

    def is_mid_mistake(self, after: int) -> bool:
        """Whether the chance has been falling since it was last estimated."""
        return any(lesson.start < after < lesson.end for lesson in self.mistakes)

    def verdict_at(self, after: int) -> Verdict | None:
        """What is proved of that position. None if the proofs are to come, or do not cover it."""
        found = self.review
        if not self.complete or after < found.start:
            return None
        return found.timeline[after - found.start]
