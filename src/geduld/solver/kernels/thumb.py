"""The player who follows the manual's rules of thumb.

It counts points for each way of a few moves, makes the first move of the best, and looks again. A
way ends where a card would turn over, so it never reads a card that it has not seen.
"""

from typing import Annotated, NamedTuple

from geduld.solver.kernels.board.cards import (
    NO_CARD,
    STOCK,
    Board,
    Boards,
    Setup,
    Setups,
    base_kind,
    can_go_up,
    fits_empty,
    free_card,
    is_won,
    kind_of,
    lies_on_face_down,
    rank_of,
    suit_of,
    under,
)
from geduld.solver.kernels.board.moves import (
    FOUNDATION,
    MOST_MOVES,
    NO_MOVE,
    ONE_DRAW,
    can_draw,
    draws_of,
    list_moves,
    pack_move,
    play,
    turns_a_card,
    unpack_move,
)
from geduld.solver.kernels.board.pruning import only_reorders
from geduld.solver.runtime.arrays import Array, Grid, Integers, Record, field, int64
from geduld.solver.runtime.calls import entry, kernel

FARTHEST = 3
MOST_TURNS = 1 << 11

_UP, _BASE_UP = 2, -1
"""The points for a card that goes up, and for one that is better held back."""
_TIDYING, _BEFORE_DEAL, _STUCK, _DESPERATE = range(4)
_STOCK_WHEN_STUCK, _UP_WHEN_DESPERATE = 5, 100


class Habits(NamedTuple):
    """What the player counts, in points, and what it does."""

    disorder: int
    """The cost of a card that lies on a face-up card which it does not fit."""
    gap: int
    """The worth of an empty pile."""
    king: int
    """The worth of a pile that begins with the highest rank."""
    turn: int
    """The worth of turning a face-down card."""
    stock: int
    """The cost of taking a card from the big pile."""
    keeps_bases: int
    """Whether it holds back cards that others may need as bases, or puts all up at once."""
    up_before_deal: int
    """Whether it puts up all that fits before it deals."""
    remembers: int
    """Whether it counts on every card that it knows to come to the top of the big pile."""
    refills: int
    """Whether it gives an empty pile to the top card of the big pile at once."""
    foresight: int
    """How many moves it looks ahead, at most FARTHEST."""


class Search(Record):
    """Per move of the way that is being tried: the choices, and the points before it."""

    listed: Array = field(int64, FARTHEST)
    tried: Array = field(int64, FARTHEST)
    points: Array = field(int64, FARTHEST)
    way: Array = field(int64, FARTHEST)
    best: Array = field(int64, FARTHEST)


Searches = Annotated[Array, Search]


class Room(NamedTuple):
    """The memory that the player works in. Its moves are written into `line`."""

    boards: Boards
    moves: Grid
    searches: Searches
    line: Integers


def new_room() -> Room:
    """Room for any game."""
    return Room(
        Array.empty(Board, FARTHEST),
        Array.empty(int64, FARTHEST, MOST_MOVES),
        Array.empty(Search, 1),
        Array.empty(int64, MOST_TURNS),
    )


@entry
def wins(setups: Setups, boards: Boards, habits: Habits, room: Room) -> bool:
    """Play a deal from its start to its end, in place."""
    setup, board, stock_known = setups[0], boards[0], 0
    for _ in range(MOST_TURNS):
        if not play_to_new_card(setups, boards, habits, stock_known, room):
            break
        stock_known |= board.turned == board.left
    return is_won(setup, board)


@entry
def play_to_new_card(
    setups: Setups, boards: Boards, habits: Habits, stock_known: int, room: Room
) -> int:
    """Play in place until a new card shows or nothing is left to try. Returns how many moves."""
    setup, board, best = setups[0], boards[0], room.searches[0].best
    length, idle, mood = 0, 0, _TIDYING
    while length + FARTHEST <= MOST_TURNS:
        best[0], steps = _plain_move(setup, board, habits), 1
        whole_stock = bool(stock_known and (habits.remembers or mood >= _STUCK))
        if best[0] == NO_MOVE:
            found = _look_ahead(setup, boards, habits, mood, whole_stock, room)
            steps = found if mood == _DESPERATE else min(found, 1)
        if not steps and mood == _TIDYING and habits.up_before_deal:
            mood = _BEFORE_DEAL
            continue
        searching = not stock_known or (not habits.remembers and idle <= board.left)
        if not steps and searching and can_draw(setup, board):
            best[0], steps = ONE_DRAW, 1
        if not steps and mood == _DESPERATE:
            break
        for move in best[:steps]:
            shows_a_card = turns_a_card(board, move) or (move == ONE_DRAW and not stock_known)
            play(setup, board, move)
            room.line[length], length = move, length + 1
            idle = idle + 1 if move == ONE_DRAW else 0
            if shows_a_card:
                return length
        if not steps:
            mood = max(mood + 1, _STUCK)
        elif mood >= _STUCK:
            mood = _TIDYING
    return length - idle  # the last draws found nothing


