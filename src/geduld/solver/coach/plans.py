"""The coach's plan, from what the player has seen and nothing else."""

from dataclasses import replace

from geduld.engine.games import rules_of
from geduld.engine.seen import Seen
from geduld.solver.budget import Limit
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.memory import cached_plan, remembered_plan
from geduld.solver.coach.planners import planner_for
from geduld.solver.results import Plan
from geduld.solver.verdict.solving import solve_position

ENDING_POSITIONS = 200_000


def plan(seen: Seen) -> Plan:
    """The moves up to the next new card or the win; none if the coach sees no way on.

    The same moves on the same seen cards always get the same plan.
    """
    return remembered_plan(seen, _search)


def fresh_plan(known: Knowledge) -> Plan:
    """The plan in a position, whatever was planned before."""
    return cached_plan(_search, known)


def shuffle_helps(known: Knowledge) -> bool:
    """Whether there would be a way on with every card of the big pile within reach."""
    variant = known.rules.variant
    if not variant.shuffles or variant.cards_turned == 1:
        return False
    return bool(_search(known._replace(rules=rules_of(replace(variant, level=1)))))


def _search(known: Knowledge) -> Plan:
    if not known.unseen:
        return solve_position(known.rules, known.position, Limit(ENDING_POSITIONS)).moves
    variant = known.rules.variant
    first = known.safe_moves() if variant.cards_turned else ()
    if (ready := known.after(first)).showing:
        return first
    rest = planner_for(variant).plan(ready)
    return rest and first + rest
