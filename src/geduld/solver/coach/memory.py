"""The coach's memory of its plans, which keeps hints from going in circles.

A search from the second position of a plan may prefer another plan, even one that leads back. So a
hint is the rest of the oldest plan that the player has kept to. A position always gets the same
plan, and the observation has the moves since the last new card, so any process can work that out.
The latest plans are kept only to save time.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate

from geduld.engine.moves import Move
from geduld.engine.position import Position
from geduld.engine.rules import Rules
from geduld.engine.seen import Seen
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.results import Plan

PlanSearch = Callable[[Knowledge], Plan]

RECENT = 24
"""Of the positions since the last progress, so many are tried as the start of a plan."""
LONGEST_PLAN = 512


def remembered_plan(seen: Seen, search: PlanSearch) -> Plan:
    """The rest of the oldest plan that the player has kept to, or else a new one."""
    positions = list(accumulate(seen.trail, seen.rules.apply, initial=seen.anchor))

    def plan_at(played: int) -> Plan:
        return cached_plan(search, Knowledge.of(seen)._replace(position=positions[played]))

    now = len(seen.trail)
    for start in _starts(_last_progress(seen.rules, positions, seen.trail), now):
        plan, kept = plan_at(start), seen.trail[start:]
        if not plan and not plan_at(now):
            return ()  # spares the searches from the other positions of a lost game
        if len(plan) > len(kept) and plan[: len(kept)] == kept:
            return plan[len(kept) :]
    return ()


@lru_cache(maxsize=4 * RECENT)
def cached_plan(search: PlanSearch, known: Knowledge) -> Plan:
    """The plan that is found, without any stretch that leads back to a position before it."""
    if not (plan := search(known)):
        return ()
    *moves, last = plan
    positions = list(accumulate(moves, known.rules.apply, initial=known.position))
    last_visit = {there: played for played, there in enumerate(positions)}
    kept, played = [], last_visit[known.position]
    while played < len(moves):
        kept.append(moves[played])
        played = last_visit[positions[played + 1]]
    return (*kept, last)


def _starts(progress: int, now: int) -> list[int]:
    """Where a plan may have started, oldest first, in moves since the last new card.

    A player who follows a plan nearly always makes progress while its start is still recent. In
    case that should fail again and again, all plans are dropped after `LONGEST_PLAN` moves without
    progress, and the one that is made then is kept to its end.
    """
    fixed = now - (now - progress) % LONGEST_PLAN
    return sorted({0, fixed, *range(max(fixed, now - RECENT), now + 1)})


def _last_progress(rules: Rules, positions: list[Position], moves: Plan) -> int:
    """How many of the moves were made up to the last one of a kind that cannot come for ever."""
    progress, most_up = 0, sum(positions[0].foundations)
    for played, move in enumerate(moves, 1):
        before, after = positions[played - 1 : played + 1]
        if (
            sum(after.foundations) > most_up
            or after.redeals > before.redeals
            or (move.kind == "build" and _leaves_for_good(rules, before, move))
        ):
            progress, most_up = played, max(most_up, sum(after.foundations))
    return progress


def _leaves_for_good(rules: Rules, position: Position, move: Move) -> bool:
    """Whether a build takes a card from the stock, or from a card on which it does not fit."""
    up = position.piles[move.source].up
    under = up[: -move.count]
    return move.source == 0 or bool(under and not rules.fits(up[-move.count], under[-1]))
