"""Turns a coach's raw opinions into how often it really wins. `scripts/fit_coach` fits this."""

import json
import math
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Literal

from geduld.engine.observation import UNSEEN
from geduld.engine.variant import Variant
from geduld.solver.coach.families import general_family, specialist_for
from geduld.solver.coach.knowledge import Knowledge

FILE = Path(__file__).with_name("calibration.json")
SUREST = 8.0
"""Log odds are cut off at this size."""

Step = Literal["glance", "mean"]
"""One curve is for the score of a short search, and one for the mean of many such glances."""


@cache
def family_of(variant: Variant) -> str:
    """Variants that share their coach's weights share their calibration."""
    return specialist_for(variant) or general_family(variant)


def calibrated(step: Step, known: Knowledge, odds: float) -> float:
    """The win chance that these log odds stand for in this position."""
    if odds == -math.inf:
        return 0.0
    weights = fitted()[family_of(known.rules.variant)][step]
    total = sum(map(math.prod, zip(weights, terms(known, odds), strict=True)))
    return 1 / (1 + math.exp(-total))


def terms(known: Knowledge, odds: float) -> list[float]:
    """What the log odds of winning are a weighted sum of."""
    odds = max(-SUREST, min(SUREST, odds))
    early = len(known.unseen) / len(known.rules.pack)
    new_stock, guest = UNSEEN in known.position.stock.down, _is_guest(known.rules.variant)
    return [odds, odds * early, odds * guest, 1.0, early, new_stock, guest]


@cache
def _is_guest(variant: Variant) -> bool:
    """Whether house rules have brought the game from the weights that were made for it."""
    return family_of(variant) != family_of(replace(variant, house=variant.patience.own_rules))


def log_odds(chance: float) -> float:
    """The inverse of the logistic function."""
    return -math.inf if chance <= 0 else SUREST if chance >= 1 else math.log(chance / (1 - chance))


@cache
def fitted() -> dict[str, dict[Step, list[float]]]:
    """Per family and step, the weight of each term."""
    weights: dict[str, dict[Step, list[float]]] = json.loads(FILE.read_text("utf-8"))
    return weights
