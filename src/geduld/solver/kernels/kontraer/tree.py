"""The positions that a search has reached, each once, with the step that led there."""

from typing import Annotated, NamedTuple

from geduld.solver.kernels.kontraer.board import (
    CARDS,
    FIRST_PASS,
    FOUNDATION,
    HEARTS,
    PACK,
    PLACES,
    STATE_WORDS,
    STOCK,
    STOCK_PLACES,
    Deal,
    base_card,
    children,
    copy_state,
    size,
    turned,
)
from geduld.solver.kernels.kontraer.moves import MOST_STEPS
from geduld.solver.runtime.arrays import Array, Grid, Integers, int32, int64, uint64
from geduld.solver.runtime.calls import kernel

NO_NODE = 0
ROOT = 1
PARENT, STEP, COST, NEXT = range(4)
"""The columns of `Tree.links`. `COST` and `NEXT` are for the search to use."""

_DIAMONDS_AND_CLUBS = HEARTS * 0b1010


class Tree(NamedTuple):
    """Row n of `states`, `keys` and `links` is node n. `slots` is a hash table of nodes."""

    states: Grid
    keys: Grid
    links: Annotated[Array, int32, 2]
    slots: Annotated[Array, int32]
    unused: Integers
    """One word: the next unused node."""
    steps: Integers
    """Room for the steps of one position."""


def new_tree(nodes: int) -> Tree:
    """Room for that many nodes, a power of two, at 112 bytes each."""
    return Tree(
        Array.empty(int64, nodes, STATE_WORDS),
        Array.empty(int64, nodes, 2),
        Array.empty(int32, nodes, 4),
        Array.zeros(int32, 2 * nodes),
        Array.of(int64, [ROOT]),
        Array.empty(int64, MOST_STEPS),
    )


@kernel
def plant(deal: Deal, tree: Tree, state: Integers) -> None:
    """Forget all nodes and make `state` the root."""
    if tree.unused[0] != ROOT:
        for slot in range(len(tree.slots)):
            tree.slots[slot] = NO_NODE
    tree.unused[0] = ROOT
    copy_state(state, tree.states[ROOT])
    keep_draft(deal, tree, NO_NODE, 0)
    tree.links[ROOT, COST] = 0


@kernel
def is_full(tree: Tree) -> bool:
    """Whether the children of one more node might not fit."""
    return bool(tree.unused[0] + MOST_STEPS >= len(tree.states))


@kernel
def draft(tree: Tree, parent: int) -> int:
    """Copy a node's state to the next unused row, to make a step on it, and return that row."""
    row: int = tree.unused[0]
    copy_state(tree.states[parent], tree.states[row])
    return row


@kernel
def keep_draft(deal: Deal, tree: Tree, parent: int, step: int) -> int:
    """Make the draft a node and return it, or return NO_NODE if its position is known."""
    node: int = tree.unused[0]
    first, second = key_of(deal, tree.states[node])
    last_slot = len(tree.slots) - 1
    slot = scramble(scramble(first) + second) & last_slot
    while tree.slots[slot] != NO_NODE:
        other = tree.slots[slot]
        if tree.keys[other, 0] == first and tree.keys[other, 1] == second:
            return NO_NODE
        slot = (slot + 1) & last_slot
    tree.slots[slot] = node
    tree.keys[node, 0], tree.keys[node, 1] = first, second
    tree.links[node, PARENT], tree.links[node, STEP] = parent, step
    tree.unused[0] += 1
    return node


@kernel
def key_of(deal: Deal, state: Integers) -> tuple[int, int]:
    """Two words that are equal only for positions that play alike. They are exact, not a hash.

    They say for each card whether it is up, lies on the table, or lies on a diamond or club. The
    rest follows from the deal: the number of a pile's face-down cards names the card on them, and
    any other face-up card lies on the heart or spade that it fits. What is left out is the order
    of the piles that have no face-down card.
    """
    on_table = on_second_suit = state[FOUNDATION]
    face_down = 0
    for pile in range(1, FOUNDATION):
        run = state[pile] & PACK
        face_down = face_down << 3 | state[pile] >> CARDS
        on_table |= base_card(run) if state[pile] == run else 0
        on_second_suit |= run & children(run & _DIAMONDS_AND_CLUBS)
    stock = wound_on(state[STOCK], deal.level)
    return on_table | face_down << CARDS, on_second_suit | stock << CARDS


@kernel
def wound_on(stock: int, level: int) -> int:
    """The big pile with all cards turned, if that plays alike; otherwise as it is.

    It does if every pass comes by the present point, for then drawing leads there and back.
    """
    if stock & FIRST_PASS or turned(stock) % level:
        return stock
    return stock & PLACES | size(stock & PLACES) << STOCK_PLACES


@kernel
def scramble(word: int) -> int:
    """A word whose low bits depend on all bits of the given one."""
    mixed = uint64(word) * uint64(0x9E3779B97F4A7C15)
    return int64(mixed ^ mixed >> uint64(32))
