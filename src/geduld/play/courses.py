"""The course of a whole game: its chance, and what each decision cost and luck then did."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from math import fsum
from typing import Literal, NamedTuple

from geduld.play.searches import Solver
from geduld.solver.questions import Decisions
from geduld.solver.results import Decision
from geduld.store import Store, StoreError

Mark = Literal["good", "slip", "blunder", "hopeless", "resigned"]
COACH = 1
"""Raise this when the coach judges differently, so that no course of the old one is used."""
MOST_MARKS = 12
BLUNDER = 0.2
"""Mistakes that cost this much of the win chance in one stretch make it a blunder."""
HOPELESS = 0.05
"""Below this chance there is nothing left to give away, so no mistake earns no praise."""


class Step(NamedTuple):
    """What is kept of a `Decision`."""

    start: int
    end: int
    chance: float
    cost: float
    luck: float
    mistake: bool


class Course(NamedTuple):
    """A game's decisions in the order of play."""

    steps: tuple[Step, ...]

    @classmethod
    def of(cls, decisions: Sequence[Decision]) -> "Course":
        """The course that the coach has found."""
        return cls(tuple(Step(*(getattr(each, n) for n in Step._fields)) for each in decisions))

    @property
    def cost(self) -> float:
        """What all decisions together gave away."""
        return fsum(step.cost for step in self.steps)

    @property
    def luck(self) -> float:
        """What all new cards together added, or took if it is negative."""
        return fsum(step.luck for step in self.steps)

    @property
    def curve(self) -> list[tuple[int, float]]:
        """The moves played and the win chance, at each decision's start and in the end."""
        ends = [(step.end, step.chance - step.cost + step.luck) for step in self.steps[-1:]]
        points = [(step.start, step.chance) for step in self.steps] + ends
        return [(after, min(1.0, max(0.0, chance))) for after, chance in points]

    def left_unused(self, *, won: bool) -> float:
        """The chance that a game still had when it was given up, if that is worth telling."""
        left = self.curve[-1][1] if self.steps and not won else 0.0
        return left if left >= BLUNDER else 0.0

    def marks(self, *, won: bool) -> list[Mark]:
        """How well each stretch was played. The stretches have about equally many decisions."""
        count = min(MOST_MARKS, len(self.steps))
        bounds = [len(self.steps) * n // count for n in range(count + 1)] if count else []
        marks = [_mark(self.steps[first:last]) for first, last in pairwise(bounds)]
        return [*marks, "resigned"] if self.left_unused(won=won) else marks

    def mistake_at(self, after: int) -> float:
        """What the decision with the next move cost, if it was a mistake, and else 0."""
        return sum(s.cost for s in self.steps if s.mistake and s.start <= after < s.end)


async def course_of(record: str, store: Store, solver: Solver) -> Course:
    """A game's course. It is kept, for judging takes seconds and many compare the same games."""
    digest = hashlib.sha256(f"{COACH}\n{record}".encode()).hexdigest()
    if (known := store.courses.get(digest)) is not None:
        with suppress(ValueError, TypeError):  # what is damaged is worked out again
            return Course(tuple(Step(*step) for step in json.loads(known)))
    course = Course.of(await solver.ask(Decisions(record)))
    with suppress(StoreError):
        store.courses.keep(digest, json.dumps(course.steps))
    return course


def _mark(steps: Sequence[Step]) -> Mark:
    if lost := fsum(step.cost for step in steps if step.mistake):
        return "blunder" if lost >= BLUNDER else "slip"
    return "hopeless" if all(step.chance < HOPELESS for step in steps) else "good"
