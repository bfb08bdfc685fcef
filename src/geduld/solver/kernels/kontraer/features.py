"""Describes a position to the coach's network. Looks at no card that is unseen.

The position is one in which a bare face-down card, or else a draw, is about to show. Each loose
card, one that is neither up nor built on another, gets `FACTS` facts about itself and the cards
that it depends on; the table as a whole gets as many. A fact is the number of a row of weights.
No fact names a suit, so what is learnt about one suit holds for all.
"""

from typing import NamedTuple

from geduld.solver.kernels.kontraer.board import (
    ACES,
    CARDS,
    FIRST_PASS,
    FOUNDATION,
    HEARTS,
    PACK,
    PLACES,
    STOCK,
    STOCK_PLACES,
    Deal,
    base_card,
    children,
    free_card,
    size,
    stock_card,
    turned,
    wanted,
)
from geduld.solver.kernels.kontraer.mobility import DELAYS, Mobility, delay, mobility_of
from geduld.solver.kernels.network import FACTS, Facts, first_rows
from geduld.solver.runtime.arrays import Array, Integers, int64, uint16
from geduld.solver.runtime.calls import kernel

UP, HIDDEN, IN_REACH, OUT_OF_REACH, ALONE, FREE, UNDER_ONE, BURIED_BASE, BURIED = range(9)
"""Where a card is. The last five are for the face-up cards of a pile."""
_WHERE = 9
_PAIRS = _WHERE * (_WHERE + 1) // 2
_RANKS = 9
_GAPS = 4
_ROOMS = 6
_MARGIN = 4
"""`Sketch.where` has a spare rank below the sixes and above the aces, which counts as UP."""


_TABLE = first_rows(0, 8, 7, 22, 9 * 3, 9 * 2, CARDS + 1, 5, 9, 4 * 4 * 3, 9 * 4)
TABLE_ROWS = _TABLE[-1]
_NEEDS = _PAIRS, _PAIRS, _GAPS * _WHERE, _ROOMS
_PROSPECTS = DELAYS * 2 * 3 * DELAYS, _WHERE * _GAPS * _GAPS
_RUN = first_rows(
    2 * TABLE_ROWS, *_NEEDS, _RANKS * _RANKS, 7 * 3, _PAIRS + 1, _WHERE * _GAPS, *_PROSPECTS
)
_STOCK = first_rows(_RUN[-1], *_NEEDS, _RANKS, 8 * 3 * 3, 4 * 3, _WHERE * _WHERE, *_PROSPECTS)
_HIDDEN = first_rows(_STOCK[-1], *_NEEDS, _RANKS, CARDS, 2, _WHERE * _WHERE, *_PROSPECTS)
FACT_ROWS = _HIDDEN[-1]


class Sketch(NamedTuple):
    """`facts[0]` describes the table, and each further row one loose card."""

    facts: Facts
    where: Integers


def new_sketch() -> Sketch:
    """Room to describe any position."""
    return Sketch(Array.zeros(uint16, CARDS + 1, FACTS), Array.zeros(int64, CARDS + 2 * _MARGIN))


class _Overview(NamedTuple):
    gone: int
    unseen: int
    playable: int
    empty: int
    turning: int
    """How many face-down cards the pile has in which one is about to show; 0 for a draw."""
    mobility: Mobility
    stuck_runs: int
    """The bottom cards of the runs that get no place."""
    in_stock: int


@kernel
def describe(deal: Deal, state: Integers, sketch: Sketch) -> int:
    """Fill in the sketch and return how many rows of facts it has."""
    overview = _locate_cards(deal, state, sketch.where)
    _describe_table(deal, state, overview, sketch.facts[0])
    rows = 1
    for pile in range(1, FOUNDATION):
        if state[pile] & PACK:
            _describe_run(state[pile], overview, sketch.where, sketch.facts[rows])
            rows += 1
    rows = _describe_stock(deal, state[STOCK], overview, sketch, rows)
    unseen = overview.unseen
    while unseen:
        _describe_unseen(
            free_card(unseen), state[STOCK], overview, sketch.where, sketch.facts[rows]
        )
        unseen &= unseen - 1
        rows += 1
    return rows


