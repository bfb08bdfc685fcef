"""Fits the win chance to a patience that the coach's weights have never met.

The weights still tell a better position from a worse one there, but not how often either is won.
So a quick coach plays some deals, and a curve is fitted to how they ended. The deals and the effort
are fixed, so the curve is the same every time.
"""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from operator import mul

from geduld.engine.game import Game
from geduld.engine.seen import looks_for_free
from geduld.engine.variant import Variant
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.planners import planner_for
from geduld.solver.verdict.search import estimate

FIRST_DEAL = 10**12
FEWEST_GAMES, MOST_GAMES = 32, 200
DECISIONS = 4000
"""Once the work of so many is done, no further game is begun."""
PLAN_NODES, GLANCE_NODES = 500, 60
ENDING_POSITIONS = 5000
ENDING_WORK = 30
"""The search at the end of a game counts as so many decisions."""
STRONGER = 0.4
"""By so much the real coach's log odds at the start exceed the quick one's, on average."""
JUDGED = 12
"""So many positions of each game are fitted, and together they count as `GAME_WEIGHT` results."""
GAME_WEIGHT = 3.0
SUREST = 6.0
"""Log odds are cut off at this size."""
LEAST_SLOPE = 0.2
"""A better position must keep the better chance, or no move would have a cost."""
_USUAL = (0.5, 1.0, 0.0, 0.0)
_STIFFNESS = (1.0, 1.0, 0.05, 0.05)
"""How hard each weight is drawn towards its usual value."""
_ROUNDS = 40

_Terms = tuple[float, float, float, float]


def practised(known: Knowledge, odds: float) -> float:
    """The win chance that a glance's log odds stand for in this position."""
    return _chance(_weights(known.rules.variant), _terms(_share_unseen(known), odds))


def _share_unseen(known: Knowledge) -> float:
    return min(1.0, len(known.unseen) / _unseen_at_first(known.rules.variant))


def _terms(early: float, odds: float) -> _Terms:
    """There is a slope and an offset for the start of a game, and the same for its end."""
    odds = max(-SUREST, min(SUREST, odds))
    return odds * early, odds * (1 - early), early, 1 - early


def _chance(weights: list[float], terms: _Terms) -> float:
    return 1 / (1 + math.exp(-sum(map(mul, weights, terms))))


@lru_cache(maxsize=256)
def _unseen_at_first(variant: Variant) -> int:
    """At the first real choice, which may come after a free look through the big pile."""
    met, _ = _played(Game.of(variant, FIRST_DEAL))
    return len(met[0].unseen) if met else 1


@lru_cache(maxsize=256)
def _weights(variant: Variant) -> list[float]:
    """A logistic regression, by Newton's steps for one weight at a time."""
    cases, weights = Counter(_cases(variant)), [*_USUAL]
    for _ in range(_ROUNDS):
        for n, stiffness in enumerate(_STIFFNESS):
            slope, curvature = stiffness * (_USUAL[n] - weights[n]), stiffness
            for (terms, is_won), count in cases.items():
                chance, weight = _chance(weights, terms), count * GAME_WEIGHT / JUDGED
                slope += weight * (is_won - chance) * terms[n]
                curvature += weight * chance * (1 - chance) * terms[n] ** 2
            weights[n] += max(-1.0, min(1.0, slope / curvature))
            weights[n] = max(weights[n], LEAST_SLOPE) if n < 2 else weights[n]
    weights[2] += STRONGER
    return [round(weight, 6) for weight in weights]


def _cases(variant: Variant) -> Iterator[tuple[_Terms, bool]]:
    """Positions of the practice games with their results, rounded so that many are alike."""
    planner, decisions = planner_for(variant), 0
    for count in range(MOST_GAMES):
        if count >= FEWEST_GAMES and decisions >= DECISIONS:
            return
        met, is_won = _played(Game.of(variant, FIRST_DEAL + count))
        decisions += len(met) + ENDING_WORK
        step = max(1, len(met) / JUDGED)
        for known in (met[int(n * step)] for n in range(min(JUDGED, len(met)))):
            if (odds := planner.appraise(known, GLANCE_NODES)) > -math.inf:
                yield _terms(round(_share_unseen(known), 1), round(odds * 2) / 2), is_won


def _played(game: Game) -> tuple[list[Knowledge], bool]:
    """The positions in which there was a choice, and whether the game was won."""
    planner, met = planner_for(game.variant), list[Knowledge]()
    while (known := Knowledge.of(game.seen())).unseen:
        if not looks_for_free(known.rules, known.position):
            met.append(known)
        if not (moves := planner.quick_plan(known, PLAN_NODES)):
            return met, False
        game.play_all(moves)
    return met, estimate(game.rules, game.position, ENDING_POSITIONS) == "winnable"
