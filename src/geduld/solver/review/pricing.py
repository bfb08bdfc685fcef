"""What moves give away against the coach's plan, by the seen cards alone.

Both ways meet the same samples of the new cards, so luck does not decide between them.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from geduld.engine.errors import IllegalMove
from geduld.engine.observation import Seen
from geduld.solver.budget import Limit
from geduld.solver.coach import plans
from geduld.solver.coach.calibration import calibrated, log_odds
from geduld.solver.coach.chance import DIGITS, chance_of, glance, quick_plan
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.samples import outcomes
from geduld.solver.results import Plan, Price
from geduld.solver.verdict.solving import solve_position

LEAST_MISTAKE = 0.05
"""The estimates themselves are too rough to call a smaller cost a mistake."""
ERRORS = 3
"""A mistake's cost is also at least this many standard errors of its samples."""
FIRST_SAMPLES, MOST_SAMPLES = 24, 120
"""A cost gets the larger number if the first samples leave room for a mistake."""


class Cost(NamedTuple):
    """A loss of win chance, and its standard error."""

    amount: float
    error: float = 0.0

    @property
    def is_mistake(self) -> bool:
        """Whether it is above noise."""
        return self.amount >= max(LEAST_MISTAKE, ERRORS * self.error)


def price(seen: Seen, moves: Plan) -> Price | None:
    """What these moves would give away if the coach played on, or None if they are no mistake.

    Only the moves up to the first new card count. Raises IllegalMove.
    """
    known = Knowledge.of(seen)
    reached = known.after(moves)
    if reached == known or not (chance := chance_of(known)):
        return None
    if known.unseen:  # most moves pass this test, which spares the coach's longer search
        quick = _cost_of_end(known, known.after(quick_plan(known)), _quick_end(reached))
        if quick.amount < LEAST_MISTAKE / 2:
            return None
    better = plans.plan(seen)
    cost = cost_of(known, moves, better)
    return Price(chance, cost.amount, better) if cost.is_mistake else None


def cost_of(known: Knowledge, moves: Plan, better: Plan) -> Cost:
    """What the moves give away against the plan `better`. It is never more than the chance.

    Moves that stop short of a new card are judged by the best way on that is found.
    """
    reached = known.after(moves)
    on_plan = accumulate(better, lambda there, move: there.after([move]), initial=known)
    if not better or reached in on_plan or not chance_of(known):
        return Cost(0.0)
    if not known.unseen:
        return _cost_in_ending(reached)
    aim, cheapest = known.after(better), Cost(math.inf)
    for end in _ends(known, reached, moves, better):
        cheapest = min(cheapest, _cost_of_end(known, aim, end))
        if cheapest.amount < LEAST_MISTAKE:
            break
    return cheapest


def _cost_in_ending(reached: Knowledge) -> Cost:
    """With all cards seen, moves lose all or nothing. Only a proved loss is beyond doubt."""
    found = solve_position(reached.rules, reached.position, Limit(plans.ENDING_POSITIONS))
    return Cost(float(found.verdict != "winnable"), float(found.verdict == "unknown"))


def _ends(
    known: Knowledge, reached: Knowledge, moves: Plan, better: Plan
) -> Iterator[Knowledge | None]:
    """Where play may stand when the next new cards show, or None if it cannot get there.

    A search from a later position can miss a way that an earlier one found. So the coach's plan
    is tried again, which it always can be if the moves can be taken back.
    """
    if reached.showing:
        yield reached
        return
    if any(reached.after([move]) == known for move in known.rules.legal_moves(reached.position)):
        yield known.after(better)
    yield _quick_end(reached)
    with suppress(IllegalMove):
        if (end := reached.after(move for move in better if move not in moves)).showing:
            yield end
    if plan := plans.fresh_plan(reached):
        yield reached.after(plan)


def _quick_end(reached: Knowledge) -> Knowledge | None:
    end = reached if reached.showing else reached.after(quick_plan(reached))
    return end if end.showing else None


def _cost_of_end(known: Knowledge, aim: Knowledge, end: Knowledge | None) -> Cost:
    """The cost of standing at `end` instead of at `aim` when the new cards show."""
    if end is None:
        return Cost(chance_of(known))
    aim, end = aim.looked_through(), end.looked_through()
    if end == aim:
        return Cost(0.0)
    pairs = zip(outcomes(aim, Random(1)), outcomes(end, Random(1)), strict=True)
    glances = ((glance(wanted), glance(got)) for wanted, got in pairs)
    # If both show one card, a cycle of samples tries every card, and nothing is left to chance.
    cycle = len(known.unseen) if aim.showing == end.showing == 1 and not known.shuffled else None
    most = cycle or MOST_SAMPLES
    samples = list(islice(glances, min(most, FIRST_SAMPLES)))
    cost = _measured(known, samples)
    if cost.amount + 2 * cost.error >= LEAST_MISTAKE:
        samples += islice(glances, most - len(samples))
        cost = _measured(known, samples)
    return Cost(cost.amount) if len(samples) == cycle else cost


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
