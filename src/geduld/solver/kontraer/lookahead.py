"""Finds the ways from a position to the next new card, and plays games out by the best of them."""

from typing import NamedTuple

import numpy as np

from geduld.solver.jit import kernel
from geduld.solver.kontraer.best_first import LOST, Search, advance, begin
from geduld.solver.kontraer.board import (
    CARDS,
    FIRST_PASS,
    FOUNDATION,
    PACK,
    PLACES,
    STOCK,
    Deal,
    Words,
    copy_state,
)
from geduld.solver.kontraer.judgement import judge
from geduld.solver.kontraer.moves import (
    MOST_STEPS,
    ONE_DRAW,
    list_steps,
    parts,
    play,
    play_and_turn,
)
from geduld.solver.kontraer.tree import ROOT, Tree, draft, is_full, keep_draft, new_tree, plant
from geduld.solver.kontraer.weights import Weights

NODE, LAST_STEP, SCORE, KIND = range(4)
"""The columns of `Outlook.ways`."""

PLAYOUT_NODES = 1 << 9
PLAYOUT_BREADTH = 12
PLAYOUT_ENDING = 60
"""In a playout, an ending that is not proved lost within this many positions counts as won."""


class Outlook(NamedTuple):
    """A tree of the positions that show nothing new, and the ways out of it, nearest first."""

    tree: Tree
    ways: Words


def new_outlook(nodes: int) -> Outlook:
    """Room for that many positions and ways."""
    return Outlook(new_tree(nodes), np.empty((nodes, 4), np.int64))


@kernel
def is_all_seen(state: Words) -> bool:
    """Whether no card is left to be shown."""
    hidden = state[STOCK] & FIRST_PASS
    for pile in range(1, FOUNDATION):
        hidden |= state[pile] >> CARDS
    return bool(hidden == 0)


@kernel
def explore(deal: Deal, outlook: Outlook, state: Words, weights: Weights, breadth: int) -> int:
    """List the ways to a new card and return their number. With all seen, ways to put one up.

    The search is breadth first. It stops once it has a way and has expanded `breadth` positions,
    and it keeps whole layers only. So after one step along a way, the rest of it is found again.
    """
    tree, ending = outlook.tree, is_all_seen(state)
    plant(deal, tree, state)
    first, found, distance = ROOT, 0, 0
    while first < tree.unused[0] and (found == 0 or first <= breadth):
        layer, found_before = range(first, tree.unused[0]), found
        first, distance = tree.unused[0], distance + 1
        for node in layer:
            if is_full(tree) or found + MOST_STEPS > len(outlook.ways):
                return found_before
            found = _expand(deal, outlook, node, weights, ending, found)
        for way in range(found_before, found):
            outlook.ways[way, SCORE] += weights.step * distance
    return found


@kernel
def _expand(
    deal: Deal, outlook: Outlook, node: int, weights: Weights, ending: bool, found: int
) -> int:
    tree = outlook.tree
    for index in range(list_steps(deal, tree.states[node], tree.steps)):
        step, state = tree.steps[index], tree.states[draft(tree, node)]
        source, target, _, _ = parts(step)
        if step != ONE_DRAW:
            play(deal, state, step)
        bare = source != STOCK and state[source] != 0 and state[source] & PACK == 0
        if bare or step == ONE_DRAW or (ending and target == FOUNDATION):
            way = outlook.ways[found]
            way[NODE], way[LAST_STEP], way[KIND] = node, step, _kind(state, source)
            way[SCORE] = 0 if ending else judge(deal, state, weights)
            found += 1
        else:
            keep_draft(deal, tree, node, step)
    return found


@kernel
def _kind(state: Words, source: int) -> int:
    """Ways are of one kind if they agree in what shows, what is up, the big pile and the room."""
    empty = 0
    for pile in range(1, FOUNDATION):
        empty += state[pile] == 0
    kind: int = ((state[FOUNDATION] << 8 | state[STOCK] & PLACES) << 4 | source) << 4 | empty
    return kind


@kernel
def take_way(deal: Deal, outlook: Outlook, way: int, state: Words) -> None:
    """Set `state` to the end of a way, with the new card shown as `deal` has it."""
    copy_state(outlook.tree.states[outlook.ways[way, NODE]], state)
    play_and_turn(deal, state, outlook.ways[way, LAST_STEP])


@kernel
def take_way_in_each(guesses: Words, level: int, outlook: Outlook, way: int, states: Words) -> None:
    """`take_way` for each version of the deal's cards, into the state of the same number."""
    for guess in range(len(guesses)):
        take_way(Deal(guesses[guess], level), outlook, way, states[guess])


@kernel
def wins_among(
    cards: Words, level: int, states: Words, outlook: Outlook, search: Search, weights: Weights
) -> int:
    """Play out each of the states with the cards of the same number, and count the wins."""
    wins = 0
    for game in range(len(cards)):
        wins += _play_out(Deal(cards[game], level), outlook, search, states[game], weights)
    return wins


@kernel
def _play_out(deal: Deal, outlook: Outlook, search: Search, state: Words, weights: Weights) -> bool:
    """Whether the best-looking way, taken again and again, wins this deal. Changes `state`."""
    while not is_all_seen(state):
        found = explore(deal, outlook, state, weights, PLAYOUT_BREADTH)
        if found == 0:
            return False
        best = 0
        for way in range(found):
            if outlook.ways[way, SCORE] > outlook.ways[best, SCORE]:
                best = way
        take_way(deal, outlook, best, state)
    begin(deal, search, state)
    return advance(deal, search, PLAYOUT_ENDING)[0] != LOST
