"""Describes a board as a list of features. Its score is the sum of their fitted weights.

A feature is a cell in one of the tables below. A card's depth is the number of runs that lie on
its own run. Changing anything here calls for a new fit: scripts/fit_coach.
"""

from itertools import accumulate
from math import prod

from geduld.solver.kernels.board.cards import (
    CARD_CODES,
    NO_CARD,
    Board,
    base_kind,
    kind_of,
    lies_on_base,
    rank_of,
    suit_of,
)
from geduld.solver.runtime.arrays import Array, Record, field, int64, uint8, uint16
from geduld.solver.runtime.calls import entry, kernel

TABLES = {
    # Per card: its rank; whether its twin is up; whether a higher card of its suit lies on it.
    "card": (14, 2, 2),
    # Per card: whether its twin is up; how many cards must go up before it; its depth.
    "buried": (2, 8, 6),
    # Per run: the rank of its head; the rank of the card that it lies on.
    "link": (14, 14),
    # Per run: the rank of its last card; the highest rank that lies on it.
    "covered": (14, 14),
    # Per run: its depth; its length.
    "length": (3, 12),
    # Per run: its depth; of the cards that fit its last, how many are undealt and head a run.
    "tail": (4, 4, 3),
    # Per run without a king: whether it is a column's first; its depth; the least depth of a run
    # that it could join (5 if there is none); how many cards that its head fits are undealt.
    "home": (2, 4, 6, 4),
    # Per run without a king: how many cards that it fits are up; how long its head must wait.
    "stranded": (5, 4),
    # Per column: the rank at its bottom; its number of runs.
    "column": (14, 8),
    # Per suit: the ranks of its lower and its higher foundation.
    "suit": (14, 14),
    # Per foundation: whether it is the lower; the depths of its next two cards (5 if undealt).
    "next": (2, 6, 6),
    # Once: how many columns are empty; how many others could be emptied by moving one run, and
    # how many by moving two.
    "room": (4, 4, 4),
    # Once: the fewest runs in a column that starts with a king, and in one that does not.
    "fewest": (6, 6),
}
*_STARTS, FEATURES = accumulate(map(prod, TABLES.values()), initial=0)
CARD, BURIED, LINK, COVERED, LENGTH, TAIL, HOME, STRANDED, COLUMN, SUIT, NEXT, ROOM, FEWEST = (
    _STARTS
)

COLUMNS = 8
_ABSENT = 5
_KING = 13
_ONE_SUIT = 0x1111111111111111
"""In a set of cards with one bit per rank and suit, every fourth bit."""


class Notes(Record):
    """Room for the features, and for what is noted on the way."""

    features: Array = field(uint16, 8 * 96 + COLUMNS + 14)
    depths: Array = field(uint8, CARD_CODES + 16)
    """Per card, its depth."""
    tail_depths: Array = field(uint8, 32)
    """Per kind, the least depth of a run that ends in such a card."""
    showing: Array = field(uint8, 32)
    """Per kind, how many such cards are in the columns."""
    heading: Array = field(uint8, 32)
    """Per kind, how many such cards head a run."""
    heads: Array = field(uint8, 96)
    """The first card of each run."""
    tails: Array = field(uint8, 96)
    """The last card of each run."""


@entry
def list_features(board: Board, notes: Notes) -> int:
    """Write the board's features into `notes.features`, and return how many there are."""
    notes.depths[:] = _ABSENT
    notes.tail_depths[:] = _ABSENT
    notes.showing[:] = 0
    notes.heading[:] = 0
    found = total = empty = single = double = 0
    fewest_on_king = fewest_loose = 5
    for column in range(1, COLUMNS + 1):
        found, runs = _note_column(board, column, notes, found, total)
        total += runs
        bottom = rank_of(notes.heads[total - 1]) if runs else 0
        found = _note(notes, found, COLUMN + bottom * 8 + min(runs, 7))
        if bottom == _KING:
            fewest_on_king = min(fewest_on_king, runs)
        else:
            fewest_loose = min(fewest_loose, runs)
            empty, single, double = empty + (runs == 0), single + (runs == 1), double + (runs == 2)
    found = _note(notes, found, ROOM + min(empty, 3) * 16 + min(single, 3) * 4 + min(double, 3))
    found = _note(notes, found, FEWEST + fewest_on_king * 6 + fewest_loose)
    for run in range(total):
        found = _note_head(board, notes, found, notes.heads[run])
        found = _note_tail(board, notes, found, notes.tails[run])
    return _note_foundations(board, notes, found)


