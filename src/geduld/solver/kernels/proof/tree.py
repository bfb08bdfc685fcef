"""Best-first search. Each position is entered once, and the most promising is expanded next."""

from typing import Annotated, NamedTuple

from geduld.solver.kernels.board.cards import (
    GONE_UP,
    MOST_PILES,
    NO_NODE,
    Board,
    Boards,
    Setup,
    deal_is_to_come,
    deals_left,
    is_won,
)
from geduld.solver.kernels.board.encoding import Encoded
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
    safe_move,
    sequel_of,
)
from geduld.solver.kernels.board.sameness import (
    INDEX_BITS,
    INDEX_MASK,
    enter,
    is_lid,
    shape_of,
    sound_likeness,
)
from geduld.solver.kernels.proof.clearing import (
    CLEARED,
    LOST,
    UNDECIDED,
    Clearing,
    begin_clearing,
    clear,
)
from geduld.solver.kernels.proof.evaluation import UNWEIGHED, Weights, distance
from geduld.solver.kernels.proof.relaxation import is_knotted, note_root
from geduld.solver.runtime.arrays import Array, Grid, Integers, Record, field, int32, int64
from geduld.solver.runtime.calls import entry, kernel

NEVER = -1
_HIGHEST_COST = 30_000
_OVERHANG = MOST_MOVES + 2
"""Room for the children of the last node that is expanded."""
_CLEARING_WORK = 200
"""How long the clearing game may be searched from one node."""
_FAR_MERIT = 10_000
"""A difference in merit that outweighs those between boards."""
_ENDLESS = 1 << 30
_GROWING, _WAITING, _ARRIVED, _DEALT = range(4)
"""The rows of `Tree.heaps`: the present visit's nodes, those that are lined up for a visit, those
that the last deal gave and that are not lined up yet, and those that the next deal gives."""
_LAST_VISITS = 4
"""After the last deal a visit is so many times as long."""
_SHARE = 60
"""A stage's part of the room that is left, in per cent of each later stage's."""
_REPEAT_COST = 300
"""What a node that was dealt to loses for each better one of the same shape."""
_SHAPES = 1 << 12


class Notes(Record):
    """What a search notes on the way."""

    moves: Array = field(int64, MOST_MOVES)
    flaws: Array = field(int64, MOST_PILES + 1)
    """Per pile, those of the node that is being expanded."""
    repeats: Array = field(int32, _SHAPES)
    """Per shape, how many of a stage's nodes have had it."""


class Style(NamedTuple):
    """How a tree is grown. Costs and noise are in the units of the weights."""

    weights: Weights
    split_cost: int = NEVER
    """The extra cost of a split before a deal that is idle."""
    back_cost: int = NEVER
    """The extra cost of a move back from a foundation."""
    noise: int = 0
    visit: int = _ENDLESS
    """How many nodes may grow from one that was dealt to, if others wait their turn."""
    finds_knots: int = False
    """Whether nodes that are lost even in the `relaxation` are dropped. Not with deals to come."""
    clears: int = False
    """Whether the `clearing` game is asked. Its lost nodes are dropped, and the won go first."""


class Progress(Record):
    """How far a search has got."""

    size: int = field()
    """The number of nodes. At 0, the tree has yet to be planted."""
    capacity: int = field()
    deals: int = field()
    """How many are to come after the present stage."""
    share: int = field()
    """The size at which that stage ends."""
    until: int = field()
    """The size at which the present visit ends."""
    won: int = field()
    skipped: int = field()
    """How many moves the style has skipped."""
    cut: int = field()
    """How many nodes were left waiting when their stage ended."""
    lids_moved: int = field()
    """How many guesses of `Setup.moved_with` were wrong."""
    done: int = field()


class Tree(NamedTuple):
    """The memory of a search."""

    nodes: Boards
    """Each has its safe moves made."""
    table: Integers
    """Open addressing. A slot holds a node's fingerprint and its index plus one, or 0."""
    heaps: Grid
    """The nodes to expand."""
    progress: Annotated[Array, Progress]
    notes: Annotated[Array, Notes]


