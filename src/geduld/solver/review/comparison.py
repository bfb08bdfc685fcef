"""The one comparison of a player's moves with the coach's plan, by the seen cards alone.

`why not`, `why`, the warning, the review and the exercises all ask here, so they cannot disagree.
"""

from dataclasses import replace
from typing import NamedTuple

from geduld.engine.changes import foreseen
from geduld.engine.seen import Seen
from geduld.solver.coach.chance import chance_of
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.plans import plan
from geduld.solver.explain.achievements import advantage
from geduld.solver.explain.blocking import blocking
from geduld.solver.explain.faults import fault_of
from geduld.solver.explain.omissions import Fault
from geduld.solver.explain.reasons import explain
from geduld.solver.explain.ways import Way, origin, traced, untraced
from geduld.solver.results import Comparison, Explanation, Plan, Reason
from geduld.solver.review.blame import Parting, parting
from geduld.solver.review.consequences import consequence
from geduld.solver.review.pricing import Cost, cost_of, counting, ending_verdict, may_be_mistake
from geduld.solver.themes import Theme


def compare(seen: Seen, moves: Plan) -> Comparison:
    """What the moves give away, and why. Raises IllegalMove.

    Only the moves up to the first new card count. If they stop short of one, they are judged by
    the best way on that is found.
    """
    known, better = Knowledge.of(seen), plan(seen)
    cost = cost_of(known, moves, better)
    why = _explanation(seen, moves, better, cost) if cost.amount else None
    return Comparison(chance_of(known), cost.amount, cost.is_mistake, better, why)


def price(seen: Seen, moves: Plan) -> Comparison | None:
    """The comparison if the moves are a mistake. Most moves are soon seen to be none."""
    known = Knowledge.of(seen)
    if may_be_mistake(known, moves) and cost_of(known, moves, plan(seen)).is_mistake:
        return compare(seen, moves)
    return None


def theme_of(seen: Seen, moves: Plan, better: Plan) -> Theme | None:
    """The theme that `compare` gives, where `better` is the coach's plan."""
    cost = cost_of(Knowledge.of(seen), moves, better)
    return _contrast(seen, moves, better, cost).fault.theme if cost.amount else None


def parting_of(seen: Seen, moves: Plan) -> Parting | None:
    """Where `compare` puts the blame, if the moves are a mistake."""
    known, better = Knowledge.of(seen), plan(seen)
    cost = cost_of(known, moves, better)
    return parting(seen, counting(known, moves), better, cost) if cost.is_mistake else None


class _Contrast(NamedTuple):
    """The two ways from where they part. The first `own` moves of `played` are the player's."""

    harmless: int
    own: int
    played: Way
    better: Way
    fault: Fault


def _contrast(seen: Seen, moves: Plan, better: Plan, cost: Cost) -> _Contrast:
    known = Knowledge.of(seen)
    moves = counting(known, moves)
    harmless, better = parting(seen, moves, better, cost)
    start = traced(known.after(moves[:harmless]).position)
    own = moves[harmless:] if known.unseen else moves[harmless : harmless + 1]
    played, planned = Way(seen.rules, start, own + cost.way_on), Way(seen.rules, start, better)
    return _Contrast(harmless, len(own), played, planned, fault_of(played, planned))


def _explanation(seen: Seen, moves: Plan, plan: Plan, cost: Cost) -> Explanation:
    harmless, own, played, better, fault = _contrast(seen, moves, plan, cost)
    known = Knowledge.of(seen)._replace(position=untraced(played.start))
    shared = better.shared_with(Way(seen.rules, played.start, played.moves[:own]))
    found = Explanation(
        theme=fault.theme,
        harmless=harmless,
        played=tuple(played.moves),
        own=own,
        better=tuple(better.moves),
        shared=shared,
        fault=fault.reason,
        remedy=_remedy(known, played, better, shared),
        places=tuple(dict.fromkeys(filter(None, map(origin, fault.cards)))),
    )
    if not cost.is_mistake:
        return found
    if not (reached := known.after(found.played)).showing:
        return replace(found, consequence=_dead_end(reached))
    told, example = consequence(known, played, better, fault.cards[1:] or fault.cards)
    return replace(found, consequence=told, example=example and replace(example, own=own))


def _remedy(known: Knowledge, played: Way, better: Way, shared: int) -> Reason:
    """The hint where the coach's way really differs, and what that way comes to."""
    there = untraced(better.positions[shared])
    advice = explain(known.rules, there, better.moves[shared:])
    move = foreseen(known.rules, there, advice.moves[0])
    is_draw = advice.moves[0].kind == "draw"
    told = [Reason("remedy_draw" if is_draw else "remedy", {"move": move, "count": shared})]
    if not is_draw or len(advice.moves) > 1:
        told += [Reason("aim", {"count": advice.aims[0].distance, "goal": advice.aims[0].goal})]
    return Reason("fault.told", {"sentences": (*told, *filter(None, [advantage(better, played)]))})


def _dead_end(reached: Knowledge) -> Reason:
    """For moves after which the coach finds no way to a new card or to the win."""
    blockade = blocking(reached.rules, reached.position)
    is_lost = blockade or (not reached.unseen and ending_verdict(reached) == "lost")
    told = Reason("consequence.lost" if is_lost else "consequence.no_way_on")
    return Reason("fault.told", {"sentences": (told, blockade.gist)}) if blockade else told
