"""Judges an ending for the coach: every position that can be reached, the most promising first.

The order decides only how soon a win is found. A position is lost when
none is left waiting, and the only ones left out are repeats (`key_of`) and those that
`list_steps` argues away.
"""

from typing import NamedTuple

from geduld.solver.kernels.kontraer.board import (
    ACES,
    CARDS,
    FOUNDATION,
    PACK,
    PLACES,
    STOCK,
    Deal,
    size,
)
from geduld.solver.kernels.kontraer.moves import list_steps, parts, play_and_turn
from geduld.solver.kernels.kontraer.tree import (
    COST,
    NEXT,
    NO_NODE,
    Tree,
    draft,
    is_full,
    keep_draft,
    new_tree,
    plant,
)
from geduld.solver.runtime.arrays import Array, Integers, int64
from geduld.solver.runtime.calls import kernel

PAUSED, LOST, FULL = 0, -1, -2
"""How `advance` can end, other than with a winning node."""

_PRIORITIES = 512


class Search(NamedTuple):
    """A tree, and for each priority the first of a chain of nodes that wait to be expanded."""

    tree: Tree
    waiting: Integers


def new_search(nodes: int) -> Search:
    """Room for a search of that many nodes."""
    return Search(new_tree(nodes), Array.empty(int64, _PRIORITIES))


@kernel
def begin(deal: Deal, search: Search, state: Integers) -> None:
    """Start a search from `state`."""
    plant(deal, search.tree, state)
    for priority in range(_PRIORITIES):
        search.waiting[priority] = NO_NODE
    _enqueue(search, search.tree.unused[0] - 1)


@kernel
def advance(deal: Deal, search: Search, allowed: int) -> tuple[int, int]:
    """Expand up to `allowed` nodes. Returns the outcome and how many it expanded."""
    tree, priority = search.tree, 0
    for expanded in range(allowed):
        while priority < _PRIORITIES and search.waiting[priority] == NO_NODE:
            priority += 1
        if priority == _PRIORITIES:
            return LOST, expanded
        node = search.waiting[priority]
        if tree.states[node, FOUNDATION] == PACK:
            return node, expanded
        if is_full(tree):
            return FULL, expanded
        search.waiting[priority] = tree.links[node, NEXT]
        for index in range(list_steps(deal, tree.states[node], tree.steps)):
            step = tree.steps[index]
            play_and_turn(deal, tree.states[draft(tree, node)], step)
            child = keep_draft(deal, tree, node, step)
            if child != NO_NODE:
                tree.links[child, COST] = tree.links[node, COST] + 1 + parts(step)[3]
                priority = min(priority, _enqueue(search, child))
    return PAUSED, allowed


@kernel
def _enqueue(search: Search, node: int) -> int:
    tree = search.tree
    state = tree.states[node]
    priority: int = tree.links[node, COST] + _distance(state)
    priority = min(priority, _PRIORITIES - 1)
    tree.links[node, NEXT] = search.waiting[priority]
    search.waiting[priority] = node
    return priority


@kernel
def _distance(state: Integers) -> int:
    """A generous guess at the moves still needed. Cards on an ace have to come off one by one."""
    distance = 2 * (CARDS - size(state[FOUNDATION])) + 3 * size(state[STOCK] & PLACES)
    for pile in range(1, FOUNDATION):
        distance += 3 * (state[pile] >> CARDS)
        if state[pile] & ACES:
            distance += 3 * (size(state[pile] & PACK) - 1)
    return distance
