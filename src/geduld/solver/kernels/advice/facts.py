"""Describes a board to the coach's network, at the moment before a new card shows.

A description is a list of items: the table as a whole, each run, each seen card of the stock, each
kind of unseen card, and each suit. An item has up to `FACTS` facts, and a fact is the number of a
row of weights. No fact names a suit or a game, and ranks count from the top, so that one set of
weights serves many variants. Any change here or in `census` calls for a new fit.
"""

from geduld.solver.kernels.advice.census import (
    FREE,
    HIDDEN,
    IN_REACH,
    NEAR,
    NOWHERE,
    PLACES,
    Census,
    has_a_place,
    take_census,
)
from geduld.solver.kernels.board.cards import (
    MOST_CARDS,
    MOST_RANKS,
    NO_CARD,
    UNLIMITED,
    Board,
    Setup,
    base_kind,
    kind_of,
    lies_on_base,
    lies_on_face_down,
    rank_of,
    suit_of,
    under,
)
from geduld.solver.kernels.network import FACTS, first_rows
from geduld.solver.runtime.arrays import Array, field, uint16
from geduld.solver.runtime.calls import kernel

MOST_ITEMS = MOST_CARDS + 6
_ONE_SUIT = 0x1111111111111111
"""In a set of cards with one bit per rank and suit, every fourth bit."""


_NEEDS = PLACES * 9, PLACES * 9, 27, PLACES * 5, PLACES * PLACES
_TABLE = first_rows(1, 10, 10, 24, 23, 26, 27, 16, 16, 6 * 8, 5 * 5)
TABLE_ROWS = _TABLE[-1]
_RUN = first_rows(2 * TABLE_ROWS, *_NEEDS, 14 * 15, 8 * 4 * 3, 14 * 14, 8 * 6 * 3, 18 * 6)
_STOCK = first_rows(_RUN[-1], *_NEEDS, 14 * 3, 6 * 4 * 3, 8 * PLACES + 1, 14 * 14, 28)
_HIDDEN = first_rows(_STOCK[-1], *_NEEDS, 14 * 4, 3 * PLACES)
_SUIT = first_rows(_HIDDEN[-1], 14 * 14, *[PLACES * PLACES] * 4, 9 * 5)
FACT_ROWS = _SUIT[-1]


class Sketch(Census):
    """A board's description."""

    facts: Array = field(uint16, MOST_ITEMS, FACTS)
    """Row 0 describes the table, and each further row one item. Fact 0 fills the gaps."""


@kernel
def describe(setup: Setup, board: Board, bare: int, unshown: int, sketch: Sketch) -> int:
    """Fill in the sketch and return its number of items. With no `bare` pile, a draw is next."""
    take_census(setup, board, bare, unshown, sketch)
    _describe_table(setup, board, bare, unshown, sketch)
    item = _describe_runs(setup, board, sketch)
    for index in range(sketch.in_stock):
        _describe_stock(setup, board, sketch, item, index)
        item += 1
    for kind in range(2, 2 * setup.ranks + 2):
        if sketch.unseen[kind]:
            _describe_unseen(setup, board, sketch, item, kind)
            item += 1
    for suit in range(4):
        _describe_suit(setup, board, sketch, item + suit, suit)
    return item + 4


