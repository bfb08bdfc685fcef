"""The coach's planner: the best position to deal from, or with no deal left, the win."""

from functools import lru_cache

from geduld.engine.moves import DRAW, Move
from geduld.engine.position import Cards, Position
from geduld.solver.koenigsbergerin.encoding import decode, encode
from geduld.solver.koenigsbergerin.lines import drop_moves, line_to
from geduld.solver.koenigsbergerin.tree import NO_NODE, Style, grow, new_tree, plant
from geduld.solver.koenigsbergerin.weights import shipped_weights
from geduld.solver.seen import Seen

MAX_IDLE = 8
STYLE = Style(sees_talon=False, move_cost=3, max_idle=MAX_IDLE)
CAPACITY = 10_000
LAST_CAPACITY = 100_000


def plan(seen: Seen) -> tuple[Move, ...]:
    """The moves up to the next deal or the win, or none if the coach sees no way on."""
    fresh = _plan_from(seen.anchor, seen.unseen)
    if fresh[: len(seen.trail)] == seen.trail:
        return fresh[len(seen.trail) :]
    return _plan_from(seen.position, seen.unseen)


@lru_cache(maxsize=64)
def _plan_from(position: Position, unseen: Cards) -> tuple[Move, ...]:
    setup = encode(position, unseen)
    capacity = CAPACITY if unseen else LAST_CAPACITY
    tree = new_tree(capacity, setup.talon, shipped_weights())
    plant(tree, STYLE, setup.start)
    grow(tree, STYLE, capacity, capacity)
    goal = tree.progress[0]["best" if unseen else "won"]
    if goal == NO_NODE:
        return ()
    moves = decode(drop_moves(line_to(tree, goal, setup), setup))
    return (*moves, DRAW) if unseen else moves
