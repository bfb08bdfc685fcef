"""Proves a position lost by losing the *clearing game*, whose states are two machine words.

It is for one pack, a big pile with unlimited passes, and empty piles that take only the highest
rank. A card is *pending* while it is in the stock, or tied or buried as in the `relaxation`. A step
releases one tied card, or one card that turning can reach. It is allowed if the loose cards can
then be arranged at all: each is up, or has a base, or is of the highest rank and has a pile. How
they get there is not asked. The game is won when no card is pending.

Where an ace is the highest card of the piles and stays up, putting one up is a step of its own, a
*gate*. Its king has to find another place before any other card of its suit can follow. The
game is then not won before all aces are up.

Every real move either releases no card or is such a step, so a real win is a win here too. All the
shifting of runs and all the moves up and back that fill a real search are one state. Three things
cut the states down further:

- Cards go up only as far as a step needs. The next step may put more up, so nothing is lost.
  Where cards come back, it is not even noted which went up.
- A card that is `safe_to_stay_up` goes up for good, and if it is tied, no other step is tried. Any
  later arrangement still holds without it, since whatever would lie on it can be up as well. The
  same goes for the stock where one card is turned at a time.
- How far the stock is turned only decides which of its cards can be released next. So it is no part
  of a state, and the memory notes for each state the cards with which it has been lost.

The search is tried on still easier games first. In those only the stock's first cards are held
there. The others are *spare*: always in reach, and free to go back. Taking a later card never moves
an earlier one, so it brings none into reach but the last that is held, which always is. Spare cards
need rules under which cards come back, because their going back counts as going up.

Hardly any position is won here and lost in the real game, unless only the top card or all may
move. So the states of a win also guide the real search.
"""

from typing import Annotated, NamedTuple

from geduld.solver.kernels.board.cards import (
    GONE_UP,
    IN_STOCK,
    NO_CARD,
    UNLIMITED,
    Board,
    Boards,
    Setup,
    free_card,
    under,
)
from geduld.solver.kernels.proof.card_sets import (
    HIGHEST,
    carrying,
    count_highest,
    crowded,
    first_of,
    fitting,
    index_of,
    safe_to_stay_up,
    set_of,
    whole_pack,
)
from geduld.solver.kernels.proof.relaxation import Relaxed, is_knot, state_of, tied_head
from geduld.solver.runtime.arrays import Array, Grid, Record, field, int64
from geduld.solver.runtime.calls import entry, kernel
from geduld.solver.runtime.machine import kept

UNDECIDED, LOST, CLEARED = range(3)
TRIES_PER_POSITION = 32
"""So many tries take about as long as a real search takes for one position."""
_PACK = 52
_NO_MORE = 1 << _PACK
"""Among the stock's cards that may be released next, this stands for releasing none."""
_WINS_KEPT = 1 << 12


class Plot(Record):
    """What no step changes, and how far the search is. The tables are by a card's `index_of`."""

    stock: Array = field(int64, _PACK)
    """The root's stock in turning order."""
    held: int = field()
    spare: int = field()
    gates: int = field()
    """The aces, where they are the highest cards of the piles and never come back."""
    with_it_up: Array = field(int64, 64)
    """The card and all that go up before it."""
    released: Array = field(int64, 64)
    """The cards that are no longer pending once this one is not."""
    next_tied: Array = field(int64, 64)
    digit: Array = field(int64, 64)
    """What its release adds to the number of the relaxation's state."""
    depth: int = field()
    """The index of the path's last stop."""
    first: int = field()
    """The steps of these cards are tried before the others."""


class Stop(Record):
    """A state on the search's path."""

    pending: int = field()
    up: int = field()
    tied: int = field()
    reach: int = field()
    """The stock's cards that are to be tried as the next to leave it."""
    knot_state: int = field()
    piles: int = field()
    """How many piles have no tied card."""
    untried: int = field()
    card: int = field()
    """The card that is being tried."""
    ways: int = field()
    ways_up: Array = field(int64, 3 * _PACK + 1)
    """A stack of the sets of cards that are still to be tried as the ones that are up."""


class Clearing(NamedTuple):
    """The memory of the clearing game from one root."""

    roots: Boards
    relaxed: Annotated[Array, Relaxed]
    plot: Annotated[Array, Plot]
    path: Annotated[Array, Stop]
    lost: Grid
    """A hash table. A row has the pending cards, and then those up with those that have failed."""
    cleared: Grid
    """The same for the states of wins, each with the stock's next card in its win."""


def can_be_cleared(setup: Setup) -> bool:
    """Whether the clearing game is made for these rules."""
    is_turned_freely = setup.cards_turned and setup.passes == UNLIMITED
    return bool(is_turned_freely and setup.packs == 1 and setup.only_highest_into_empty)


def new_clearing(roots: Boards, states: int) -> Clearing:
    """Room to remember that many states, a power of two. A forgotten one is only searched again."""
    tables = (Array.empty(int64, rows, 2) for rows in (states, min(states, _WINS_KEPT)))
    records = Array.empty(Relaxed, 1), Array.empty(Plot, 1), Array.empty(Stop, _PACK + 6)
    return Clearing(roots, *records, *tables)