def new_tree(capacity: int) -> Tree:
    """A tree that can be grown to `capacity` nodes."""
    room = capacity + _OVERHANG
    tree = Tree(
        nodes=Array.empty(Board, room),
        table=Array.empty(int64, 1 << (room * 3 // 2).bit_length()),
        heaps=Array.empty(int64, 4, room + 1),
        progress=Array.zeros(Progress, 1),
        notes=Array.empty(Notes, 1),
    )
    tree.progress[0].capacity = capacity
    return tree


@entry
def grow(tree: Tree, start: Encoded, style: Style, easier: Clearing, most: int) -> int:
    """Expand nodes, best first, for the work of `most` positions at most. Returns the work.

    Each stage between two deals gets a share of the room that is left.
    """
    setup, progress, work = start.setups[0], tree.progress[0], 0
    if not progress.size:
        _plant(setup, tree, start.boards)
        if style.finds_knots:
            easier.roots[0] = tree.nodes[0]
            note_root(setup, easier.roots[0], easier.relaxed[0])
    growing = tree.heaps[_GROWING]
    while work < most and not progress.done:
        if not growing[0] or progress.size >= progress.until:
            _visit_next(setup, tree, style)
            continue
        index = pop(growing) & INDEX_MASK
        is_lost, spent = _is_lost_anyway(setup, tree, index, style, easier)
        if not is_lost:
            _expand(setup, tree, style, easier, index)
        work += 1 + spent
    return min(work, most)


@kernel
def _visit_next(setup: Setup, tree: Tree, style: Style) -> None:
    """Go on from the best node that waits, or else end the stage.

    What a node that was dealt to is worth shows only once it has been tidied. Without a limit to
    each visit, the first that improves would take the stage's whole share. Such nodes are entered
    in the table only now, so that the best of those that are alike is the one that is searched.
    """
    progress, growing, waiting = tree.progress[0], tree.heaps[_GROWING], tree.heaps[_WAITING]
    for slot in range(1, growing[0] + 1):
        push(waiting, growing[slot] - (_ENDLESS << INDEX_BITS))
    growing[0] = 0
    _line_up(setup, tree)
    if not waiting[0] or progress.size >= progress.share:
        _end_stage(tree)
        return
    best = pop(waiting)
    if tree.nodes[best & INDEX_MASK].move != ONE_DRAW or _is_new(setup, tree, best & INDEX_MASK):
        push(growing, best)
    is_alone = not waiting[0] and not tree.heaps[_ARRIVED, 0]
    visit = _ENDLESS if is_alone else style.visit * (1 if progress.deals else _LAST_VISITS)
    progress.until = min(progress.size + visit, progress.share)


@kernel
def _end_stage(tree: Tree) -> None:
    """Drop the nodes that still wait, and go on with those that were dealt to."""
    progress, heaps = tree.progress[0], tree.heaps
    progress.cut += heaps[_WAITING, 0] + heaps[_ARRIVED, 0]
    progress.done = not progress.deals
    _begin_stage(progress, max(progress.deals - 1, 0))
    for slot in range(heaps[_DEALT, 0] + 1):
        heaps[_ARRIVED, slot] = heaps[_DEALT, slot]
    heaps[_WAITING, 0] = heaps[_DEALT, 0] = 0
    tree.notes[0].repeats[:] = 0


@kernel
def _begin_stage(progress: Progress, deals: int) -> None:
    room = progress.capacity - progress.size
    progress.deals = deals
    progress.share = progress.size + room * _SHARE // (100 * deals + _SHARE)


@kernel
def _line_up(setup: Setup, tree: Tree) -> None:
    """Line up the nodes that were dealt to, as long as one of them could have the next visit.

    The best tend to be one position in many arrangements, which mostly fail for the same reason.
    So the best of each shape goes ahead of the repeats.
    """
    arrived, waiting, repeats = tree.heaps[_ARRIVED], tree.heaps[_WAITING], tree.notes[0].repeats
    while arrived[0] and (not waiting[0] or arrived[1] > waiting[1]):
        best = pop(arrived)
        shape = shape_of(setup, tree.nodes[best & INDEX_MASK]) % _SHAPES
        push(waiting, best - (repeats[shape] * _REPEAT_COST << INDEX_BITS))
        repeats[shape] += 1


@kernel
def _is_new(setup: Setup, tree: Tree, index: int) -> bool:
    likeness = sound_likeness(setup, tree.nodes[index])
    return enter(setup, tree.table, tree.nodes, index, likeness) != NO_NODE


@kernel
def _plant(setup: Setup, tree: Tree, start: Boards) -> None:
    tree.table[:] = 0
    for row in range(len(tree.heaps)):
        tree.heaps[row, 0] = 0
    tree.nodes[0] = start[0]
    root, progress = tree.nodes[0], tree.progress[0]
    root.parent, root.move, root.cost = NO_NODE, NO_MOVE, 0
    play_safe_moves(setup, root)
    progress.size, progress.skipped, progress.cut, progress.lids_moved = 1, 0, 0, 0
    progress.done = is_won(setup, root)
    _begin_stage(progress, deals_left(setup, root))
    progress.won = 0 if progress.done else NO_NODE
    _is_new(setup, tree, 0)
    push(tree.heaps[_WAITING], 0)


@kernel
def _is_lost_anyway(
    setup: Setup, tree: Tree, index: int, style: Style, easier: Clearing
) -> tuple[bool, int]:
    """Whether an easier game is lost from a node, and the work that it took to find out."""
    root, node = easier.roots[0], tree.nodes[index]
    if not style.clears:
        return bool(style.finds_knots and is_knotted(setup, root, node, easier.relaxed[0])), 0
    known, work = clear(setup, node, easier, _CLEARING_WORK)
    return known == LOST, work


@kernel
def _expand(setup: Setup, tree: Tree, style: Style, easier: Clearing, index: int) -> None:
    parent, progress, moves = tree.nodes[index], tree.progress[0], tree.notes[0].moves
    likeness = sound_likeness(setup, parent)
    tree.notes[0].flaws[:] = UNWEIGHED
    count = list_moves(setup, parent, moves)
    if deal_is_to_come(setup, parent):
        moves[count] = ONE_DRAW
        count += 1
    for number in range(count):
        move = moves[number]
        if is_needless(setup, parent, move, likeness):
            continue
        cost = _cost_of(setup, parent, move, style)
        if cost == NEVER:
            progress.skipped += 1
            continue
        tree.nodes[progress.size] = tree.nodes[index]
        child: Board = tree.nodes[progress.size]
        child.parent, child.move, child.cost = index, move, min(parent.cost + cost, _HIGHEST_COST)
        sequel = sequel_of(setup, parent, move)
        while move != NO_MOVE:
            _note_lid(setup, child, unpack_move(move)[0], progress)
            play(setup, child, move)
            move, sequel = sequel or safe_move(setup, child), NO_MOVE
        _admit(setup, tree, style, easier)


@kernel
def _note_lid(setup: Setup, board: Board, card: int, progress: Progress) -> None:
    """Mend the guess about a card that is about to move."""
    if board.below[card] > GONE_UP and is_lid(setup, board, card):
        setup.moved_with[card] = board.left
        progress.lids_moved += 1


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
def _admit(setup: Setup, tree: Tree, style: Style, easier: Clearing) -> None:
    """Take in the node that stands just past the last one, unless its position is known."""
    progress, notes = tree.progress[0], tree.notes[0]
    index = progress.size
    node: Board = tree.nodes[index]
    known = begin_clearing(setup, node, easier) if style.clears else UNDECIDED
    if known == LOST:
        return
    if node.move != ONE_DRAW and not _is_new(setup, tree, index):
        return
    progress.size += 1
    if is_won(setup, node):
        progress.won, progress.done = index, True
    parent: Board = tree.nodes[node.parent]
    merit = -node.cost - distance(setup, node, style.weights, parent, notes.flaws)
    merit += ((index + style.weights.seed) ** 2 * 40503 >> 20 & 255) * style.noise >> 8
    merit += _FAR_MERIT * (known == CLEARED)
    row = _DEALT if node.move == ONE_DRAW else _GROWING
    push(tree.heaps[row], merit << INDEX_BITS | index)