@kernel
def _locate_cards(deal: Deal, state: Integers, where: Integers) -> _Overview:
    face_up = free = bases = under_one = empty = turning = 0
    for pile in range(1, FOUNDATION):
        run = state[pile] & PACK
        face_up |= run
        free |= free_card(run)
        bases |= base_card(run)
        under_one |= free_card(run & (run - 1))
        empty += state[pile] == 0
        turning += 0 if run else state[pile] >> CARDS
    gone, in_stock = state[FOUNDATION], _seen_stock(deal, state[STOCK])
    unseen, in_reach = PACK & ~(gone | face_up | in_stock), _in_reach(deal, state[STOCK])
    buried = face_up & ~free & ~under_one
    _mark(where, gone, UP)
    _mark(where, unseen, HIDDEN)
    _mark(where, in_reach, IN_REACH)
    _mark(where, in_stock & ~in_reach, OUT_OF_REACH)
    _mark(where, free & bases, ALONE)
    _mark(where, free & ~bases, FREE)
    _mark(where, under_one, UNDER_ONE)
    _mark(where, buried & bases, BURIED_BASE)
    _mark(where, buried & ~bases, BURIED)
    playable, mobility = wanted(state) | children(free), mobility_of(state, in_reach)
    stuck_runs = bases & ~mobility.later
    return _Overview(gone, unseen, playable, empty, turning, mobility, stuck_runs, in_stock)


@kernel
def _mark(where: Integers, cards: int, place: int) -> None:
    while cards:
        where[_index(free_card(cards))] = place
        cards &= cards - 1


@kernel
def _seen_stock(deal: Deal, stock: int) -> int:
    cards = 0
    known = turned(stock) if stock & FIRST_PASS else STOCK_PLACES
    for place in range(STOCK_PLACES):
        if stock >> place & 1 and size(cards) < known:
            cards |= deal.cards[STOCK, place]
    return cards


@kernel
def _in_reach(deal: Deal, stock: int) -> int:
    """The seen cards of the big pile that are on top now or will be in the next pass."""
    cards, count = stock_card(deal, stock), 0
    left, face_up = size(stock & PLACES), turned(stock)
    for place in range(STOCK_PLACES):
        if stock >> place & 1:
            count += 1
            this_pass = count > face_up and (count - face_up) % deal.level == 0
            if this_pass or count % deal.level == 0 or count == left:
                cards |= deal.cards[STOCK, place]
    return cards & _seen_stock(deal, stock)


@kernel
def _describe_table(deal: Deal, state: Integers, overview: _Overview, facts: Facts) -> None:
    stock, later = state[STOCK], overview.mobility.later
    face_down = to_turn = to_empty = 0
    for pile in range(1, FOUNDATION):
        face_down += state[pile] >> CARDS
        moves = base_card(state[pile] & PACK) & later != 0
        to_turn += moves & (state[pile] > PACK)
        to_empty += moves & (state[pile] <= PACK)
    facts[0] = _TABLE[0] + overview.empty
    facts[1] = _TABLE[1] + overview.turning
    facts[2] = _TABLE[2] + face_down
    facts[3] = _TABLE[3] + size(stock & PLACES) * 3 + deal.level - 1
    facts[4] = _TABLE[4] + turned(stock) * 2 + (stock & FIRST_PASS != 0)
    facts[5] = _TABLE[5] + size(overview.gone)
    facts[6] = _TABLE[6] + size(overview.gone & ACES)
    facts[7] = _TABLE[7] + 8 * size(overview.unseen & overview.playable) // size(overview.unseen)
    facts[8] = _TABLE[8] + (min(to_turn, 3) * 4 + min(to_empty, 3)) * 3 + min(overview.empty, 2)
    placed = 8 * size(overview.unseen & later) // size(overview.unseen)
    facts[9] = _TABLE[9] + placed * 4 + min(size(overview.in_stock & later), 3)


@kernel
def _describe_run(pile: int, overview: _Overview, where: Integers, facts: Facts) -> None:
    run = pile & PACK
    base, free, cover = base_card(run), free_card(run), size(run) - 1
    _describe_needs(_RUN, base, free, overview, where, facts)
    facts[4] = _RUN[4] + _rank(base) * _RANKS + cover
    facts[5] = _RUN[5] + (pile >> CARDS) * 3 + min(cover, 2)
    facts[6] = _RUN[6] + (_pair(where, _index(free) + 4) if cover else _PAIRS)
    facts[7] = _RUN[7] + where[_index(base) ^ 1] * _GAPS + _gap(free, overview.gone)
    facts[8] = _RUN[8] + _prospect(base, free, overview) + delay(overview.mobility, free)


