"""Best-first search up to the next deal. Without the talon's order, all columns are alike."""

from typing import Annotated, NamedTuple

from geduld.solver.kernels.board.cards import (
    NO_CARD,
    NO_NODE,
    Board,
    Boards,
    Setups,
    is_won,
    lies_on_base,
    under,
)
from geduld.solver.kernels.board.heap import pop, push
from geduld.solver.kernels.board.moves import (
    FOUNDATION,
    MOST_MOVES,
    NO_MOVE,
    list_moves,
    play,
    unpack_move,
)
from geduld.solver.kernels.board.pruning import is_idle_split, only_reorders, play_safe_moves
from geduld.solver.kernels.board.sameness import (
    ANY_ORDER,
    INDEX_BITS,
    INDEX_MASK,
    enter,
    heights_of,
)
from geduld.solver.kernels.koenigsbergerin.features import COLUMNS, Notes, list_features
from geduld.solver.runtime.arrays import Array, Grid, Integers, Record, field, int32, int64
from geduld.solver.runtime.calls import entry, kernel

SCORE, MERIT, IDLE, HEIGHTS = range(4)
"""The columns of `Tree.ratings`: a node's score, that less its cost, how many reversible moves in a
row led to it, and the heights of its foundations."""


class Style(NamedTuple):
    """How a tree is grown. The cost is in the units of the score."""

    move_cost: int
    max_idle: int
    """How many reversible moves may come in a row."""


class Progress(Record):
    """How far a search has got."""

    size: int = field()
    best: int = field()
    """The node with the highest merit."""
    won: int = field()


class Tree(NamedTuple):
    """The memory of a search."""

    setups: Setups
    nodes: Boards
    """Each has its safe moves made."""
    ratings: Grid
    table: Integers
    waiting: Integers
    """The heap of nodes to expand."""
    progress: Annotated[Array, Progress]
    moves: Integers
    notes: Annotated[Array, Notes]
    weights: Annotated[Array, int32, 2]
    """Per number of deals left, the weight of each feature."""


def new_tree(capacity: int, setups: Setups, weights: Array) -> Tree:
    """A tree that can be grown to `capacity` nodes."""
    room = capacity + capacity // 8 + 64  # for the children of the last node that is expanded
    return Tree(
        setups=setups,
        nodes=Array.empty(Board, room),
        ratings=Array.empty(int64, room, 4),
        table=Array.empty(int64, 1 << (room * 3 // 2).bit_length()),
        waiting=Array.empty(int64, room + 2),
        progress=Array.empty(Progress, 1),
        moves=Array.empty(int64, MOST_MOVES),
        notes=Array.empty(Notes, 1),
        weights=weights,
    )


@entry
def grow(tree: Tree, start: Boards, style: Style, size: int) -> None:
    """Search anew from `start[0]`, until there is a win, no node waits, or there are `size`."""
    tree.table[:] = 0
    tree.waiting[0] = 0
    progress: Progress = tree.progress[0]
    progress.size, progress.best, progress.won = 0, 0, NO_NODE
    tree.nodes[0] = start[0]
    root: Board = tree.nodes[0]
    root.parent, root.move, root.cost = NO_NODE, NO_MOVE, 0
    _admit(tree, 0)
    while progress.size < size and progress.won == NO_NODE and tree.waiting[0]:
        _expand(tree, style, INDEX_MASK - (pop(tree.waiting) & INDEX_MASK))


@kernel
def is_reversible(board: Board, move: int) -> bool:
    """Whether a legal move of cards can be taken back by another move."""
    card, _, _, target = unpack_move(move)
    return target != FOUNDATION and (under(board, card) == NO_CARD or lies_on_base(board, card))


@kernel
def _expand(tree: Tree, style: Style, index: int) -> None:
    setup, parent, progress = tree.setups[0], tree.nodes[index], tree.progress[0]
    for number in range(list_moves(setup, parent, tree.moves)):
        move = tree.moves[number]
        if only_reorders(parent, move) or is_idle_split(setup, parent, move):
            continue
        idle = tree.ratings[index, IDLE] + 1 if is_reversible(parent, move) else 0
        if idle <= style.max_idle and progress.size < len(tree.nodes):
            tree.nodes[progress.size] = tree.nodes[index]
            child: Board = tree.nodes[progress.size]
            child.parent, child.move, child.cost = index, move, parent.cost + style.move_cost
            play(setup, child, move)
            _admit(tree, idle)


@kernel
def _admit(tree: Tree, idle: int) -> None:
    """Take in the node that stands just past the last one, unless its position is known."""
    setup, progress, notes = tree.setups[0], tree.progress[0], tree.notes[0]
    index = progress.size
    node: Board = tree.nodes[index]
    play_safe_moves(setup, node)
    if enter(setup, tree.table, tree.nodes, index, ANY_ORDER) == NO_NODE:
        return
    progress.size += 1
    weights, score = tree.weights[node.left // COLUMNS], 0
    for number in range(list_features(node, notes)):
        score += weights[notes.features[number]]
    rating, merit = tree.ratings[index], score - node.cost
    rating[SCORE], rating[MERIT], rating[IDLE] = score, merit, idle
    rating[HEIGHTS] = heights_of(node)
    if merit > tree.ratings[progress.best, MERIT]:
        progress.best = index
    if is_won(setup, node):
        progress.won = index
    push(tree.waiting, merit << INDEX_BITS | INDEX_MASK - index)
