"""The win chance: how often the coach wins from a position, by the seen cards alone.

A search finds a good way to the next new cards. Samples of those cards are shown, a glance judges
each result, and the mean is calibrated. The efforts are this module's own, so the chance takes no
longer when the coach thinks harder.
"""

from functools import lru_cache
from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from geduld.engine.moves import Move
from geduld.engine.seen import Seen
from geduld.solver.coach.calibration import calibrated, family_of, log_odds
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.planners import planner_for
from geduld.solver.coach.plans import fresh_plan
from geduld.solver.coach.samples import outcomes
from geduld.solver.results import Verdict
from geduld.solver.verdict.search import estimate


class _Nodes(NamedTuple):
    """The sizes of a family's searches."""

    plan: int
    glance: int


_NODES = {
    "koenigsbergerin": _Nodes(10_000, 300),
    "kontraer": _Nodes(300, 20),
    "one-pack": _Nodes(1000, 60),
    "two-packs": _Nodes(400, 30),
    "dealt": _Nodes(3000, 80),
}
SAMPLES = 24
GLANCE_POSITIONS = 2_000
"""The solver's limit for a sample in which all cards are seen."""
_GLANCED: dict[Verdict, float] = {"winnable": 1.0, "lost": 0.0, "unknown": 0.5}
DIGITS = 4


def chance(seen: Seen) -> float:
    """From 0 to 1. Equal observations get the same chance."""
    return chance_of(Knowledge.of(seen))


@lru_cache(maxsize=256)
def chance_of(known: Knowledge) -> float:
    """Like `chance`. With all cards seen it is 1 if the coach's solver finds a win, or else 0."""
    if not known.unseen:
        return float(known.position.won or bool(fresh_plan(known)))
    return round(calibrated("mean", known, log_odds(mean_glance(known))), DIGITS)


def mean_glance(known: Knowledge) -> float:
    """The mean of the glances after the quick plan."""
    return fmean([*map(glance, prospects(known))] or [0.0])


def prospects(known: Knowledge) -> list[Knowledge]:
    """Samples of what is known after the quick plan; none if there is no way on."""
    if not (moves := quick_plan(known)):
        return []
    end = known.after(moves).looked_through()
    count = len(end.unseen) if end.showing == 1 and len(end.unseen) <= SAMPLES else SAMPLES
    # With one seed for all deals, the luck of its samples would lift or lower a whole stage.
    rng = Random(bytes(4 * card.rank + card.suit for card in known.unseen))
    return list(islice(outcomes(end, rng), count))


@lru_cache(maxsize=256)
def quick_plan(known: Knowledge) -> tuple[Move, ...]:
    """A good way to the next new card, found without rollouts."""
    variant = known.rules.variant
    return planner_for(variant).quick_plan(known, _NODES[family_of(variant)].plan)


@lru_cache(maxsize=512)
def glance(known: Knowledge) -> float:
    """A rough win chance, from one short search."""
    if not known.unseen:
        return _GLANCED[estimate(known.rules, known.position, GLANCE_POSITIONS)]
    return calibrated("glance", known, appraisal(known))


def glance_plan(known: Knowledge) -> tuple[Move, ...]:
    """The way to the next new card that a search of a glance's size finds."""
    variant = known.rules.variant
    return planner_for(variant).quick_plan(known, _NODES[family_of(variant)].glance)


def appraisal(known: Knowledge) -> float:
    """The log odds that a glance starts from."""
    variant = known.rules.variant
    return planner_for(variant).appraise(known, _NODES[family_of(variant)].glance)