@kernel
def _describe_stock(deal: Deal, stock: int, overview: _Overview, sketch: Sketch, rows: int) -> int:
    """Add the facts of each seen card in the big pile, and return the new number of rows.

    The facts include its neighbours, because taking an earlier card changes which cards turning
    brings to the top, and taking a card uncovers the one before it.
    """
    next_playable = 0
    for place in range(STOCK_PLACES - 1, -1, -1):
        card = deal.cards[STOCK, place]
        depth = size(stock & ((1 << place) - 1))
        if not stock >> place & 1 or (stock & FIRST_PASS and depth >= turned(stock)):
            continue
        facts, where = sketch.facts[rows], sketch.where
        reach = 2 if depth + 1 == turned(stock) else int(where[_index(card)] == IN_REACH)
        earlier_playable = _playable_before(deal, stock, place, overview.playable, where)
        _describe_needs(_STOCK, card, card, overview, where, facts)
        facts[4] = _STOCK[4] + _rank(card)
        facts[5] = _STOCK[5] + (depth * 3 + reach) * 3 + deal.level - 1
        facts[6] = _STOCK[6] + next_playable * 3 + min(earlier_playable, 2)
        facts[7] = _STOCK[7] + _rivals(card, where)
        facts[8] = _STOCK[8] + _prospect(card, card, overview) + reach
        next_playable = (card & overview.playable != 0) + 2 * (reach > 0)
        rows += 1
    return rows


@kernel
def _playable_before(deal: Deal, stock: int, place: int, playable: int, where: Integers) -> int:
    count = 0
    for earlier in range(place):
        card = deal.cards[STOCK, earlier]
        if stock >> earlier & 1 and card & playable:
            count += where[_index(card)] == IN_REACH
    return count


@kernel
def _describe_unseen(
    card: int, stock: int, overview: _Overview, where: Integers, facts: Facts
) -> None:
    _describe_needs(_HIDDEN, card, card, overview, where, facts)
    facts[4] = _HIDDEN[4] + _rank(card)
    facts[5] = _HIDDEN[5] + size(overview.unseen)
    facts[6] = _HIDDEN[6] + (stock & FIRST_PASS != 0)
    facts[7] = _HIDDEN[7] + _rivals(card, where)
    waiting = size(children(card) & overview.in_stock & ~overview.mobility.later)
    facts[8] = _HIDDEN[8] + _prospect(card, card, overview) + waiting


@kernel
def _describe_needs(
    first: tuple[int, ...],
    base: int,
    free: int,
    overview: _Overview,
    where: Integers,
    facts: Facts,
) -> None:
    """The facts of every loose card: where it could go, and what could go on it or on its run."""
    before = base >> 4 if base > 0xF else base << 32
    facts[0] = first[0] + _pair(where, _index(base) + 4)
    facts[1] = first[1] + _pair(where, _index(free) - 4)
    facts[2] = first[2] + _gap(base, overview.gone) * _WHERE
    facts[2] += UP if base & ACES else where[_index(before)]
    facts[3] = first[3] + min(overview.empty, 2) * 2 + (overview.turning > 0)
    suit = HEARTS << (size(base - 1) & 3)
    earlier = suit & (base - 1) & ~overview.gone
    unseen, seen = size(earlier & overview.unseen), size(earlier & ~overview.unseen)
    gaps = min(unseen, _GAPS - 1) * _GAPS + min(seen, _GAPS - 1)
    facts[9] = first[9] + gaps * _WHERE + where[_index(suit & ACES)]


@kernel
def _prospect(base: int, free: int, overview: _Overview) -> int:
    """How soon a loose card can move, whether it can go up, and how many stuck runs it takes."""
    own = delay(overview.mobility, base) * 2 + (free & overview.mobility.rising != 0)
    return (own * 3 + size(children(free) & overview.stuck_runs)) * DELAYS


@kernel
def _index(card: int) -> int:
    return size(card - 1) + _MARGIN


@kernel
def _rank(card: int) -> int:
    """0 for a six, up to 8 for an ace."""
    return size(card - 1) >> 2


@kernel
def _pair(where: Integers, index: int) -> int:
    """Where the two cards of this rank and the other colour are, in no order."""
    low: int = min(where[index ^ 2], where[index ^ 3])
    high: int = max(where[index ^ 2], where[index ^ 3])
    return high * (high + 1) // 2 + low


@kernel
def _rivals(card: int, where: Integers) -> int:
    """Where the card's partner and its successor are.

    The partner has the same rank and colour. The successor is the next higher card of its suit, or
    the six after an ace.
    """
    after = card >> 32 if card & ACES else card << 4
    rivals: int = where[_index(card) ^ 1] * _WHERE + where[_index(after)]
    return rivals


@kernel
def _gap(card: int, gone: int) -> int:
    """How many cards must go up before this one, counting to three."""
    suit = HEARTS << (size(card - 1) & 3)
    return 0 if card & ACES else min(size(suit & (ACES | card - 1) & ~gone), _GAPS - 1)