@kept
def no_clearing() -> Clearing:
    """Room for the relaxation alone, for a search that does not play the clearing game."""
    return new_clearing(Array.empty(Board, 1), 1)


@entry
def plot_clearing(setup: Setup, clearing: Clearing, held: int) -> None:
    """Begin anew, with the first `held` cards of the stock as the only ones that are not spare."""
    clearing.lost[:] = 0
    clearing.cleared[:] = 0
    root, plot = clearing.roots[0], clearing.plot[0]
    for suit in range(4):
        before = 0
        for height in range(1, setup.ranks + 1):
            card = set_of(setup, setup.rank_at[height] << 3 | suit << 1)
            before |= card
            index = index_of(card)
            plot.with_it_up[index], plot.released[index] = before, card
            plot.next_tied[index] = plot.digit[index] = 0
    plot.gates = HIGHEST * (setup.height_for[setup.ranks] == 0 and not setup.cards_come_back)
    plot.held = plot.spare = 0
    for place in range(setup.stock_size):
        card = set_of(setup, setup.stock[place]) * (root.below[setup.stock[place]] == IN_STOCK)
        plot.stock[place] = card * (held > 0)
        if card and held > 0:
            plot.held, held = plot.held | card, held - 1
        elif card:
            plot.spare, plot.with_it_up[index_of(card)] = plot.spare | card, card
    _plot_piles(setup, root, plot)


@kernel
def _plot_piles(setup: Setup, root: Board, plot: Plot) -> None:
    digit = 1
    for pile in range(1, setup.piles + 1):
        head, runs = tied_head(setup, root, free_card(root, pile)), 0
        while head != NO_CARD:
            index, card = index_of(set_of(setup, head)), under(root, head)
            head, runs = tied_head(setup, root, card), runs + 1
            while card != head:
                plot.released[index] |= set_of(setup, card)
                card = under(root, card)
            plot.next_tied[index] = set_of(setup, head) * (head != NO_CARD)
            plot.digit[index] = digit
        digit *= runs + 1


@kernel
def begin_clearing(setup: Setup, board: Board, clearing: Clearing) -> int:
    """Start a search from a board that was reached from the root. Returns what is known already."""
    plot, stop = clearing.plot[0], clearing.path[0]
    stop.pending = stop.tied = stop.up = plot.depth = 0
    stop.piles, stop.knot_state = setup.piles, state_of(setup, board, clearing.relaxed[0])
    for card in range(8, setup.ranks + 1 << 3, 2):
        stop.pending |= set_of(setup, card) * (board.below[card] == IN_STOCK) & plot.held
        stop.up |= set_of(setup, card) * (board.below[card] == GONE_UP)
    stop.up *= not setup.cards_come_back
    for pile in range(1, setup.piles + 1):
        card = tied_head(setup, board, free_card(board, pile))
        stop.tied |= set_of(setup, card) * (card != NO_CARD)
        stop.piles -= card != NO_CARD
        while card != NO_CARD:
            stop.pending |= set_of(setup, card)
            card = under(board, card)
    stop.reach = _reach(setup, plot, stop.pending, board.turned, 0)
    if _is_knot(setup, clearing, stop):
        return LOST
    return _arrive(setup, clearing, stop)


@entry
def clear(setup: Setup, board: Board, clearing: Clearing, most: int) -> tuple[int, int]:
    """Search depth first, for the work of `most` positions. Returns the result and the work."""
    known = begin_clearing(setup, board, clearing)
    if known != UNDECIDED:
        return known, 0
    plot, path = clearing.plot[0], clearing.path
    for tries in range(most * TRIES_PER_POSITION):
        stop, after = path[plot.depth], path[plot.depth + 1]
        if not _next_way(setup, plot, stop):
            _note(clearing.lost, stop, stop.reach | _recall(clearing.lost, stop))
            if plot.depth == 0:
                return LOST, tries // TRIES_PER_POSITION + 1
            plot.depth -= 1
            continue
        _step(setup, plot, stop, after)
        if stop.card & (stop.tied | HIGHEST) and _is_knot(setup, clearing, after):
            continue
        known = _arrive(setup, clearing, after)
        if known == CLEARED:
            _note_win(clearing)
            return CLEARED, tries // TRIES_PER_POSITION + 1
        plot.depth += known == UNDECIDED
    return UNDECIDED, most


@kernel
def _arrive(setup: Setup, clearing: Clearing, stop: Stop) -> int:
    """Put the safe cards up, and look the state up. If it is undecided, list the cards to try."""
    safe = safe_to_stay_up(setup, stop.up)
    while safe & ~stop.pending:
        stop.up |= safe & ~stop.pending
        safe = safe_to_stay_up(setup, stop.up)
    gates = clearing.plot[0].gates & ~stop.up
    if not stop.pending | gates or stop.reach & _recall(clearing.cleared, stop):
        return CLEARED
    stop.reach &= ~_recall(clearing.lost, stop)
    if not stop.reach:
        return LOST
    forced = safe & (stop.tied | stop.reach * (setup.cards_turned == 1))
    cards = stop.tied | stop.reach & ~_NO_MORE | gates & ~stop.pending
    stop.untried, stop.ways = first_of(forced) or cards, 0
    return UNDECIDED


