"""All that a player is told in a review. Cheap to import."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from geduld.engine.cards import Card
from geduld.engine.moves import Move
from geduld.solver.results import Decision, Reason, Review, Verdict

Curve = tuple[tuple[int, float], ...]
"""Numbers of moves played, each with the win chance there."""
LESSONS_SHOWN = 3
RECURRING = 3
"""A card that so many better plans would have freed is worth naming."""
STEP = 5
"""A chance is an estimate, so it is told in steps of this many per cent."""


def in_steps(share: float) -> int:
    """A chance, or the size of a change in it, in per cent."""
    return STEP * int(abs(share) * 100 / STEP + 0.5)


@dataclass(frozen=True)
class Lesson:
    """A mistake, from the position in which the player's moves and the coach's plan part.

    `start` counts the moves played up to there, `end` those up to the last that is to blame, and
    `better` is the rest of the plan. `last_played` and `last_better` count the moves up to each
    line's last position before it shows a new card. `achieved` says what the plan does better.
    `rules` are the rules of thumb behind that, the most telling first, each with a weight.
    """

    decision: Decision
    start: int
    end: int
    better: tuple[Move, ...]
    last_played: int
    last_better: int
    achieved: Reason
    rules: tuple[tuple[Reason, float], ...]

    @property
    def rule(self) -> Reason | None:
        """The most telling rule of thumb."""
        return self.rules[0][0] if self.rules else None


@dataclass(frozen=True)
class Habit:
    """A rule of thumb, and in how many mistakes it would have helped, always with `card` if any."""

    rule: Reason
    count: int
    card: Card | None


@dataclass(frozen=True)
class Blocked:
    """Why the position after that many moves is lost. `places` are piles and heights in them."""

    after: int
    reason: Reason
    places: tuple[tuple[int, int], ...]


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
        """The rule of thumb that stands out most over the whole game."""
        cases: dict[tuple[str, Card | None], list[tuple[float, float]]] = defaultdict(list)
        for lesson in self.mistakes:
            for rule, weight in lesson.rules:
                cases[rule.code, None].append((lesson.decision.cost, weight))
                if isinstance(card := rule.details.get("card"), Card):
                    cases[rule.code, card].append((lesson.decision.cost, 1.0))
        saved = {
            (code, card): sum(cost * weight for cost, weight in each)
            for (code, card), each in cases.items()
            if card is None or len(each) >= RECURRING
        }
        if not saved:
            return None
        code, card = max(saved, key=saved.__getitem__)
        return Habit(Reason(code), len(cases[code, card]), card)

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
