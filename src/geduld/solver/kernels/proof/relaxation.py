"""Proves a position lost by losing an easier game, which has very few states.

Many lost positions have a small knot in the piles, and millions of ways to play the stock around
it. In the easier game, the stock's cards are all within reach and may go back there, any run may
move, and any card may come back from a foundation. All that matters then is how many runs have
left each pile. The head of a pile's top run is *tied* until it moves, the cards below it are
*buried*, and all others are *loose*, or still in the stock.

Every real move either leaves that state alone, or moves a tied head. Straight after such a move,
before the card below it counts, all loose cards have a place. `_has_room` counts places generously,
so it allows every such move. Hence a real win is also a way to untie all piles here.

This holds under all rules, provided that no cards are still to be dealt onto the piles. The stock
is taken as it was at the root of a search, which is more generous still, so that one verdict serves
many boards. Only its cards of the highest rank are followed, for each needs a pile once it is out.
"""

from geduld.solver.kernels.board.cards import (
    IN_STOCK,
    MOST_CARDS,
    MOST_PILES,
    MOST_RANKS,
    NO_CARD,
    Board,
    Setup,
    fits_empty,
    free_card,
    head_of,
    under,
)
from geduld.solver.runtime.arrays import Array, Record, field, int64
from geduld.solver.runtime.calls import entry, kernel

REMEMBERED = 1 << 14
"""How many states are remembered. One that is forgotten is only searched again."""
EFFORT = 30_000
"""After this many steps a state counts as open."""
_UNKNOWN, _KNOTTED, _OPEN = range(3)
_FACES, _KINDS = 4 * (MOST_RANKS + 1), 2 * (MOST_RANKS + 1)


class Relaxed(Record):
    """The memory of the relaxed game. A face is a card without its twin bit."""

    runs: Array = field(int64, MOST_PILES + 1)
    """Per pile, how many runs it has at the start."""
    heads: Array = field(int64, MOST_PILES + 1)
    """Per pile, its tied head."""
    in_stock: Array = field(int64, _FACES)
    held: Array = field(int64, _FACES)
    """Per face, how many cards are tied or buried."""
    up: Array = field(int64, _FACES)
    """Per face, how many cards can be up."""
    tied: Array = field(int64, _KINDS)
    loose: Array = field(int64, _KINDS)
    """Per kind, how many loose cards lie on the piles."""
    path: Array = field(int64, MOST_CARDS + 1)
    """The states from the start to the present one."""
    next_pile: Array = field(int64, MOST_CARDS + 1)
    """Per state of the path, the first pile that has not been tried."""
    memory: Array = field(int64, REMEMBERED)
    """A hash table. An entry holds a state, `highest`, and what is known about the two."""
    states: int = field()
    """How many there are. In the last, no card is tied."""
    highest: int = field()
    """Which cards of the highest rank are in the stock, in eight bits."""
    choices: int = field()
    """One bit for each choice between two suits."""
    asked: int = field()
    """How many of those bits were used."""


@entry
def note_root(setup: Setup, root: Board, relaxed: Relaxed) -> None:
    """Count the runs and the stock of a board that has no deal to come, and forget all else."""
    relaxed.memory[:] = 0
    relaxed.loose[:] = 0
    relaxed.up[:] = 0
    relaxed.states = 1
    for pile in range(1, setup.piles + 1):
        relaxed.runs[pile] = _runs_of(setup, root, pile)
        relaxed.states *= relaxed.runs[pile] + 1
    for face in range(_FACES):
        relaxed.in_stock[face] = _copies_in_stock(root, face)


@kernel
def _copies_in_stock(board: Board, face: int) -> int:
    return int((board.below[2 * face] == IN_STOCK) + (board.below[2 * face + 1] == IN_STOCK))


@entry
def is_knotted(setup: Setup, root: Board, board: Board, relaxed: Relaxed) -> bool:
    """True only if a board that was reached from the noted root is certainly lost."""
    for face in range(4 * setup.ranks, 4 * setup.ranks + 4):
        relaxed.in_stock[face] = _copies_in_stock(board, face)
    return is_knot(setup, root, relaxed, state_of(setup, board, relaxed))


@kernel
def state_of(setup: Setup, board: Board, relaxed: Relaxed) -> int:
    """The number of a board's state. It has one digit per pile: the runs that have left it."""
    state, digit = 0, 1
    for pile in range(1, setup.piles + 1):
        state += digit * (relaxed.runs[pile] - _runs_of(setup, board, pile))
        digit *= relaxed.runs[pile] + 1
    return state


@kernel
def is_knot(setup: Setup, root: Board, relaxed: Relaxed, start: int) -> bool:
    """Search depth first from a state, with the highest cards that `relaxed.in_stock` has now."""
    depth = relaxed.highest = 0
    for face in range(4 * setup.ranks, 4 * setup.ranks + 4):
        relaxed.highest = 4 * relaxed.highest + relaxed.in_stock[face]
    relaxed.path[0], relaxed.next_pile[0] = start, 1
    for _ in range(EFFORT):
        known = _recall(relaxed, relaxed.path[depth])
        if known == _OPEN or relaxed.path[depth] == relaxed.states - 1:
            break
        if known == _UNKNOWN and _go_deeper(setup, root, relaxed, depth):
            depth += 1
            continue
        _remember(relaxed, relaxed.path[depth], _KNOTTED)
        if depth == 0:
            return True
        depth -= 1
    for step in range(depth + 1):
        _remember(relaxed, relaxed.path[step], _OPEN)
    return False


@kernel
def _slot_of(key: int) -> int:
    return key * 0x2545F4914F6CDD1D >> 40 & REMEMBERED - 1


