"""Reads a line of moves out of a tree, and drops the moves that it does not need."""

from geduld.solver.kernels.board.cards import (
    GONE_UP,
    IN_STOCK,
    MOST_CARDS,
    NO_CARD,
    NO_NODE,
    STOCK,
    Board,
    Boards,
    Setup,
    Setups,
    base_kind,
    can_go_up,
    fits_empty,
    free_card,
    kind_of,
    lies_on_base,
    rank_of,
    suit_of,
    under,
)
from geduld.solver.kernels.board.encoding import Encoded
from geduld.solver.kernels.board.moves import (
    FOUNDATION,
    NO_MOVE,
    ONE_DRAW,
    OUT_OF_REACH,
    draws_to_reach,
    may_move_together,
    pack_move,
    play,
    unpack_move,
)
from geduld.solver.kernels.board.pruning import safe_move, sequel_of
from geduld.solver.kernels.board.sameness import ANY_ORDER, are_alike
from geduld.solver.runtime.arrays import Array, Grid, Integers, int64
from geduld.solver.runtime.calls import entry, kernel
from geduld.solver.runtime.machine import kept

_NOWHERE = -1
_USUAL_ROOM = 2048


def line_to(nodes: Boards, index: int, start: Encoded, *, short: bool) -> list[int]:
    """The moves from a search's start to one of its nodes, with every one written out."""
    boards, rows = _room()
    while (length := _read(start, nodes, index, short, boards, rows)) == _NOWHERE:
        rows = Array.empty(int64, 3, 4 * rows.shape[1])
    line: list[int] = rows[0][:length].tolist()
    return line


@kept
def _room() -> tuple[Boards, Grid]:
    return Array.empty(Board, 3), Array.empty(int64, 3, _USUAL_ROOM)


@entry
def _read(start: Encoded, nodes: Boards, index: int, short: int, boards: Boards, rows: Grid) -> int:
    """Write the line into `rows[0]` and return its length, or _NOWHERE if it might not fit."""
    line, chosen, depth = rows[0], rows[1], 0
    while index != NO_NODE:
        if 3 * depth + MOST_CARDS >= len(line):
            return _NOWHERE
        chosen[depth], index, depth = nodes[index].move, nodes[index].parent, depth + 1
    boards[0] = start.boards[0]
    setup, board, length = start.setups[0], boards[0], 0
    for step in range(depth - 1, -1, -1):
        move = chosen[step] or safe_move(setup, board)
        while move != NO_MOVE:
            sequel = sequel_of(setup, board, move)
            play(setup, board, move)
            line[length] = move
            length += 1
            move = sequel or safe_move(setup, board)
    return shorten(start.setups, start.boards, boards, line[:length], rows[1:]) if short else length


@entry
def play_line(setups: Setups, boards: Boards, line: Integers) -> None:
    """Make these moves on `boards[0]`."""
    for move in line:
        play(setups[0], boards[0], move)


@entry
def shorten(setups: Setups, start: Boards, boards: Boards, line: Integers, scratch: Grid) -> int:
    """Drop each move without which the line ends in the same piles, and return its new length.

    Later moves keep their card and, if they can, the card that it goes onto, whichever piles those
    are in by then. So a detour becomes one move, and a move there and back becomes none. It needs
    room for three `boards`, and two rows of `scratch`.
    """
    setup, here, trial, end = setups[0], boards[0], boards[1], boards[2]
    bases, rewritten = scratch[0], scratch[1]
    length, before = len(line), len(line) + 1
    while length < before:  # an earlier move may have served only one that is gone
        before, index = length, 0
        boards[0] = boards[2] = start[0]
        _note_bases(setup, end, line[:length], bases)
        while index < length:
            boards[1] = boards[0]
            rest = line[index + 1 : length]
            count = _NOWHERE
            if unpack_move(line[index])[3] not in (STOCK, FOUNDATION):
                count = _replay(setup, trial, rest, bases[index + 1 :], rewritten)
            if count != _NOWHERE and are_alike(setup, trial, end, ANY_ORDER):
                length = index + count
                for step in range(count):
                    line[index + step] = rewritten[step]
                boards[2] = start[0]
                _note_bases(setup, end, line[:length], bases)
            else:
                play(setup, here, line[index])
                index += 1
    return length


@kernel
def _note_bases(setup: Setup, board: Board, line: Integers, bases: Array) -> None:
    """Play a line, and note for each move onto a pile the card that it covers."""
    for index in range(len(line)):
        target = unpack_move(line[index])[3]
        bases[index] = NO_CARD if target == FOUNDATION else free_card(board, target)
        play(setup, board, line[index])


@kernel
def _replay(setup: Setup, board: Board, line: Integers, bases: Array, rewritten: Array) -> int:
    """Play what the moves of `line` become on this board, and return how many that leaves.

    A move onto a pile that cannot be made is left out. If a card cannot go up, it gives up.
    """
    count = 0
    for step in range(len(line)):
        move = line[step]
        card, _, _, target = unpack_move(move)
        if card != NO_CARD:
            move = _adapted(setup, board, card, target, bases[step])
        if move != NO_MOVE:
            play(setup, board, move)
            rewritten[count] = move
            count += 1
        elif target == FOUNDATION and board.below[card] != GONE_UP:
            return _NOWHERE
    return count


@kernel
def _adapted(setup: Setup, board: Board, card: int, target: int, base: int) -> int:
    """The move that takes the card up, or else onto `base` or its like, or NO_MOVE."""
    lifting = _lifting(setup, board, card)
    _, count, source, _ = unpack_move(lifting)
    if lifting == NO_MOVE:
        return NO_MOVE
    if target == FOUNDATION:
        legal = count == 1 and source != FOUNDATION and can_go_up(setup, board, card)
        return lifting | FOUNDATION if legal else NO_MOVE
    if board.below[card] == base and (base != NO_CARD or source == target):
        return NO_MOVE
    move = NO_MOVE
    for _ in range(setup.piles):
        top = free_card(board, target)
        if top == base and (base != NO_CARD or fits_empty(setup, card)):
            return lifting | target
        if move == NO_MOVE and kind_of(top) == base_kind(card) and not lies_on_base(board, card):
            move = lifting | target
        target = target + 1 if target < setup.piles else 1
    return move


@kernel
def _lifting(setup: Setup, board: Board, card: int) -> int:
    """The move of a card from wherever it is, without a target. NO_MOVE if it cannot move."""
    if board.below[card] == GONE_UP:
        suit, height = suit_of(card), setup.height_for[rank_of(card)] + 1
        on_top = board.low[suit] == height or (setup.packs > 1 and board.high[suit] == height)
        return pack_move(card, 1, FOUNDATION, 0) if on_top and setup.cards_come_back else NO_MOVE
    if board.below[card] == IN_STOCK:
        number, place = 1, 0
        while setup.stock[place] != card:
            number += board.below[setup.stock[place]] == IN_STOCK
            place += 1
        draws = draws_to_reach(setup, board, number) if setup.cards_turned else OUT_OF_REACH
        return NO_MOVE if draws == OUT_OF_REACH else pack_move(card, 1, STOCK, 0) + draws * ONE_DRAW
    for pile in range(1, setup.piles + 1):
        head, count = free_card(board, pile), 1
        while head != card and lies_on_base(board, head):
            head, count = under(board, head), count + 1
        if head == card and may_move_together(setup, board, card, count):
            return pack_move(card, count, pile, 0)
    return NO_MOVE
