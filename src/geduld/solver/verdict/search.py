"""The solver: one attempt after another, until one wins or runs out of positions."""

from geduld.engine.moves import Move
from geduld.engine.position import Position
from geduld.engine.rules import Rules
from geduld.solver.budget import Budget, Limit
from geduld.solver.kernels.board.cards import NO_NODE, deals_left
from geduld.solver.kernels.board.encoding import Encoded, decode, encode
from geduld.solver.kernels.board.lines import line_to, shorten
from geduld.solver.kernels.proof.tree import Style, Tree, capacity_of, grow, new_tree, plant
from geduld.solver.results import Verdict
from geduld.solver.verdict.attempts import attempts_for, thorough

SLICE = 1_000
"""Nodes to expand between two looks at the budget: a few milliseconds."""


def search(rules: Rules, position: Position, budget: Budget) -> tuple[Verdict, tuple[Move, ...]]:
    """The verdict on a position, with a shortened winning line if there is one.

    A position counts against `budget` when its moves are tried.
    """
    start = encode(rules, position)
    verdict, tree = _settle(rules, start, budget)
    if tree is None:
        return verdict, ()
    line = line_to(tree.nodes, tree.progress[0].won, start)
    return verdict, decode(rules, position, shorten(line, start))


def estimate(rules: Rules, position: Position, positions: int) -> Verdict:
    """The verdict of a small search. No line is made and replayed, so it serves only estimates."""
    return _settle(rules, encode(rules, position), Budget(Limit(positions)))[0]


def _settle(rules: Rules, start: Encoded, budget: Budget) -> tuple[Verdict, Tree | None]:
    """The verdict, and the tree if it holds a win."""
    deals = deals_left(start.setups[0], start.boards[0])
    only_thorough = False
    for capacity, style in attempts_for(rules.variant, deals):
        if not budget.slice(1):
            break
        tree = new_tree(min(capacity, budget.nodes or capacity), start.setups)
        exhausted = _attempt(tree, start, thorough(style) if only_thorough else style, budget)
        if tree.progress[0].won != NO_NODE:
            return "winnable", tree
        if exhausted and not tree.progress[0].skipped:
            return "lost", None
        only_thorough |= exhausted  # a win needs one of the moves that were skipped
        del tree  # before the next one takes its memory
    return "unknown", None


def _attempt(tree: Tree, start: Encoded, style: Style, budget: Budget) -> bool:
    """Grow the tree until it holds a win, and return whether it ran out of nodes to expand.

    Each stage between two deals gets an equal share of the room that is left.
    """
    plant(tree, start.boards)
    progress, exhausted = tree.progress[0], True
    for stages in range(deals_left(start.setups[0], start.boards[0]) + 1, 0, -1):
        size = progress.size
        _grow_within(budget, tree, style, size + (capacity_of(tree) - size) // stages)
        if progress.won != NO_NODE:
            return False
        exhausted = exhausted and not tree.waiting[0]
        tree.waiting[0] = 0
        tree = tree._replace(waiting=tree.dealt, dealt=tree.waiting)
    return exhausted


def _grow_within(budget: Budget, tree: Tree, style: Style, size: int) -> None:
    while most := budget.slice(SLICE):
        expanded = grow(tree, style, size, most)
        budget.spend(expanded)
        if expanded < most:
            return
