"""Notes where each card is, as far as the player knows, for the coach's description of a board.

It reads no face-down card of a pile and none of the stock's last `unshown` cards. A card is loose
if it heads a run or lies in the stock, and open if it ends a run or lies in the stock.
"""

from geduld.solver.kernels.board.cards import (
    CARD_CODES,
    GONE_UP,
    IN_STOCK,
    MOST_CARDS,
    MOST_PILES,
    NO_CARD,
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
    under,
)
from geduld.solver.kernels.board.moves import OUT_OF_REACH, draws_to_reach, has_another_pass
from geduld.solver.runtime.arrays import Array, Record, field, uint8
from geduld.solver.runtime.calls import kernel

FREE, IN_REACH, IN_TOP_RUN, UNDER_ONE, NEAR, UNDER_TWO, HIDDEN, DEEP, FAR, NOWHERE = range(10)
"""Where a card is, from the easiest to get at. IN_REACH, NEAR and FAR are in the stock."""
PLACES = NOWHERE + 1
_KINDS = CARD_CODES // 4 + 8
"""With room for two ranks above the highest. No card is of the kinds below the lowest rank."""


class Census(Record):
    """What is counted on a board before it is described."""

    runs: int = field()
    in_stock: int = field()
    """How many seen cards the stock has."""
    empty: int = field()
    bases: int = field()
    """A bit for the kind of each free card."""
    ready: int = field()
    """How many cards of the stock are in reach and have somewhere to go."""
    where: Array = field(uint8, CARD_CODES)
    open_at: Array = field(uint8, _KINDS)
    """Per kind, where its nearest open card is."""
    loose_at: Array = field(uint8, _KINDS)
    """Per kind, where its nearest loose card is."""
    opens: Array = field(uint8, _KINDS)
    """Per kind, how many cards are open."""
    looses: Array = field(uint8, _KINDS)
    unseen: Array = field(uint8, _KINDS)
    face_down: Array = field(uint8, MOST_PILES + 1)
    """Per pile, its number of face-down cards."""
    tails: Array = field(uint8, MOST_CARDS)
    """Per run, its last card. The runs of each pile are listed from the top."""
    piles: Array = field(uint8, MOST_CARDS)
    """Per run, its pile."""
    stock: Array = field(uint8, MOST_CARDS)
    """The seen cards of the stock, in turning order."""
    ready_before: Array = field(uint8, MOST_CARDS)
    """For each of those, how many earlier ones are ready."""


@kernel
def take_census(setup: Setup, board: Board, bare: int, unshown: int, census: Census) -> None:
    """`bare` is the pile whose top card is about to be turned over, or 0."""
    for card in range(CARD_CODES):
        census.where[card] = NOWHERE if board.below[card] == GONE_UP else HIDDEN
    for kind in range(_KINDS):
        census.open_at[kind] = census.loose_at[kind] = NOWHERE
        census.opens[kind] = census.looses[kind] = census.unseen[kind] = 0
    census.runs = census.empty = census.bases = 0
    for pile in range(1, setup.piles + 1):
        census.empty += free_card(board, pile) == NO_CARD
        card = free_card(board, pile) if pile == bare else _note_runs(board, pile, census)
        census.face_down[pile] = 0
        while card != NO_CARD:
            census.face_down[pile] += 1
            card = under(board, card)
    _note_stock(setup, board, unshown, census)
    for card in range(CARD_CODES):
        census.unseen[card >> 2] += census.where[card] == HIDDEN


@kernel
def has_a_place(setup: Setup, board: Board, census: Census, card: int) -> bool:
    """Whether the card could go up or onto a pile, if it were free."""
    on_pile = census.bases >> base_kind(card) & 1 or (census.empty and fits_empty(setup, card))
    return bool(on_pile or can_go_up(setup, board, card))


@kernel
def _note_runs(board: Board, pile: int, census: Census) -> int:
    """Returns the pile's top face-down card, or NO_CARD."""
    card, place = free_card(board, pile), FREE
    census.bases |= 1 << kind_of(card)
    while card != NO_CARD:
        census.tails[census.runs], census.piles[census.runs] = card, pile
        census.runs += 1
        _count(census.open_at, census.opens, card, place)
        census.where[card] = place
        while lies_on_base(board, card):
            card = under(board, card)
            census.where[card] = max(place, IN_TOP_RUN)
        on_table = under(board, card) == NO_CARD
        _count(census.loose_at, census.looses, card, max(place, IN_TOP_RUN * on_table))
        if lies_on_face_down(board, card):
            return under(board, card)
        card = under(board, card)
        place = UNDER_ONE if place == FREE else UNDER_TWO if place == UNDER_ONE else DEEP
    return NO_CARD


@kernel
def _note_stock(setup: Setup, board: Board, unshown: int, census: Census) -> None:
    """A card is NEAR if one ready card lies on it, or if taking ready ones brings it into reach."""
    count = census.ready = 0
    for place in range(setup.stock_size - unshown if setup.cards_turned else 0):
        census.stock[count] = setup.stock[place]
        count += board.below[setup.stock[place]] == IN_STOCK
    census.in_stock = count
    for index in range(count):
        card = census.stock[index]
        census.where[card], census.ready_before[index] = FAR, census.ready
        if _is_in_reach(setup, board, unshown, index + 1):
            census.where[card] = IN_REACH
            if has_a_place(setup, board, census, card):
                census.ready += 1
                if index and census.where[census.stock[index - 1]] == FAR:
                    census.where[census.stock[index - 1]] = NEAR
        elif has_another_pass(setup, board):
            if (index + 1) % setup.cards_turned <= census.ready:
                census.where[card] = NEAR
        elif 0 < board.turned - index <= 3:
            census.where[card] = NEAR
    for index in range(count):
        card = census.stock[index]
        _count(census.open_at, census.opens, card, census.where[card])
        _count(census.loose_at, census.looses, card, census.where[card])


@kernel
def _is_in_reach(setup: Setup, board: Board, unshown: int, number: int) -> bool:
    """Whether a card can be brought to the top without using up a pass."""
    if setup.passes != UNLIMITED and (unshown or number < board.turned):
        return bool(number == board.turned)
    return draws_to_reach(setup, board, number) != OUT_OF_REACH


@kernel
def _count(nearest: Array, counts: Array, card: int, place: int) -> None:
    kind = kind_of(card)
    nearest[kind] = min(nearest[kind], place)
    counts[kind] += 1
