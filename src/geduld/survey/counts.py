"""Counts of verdicts, and what they say about all deals."""

import math
from dataclasses import dataclass

from geduld.solver.results import Verdict

Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations


@dataclass
class VerdictCounts:
    """How many deals got each verdict."""

    winnable: int = 0
    lost: int = 0
    unknown: int = 0
    endless: int = 0
    """How many of the unknown deals a policy played in circles."""

    def add(self, verdict: Verdict) -> None:
        """Count one more deal."""
        setattr(self, verdict, getattr(self, verdict) + 1)

    @property
    def deals(self) -> int:
        """How many deals were counted."""
        return self.winnable + self.lost + self.unknown

    def interval(self) -> tuple[float, float]:
        """The 95% interval of the winnable share.

        Unknown deals count as lost for the lower end and as winnable for the upper end.
        """
        low, _ = wilson(self.winnable, self.deals)
        _, high = wilson(self.winnable + self.unknown, self.deals)
        return low, high


def wilson(hits: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% score interval, which stays accurate for shares near 0 and 1."""
    centre = hits + Z**2 / 2
    radius = Z * math.sqrt(hits * (trials - hits) / max(trials, 1) + Z**2 / 4)
    scale = trials + Z**2
    low, high = (centre - radius) / scale, (centre + radius) / scale
    return low if hits else 0.0, high if hits < trials else 1.0  # rounding would miss those ends
