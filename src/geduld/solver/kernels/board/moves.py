"""The rules once more, for compiled code: which moves are legal, and what they do.

A move is one integer. It may start with draws from a turned stock, so that reaching a card there
and playing it is a single step of a search.
"""

from geduld.solver.kernels.board.cards import (
    GONE_UP,
    IN_STOCK,
    MOST_CARDS,
    MOST_PILES,
    NO_CARD,
    STOCK,
    UNLIMITED,
    Board,
    Setup,
    base_kind,
    can_go_up,
    fits_empty,
    free_card,
    kind_of,
    lies_on_base,
    lies_on_face_down,
    rank_of,
    suit_of,
    under,
)
from geduld.solver.runtime.arrays import Integers
from geduld.solver.runtime.calls import entry, kernel

FOUNDATION = MOST_PILES + 1
"""The target of a move up, and the source of a move back."""
NO_MOVE = 0
ONE_DRAW = 1 << 19
"""The move that only deals or turns cards. Adding it to a move puts one more draw in front."""
MOST_MOVES = MOST_CARDS * FOUNDATION
"""No board has more moves: each card can go to the other piles and to a foundation."""
OUT_OF_REACH = -1


@kernel
def pack_move(card: int, count: int, source: int, target: int) -> int:
    """The move of `count` cards that are headed by `card`."""
    return card << 12 | count << 8 | source << 4 | target


@kernel
def unpack_move(move: int) -> tuple[int, int, int, int]:
    """A move's card, count, source and target. The card is NO_CARD if the move only draws."""
    return move >> 12 & 127, move >> 8 & 15, move >> 4 & 15, move & 15


@kernel
def draws_of(move: int) -> int:
    """How many draws a move starts with."""
    return move >> 19 & 127


@kernel
def turns_a_card(board: Board, move: int) -> bool:
    """Whether a legal move turns over a face-down card of a numbered pile."""
    return lies_on_face_down(board, unpack_move(move)[0])


@kernel
def can_draw(setup: Setup, board: Board) -> bool:
    """Whether cards can be dealt or turned."""
    return board.turned < board.left or (board.left > 0 and has_another_pass(setup, board))


@kernel
def has_another_pass(setup: Setup, board: Board) -> bool:
    """Whether the face-up cards of the stock may be turned back over."""
    return setup.passes == UNLIMITED or board.redeals + 1 < setup.passes


@entry
def play(setup: Setup, board: Board, move: int) -> None:
    """Make a legal move."""
    card, _, source, target = unpack_move(move)
    for _ in range(draws_of(move)):
        _draw(setup, board)
    if card != NO_CARD:
        _lay(setup, board, card, _lift(setup, board, card, source), target)
    if source == STOCK and setup.cards_turned:
        board.free[STOCK] = _top_of_stock(setup, board)


@kernel
def _draw(setup: Setup, board: Board) -> None:
    if setup.cards_turned:
        if board.turned == board.left:
            board.turned = 0
            board.redeals += setup.passes != UNLIMITED
        board.turned = min(board.turned + setup.cards_turned, board.left)
        return
    for pile in range(1, min(setup.piles, board.left) + 1):
        card = setup.stock[setup.stock_size - board.left]
        board.below[card], board.free[pile] = board.free[pile], card
        board.left -= 1


@kernel
def _top_of_stock(setup: Setup, board: Board) -> int:
    place = passed = 0
    while passed < board.turned:
        passed += board.below[setup.stock[place]] == IN_STOCK
        place += 1
    return setup.stock[place - 1] & 127 if place else NO_CARD


@kernel
def _lift(setup: Setup, board: Board, card: int, source: int) -> int:
    """Take a card away with those on it, and return the last of them."""
    if source == STOCK:
        board.turned -= 1
        board.left -= 1
    elif source != FOUNDATION:
        last = free_card(board, source)
        board.free[source] = under(board, card)
        return last
    elif board.low[suit_of(card)] == setup.height_for[rank_of(card)] + 1:
        board.low[suit_of(card)] -= 1
    else:
        board.high[suit_of(card)] -= 1
    return card


