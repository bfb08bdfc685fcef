"""Best-first search. Each position is entered once, and the most promising is expanded next."""

from typing import Annotated, NamedTuple

from geduld.solver.kernels.board.cards import (
    MOST_PILES,
    NO_NODE,
    Board,
    Boards,
    Setup,
    Setups,
    deal_is_to_come,
    is_won,
)
from geduld.solver.kernels.board.heap import pop, push
from geduld.solver.kernels.board.moves import (
    FOUNDATION,
    MOST_MOVES,
    NO_MOVE,
    ONE_DRAW,
    draws_of,
    list_moves,
    play,
    unpack_move,
)
from geduld.solver.kernels.board.pruning import (
    is_idle_split,
    is_needless,
    play_safe_moves,
    sequel_of,
)
from geduld.solver.kernels.board.sameness import (
    INDEX_BITS,
    INDEX_MASK,
    enter,
    sound_likeness,
)
from geduld.solver.kernels.proof.evaluation import Weights, distance, note_flaws
from geduld.solver.kernels.proof.relaxation import Relaxed, is_knotted, note_root
from geduld.solver.runtime.arrays import Array, Integers, Record, field, int64
from geduld.solver.runtime.calls import entry, kernel

NEVER = -1
_HIGHEST_COST = 30_000
_OVERHANG = MOST_MOVES + 2
"""Room for the children of the last node that is expanded."""


class Style(NamedTuple):
    """How a tree is grown. Costs and noise are in the units of the weights."""

    weights: Weights
    split_cost: int = NEVER
    """The extra cost of a split before a deal that is idle."""
    back_cost: int = NEVER
    """The extra cost of a move back from a foundation."""
    noise: int = 0
    finds_knots: int = False
    """Whether nodes that are lost even in the `relaxation` are dropped. Not with deals to come."""


class Progress(Record):
    """How far a search has got."""

    size: int = field()
    """The number of nodes."""
    won: int = field()
    skipped: int = field()
    """How many moves the style has skipped."""


class Tree(NamedTuple):
    """The memory of a search."""

    setups: Setups
    nodes: Boards
    """Each has its safe moves made."""
    table: Integers
    """Open addressing. A slot holds a node's fingerprint and its index plus one, or 0."""
    waiting: Integers
    """The heap of nodes to expand."""
    dealt: Integers
    """The heap of nodes that have just been dealt to, and wait for the next stage."""
    progress: Annotated[Array, Progress]
    moves: Integers
    flaws: Integers
    """Per pile, those of the node that is being expanded."""
    relaxed: Annotated[Array, Relaxed]


def new_tree(capacity: int, setups: Setups) -> Tree:
    """A tree that can be grown to `capacity` nodes, once it is planted."""
    room = capacity + _OVERHANG
    return Tree(
        setups=setups,
        nodes=Array.empty(Board, room),
        table=Array.empty(int64, 1 << (room * 3 // 2).bit_length()),
        waiting=Array.empty(int64, room + 1),
        dealt=Array.empty(int64, room + 1),
        progress=Array.empty(Progress, 1),
        moves=Array.empty(int64, MOST_MOVES),
        flaws=Array.empty(int64, MOST_PILES + 1),
        relaxed=Array.zeros(Relaxed, 1),
    )


def capacity_of(tree: Tree) -> int:
    """To how many nodes the tree can be grown."""
    return len(tree.nodes) - _OVERHANG


@entry
def plant(tree: Tree, start: Boards) -> None:
    """Make `start[0]` the root of a new tree."""
    for slot in range(len(tree.table)):
        tree.table[slot] = 0
    tree.waiting[0] = tree.dealt[0] = 0
    tree.nodes[0] = start[0]
    setup, root = tree.setups[0], tree.nodes[0]
    root.parent, root.move, root.cost = NO_NODE, NO_MOVE, 0
    play_safe_moves(setup, root)
    note_root(setup, root, tree.relaxed[0])
    progress: Progress = tree.progress[0]
    progress.size, progress.won, progress.skipped = 1, 0 if is_won(setup, root) else NO_NODE, 0
    enter(setup, tree.table, tree.nodes, 0, sound_likeness(setup, root))
    push(tree.waiting, 0)


@entry
def grow(tree: Tree, style: Style, size: int, most: int) -> int:
    """Expand up to `most` nodes, best first, and return how many.

    It stops early at a win, with no node waiting, or once the tree has `size` nodes.
    """
    progress: Progress = tree.progress[0]
    setup, root, expanded = tree.setups[0], tree.nodes[0], 0
    finds_knots = style.finds_knots and not deal_is_to_come(setup, root)
    while expanded < most and progress.size < size and progress.won == NO_NODE and tree.waiting[0]:
        index = pop(tree.waiting) & INDEX_MASK
        if not (finds_knots and is_knotted(setup, root, tree.nodes[index], tree.relaxed[0])):
            _expand(tree, style, index)
        expanded += 1
    return expanded


@kernel
def _expand(tree: Tree, style: Style, index: int) -> None:
    setup, parent, progress = tree.setups[0], tree.nodes[index], tree.progress[0]
    likeness, first_child = sound_likeness(setup, parent), progress.size
    count = list_moves(setup, parent, tree.moves)
    if deal_is_to_come(setup, parent):
        tree.moves[count] = ONE_DRAW
        count += 1
    for number in range(count):
        move = tree.moves[number]
        if is_needless(setup, parent, move, likeness):
            continue
        cost = _cost_of(setup, parent, move, style)
        if cost == NEVER:
            progress.skipped += 1
            continue
        tree.nodes[progress.size] = tree.nodes[index]
        child: Board = tree.nodes[progress.size]
        child.parent, child.move, child.cost = index, move, min(parent.cost + cost, _HIGHEST_COST)
        play(setup, child, move)
        sequel = sequel_of(setup, parent, move)
        if sequel != NO_MOVE:
            play(setup, child, sequel)
        play_safe_moves(setup, child)
        _admit(tree, style, first_child)


@kernel
def _cost_of(setup: Setup, board: Board, move: int, style: Style) -> int:
    """What the style charges for a move, or NEVER if it skips it."""
    _, _, source, target = unpack_move(move)
    extra = style.back_cost if source == FOUNDATION else 0
    if is_idle_split(setup, board, move) and deal_is_to_come(setup, board):
        extra = style.split_cost
    if extra == NEVER:
        return NEVER
    return extra + draws_of(move) * style.weights.draw + (target != FOUNDATION) * style.weights.move


@kernel
def _admit(tree: Tree, style: Style, first_child: int) -> None:
    """Take in the node that stands just past the last one, unless its position is known."""
    setup, progress = tree.setups[0], tree.progress[0]
    index = progress.size
    node: Board = tree.nodes[index]
    mark = enter(setup, tree.table, tree.nodes, index, sound_likeness(setup, node))
    if mark == NO_NODE:
        return
    progress.size += 1
    if is_won(setup, node):
        progress.won = index
    noise = ((mark ^ style.weights.seed) * 40503 >> 12 & 255) * style.noise >> 8
    parent: Board = tree.nodes[node.parent]
    if index == first_child:
        note_flaws(setup, parent, style.weights, tree.flaws)
    merit = noise - node.cost - distance(setup, node, style.weights, parent, tree.flaws)
    push(tree.dealt if node.move == ONE_DRAW else tree.waiting, merit << INDEX_BITS | index)