@kernel
def _plain_move(setup: Setup, board: Board, habits: Habits) -> int:
    """A move made without thought, or NO_MOVE.

    A pile's card goes up if it is no base and leaves no twin behind.
    """
    for pile in range(1, setup.piles + 1):
        card = free_card(board, pile)
        fits = board.low[suit_of(card)] == setup.height_for[rank_of(card)]
        hasty = not habits.keeps_bases and can_go_up(setup, board, card)
        if hasty or (fits and not _is_base(setup, board, card)):
            return pack_move(card, 1, pile, FOUNDATION)
    top = free_card(board, STOCK)
    if habits.refills and top != NO_CARD and fits_empty(setup, top):
        for pile in range(1, setup.piles + 1):
            if free_card(board, pile) == NO_CARD:
                return pack_move(top, 1, STOCK, pile)
    return NO_MOVE


@kernel
def _is_base(setup: Setup, board: Board, card: int) -> bool:
    """Whether a card that fits this one is not up yet. An ace never waits for that."""
    others = min(board.low[suit_of(card) ^ 2], board.low[suit_of(card) ^ 3])
    rank = rank_of(card)
    return bool(setup.height_for[rank] > 0 and others <= setup.height_for[rank - 1])


@kernel
def _look_ahead(
    setup: Setup, boards: Boards, habits: Habits, mood: int, whole_stock: bool, room: Room
) -> int:
    """Find the shortest way with the most points. Returns its length, or 0 if none gains any."""
    search, farthest = room.searches[0], 1 if mood == _STUCK else habits.foresight
    most_per_move = _most_points(habits, mood)
    most, length, depth = 0, 0, 0
    room.boards[0], search.points[0], search.tried[0] = boards[0], 0, 0
    search.listed[0] = list_moves(setup, room.boards[0], room.moves[0])
    while depth >= 0:
        if search.tried[depth] == search.listed[depth]:
            depth -= 1
            continue
        board, move = room.boards[depth], room.moves[depth, search.tried[depth]]
        search.tried[depth] += 1
        if (draws_of(move) and not whole_stock) or _is_pointless(board, move):
            continue
        search.way[depth] = move
        points = search.points[depth] + _points(setup, board, habits, mood, move)
        if points > most or (points == most and depth + 1 < length):
            most, length = points, depth + 1
            for step in range(length):
                search.best[step] = search.way[step]
        to_go = farthest - depth - 1
        if to_go and points + to_go * most_per_move >= most and not turns_a_card(board, move):
            depth += 1
            room.boards[depth] = room.boards[depth - 1]
            play(setup, room.boards[depth], move)
            search.points[depth], search.tried[depth] = points, 0
            search.listed[depth] = list_moves(setup, room.boards[depth], room.moves[depth])
    return length


@kernel
def _is_pointless(board: Board, move: int) -> bool:
    """Whether it takes a card back, shifts a whole pile, or passes over an empty one."""
    _, _, source, _ = unpack_move(move)
    return source == FOUNDATION or only_reorders(board, move)


@kernel
def _points(setup: Setup, board: Board, habits: Habits, mood: int, move: int) -> int:
    """What the cards gain by leaving their place, and by coming to the new one."""
    card, _, source, target = unpack_move(move)
    if source == STOCK:
        points = _STOCK_WHEN_STUCK if mood >= _STUCK else -habits.stock
    elif lies_on_face_down(board, card):
        points = habits.turn
    else:
        points = _cost_of_lying(setup, habits, card, under(board, card))
    if target != FOUNDATION:
        return points - _cost_of_lying(setup, habits, card, free_card(board, target))
    if mood == _DESPERATE:
        return points + _UP_WHEN_DESPERATE
    held_back = mood != _BEFORE_DEAL and _is_base(setup, board, card)
    return points + (_BASE_UP if held_back else _UP)


@kernel
def _cost_of_lying(setup: Setup, habits: Habits, card: int, on: int) -> int:
    if on == NO_CARD:
        return habits.gap - habits.king * (rank_of(card) == setup.ranks)
    return 0 if kind_of(on) == base_kind(card) else habits.disorder


@kernel
def _most_points(habits: Habits, mood: int) -> int:
    """No move gains more than this."""
    leaving = max(habits.disorder, habits.gap, habits.turn, -habits.stock, _STOCK_WHEN_STUCK)
    return leaving + (_UP_WHEN_DESPERATE if mood == _DESPERATE else _UP)
