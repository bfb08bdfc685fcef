"""The coach's search: the ways from a board to the next new card, each with its score.

The search is best first over the moves that show nothing new. A way ends with a move that turns a
card over, with a draw from the unseen stock, or with the win. The board's unseen cards are mere
placeholders here. This search proves nothing, so it may leave out moves that seldom help.
"""

from typing import Annotated, NamedTuple

from geduld.solver.kernels.advice.judgement import Network, judge, new_network, rule_of_thumb
from geduld.solver.kernels.board.cards import (
    MOST_CARDS,
    NO_CARD,
    STOCK,
    Board,
    Boards,
    Setup,
    Setups,
    base_kind,
    free_card,
    head_of,
    is_won,
    kind_of,
    lies_on_face_down,
    suit_of,
    under,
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
    turns_a_card,
    unpack_move,
)
from geduld.solver.kernels.board.pruning import (
    has_equal_target,
    is_split,
    only_reorders,
    purpose_of_split,
    safe_move,
)
from geduld.solver.kernels.board.sameness import ANY_BASES, ANY_ORDER, fingerprint, sound_likeness
from geduld.solver.kernels.network import Weights
from geduld.solver.kernels.odds import logistic
from geduld.solver.runtime.arrays import Array, Grid, Integers, Record, field, int64
from geduld.solver.runtime.calls import entry, kernel

POINTS = 1 << 12
"""A score is the log odds of winning in these units, less `STEP_COST` for each step."""
WON = 64 * POINTS
STEP_COST = POINTS // 200
BREADTH_COST = POINTS // 4
"""What a step takes off a board's urgency while near ways to a face-down card are looked for."""
_DEEPEST = 100
LONGEST_WAY = 3 * _DEEPEST + MOST_CARDS + 2
"""A free step may be a split with its move up, or a move back that costs another move up."""
LAST_NODE, LAST_MOVE, SCORE = range(3)
"""The columns of `Outlook.ways`."""
_INDEX_BITS = 20
_INDEX_MASK = (1 << _INDEX_BITS) - 1


class Tally(Record):
    """What a search counts, and what it was asked for."""

    size: int = field()
    ways: int = field()
    best: int = field()
    stamp: int = field()
    unshown: int = field()
    near: int = field()
    thorough: int = field()


class Outlook(NamedTuple):
    """The memory of a search. A node's `cost` counts the steps to it that were chosen freely."""

    nodes: Boards
    ways: Grid
    table: Integers
    """Open addressing. A slot holds a fingerprint and the stamp of the search that entered it."""
    waiting: Integers
    moves: Integers
    tally: Annotated[Array, Tally]
    network: Network


def new_outlook(capacity: int, weights: Weights) -> Outlook:
    """Room for that many nodes, a power of two, and as many ways."""
    return Outlook(
        Array.empty(Board, capacity + 2 * MOST_CARDS),
        Array.empty(int64, capacity + 2, 3),
        Array.zeros(int64, 4 * capacity),
        Array.empty(int64, capacity + 2),
        Array.empty(int64, MOST_MOVES),
        Array.zeros(Tally, 1),
        new_network(weights),
    )


@entry
def explore(
    setups: Setups, boards: Boards, unshown: int, out: Outlook, nodes: int, thorough: int
) -> int:
    """List ways from `boards[0]`, whose stock ends in `unshown` unseen cards. Returns how many.

    It stops after so many `nodes` if it has a way by then. If `thorough`, it leaves no move out.
    """
    setup, tally = setups[0], out.tally[0]
    out.nodes[0] = boards[0]
    out.nodes[0].cost = tally.ways = tally.best = out.waiting[0] = 0
    tally.size, tally.stamp, tally.unshown, tally.thorough = 1, tally.stamp + 1, unshown, thorough
    tally.near = nodes if not unshown and has_face_down(setup, boards[0]) else 0
    _step(setup, out, 0, NO_MOVE)
    while out.waiting[0] and not _is_full(out) and (tally.size < nodes or not tally.ways):
        index = _INDEX_MASK - (pop(out.waiting) & _INDEX_MASK)
        for number in range(list_moves(setup, out.nodes[index], out.moves)):
            move = out.moves[number]
            if _is_worth_trying(setup, out.nodes[index], move, tally) and not _is_full(out):
                _step(setup, out, index, move)
    return int(tally.ways)


@kernel
def has_face_down(setup: Setup, board: Board) -> bool:
    """Whether a numbered pile has a face-down card."""
    for pile in range(1, setup.piles + 1):
        card = free_card(board, pile)
        while card != NO_CARD:
            if lies_on_face_down(board, card):
                return True
            card = under(board, card)
    return False


@kernel
def chance_of(score: int) -> float:
    """The chance of winning that a score stands for."""
    return logistic(score / POINTS)