@kernel
def _next_way(setup: Setup, plot: Plot, stop: Stop) -> bool:
    """Find the next step, and leave on top of the stack what is up after it."""
    free = whole_pack(setup) & ~stop.pending
    while stop.ways or stop.untried:
        if not stop.ways:
            _take_next_card(plot, stop, (free | stop.tied) & ~stop.up)
            continue
        stop.ways -= 1
        up = stop.ways_up[stop.ways]
        loose = (free | stop.card) & ~up
        homeless = crowded(loose, (free | stop.tied) & ~up)
        if count_highest(loose) > stop.piles:
            homeless = loose & HIGHEST
        elif not homeless:
            stop.ways *= not setup.cards_come_back
            return True
        while homeless:  # one of them has to go up
            rising = plot.with_it_up[index_of(first_of(homeless))]
            stop.ways_up[stop.ways] = up | rising
            stop.ways += _can_rise(plot, stop, rising)
            homeless &= homeless - 1
    return False


@kernel
def _take_next_card(plot: Plot, stop: Stop, bases: int) -> None:
    """Tied cards come first, and then those that could carry one."""
    cards = stop.untried & stop.tied or stop.untried & carrying(stop.tied) or stop.untried
    card = stop.card = first_of(cards & plot.first or cards)
    stop.untried ^= card
    has_a_place = card & (fitting(bases) | HIGHEST) != 0
    stop.ways = has_a_place or _can_rise(plot, stop, plot.with_it_up[index_of(card)])
    stop.ways_up[0] = stop.up | card & ~stop.pending


@kernel
def _can_rise(plot: Plot, stop: Stop, cards: int) -> bool:
    """Whether these cards may be up after the step that is being tried."""
    is_gated = cards & plot.gates & ~stop.up != 0 and cards != stop.card
    return cards & stop.pending & ~stop.card == 0 and not is_gated


@kernel
def _step(setup: Setup, plot: Plot, stop: Stop, after: Stop) -> None:
    card, index = stop.card, index_of(stop.card)
    after.pending = stop.pending & ~plot.released[index]
    after.up = stop.up if setup.cards_come_back else stop.ways_up[stop.ways]
    after.tied, after.knot_state = stop.tied, stop.knot_state
    after.piles, after.reach = stop.piles, stop.reach
    if card & stop.tied:
        after.tied ^= card | plot.next_tied[index]
        after.knot_state += plot.digit[index]
        after.piles += not plot.next_tied[index]
    elif card & stop.pending:
        after.reach = _reach(setup, plot, after.pending, -1, card)


@kernel
def _reach(setup: Setup, plot: Plot, pending: int, turned: int, taken: int) -> int:
    """What turning can reach, with so many cards face up or else once that card is `taken`."""
    step, reach, last = setup.cards_turned, _NO_MORE, 0
    in_pass, from_here = step, turned if turned > 0 else -1
    for place in range(setup.stock_size):
        card = plot.stock[place]
        if card & taken:
            reach, from_here = reach | last, step
        if card & pending:
            last, in_pass, from_here = card, in_pass - 1, from_here - 1
            reach |= card if in_pass == 0 or from_here == 0 else 0
            in_pass, from_here = in_pass or step, from_here or step
    return reach | last


@kernel
def _is_knot(setup: Setup, clearing: Clearing, stop: Stop) -> bool:
    plot, relaxed = clearing.plot[0], clearing.relaxed[0]
    in_stock = stop.pending & plot.held | plot.spare
    for suit in range(4):
        relaxed.in_stock[4 * setup.ranks + suit] = in_stock >> suit & 1
    return is_knot(setup, clearing.roots[0], relaxed, stop.knot_state)


@kernel
def _note_win(clearing: Clearing) -> None:
    plot = clearing.plot[0]
    after = clearing.path[plot.depth + 1]
    wanted = _recall(clearing.cleared, after) & after.reach or _NO_MORE
    for depth in range(plot.depth, -1, -1):
        stop = clearing.path[depth]
        wanted = stop.card & stop.pending & plot.held or wanted
        _note(clearing.cleared, stop, wanted)


@kernel
def _row_of(table: Grid, stop: Stop) -> int:
    mixed = stop.pending * 0x2545F4914F6CDD1D + stop.up * 0x61C8864680B583EB
    return (mixed ^ mixed >> 29) * 0x2545F4914F6CDD1D >> 36 & len(table) - 1


@kernel
def _note(table: Grid, stop: Stop, cards: int) -> None:
    """The cards are pending, so they cannot be mistaken for those that are up."""
    row = _row_of(table, stop)
    table[row, 0], table[row, 1] = stop.pending, stop.up | cards


@kernel
def _recall(table: Grid, stop: Stop) -> int:
    row = _row_of(table, stop)
    cards: int = table[row, 1] & (stop.pending | _NO_MORE)
    return cards if table[row, 0] == stop.pending and table[row, 1] ^ cards == stop.up else 0