@kernel
def _describe_table(setup: Setup, board: Board, bare: int, unshown: int, sketch: Sketch) -> None:
    face_down = covering = lacking = movable = single = 0
    for pile in range(1, setup.piles + 1):
        face_down += sketch.face_down[pile]
        covering += sketch.face_down[pile] > 0
    for suit in range(4):
        lacking += 2 * setup.ranks - board.low[suit] - board.high[suit]
    for kind in range(2, 2 * setup.ranks + 2):
        movable += sketch.loose_at[kind] == FREE and has_a_place(setup, board, sketch, kind << 2)
    for run in range(sketch.runs):
        pile = sketch.piles[run]
        is_first = run == 0 or sketch.piles[run - 1] != pile
        is_last = run + 1 == sketch.runs or sketch.piles[run + 1] != pile
        single += is_first and is_last and not sketch.face_down[pile]
    passes = 0 if setup.passes == UNLIMITED else min(setup.passes - board.redeals, 3)
    rules = setup.any_run_moves * 4 + setup.only_highest_into_empty * 2 + setup.cards_come_back
    facts = sketch.facts[0]
    facts[0] = _TABLE[0] + min(sketch.empty, 4) * 2 + (bare > 0)
    facts[1] = _TABLE[1] + (min(sketch.face_down[bare], 9) if bare else 0)
    facts[2] = _TABLE[2] + min(face_down, (face_down + 20) // 3, 23)
    facts[3] = _TABLE[3] + min((unshown + 3) // 4, 22)
    facts[4] = _TABLE[4] + min(sketch.in_stock, 25)
    facts[5] = _TABLE[5] + lacking // 4
    facts[6] = _TABLE[6] + min(setup.cards_turned, 3) * 4 + passes
    facts[7] = _TABLE[7] + rules * 2 + (setup.ranks < MOST_RANKS)
    facts[8] = _TABLE[8] + min(sketch.ready, 5) * 8 + min(covering, 7)
    facts[9] = _TABLE[9] + min(movable, 4) * 5 + min(single, 4)


@kernel
def _describe_runs(setup: Setup, board: Board, sketch: Sketch) -> int:
    """A run's depth is the number of runs on it. A card is blocked by a higher one of its suit."""
    depth = highest = above = wanted_above = 0
    for run in range(sketch.runs):
        pile, tail = sketch.piles[run], sketch.tails[run]
        if run == 0 or pile != sketch.piles[run - 1]:
            depth = highest = above = wanted_above = 0
        head, least_wait, blocked, blocked_last = tail, 5, 0, 0
        while True:
            least_wait = min(least_wait, _wait(setup, board, head))
            if above >> (head // 2 + 4) & _ONE_SUIT:
                blocked += 1
                blocked_last += sketch.where[head ^ 1] == NOWHERE
            above |= 1 << head // 2
            if not lies_on_base(board, head):
                break
            head = under(board, head)
        support = 14 if lies_on_face_down(board, head) else _rank(setup, under(board, head))
        below = 0
        for later in range(run + 1, min(run + 3, sketch.runs)):
            below += sketch.piles[later] == pile
        length = min(rank_of(head) - rank_of(tail), 7)
        blocks = (min(blocked, 2) * 3 + min(blocked_last, 2)) * 2
        blocks += wanted_above >> kind_of(tail) & 1
        facts = sketch.facts[run + 1]
        _describe_needs(setup, board, sketch, run + 1, _RUN[0], head, tail)
        facts[5] = _RUN[5] + _rank(setup, head) * 15 + support
        facts[6] = _RUN[6] + (min(sketch.face_down[pile], 7) * 4 + min(depth, 3)) * 3 + below
        facts[7] = _RUN[7] + _rank(setup, tail) * 14 + highest
        facts[8] = _RUN[8] + (length * 6 + least_wait) * 3 + min(depth, 2)
        facts[9] = _RUN[9] + blocks * 6 + min(depth, 5)
        depth, highest = depth + 1, max(highest, _rank(setup, head))
        wanted_above |= 1 << base_kind(head)
    return sketch.runs + 1


@kernel
def _describe_stock(setup: Setup, board: Board, sketch: Sketch, item: int, index: int) -> None:
    """Taking an earlier card changes which come up, and taking the next one uncovers this."""
    card, facts, step = sketch.stock[index], sketch.facts[item], min(setup.cards_turned, 3)
    cover = sketch.stock[index + 1] if index + 1 < sketch.in_stock else NO_CARD
    reach = 0 if sketch.where[card] == IN_REACH else 1 if sketch.where[card] == NEAR else 2
    phase = step * (step - 1) // 2 + (index + 1) % step
    side = 0 if index + 1 < board.turned else 1 if index + 1 == board.turned else 2
    _describe_needs(setup, board, sketch, item, _STOCK[0], card, card)
    facts[5] = _STOCK[5] + _rank(setup, card) * 3 + reach
    facts[6] = _STOCK[6] + (phase * 4 + min(sketch.ready_before[index], 3)) * 3 + side
    facts[7] = _STOCK[7] + 8 * PLACES
    if cover != NO_CARD:
        hurdle = min(_wait(setup, board, cover), 3) * 2 + (sketch.where[cover] == IN_REACH)
        facts[7] = _STOCK[7] + hurdle * PLACES + sketch.open_at[base_kind(cover)]
    facts[8] = _STOCK[8] + _rank(setup, card) * 14 + _rank(setup, cover)
    on_top = min(sketch.in_stock - 1 - index, 15)
    facts[9] = _STOCK[9] + (16 + min(index // 2, 11) if setup.passes == UNLIMITED else on_top)


@kernel
def _describe_unseen(setup: Setup, board: Board, sketch: Sketch, item: int, kind: int) -> None:
    nearest, least_wait, fitting, facts = NO_CARD, MOST_RANKS, 0, sketch.facts[item]
    for card in range(kind << 2, kind + 1 << 2):
        if sketch.where[card] == HIDDEN:
            wait = _wait(setup, board, card)
            fitting += wait == 0
            if wait < least_wait:
                nearest, least_wait = card, wait
    _describe_needs(setup, board, sketch, item, _HIDDEN[0], nearest, nearest)
    facts[5] = _HIDDEN[5] + _rank(setup, nearest) * 4 + sketch.unseen[kind] - 1
    facts[6] = _HIDDEN[6] + min(fitting, 2) * PLACES + sketch.open_at[kind]
    facts[7] = facts[8] = facts[9] = 0


@kernel
def _describe_suit(setup: Setup, board: Board, sketch: Sketch, item: int, suit: int) -> None:
    low, high, facts = board.low[suit], board.high[suit], sketch.facts[item]
    first, second = _where(setup, sketch, suit, low + 1), _where(setup, sketch, suit, low + 2)
    first_high = _where(setup, sketch, suit, high + 1)
    lead = min(max(low - min(board.low[suit ^ 2], board.low[suit ^ 3]), -4), 4)
    facts[0] = _SUIT[0] + (setup.ranks - low) * 14 + setup.ranks - high
    facts[1] = _SUIT[1] + first * PLACES + first_high
    facts[2] = _SUIT[2] + first * PLACES + second
    facts[3] = _SUIT[3] + second * PLACES + _where(setup, sketch, suit, low + 3)
    facts[4] = _SUIT[4] + first_high * PLACES + _where(setup, sketch, suit, high + 2)
    facts[5] = _SUIT[5] + (lead + 4) * 5 + min(max(low - board.low[suit ^ 1], -2), 2) + 2
    facts[6] = facts[7] = facts[8] = facts[9] = 0


@kernel
def _describe_needs(
    setup: Setup, board: Board, sketch: Sketch, item: int, row: int, head: int, tail: int
) -> None:
    """Five facts: where the cards could go, what could go on them, and what else wants to."""
    facts, kind, end = sketch.facts[item], kind_of(head), kind_of(tail)
    base, fitting = base_kind(head), (end - 2) ^ 1
    supply = min(sketch.unseen[base], 2) * 3 + min(sketch.opens[base], 2)
    facts[0] = row + sketch.open_at[base] * 9 + supply
    row += _NEEDS[0]
    demand = min(sketch.unseen[fitting], 2) * 3 + min(sketch.looses[fitting], 2)
    facts[1] = row + sketch.loose_at[fitting] * 9 + demand
    row += _NEEDS[1]
    rivals = min(sketch.looses[kind], 2) * 3 + min(sketch.unseen[kind], 2)
    facts[2] = row + rivals * 3 + min(sketch.opens[end], 2)
    row += _NEEDS[2]
    before = _where(setup, sketch, suit_of(tail), setup.height_for[rank_of(tail)])
    facts[3] = row + min(_wait(setup, board, tail), 4) * PLACES + before
    row += _NEEDS[3]
    facts[4] = row + sketch.open_at[kind + 4] * PLACES + sketch.loose_at[max(end - 4, 0)]


@kernel
def _rank(setup: Setup, card: int) -> int:
    """13 for the highest card of any game, and 0 for NO_CARD."""
    return rank_of(card) + MOST_RANKS - setup.ranks if card != NO_CARD else 0


@kernel
def _wait(setup: Setup, board: Board, card: int) -> int:
    """How many cards must go up before this one can."""
    height, suit = setup.height_for[rank_of(card)], suit_of(card)
    return int(height - (board.high[suit] if board.high[suit] <= height else board.low[suit]))


@kernel
def _where(setup: Setup, sketch: Sketch, suit: int, height: int) -> int:
    """Where the nearer card is that brings a foundation to this height."""
    if not 0 < height <= setup.ranks:
        return NOWHERE
    card = setup.rank_at[height] << 3 | suit << 1
    return int(min(sketch.where[card], sketch.where[card + 1]))