@entry
def trace(out: Outlook, index: int, last: int, line: Integers) -> int:
    """Write the way that ends with move `last` at a node into `line`, and return its length.

    Before a card is turned over, the moves that can as well be made after it are left out.
    """
    length, needed = 1, _touched(last) if turns_a_card(out.nodes[index], last) else -1
    line[0] = last
    while index:
        node = out.nodes[index]
        if node.move != NO_MOVE and (_touched(node.move) & needed or not node.cost):
            needed |= _touched(node.move)
            line[length] = node.move
            length += 1
        index = node.parent
    for step in range(length // 2):
        line[step], line[length - 1 - step] = line[length - 1 - step], line[step]
    return length


@kernel
def _is_full(out: Outlook) -> bool:
    return bool(max(out.tally[0].size, out.tally[0].ways) >= len(out.ways) - 2)


@kernel
def _is_worth_trying(setup: Setup, board: Board, move: int, tally: Tally) -> bool:
    if (draws_of(move) and tally.unshown) or only_reorders(board, move) or board.cost == _DEEPEST:
        return False
    card, _, source, _ = unpack_move(move)
    if tally.thorough:
        return True
    if sound_likeness(setup, board) == ANY_BASES and has_equal_target(setup, board, move):
        return False
    if source == FOUNDATION:
        return _is_wanted_as_base(setup, board, card)
    if setup.any_run_moves and is_split(board, move):
        return purpose_of_split(setup, board, move) != NO_MOVE
    return True


@kernel
def _is_wanted_as_base(setup: Setup, board: Board, card: int) -> bool:
    for pile in range(STOCK, setup.piles + 1):
        if base_kind(head_of(board, free_card(board, pile))) == kind_of(card):
            return True
    return False


@kernel
def _step(setup: Setup, out: Outlook, index: int, move: int) -> None:
    """Make a move and those that follow from it, each as a node, and take in the last of them."""
    tally, nodes = out.tally[0], out.nodes
    cost = nodes[index].cost + (move != NO_MOVE)
    while True:
        parent, child = nodes[index], nodes[tally.size]
        nodes[tally.size] = nodes[index]
        child.parent, child.move, child.cost = index, move, cost
        if move != NO_MOVE:
            play(setup, child, move)
        if turns_a_card(parent, move):
            if tally.unshown or tally.thorough or not _is_roundabout(out, index, move):
                odds = judge(setup, child, unpack_move(move)[2], tally.unshown, out.network)
                _add_way(out, index, move, int(POINTS * odds) - STEP_COST * cost)
            return
        if is_won(setup, child):
            _add_way(out, index, move, WON)
            return
        follow = NO_MOVE
        if setup.any_run_moves and not tally.thorough and is_split(parent, move):
            follow = purpose_of_split(setup, parent, move)
        move = follow or safe_move(setup, child)
        if move == NO_MOVE:
            _admit(setup, out)
            return
        index = tally.size
        tally.size += 1


@kernel
def _admit(setup: Setup, out: Outlook) -> None:
    """Take in the node that stands just past the last one, unless its board is known."""
    tally = out.tally[0]
    node, last_slot = out.nodes[tally.size], len(out.table) - 1
    mark = tally.stamp << 32 | fingerprint(setup, node, ANY_ORDER)
    slot = mark & last_slot
    while out.table[slot] >> 32 == tally.stamp:
        if out.table[slot] == mark:
            return
        slot = slot + 1 & last_slot
    out.table[slot] = mark
    if tally.unshown:
        score = int(POINTS * judge(setup, node, 0, tally.unshown, out.network))
        _add_way(out, tally.size, ONE_DRAW, score - STEP_COST * node.cost)
    else:
        score = int(POINTS * rule_of_thumb(setup, node, 0, 0))
    score -= node.cost * (BREADTH_COST if tally.size < tally.near else STEP_COST)
    push(out.waiting, score << _INDEX_BITS | _INDEX_MASK - tally.size)
    tally.size += 1


@kernel
def _add_way(out: Outlook, index: int, move: int, score: int) -> None:
    tally, ways = out.tally[0], out.ways
    ways[tally.ways, LAST_NODE], ways[tally.ways, LAST_MOVE] = index, move
    ways[tally.ways, SCORE] = score
    if score > ways[tally.best, SCORE]:
        tally.best = tally.ways
    tally.ways += 1


@kernel
def _is_roundabout(out: Outlook, index: int, last: int) -> bool:
    """Whether a way has a freely chosen move that can as well be made after its last one."""
    needed = _touched(last)
    while index:
        node = out.nodes[index]
        if _touched(node.move) & needed:
            needed |= _touched(node.move)
        elif node.cost > out.nodes[node.parent].cost:
            return True
        index = node.parent
    return False


@kernel
def _touched(move: int) -> int:
    """A bit for each pile, and for each suit's foundations, that a move takes from or adds to."""
    card, _, source, target = unpack_move(move)
    source += suit_of(card) * (source == FOUNDATION)
    target += suit_of(card) * (target == FOUNDATION)
    return 1 << source | 1 << target
