"""The solver: a beam search from deal to deal, started again wider until it settles the game."""

from itertools import count

from geduld.engine.moves import Move
from geduld.engine.position import Position
from geduld.engine.rules import Rules
from geduld.solver.koenigsbergerin.encoding import Setup, decode, encode
from geduld.solver.koenigsbergerin.lines import drop_moves, line_to
from geduld.solver.koenigsbergerin.tree import NO_NODE, Style, Tree, grow, new_tree, plant
from geduld.solver.koenigsbergerin.weights import shipped_weights
from geduld.solver.limits import Limits
from geduld.solver.results import Verdict

FIRST_CAPACITY = 6_000
MAX_CAPACITY = 1_000_000
"""Nodes in a tree. With its table and heaps, that is about 180 MB."""
MOVE_COST = 30
NOISE = 200
SLICE = 500


def search(rules: Rules, position: Position, limits: Limits) -> tuple[Verdict, tuple[Move, ...]]:
    """The verdict on a position, with a shortened winning line if there is one."""
    if position.won:
        return "winnable", ()
    setup = encode(position)
    for attempt in count():
        if not limits.slice(1):
            break
        verdict, moves = _attempt(setup, attempt, limits)
        if verdict != "unknown":
            return verdict, moves
    return "unknown", ()


def _attempt(setup: Setup, attempt: int, limits: Limits) -> tuple[Verdict, tuple[Move, ...]]:
    capacity = min(FIRST_CAPACITY << min(attempt, 20), MAX_CAPACITY)
    style = Style(True, MOVE_COST, split_cost=100, noise=NOISE if attempt else 0, seed=attempt * 2654435761 % 2**31)
    tree = new_tree(capacity, setup.talon, shipped_weights())
    plant(tree, style, setup.start)
    progress = tree.progress[0]
    complete = True
    for stages in range(len(setup.talon) + 1, 0, -1):
        size = int(progress["size"])
        _grow_within(limits, tree, style, size + (capacity - size) // stages)
        if progress["won"] != NO_NODE:
            return "winnable", decode(drop_moves(line_to(tree, progress["won"], setup), setup))
        complete = complete and not tree.waiting[0]
        tree.waiting[0] = 0
        tree = tree._replace(waiting=tree.dealt, dealt=tree.waiting)
    return "lost" if complete else "unknown", ()


def _grow_within(limits: Limits, tree: Tree, style: Style, size: int) -> None:
    while most := limits.slice(SLICE):
        expanded = grow(tree, style, size, most)
        limits.spend(expanded)
        if expanded < most:
            return
