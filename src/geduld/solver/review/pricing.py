"""What moves give away against the coach's plan, by the seen cards alone.

Both ways meet the same samples of the new cards, so luck does not decide between them.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate, islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from geduld.engine.errors import IllegalMove
from geduld.solver.budget import Limit
from geduld.solver.coach import plans
from geduld.solver.coach.calibration import calibrated, log_odds
from geduld.solver.coach.chance import DIGITS, chance_of, glance, quick_plan
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.samples import outcomes
from geduld.solver.results import Plan, Verdict
from geduld.solver.verdict.solving import solve_position

LEAST_MISTAKE = 0.05
"""The estimates themselves are too rough to call a smaller cost a mistake."""
ERRORS = 3
"""A mistake's cost is also at least this many standard errors of its samples."""
BATCH, MOST_SAMPLES = 24, 120
"""A cost gets batch after batch of samples while it is in doubt whether it is a mistake."""
PLAIN = 5
"""A mistake of so many standard errors is no longer in doubt."""
SEED = 1


class Cost(NamedTuple):
    """A loss of win chance, and its standard error."""

    amount: float
    error: float = 0.0
    way_on: Plan = ()
    """For moves that stop short of a new card, the best way from there to one."""

    @property
    def is_mistake(self) -> bool:
        """Whether it is above noise."""
        return self.amount >= max(LEAST_MISTAKE, ERRORS * self.error)


def counting(known: Knowledge, moves: Plan) -> Plan:
    """The moves up to the first that shows a new card, and before any shuffle."""
    for count, move in enumerate(moves):
        if known.showing or move.kind == "shuffle":
            return moves[:count]
        known = known.after([move])
    return moves


def may_be_mistake(known: Knowledge, moves: Plan) -> bool:
    """Most moves fail this test, which spares the coach's longer search. Raises IllegalMove."""
    if known.after(moves) == known or not chance_of(known):
        return False
    return not known.unseen or rough_cost(known, moves, quick_plan(known)) >= LEAST_MISTAKE / 2


@lru_cache(maxsize=256)
def rough_cost(known: Knowledge, moves: Plan, better: Plan) -> float:
    """Like `cost_of`, with one batch of samples and only a quick search for the way on."""
    reached = known.after(moves)
    if not known.unseen:
        return float(ending_verdict(reached) != "winnable")
    end = reached if reached.showing else reached.after(quick_plan(reached))
    return _cost_of_end(known, known.after(better), end, BATCH).amount


@lru_cache(maxsize=256)
def cost_of(known: Knowledge, moves: Plan, better: Plan) -> Cost:
    """What the moves give away against the plan `better`. It is never more than the chance.

    Moves that stop short of a new card are judged by the best way on that is found.
    """
    reached = known.after(moves)
    on_plan = accumulate(better, lambda there, move: there.after([move]), initial=known)
    if not better or reached in on_plan or not chance_of(known):
        return Cost(0.0)
    if not known.unseen:  # moves lose all or nothing, and only a proved loss is beyond doubt
        verdict = ending_verdict(reached)
        return Cost(float(verdict != "winnable"), float(verdict == "unknown"))
    aim, cheapest = known.after(better), Cost(math.inf)
    for way_on in _ways_on(known, reached, moves, better):
        cost = _cost_of_end(known, aim, reached.after(way_on))._replace(way_on=way_on)
        cheapest = min(cheapest, cost, key=lambda each: each[:2])
        if cheapest.amount < LEAST_MISTAKE:
            break
    return cheapest


@lru_cache(maxsize=64)
def ending_verdict(known: Knowledge) -> Verdict:
    """What the coach's solver makes of a position in which all cards have been seen."""
    return solve_position(known.rules, known.position, Limit(plans.ENDING_POSITIONS)).verdict


def _ways_on(known: Knowledge, reached: Knowledge, moves: Plan, better: Plan) -> Iterator[Plan]:
    """How play may go on to the next new cards. An empty way may fail to get there.

    A search from a later position can miss a way that an earlier one found. So the coach's plan
    is tried again, which it always can be if the moves can be taken back.
    """
    if reached.showing:
        yield ()
        return
    for move in known.rules.legal_moves(reached.position):
        if reached.after([move]) == known:
            yield move, *better
    yield quick_plan(reached)
    with suppress(IllegalMove):
        rest = counting(reached, tuple(move for move in better if move not in moves))
        if reached.after(rest).showing:
            yield rest
    if plan := plans.fresh_plan(reached):
        yield plan


def _cost_of_end(
    known: Knowledge, aim: Knowledge, end: Knowledge, most: int = MOST_SAMPLES
) -> Cost:
    """The cost of standing at `end` instead of at `aim` when the new cards show."""
    if not end.showing:
        return Cost(chance_of(known))
    aim, end = aim.looked_through(), end.looked_through()
    if end == aim:
        return Cost(0.0)
    pairs = zip(outcomes(aim, Random(SEED)), outcomes(end, Random(SEED)), strict=True)
    glances = ((glance(wanted), glance(got)) for wanted, got in pairs)
    # If both show one card, a cycle of samples tries every card, and nothing is left to chance.
    cycle = len(known.unseen) if aim.showing == end.showing == 1 and not known.shuffled else None
    most, samples = min(most, cycle or most), list[tuple[float, float]]()
    while True:
        samples += islice(glances, min(BATCH, most - len(samples)))
        cost = _measured(known, samples)
        if len(samples) == cycle:
            return Cost(cost.amount)
        is_small = cost.amount + 2 * cost.error < LEAST_MISTAKE
        is_plain = not cycle and cost.amount - 2 * cost.error > max(
            LEAST_MISTAKE, (PLAIN - 2) * cost.error
        )
        if is_small or is_plain or len(samples) == most:
            return cost


def _measured(known: Knowledge, samples: list[tuple[float, float]]) -> Cost:
    """The chance loses the share by which the second glances fall short of the first."""
    means = [fmean(side) for side in zip(*samples, strict=True)]
    wanted, got = (calibrated("mean", known, log_odds(mean)) for mean in means)
    if not wanted:
        return Cost(0.0)
    chance, gap = chance_of(known), means[0] - means[1]
    spread = fmean((one - other - gap) ** 2 for one, other in samples)
    amount = round(chance * max(0.0, 1 - got / wanted), DIGITS)
    scale = amount / gap if amount and gap > 0 else 1.0
    return Cost(amount, scale * math.sqrt(spread / max(1, len(samples) - 1)))
