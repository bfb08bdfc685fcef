"""Finds a good way that is short enough for an exercise.

The coach's plan may tidy up for twenty moves, of which a few bring nearly all of the gain.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from itertools import islice
from random import Random
from statistics import fmean

from geduld.engine.changes import foreseen
from geduld.engine.errors import IllegalMove
from geduld.engine.game import Game
from geduld.engine.moves import DRAW, Move
from geduld.engine.position import Position
from geduld.engine.rules import Rules
from geduld.engine.seen import Seen
from geduld.solver.budget import Limit
from geduld.solver.coach import plans
from geduld.solver.coach.chance import glance
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.planners import planner_for
from geduld.solver.coach.samples import outcomes
from geduld.solver.results import Plan, Verdict
from geduld.solver.review.comparison import parting_of, theme_of
from geduld.solver.review.pricing import LEAST_MISTAKE, cost_of
from geduld.solver.tasks import MOST_MOVES, OwnTask, Passage, Task
from geduld.solver.verdict.solving import solve_position

SEARCH_SIZES = (3, 20, 200)
"""Smaller searches make shorter plans."""
SAMPLES = 6
PRICED = 3
"""Of the ways that look best on the samples, so many are priced."""
PROOF = Limit(30_000)


def short_way(seen: Seen, most_cost: float = LEAST_MISTAKE) -> Plan:
    """At most `MOST_MOVES` moves that show a new card and cost less than that; or else none."""
    known, plan = Knowledge.of(seen), plans.plan(seen)
    if len(plan) <= MOST_MOVES:
        return plan
    ways = {known.after(way): way for way in sorted(_ways(known, plan), key=len, reverse=True)}
    for end in sorted(ways, key=_promise, reverse=True)[:PRICED]:
        if cost_of(known, ways[end], plan).amount < most_cost:
            return ways[end]
    return ()


def way_past(seen: Seen, wrong: Move) -> Plan:
    """With all cards seen: at most `MOST_MOVES` moves that get past a losing move; or else none."""
    plan = plans.plan(seen)[:MOST_MOVES]
    ways = [plan[:length] for length in range(1, len(plan) + 1)]
    ways += [(move,) for move in seen.rules.legal_moves(seen.position)]
    return next((way for way in ways if passage(seen, wrong, way) == "past"), ())


def passage(seen: Seen, wrong: Move, moves: Plan) -> Passage:
    """A way is past a losing move once the game is proved winnable, and that move has become
    impossible or harmless. The move is known by its card and by what that goes onto."""
    rules = seen.rules
    there = reduce(rules.apply, moves, seen.position)
    if (verdict := _verdict(rules, there, Limit(plans.ENDING_POSITIONS))) != "winnable":
        return "lost" if verdict == "lost" else "open"
    wanted = _essence(rules, seen.position, wrong)
    alike = [move for move in rules.legal_moves(there) if _essence(rules, there, move) == wanted]
    is_past = all(_verdict(rules, rules.apply(there, move), PROOF) == "winnable" for move in alike)
    return "past" if is_past else "open"


def own_task(game: Game, decision: int) -> OwnTask | None:
    """The task for the mistake that begins after that many moves, if it has a short solution."""
    before = game.beginning(decision)
    ahead = before.copy()
    while ahead.history.last_reveal <= decision and ahead.move_count < game.move_count:
        ahead.play(*game.history.line(ahead.move_count, ahead.move_count + 1))
    if not (parting := parting_of(before.seen(), ahead.history.line(decision, ahead.move_count))):
        return None
    start = decision + parting.harmless
    seen, wrong = game.beginning(start).seen(), ahead.history.line(start, ahead.move_count)
    if not seen.unseen:
        wrong = wrong[:1]
    better = plans.plan(seen)
    if not (cost := cost_of(Knowledge.of(seen), wrong, better)).is_mistake:
        return None
    if not (way := short_way(seen) if seen.unseen else way_past(seen, wrong[0])):
        return None
    return OwnTask(decision, start, cost.amount, Task(way, wrong, theme_of(seen, wrong, better)))


def _ways(known: Knowledge, plan: Plan) -> Iterator[Plan]:
    """Short ways to a new card that begin with a part of the plan, or with any one move."""
    planner = planner_for(known.rules.variant)
    firsts = [(move,) for move in known.rules.legal_moves(known.position)]
    for opening in [*(plan[:length] for length in range(MOST_MOVES)), *firsts]:
        there = known.after(opening)
        sizes = () if there.showing else SEARCH_SIZES
        for rest in (), *(planner.quick_plan(there, size) for size in sizes):
            way = opening + rest
            if len(way) > MOST_MOVES or not known.after(way).showing:
                way = (*way[: MOST_MOVES - 1], DRAW)
            with suppress(IllegalMove):
                if known.after(way).showing:
                    yield way


def _promise(end: Knowledge) -> float:
    return fmean(map(glance, islice(outcomes(end.looked_through(), Random(2)), SAMPLES)))


def _essence(rules: Rules, position: Position, move: Move) -> object:
    change = foreseen(rules, position, move)
    return move.kind, change.cards[:1], change.onto


def _verdict(rules: Rules, position: Position, limit: Limit) -> Verdict:
    return solve_position(rules, position, limit).verdict