@kernel
def _remember(relaxed: Relaxed, state: int, known: int) -> None:
    key = state << 8 | relaxed.highest
    relaxed.memory[_slot_of(key)] = key << 2 | known


@kernel
def _recall(relaxed: Relaxed, state: int) -> int:
    key = state << 8 | relaxed.highest
    entry: int = relaxed.memory[_slot_of(key)]
    return entry & 3 if entry >> 2 == key else _UNKNOWN


@kernel
def tied_head(setup: Setup, board: Board, card: int) -> int:
    """The head of the card's run, or NO_CARD if that lies on the table and could go back there."""
    if card == NO_CARD:
        return NO_CARD
    head = head_of(board, card)
    return NO_CARD if under(board, head) == NO_CARD and fits_empty(setup, head) else head


@kernel
def _runs_of(setup: Setup, board: Board, pile: int) -> int:
    head, runs = tied_head(setup, board, free_card(board, pile)), 0
    while head != NO_CARD:
        runs += 1
        head = tied_head(setup, board, under(board, head))
    return runs


@kernel
def _go_deeper(setup: Setup, root: Board, relaxed: Relaxed, depth: int) -> bool:
    """Extend the path by untying the next head that leads to no known knot, if there is one."""
    state = relaxed.path[depth]
    empty, digit = _count_state(setup, root, relaxed, state), 1
    for pile in range(1, setup.piles + 1):
        head, after = relaxed.heads[pile], state + digit
        digit *= relaxed.runs[pile] + 1
        if (
            pile < relaxed.next_pile[depth]
            or head == NO_CARD
            or _recall(relaxed, after) == _KNOTTED
        ):
            continue
        _tie(relaxed, head, -1)
        if _has_room(setup, relaxed, empty):
            relaxed.next_pile[depth] = pile + 1
            relaxed.path[depth + 1], relaxed.next_pile[depth + 1] = after, 1
            return True
        _tie(relaxed, head, 1)
    return False


@kernel
def _count_state(setup: Setup, board: Board, relaxed: Relaxed, state: int) -> int:
    """Count the tied and buried cards, and return how many piles have none."""
    for face in range(_FACES):
        relaxed.held[face] = relaxed.tied[face >> 1] = 0
    empty = 0
    for pile in range(1, setup.piles + 1):
        state, gone = divmod(state, relaxed.runs[pile] + 1)
        card = tied_head(setup, board, free_card(board, pile))
        for _ in range(gone):
            card = tied_head(setup, board, under(board, card))
        relaxed.heads[pile] = card
        if card == NO_CARD:
            empty += 1
            continue
        _tie(relaxed, card, 1)
        while under(board, card) != NO_CARD:
            card = under(board, card)
            relaxed.held[card >> 1] += 1
    return empty


@kernel
def _tie(relaxed: Relaxed, card: int, change: int) -> None:
    relaxed.held[card >> 1] += change
    relaxed.tied[card >> 2] += change


@kernel
def _has_room(setup: Setup, relaxed: Relaxed, empty: int) -> bool:
    """Whether every loose card can be up, on a base, or in one of the `empty` piles."""
    choices, tried = 1, 0
    while tried < choices:
        relaxed.choices, relaxed.asked = tried, 0
        if _piles_needed(setup, relaxed) <= empty:
            return True
        choices, tried = max(choices, 1 << relaxed.asked), tried + 1
    return False


@kernel
def _piles_needed(setup: Setup, relaxed: Relaxed) -> int:
    """How many loose cards find no base, going through the ranks from the lowest.

    A card that lacks a base gets one from the stock or a foundation where it can, for that one
    then needs at most the one place that the card would have needed.
    """
    for suit in range(4):
        up = setup.packs
        for height in range(1, setup.ranks + 1):
            face = 4 * setup.rank_at[height] + suit
            up = relaxed.up[face] = min(up, setup.packs - relaxed.held[face])
    needed = 0
    for kind in range(2, 2 * setup.ranks + 2):
        lacking = relaxed.loose[(kind - 2) ^ 1] - relaxed.tied[kind]
        relaxed.loose[kind] = _loose_of_kind(setup, relaxed, kind, lacking)
        if lacking > relaxed.loose[kind]:
            needed += MOST_PILES if setup.only_highest_into_empty else lacking - relaxed.loose[kind]
    return int(needed + relaxed.loose[2 * setup.ranks] + relaxed.loose[2 * setup.ranks + 1])


@kernel
def _loose_of_kind(setup: Setup, relaxed: Relaxed, kind: int, wanted: int) -> int:
    """How many cards of a kind lie loose on the piles: those that cannot be up, or as are wanted.

    If only the highest rank may start a pile, a wanted base has to be there. It then keeps the
    higher cards of its suit down too. Where either suit could give it, `relaxed.choices` decides.
    """
    first, rank = 2 * kind, kind >> 1
    staying = at_hand = 0
    for face in range(first, first + 2):
        if setup.height_for[rank] > setup.height_for[rank - 1] >= 0:
            relaxed.up[face] = min(relaxed.up[face], relaxed.up[face - 4])
        at_hand += setup.packs - relaxed.held[face]
        staying += max(
            setup.packs - relaxed.held[face] - relaxed.in_stock[face] - relaxed.up[face], 0
        )
    loose = max(staying, min(wanted, at_hand))
    while (
        setup.only_highest_into_empty
        and loose + relaxed.up[first] + relaxed.up[first + 1] > at_hand
    ):
        second = relaxed.up[first] == 0
        if relaxed.up[first] and relaxed.up[first + 1]:
            second = relaxed.choices >> relaxed.asked & 1 == 1
            relaxed.asked += 1
        relaxed.up[first + second] -= 1
    return loose
