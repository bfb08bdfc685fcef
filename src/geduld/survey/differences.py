"""The difference between two shares, with its 95% interval."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from geduld.solver.results import Verdict
from geduld.survey.counts import VerdictCounts, Z, wilson

_HALVINGS = 60


class Difference(NamedTuple):
    """A share minus the baseline's.

    The estimate counts only wins. The lower end counts a deal that the solver left unknown as lost,
    but as winnable in the baseline, and the upper end does the opposite. So the interval holds
    whatever the truth about those deals is.
    """

    estimate: float
    low: float
    high: float
    better: int | None = None
    """How many deals are won here and surely not in the baseline. None if they are not paired."""
    worse: int | None = None


def paired(pairs: Mapping[tuple[Verdict, Verdict], int]) -> Difference:
    """From how many deals have each verdict here and in the baseline."""

    def count(here: set[Verdict], baseline: set[Verdict]) -> int:
        return sum(n for (ours, theirs), n in pairs.items() if ours in here and theirs in baseline)

    deals = sum(pairs.values())
    better, worse = count({"winnable"}, {"lost"}), count({"lost"}, {"winnable"})
    low, _ = tango(better, count({"lost", "unknown"}, {"winnable", "unknown"}), deals)
    _, high = tango(count({"winnable", "unknown"}, {"lost", "unknown"}), worse, deals)
    more = count({"winnable"}, {"lost", "unknown"}) - count({"lost", "unknown"}, {"winnable"})
    return Difference(more / deals, low, high, better, worse)


def unpaired(here: VerdictCounts, baseline: VerdictCounts) -> Difference:
    """From the verdicts on equally many deals that have nothing to do with each other."""
    deals = here.deals
    low, _ = newcombe(here.winnable, deals - baseline.lost, deals)
    _, high = newcombe(deals - here.lost, baseline.winnable, deals)
    return Difference((here.winnable - baseline.winnable) / deals, low, high)


def tango(better: int, worse: int, pairs: int) -> tuple[float, float]:
    """Tango's score interval for paired shares, which stays accurate when few pairs disagree."""
    return -_upper_end(worse, better, pairs), _upper_end(better, worse, pairs)


def _upper_end(better: int, worse: int, pairs: int) -> float:
    """The greatest difference that the score test does not reject."""
    accepted, rejected = (better - worse) / pairs, 1.0
    for _ in range(_HALVINGS):
        tried = (accepted + rejected) / 2
        # Under that difference, the likeliest chance of a worse pair solves a quadratic equation.
        linear = (2 * pairs - better + worse) * tried - better - worse
        root = math.sqrt(max(0.0, linear**2 + 8 * pairs * worse * tried * (1 - tried)))
        variance = pairs * ((root - linear) / (2 * pairs) + tried * (1 - tried))
        if (pairs * tried - better + worse) ** 2 <= Z**2 * variance:
            accepted = tried
        else:
            rejected = tried
    return accepted


def newcombe(hits: int, other_hits: int, trials: int) -> tuple[float, float]:
    """Newcombe's hybrid score interval for two independent shares of equally many trials."""
    share, other = hits / trials, other_hits / trials
    (low, high), (other_low, other_high) = wilson(hits, trials), wilson(other_hits, trials)
    return (
        share - other - math.hypot(share - low, other_high - other),
        share - other + math.hypot(high - share, other - other_low),
    )
