"""Turns a coach's raw opinions into how often it really wins. `scripts/fit_coach` fits this.

The opinions err differently at each stage of a game. So there are weights for each of a few
stages, and a position between two of them gets a mixture.
"""

import json
import math
from bisect import bisect
from dataclasses import replace
from functools import cache
from operator import mul
from pathlib import Path
from typing import Literal

from geduld.engine.cards import UNSEEN
from geduld.engine.seen import looks_for_free
from geduld.engine.variant import Variant
from geduld.solver.coach.families import general_family, specialist_for
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.practice import practised

FILE = Path(__file__).with_name("calibration.json")
SUREST = 8.0
"""Log odds are cut off at this size."""
BEND = 1.5
"""Log odds above this have a weight of their own, so good positions need not follow bad ones."""
STAGES = (0.0, 0.08, 0.16, 0.3, 0.45, 0.65, 1.0)
"""The shares of the pack that are still unseen."""

Step = Literal["glance", "mean"]
"""One curve is for the score of a short search, and one for the mean of many such glances."""


@cache
def family_of(variant: Variant) -> str:
    """Variants that share their coach's weights share their calibration."""
    return specialist_for(variant) or general_family(variant)


def needs_practice(variant: Variant) -> bool:
    """Whether no curve was fitted for this variant beforehand."""
    return variant.patience.is_own and not specialist_for(variant)


def calibrated(step: Step, known: Knowledge, odds: float) -> float:
    """The win chance that these log odds stand for in this position."""
    if odds == -math.inf:
        return 0.0
    if needs_practice(known.rules.variant):
        return practised(known, odds) if step == "glance" else 1 / (1 + math.exp(-odds))
    weights, values = fitted()[family_of(known.rules.variant)][step], terms(known, odds)
    total = sum(
        share * sum(map(mul, weights[stage], values)) for stage, share in stages(known).items()
    )
    return 1 / (1 + math.exp(-total))


def stages(known: Knowledge) -> dict[int, float]:
    """The numbers of the two stages around a position, each with its share in the mixture."""
    unseen = len(known.unseen) / len(known.rules.pack)
    above = bisect(STAGES, unseen, hi=len(STAGES) - 1)
    share = (unseen - STAGES[above - 1]) / (STAGES[above] - STAGES[above - 1])
    return {above - 1: 1 - share, above: share}


def terms(known: Knowledge, odds: float) -> list[float]:
    """What the log odds of winning are a weighted sum of.

    A glance just after the first look through the stock errs differently at level 3.
    """
    odds = max(-SUREST, min(SUREST, odds))
    guest, *others = _traits(known.rules.variant)
    slopes = min(odds, BEND), max(odds - BEND, 0.0), odds * guest
    first_look = known.rules.variant.level == 3 and looks_for_free(known.rules, known.position)
    return [*slopes, 1.0, UNSEEN in known.position.stock.down, guest, *others, first_look]


@cache
def _traits(variant: Variant) -> tuple[bool, ...]:
    """How a variant differs from the one on which its weights were mostly fitted.

    A guest's house rules have brought it from the weights that were made for its game. A
    specialist takes no house rule that changes the moves, so those count only for the others.
    """
    own = replace(variant, house=variant.patience.own_rules)
    guest, changed = family_of(variant) != family_of(own), variant != own
    return guest, variant.level == 1, variant.level == 2, changed and not specialist_for(variant)


def log_odds(chance: float) -> float:
    """The inverse of the logistic function."""
    return -math.inf if chance <= 0 else SUREST if chance >= 1 else math.log(chance / (1 - chance))


@cache
def fitted() -> dict[str, dict[Step, list[list[float]]]]:
    """Per family, step and stage, the weight of each term."""
    weights: dict[str, dict[Step, list[list[float]]]] = json.loads(FILE.read_text("utf-8"))
    return weights
