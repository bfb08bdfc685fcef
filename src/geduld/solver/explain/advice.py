"""A hint: the coach's plan with its reasons, or why there is none."""

from dataclasses import replace
from itertools import takewhile

from geduld.engine.moves import DRAW
from geduld.engine.seen import Seen
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.plans import plan, shuffle_helps
from geduld.solver.explain.blocking import blocking
from geduld.solver.explain.course import card_in
from geduld.solver.explain.reasons import explain
from geduld.solver.results import Advice, Plan, Reason


def advise(seen: Seen) -> Advice:
    """The plan up to the next new card or the win, with a reason and an aim for each move."""
    rules, position, known = seen.rules, seen.position, Knowledge.of(seen)
    if position.won:
        return Advice((), (Reason("won"),))
    if moves := plan(seen):
        return replace(explain(rules, position, moves), draws=_draws(known, moves))
    if shuffle_helps(known):
        return Advice((), (Reason("shuffle"),))
    why = Reason("no_way_on")
    for move in rules.up_moves(position)[:1]:
        (card,) = rules.carried(position, move)
        why = Reason("no_way_beyond", {"card": card_in(card, move.source)})
    blockade = blocking(rules, position)
    return Advice((), (why,), blockade=blockade.reason if blockade else None)


def _draws(known: Knowledge, moves: Plan) -> int:
    """The draws at the plan's beginning, and those with which the coach then goes on looking."""
    step = known.rules.variant.cards_turned
    count = len(list(takewhile(DRAW.__eq__, moves))) if step else 0
    if step and count == len(moves):
        drawn = known.after(moves)
        looked_at = len(drawn.position.stock.down) - len(drawn.looked_through().position.stock.down)
        count += -(-looked_at // step)
    return count
