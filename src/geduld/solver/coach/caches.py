"""The caches in which the coach keeps its latest results."""

from geduld.solver.coach import chance, memory


def forget_plans() -> None:
    """Empty them all, so that the next answer is worked out anew."""
    for cached in memory.cached_plan, chance.chance_of, chance.quick_plan, chance.glance:
        cached.cache_clear()