@kernel
def _note(notes: Notes, found: int, feature: int) -> int:
    notes.features[found] = feature
    return found + 1


@kernel
def _wait(board: Board, card: int) -> tuple[bool, int]:
    """Whether the card's twin is up, and how many cards must go up before the card can."""
    rank, low, high = rank_of(card), board.low[suit_of(card)], board.high[suit_of(card)]
    twin_up = rank <= high
    return twin_up, max(0, rank - 1 - high + twin_up * (high - low))


@kernel
def _note_column(
    board: Board, column: int, notes: Notes, found: int, first_run: int
) -> tuple[int, int]:
    """Note a column's cards and runs. Returns the new number of features, and that of its runs."""
    card = board.free[column]
    runs = above = highest = 0
    while card != NO_CARD:
        depth, tail = min(runs, _ABSENT - 1), card
        notes.tail_depths[kind_of(card)] = min(notes.tail_depths[kind_of(card)], depth)
        found = _note(notes, found, COVERED + rank_of(card) * 14 + highest)
        while True:
            twin_up, wait = _wait(board, card)
            blocked = (above >> ((int64(card) >> 1) + 4) & _ONE_SUIT) != 0
            found = _note(notes, found, CARD + rank_of(card) * 4 + twin_up * 2 + blocked)
            found = _note(notes, found, BURIED + (twin_up * 8 + min(wait, 7)) * 6 + min(runs, 5))
            notes.depths[card] = depth
            notes.showing[kind_of(card)] += 1
            above |= 1 << (int64(card) >> 1)
            if not lies_on_base(board, card):
                break
            card = board.below[card]
        found = _note(notes, found, LENGTH + min(runs, 2) * 12 + rank_of(card) - rank_of(tail))
        notes.heads[first_run + runs], notes.tails[first_run + runs] = card, tail
        notes.heading[kind_of(card)] += 1
        highest = max(highest, rank_of(card))
        card = board.below[card]
        runs += 1
    return found, runs


@kernel
def _gone(board: Board, kind: int) -> int:
    """How many of the four cards of a kind are up."""
    rank, suit = kind // 2, kind % 2 * 2
    lower = (board.low[suit] >= rank) + (board.low[suit + 1] >= rank)
    return int(lower + (board.high[suit] >= rank) + (board.high[suit + 1] >= rank))


@kernel
def _undealt(board: Board, notes: Notes, kind: int) -> int:
    """How many cards of a kind are in the talon, counting up to three."""
    return int(min(max(4 - _gone(board, kind) - notes.showing[kind], 0), 3))


@kernel
def _note_head(board: Board, notes: Notes, found: int, card: int) -> int:
    found = _note(notes, found, LINK + rank_of(card) * 14 + rank_of(board.below[card]))
    if rank_of(card) == _KING:
        return found
    base = base_kind(card)
    place = (board.below[card] == NO_CARD) * 4 + min(notes.depths[card], 3)
    home = (place * 6 + notes.tail_depths[base]) * 4 + _undealt(board, notes, base)
    found = _note(notes, found, HOME + home)
    return _note(notes, found, STRANDED + _gone(board, base) * 4 + min(_wait(board, card)[1], 3))


@kernel
def _note_tail(board: Board, notes: Notes, found: int, card: int) -> int:
    fitting = (kind_of(card) - 2) ^ 1
    supply = min(notes.depths[card], 3) * 4 + _undealt(board, notes, fitting)
    return _note(notes, found, TAIL + supply * 3 + min(notes.heading[fitting], 2))


@kernel
def _note_foundations(board: Board, notes: Notes, found: int) -> int:
    for suit in range(4):
        low, high = board.low[suit], board.high[suit]
        found = _note(notes, found, SUIT + low * 14 + high)
        found = _note(notes, found, NEXT + _next_two(notes, suit, high))
        found = _note(notes, found, NEXT + 36 + _next_two(notes, suit, low))
    return found


@kernel
def _next_two(notes: Notes, suit: int, height: int) -> int:
    card = (height + 1) << 3 | suit << 1
    first = min(notes.depths[card], notes.depths[card + 1])
    return int(first * 6 + min(notes.depths[card + 8], notes.depths[card + 9]))
