"""A hint: the coach's plan with its reasons, or why there is none."""

from geduld.engine.observation import Seen
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.plans import plan, shuffle_helps
from geduld.solver.explain.blocking import blocking
from geduld.solver.explain.reasons import explain
from geduld.solver.results import Advice, Reason


def advise(seen: Seen) -> Advice:
    """The plan up to the next new card or the win, with a reason and an aim for each move."""
    if seen.position.won:
        return Advice((), (Reason("won"),))
    if moves := plan(seen):
        return explain(seen.rules, seen.position, moves)
    if shuffle_helps(Knowledge.of(seen)):
        return Advice((), (Reason("shuffle"),))
    blockade = blocking(seen.rules, seen.position)
    return Advice((), (Reason("no_way_on"),), blockade=blockade.reason if blockade else None)
