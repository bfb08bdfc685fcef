"""Finds the ways to the next new card, and estimates the chance of winning after each.

A way is a line of steps whose last one shows a card that the player has not seen.
"""

from typing import NamedTuple

from geduld.solver.kernels.kontraer.best_first import LOST, Search, advance, begin, new_search
from geduld.solver.kernels.kontraer.board import (
    CARDS,
    FIRST_PASS,
    FOUNDATION,
    PACK,
    STATE_WORDS,
    STOCK,
    Deal,
    copy_state,
)
from geduld.solver.kernels.kontraer.judgement import Network, judge
from geduld.solver.kernels.kontraer.moves import (
    MOST_STEPS,
    ONE_DRAW,
    list_steps,
    parts,
    play,
    play_and_turn,
)
from geduld.solver.kernels.kontraer.postponing import LONGEST_WAY, Line, new_line, postpone
from geduld.solver.kernels.kontraer.tree import (
    PARENT,
    ROOT,
    STEP,
    Tree,
    draft,
    is_full,
    keep_draft,
    new_tree,
    plant,
    wound_on,
)
from geduld.solver.kernels.odds import logistic
from geduld.solver.runtime.arrays import Array, Grid, Integers, int64
from geduld.solver.runtime.calls import entry, kernel

NODE, LAST_STEP, LENGTH, SCORE = range(4)
"""The columns of `Outlook.ways`."""

POINTS = 10_000
"""A score is the log odds of winning in these units, less `STEP_COST` for each step."""
STEP_COST = 300
GLANCE_NODES = 1 << 10
GLANCE_BREADTH = 10
GLANCE_ENDING = 200
"""In a rollout, an ending counts as won unless this many positions prove it lost."""


class Outlook(NamedTuple):
    """A tree of the positions before the next new card, and the ways to it, shortest first."""

    tree: Tree
    ways: Grid
    line: Line


def new_outlook(nodes: int) -> Outlook:
    """Room for that many positions and ways."""
    return Outlook(new_tree(nodes), Array.empty(int64, nodes, 4), new_line())


class Workspace(NamedTuple):
    """The memory that a rollout on a sampled deal works in."""

    outlook: Outlook
    search: Search
    network: Network
    state: Integers


def new_room(network: Network) -> Workspace:
    """Allocate the memory for rollouts with this network."""
    state = Array.empty(int64, STATE_WORDS)
    return Workspace(new_outlook(GLANCE_NODES), new_search(GLANCE_NODES), network, state)


def steps_of(deal: Deal, outlook: Outlook, way: int) -> list[int]:
    """The steps along a way that cannot wait until its new card has shown."""
    length = trace_way(deal, outlook, way, True)
    steps: list[int] = outlook.line.steps[:length].tolist()
    return steps


@kernel
def is_all_seen(state: Integers) -> bool:
    """Whether no card is left to be shown."""
    hidden = state[STOCK] & FIRST_PASS
    for pile in range(1, FOUNDATION):
        hidden |= state[pile] >> CARDS
    return bool(hidden == 0)


@entry
def explore(deal: Deal, outlook: Outlook, state: Integers, network: Network, breadth: int) -> int:
    """List the ways to a new card, and return their number.

    The search is breadth first. It stops once it has a way and has expanded `breadth` positions,
    and it keeps whole layers only.
    """
    tree = outlook.tree
    plant(deal, tree, state)
    first, found, distance = ROOT, 0, 0
    while first < tree.unused[0] and (found == 0 or first <= breadth):
        layer, found_before = range(first, tree.unused[0]), found
        first, distance = tree.unused[0], distance + 1
        for node in layer:
            if distance == LONGEST_WAY or is_full(tree) or found + MOST_STEPS > len(outlook.ways):
                return found_before
            found = _expand(deal, outlook, node, network, found)
        for way in range(found_before, found):
            outlook.ways[way, SCORE] -= STEP_COST * distance
            outlook.ways[way, LENGTH] = distance
    return found


@kernel
def _expand(deal: Deal, outlook: Outlook, node: int, network: Network, found: int) -> int:
    tree = outlook.tree
    for index in range(list_steps(deal, tree.states[node], tree.steps)):
        step, state = tree.steps[index], tree.states[draft(tree, node)]
        source = parts(step)[0]
        if step != ONE_DRAW:
            play(deal, state, step)
        bare = source != STOCK and state[source] != 0 and state[source] & PACK == 0
        if bare or step == ONE_DRAW:
            way = outlook.ways[found]
            way[NODE], way[LAST_STEP] = node, step
            state[STOCK] = wound_on(state[STOCK], deal.level)  # an idle draw changes no score
            way[SCORE] = int(POINTS * judge(deal, state, network))
            found += 1
        else:
            keep_draft(deal, tree, node, step)
    return found


@entry
def take_way(deal: Deal, outlook: Outlook, way: int, state: Integers) -> None:
    """Set `state` to where a way's needed steps lead, with the new card as `deal` has it."""
    copy_state(outlook.tree.states[ROOT], state)
    for index in range(trace_way(deal, outlook, way, True)):
        play_and_turn(deal, state, outlook.line.steps[index])


@entry
def trace_way(deal: Deal, outlook: Outlook, way: int, only_needed: int) -> int:
    """Put a way's steps into `outlook.line`, and return their number."""
    tree, ways, line = outlook
    node, length = ways[way, NODE], ways[way, LENGTH]
    line.steps[length - 1] = ways[way, LAST_STEP]
    for index in range(length - 2, -1, -1):
        line.steps[index], node = tree.links[node, STEP], tree.links[node, PARENT]
    return postpone(deal, tree.states[ROOT], line, length) if only_needed else int(length)


@kernel
def best_way(outlook: Outlook, found: int) -> int:
    """The first of the ways with the highest score."""
    best = 0
    for way in range(found):
        if outlook.ways[way, SCORE] > outlook.ways[best, SCORE]:
            best = way
    return best


@kernel
def chance_of(score: int) -> float:
    """The chance of winning that a way's score stands for."""
    return logistic(score / POINTS)


@kernel
def ending_is_won(deal: Deal, search: Search, state: Integers) -> bool:
    """Whether a short search fails to prove a state lost in which all cards are seen."""
    begin(deal, search, state)
    return advance(deal, search, GLANCE_ENDING)[0] != LOST


@kernel
def glance(deal: Deal, room: Workspace, breadth: int) -> tuple[float, int]:
    """The chance from `room.state` by a short search, and how many ways that has found."""
    outlook, search, network, state = room
    if is_all_seen(state):
        return 1.0 if ending_is_won(deal, search, state) else 0.0, 0
    found = explore(deal, outlook, state, network, breadth)
    return chance_of(outlook.ways[best_way(outlook, found), SCORE]) if found else 0.0, found
