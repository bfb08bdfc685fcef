"""The cards and their places, as small integers for compiled code.

A card is `rank << 3 | suit << 1 | twin`. Its rank counts from 1 in the order of the piles, and
`twin` tells the two copies apart. A pile is a linked list from its free card downwards, so moving
a run of any length changes three bytes. Piles have the engine's numbers, and 0 is the stock.

A `Setup` holds what no move changes, and a `Board` holds the rest.
"""

from typing import Annotated

from geduld.solver.runtime.arrays import Array, Record, field, int8, int16, int32, int64, uint8
from geduld.solver.runtime.calls import kernel

STOCK = 0
MOST_PILES = 14
MOST_RANKS = 13
MOST_CARDS = 104
CARD_CODES = (MOST_RANKS + 1) << 3

NO_CARD = 0
IN_STOCK, GONE_UP = 1, 2
"""What `Board.below` holds for a card that is in no numbered pile."""
FACE_DOWN = 128
"""Added in `Board.below` where the lower card is face down."""
UNLIMITED = 0


class Setup(Record):
    """The variant's facts, and the order of the stock."""

    piles: int = field()
    packs: int = field()
    ranks: int = field()
    """How many cards a full foundation has, and so also the highest rank."""
    fixed_height: int = field()
    """How many cards of each foundation can never come back."""
    cards_turned: int = field()
    """How many cards a draw turns, or 0 if it deals onto the piles."""
    passes: int = field()
    any_run_moves: int = field()
    only_highest_into_empty: int = field()
    cards_come_back: int = field()
    stock_size: int = field()
    has_lids: int = field()
    """Whether `moved_with` is in use."""
    height_for: Array = field(int8, MOST_RANKS + 1)
    """Per rank, the height of a foundation that takes it; -1 for rank 0."""
    rank_at: Array = field(int8, MOST_RANKS + 1)
    """Per height of a foundation, the rank of its top card."""
    stock: Array = field(uint8, MOST_CARDS)
    """The cards of the stock at the start, in the order in which a pass turns or deals them."""
    moved_with: Array = field(int8, CARD_CODES)
    """Per card, a proof's guess that it never moves once the stock has fewer cards than this."""


class Board(Record):
    """Where the cards lie, and in a search the way there."""

    below: Array = field(uint8, CARD_CODES)
    """Per card, the card that it lies on."""
    free: Array = field(uint8, MOST_PILES + 1)
    """Per pile, its free card."""
    low: Array = field(int8, 4)
    """Per suit, the height of its lower foundation."""
    high: Array = field(int8, 4)
    """Per suit, the height of its higher foundation. With one pack, that one counts as full."""
    left: int = field(int8)
    """How many cards the stock still has."""
    turned: int = field(int8)
    """How many of those are face up."""
    redeals: int = field(int8)
    cost: int = field(int16)
    """What a search has charged for the moves to this board."""
    parent: int = field(int32)
    move: int = field(int32)


Setups = Annotated[Array, Setup]
Boards = Annotated[Array, Board]
NO_NODE = -1
"""The parent of a search's first board."""


# Numba shifts a byte as an unsigned number, and compares that with a signed one as floats. That is
# slow, so these three convert first.


@kernel
def rank_of(card: int) -> int:
    """From 1 for the lowest card on the piles, or 0 for NO_CARD."""
    return int64(card) >> 3


@kernel
def suit_of(card: int) -> int:
    """An index into `HDSC`."""
    return int64(card) >> 1 & 3


@kernel
def kind_of(card: int) -> int:
    """Rank and colour in one number below 32: all that counts for building."""
    return int64(card) >> 2


@kernel
def base_kind(card: int) -> int:
    """The kind of the cards that this one fits: one higher and of the other colour."""
    return (kind_of(card) + 2) ^ 1


@kernel
def free_card(board: Board, pile: int) -> int:
    """The card on top of a pile, or NO_CARD."""
    return board.free[pile] & 127  # type: ignore[no-any-return]


@kernel
def under(board: Board, card: int) -> int:
    """The card, face up or down, on which a card of a numbered pile lies, or NO_CARD."""
    return board.below[card] & 127  # type: ignore[no-any-return]


@kernel
def lies_on_face_down(board: Board, card: int) -> bool:
    """Whether this is the lowest face-up card of its pile, and face-down cards follow."""
    return bool(board.below[card] >= FACE_DOWN)


@kernel
def lies_on_base(board: Board, card: int) -> bool:
    """Whether a card lies on a face-up card that it fits, so that both are of one run."""
    return bool(kind_of(board.below[card]) == base_kind(card))


@kernel
def head_of(board: Board, card: int) -> int:
    """The highest card of the run to which a face-up card belongs."""
    while lies_on_base(board, card):
        card = under(board, card)
    return card


@kernel
def can_go_up(setup: Setup, board: Board, card: int) -> bool:
    """Whether a foundation fits the card."""
    suit, height = suit_of(card), setup.height_for[rank_of(card)]
    return bool((board.low[suit] == height) | (board.high[suit] == height))


@kernel
def fits_empty(setup: Setup, card: int) -> bool:
    """Whether cards headed by this one may go into an empty pile."""
    return not setup.only_highest_into_empty or rank_of(card) == setup.ranks


@kernel
def deal_is_to_come(setup: Setup, board: Board) -> bool:
    """Whether more cards will fall onto the piles."""
    return board.left > 0 and not setup.cards_turned


@kernel
def deals_left(setup: Setup, board: Board) -> int:
    """How many more times they will."""
    return -(-board.left // setup.piles) * deal_is_to_come(setup, board)


@kernel
def is_won(setup: Setup, board: Board) -> bool:
    """Whether every card has gone up."""
    cards = board.left
    for pile in range(1, setup.piles + 1):
        cards |= free_card(board, pile)
    return cards == 0