@kernel
def _lay(setup: Setup, board: Board, card: int, last: int, target: int) -> None:
    if target != FOUNDATION:
        board.below[card], board.free[target] = board.free[target], last
        return
    board.below[card] = GONE_UP
    if board.high[suit_of(card)] == setup.height_for[rank_of(card)]:
        board.high[suit_of(card)] += 1
    else:
        board.low[suit_of(card)] += 1


@entry
def list_moves(setup: Setup, board: Board, moves: Integers) -> int:
    """Write the legal moves of cards into `moves`, and return how many there are.

    They include those of each card that turning can bring to the top of the stock, with the fewest
    draws that do so. The bare draw is not listed; `can_draw` says whether it is legal.
    """
    bases = found = 0
    for pile in range(1, setup.piles + 1):
        bases |= 1 << kind_of(free_card(board, pile))
    for pile in range(1, setup.piles + 1):
        card, count = free_card(board, pile), 1
        while card != NO_CARD:
            in_run = lies_on_base(board, card)
            if may_move_together(setup, board, card, count):
                found = _add(setup, board, pack_move(card, count, pile, 0), bases, moves, found)
            card, count = under(board, card) if in_run else NO_CARD, count + 1
    if setup.cards_turned:
        found = _add_from_stock(setup, board, bases, moves, found)
    if setup.cards_come_back:
        found = _add_back(setup, board, bases, moves, found)
    return found


@kernel
def may_move_together(setup: Setup, board: Board, card: int, count: int) -> bool:
    """Whether a run of `count` cards, from `card` to the free card of its pile, may move."""
    if setup.any_run_moves or count == 1:
        return True
    return under(board, card) == NO_CARD or lies_on_face_down(board, card)


@kernel
def _add(setup: Setup, board: Board, move: int, bases: int, moves: Integers, found: int) -> int:
    """Add the move once for each target. `bases` has a bit for each kind of free card."""
    card, count, source, _ = unpack_move(move)
    if count == 1 and source != FOUNDATION and can_go_up(setup, board, card):
        moves[found] = move | FOUNDATION
        found += 1
    wanted = bases & (1 << base_kind(card) | fits_empty(setup, card))
    if wanted:
        for target in range(1, setup.piles + 1):
            moves[found] = move | target
            found += wanted >> kind_of(free_card(board, target)) & 1
    return found


@kernel
def _add_from_stock(setup: Setup, board: Board, bases: int, moves: Integers, found: int) -> int:
    number = 0
    for place in range(setup.stock_size):
        card = setup.stock[place] & 127
        if board.below[card] != IN_STOCK:
            continue
        number += 1
        if bases & (1 << base_kind(card) | 1) or can_go_up(setup, board, card):
            draws = draws_to_reach(setup, board, number)
            if draws != OUT_OF_REACH:
                move = pack_move(card, 1, STOCK, 0) + draws * ONE_DRAW
                found = _add(setup, board, move, bases, moves, found)
    return found


@kernel
def draws_to_reach(setup: Setup, board: Board, number: int) -> int:
    """The fewest draws after which `number` cards of the stock are face up, or OUT_OF_REACH."""
    step, ahead = setup.cards_turned, number - board.turned
    if ahead >= 0 and (number == board.left or ahead % step == 0):
        return (ahead + step - 1) // step
    if has_another_pass(setup, board) and (number == board.left or number % step == 0):
        return (board.left - board.turned + step - 1) // step + (number + step - 1) // step
    return OUT_OF_REACH


@kernel
def _add_back(setup: Setup, board: Board, bases: int, moves: Integers, found: int) -> int:
    for suit in range(4):
        for second in range(setup.packs if board.high[suit] != board.low[suit] else 1):
            height = board.high[suit] if second else board.low[suit]
            if height > setup.fixed_height:
                card = setup.rank_at[height] << 3 | suit << 1
                card += board.below[card] != GONE_UP
                found = _add(setup, board, pack_move(card, 1, FOUNDATION, 0), bases, moves, found)
    return found
