"""Finds the move that is to blame for a cost, and the hint that the player could have had there."""

from bisect import bisect_left
from itertools import takewhile
from typing import NamedTuple

from geduld.engine.seen import Seen
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.plans import plan
from geduld.solver.explain.ways import Way, traced
from geduld.solver.results import Plan
from geduld.solver.review.pricing import Cost, rough_cost

MOST_HINTS = 2
"""So many hints are asked for in search of one that the player's next move departs from."""


class Parting(NamedTuple):
    """Where a player's way and the coach's part: after `harmless` moves, with the hint `better`."""

    harmless: int
    better: Plan


def parting(seen: Seen, moves: Plan, better: Plan, cost: Cost) -> Parting:
    """For a mistake, the first move by which half of its cost is gone.

    A smaller cost is too uncertain to be pinned to a move, so the ways part where the moves first
    differ. The hint there never begins with the player's move.
    """
    known, start = Knowledge.of(seen), traced(seen.position)
    alike = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(moves, better, strict=False))))
    alike = min(alike, len(moves) - 1)
    if cost.is_mistake or not seen.unseen:
        played, planned = Way(seen.rules, start, moves), Way(seen.rules, start, better)
        first = _reordered(played, planned) + 1
        half = max(rough_cost(known, moves, better), cost.amount / 2) / 2

        def is_gone(count: int) -> bool:
            return rough_cost(known, moves[:count], better) >= half

        harmless = bisect_left(range(len(moves)), True, min(first, len(moves)), key=is_gone) - 1
        for _ in range(MOST_HINTS):
            if not alike < harmless < len(moves):
                break
            hint = plan(there := seen.after(moves[:harmless]))
            start = traced(there.position)
            ways = Way(seen.rules, start, moves[harmless:]), Way(seen.rules, start, hint)
            if hint and not (more := _reordered(*ways)):
                return Parting(harmless, hint)
            harmless += more if hint else len(moves)
    return Parting(alike, better[alike:])


def _reordered(played: Way, planned: Way) -> int:
    """How many of the first moves are the plan's own, in whatever order."""
    counts = range(1, len(played.moves) + 1)
    return len(list(takewhile(lambda count: planned.allows(played, count), counts)))
