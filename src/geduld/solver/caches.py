"""The caches in which the coach and the review keep their latest results."""

from geduld.solver.coach import chance, memory
from geduld.solver.review import pricing


def forget_plans() -> None:
    """Empty them all, so that the next answer is worked out anew."""
    for cached in memory.cached_plan, chance.chance_of, chance.quick_plan, chance.glance:
        cached.cache_clear()
    for priced in pricing.cost_of, pricing.rough_cost, pricing.ending_verdict:
        priced.cache_clear()
