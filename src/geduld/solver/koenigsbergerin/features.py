"""Describes a board as a list of features. Its score is the sum of their fitted weights.

A feature is a cell in one of the tables below. A card's depth is the number of runs that lie on
its own run. Changing anything here calls for a new fit: scripts/fit_koenigsbergerin.py.
"""

from itertools import accumulate
from math import prod
from typing import Protocol

import numpy as np

from geduld.solver.jit import kernel
from geduld.solver.koenigsbergerin.board import (
    CARD_CODES,
    COLUMNS,
    NO_CARD,
    Board,
    Numbers,
    fits,
    rank_of,
    suit_of,
)

TABLES = {
    # Per card: its rank; what it lies on (0 for nothing, 1 for a card that it fits, or a rank).
    "link": (14, 14),
    # Per card: whether its twin is up; how many cards must go up before it; its depth.
    "buried": (2, 8, 6),
    # Per card under a higher one of its suit: whether its twin is up; its rank.
    "blocked": (2, 14),
    # Per covered run: the rank of its last card; the highest rank that lies on it.
    "covered": (14, 14),
    # Per run: its depth; the least depth of a run that it could join (5 if there is none).
    "home": (4, 6),
    # Per run: how many cards that it fits are up; how many cards must go up before its head.
    "stranded": (5, 4),
    # Per column: whether a king is at its bottom; its number of runs.
    "column": (2, 10),
    # Per column: the rank of its free card.
    "free": (14,),
    # Per suit: the ranks of its lower and its higher foundation.
    "suit": (14, 14),
    # Per foundation: whether it is the lower; the depths of its next two cards (5 if undealt).
    "next": (2, 6, 6),
    # Once: how many columns are empty; how many are one run that does not start with a king.
    "room": (4, 5),
}
*_STARTS, FEATURES = accumulate(map(prod, TABLES.values()), initial=0)
LINK, BURIED, BLOCKED, COVERED, HOME, STRANDED, COLUMN, FREE, SUIT, NEXT, ROOM = _STARTS

_ABSENT = 5
_KING = 13
_ONE_SUIT = 0x1111111111111111

NOTES = np.dtype(
    [
        ("features", np.uint16, (7 * 96,)),
        ("depths", np.uint8, (CARD_CODES + 16,)),
        ("tail_depths", np.uint8, (32,)),
        ("heads", np.uint8, (96,)),
    ],
    align=True,
)


class Notes(Protocol):
    """A record of type NOTES: room for the features, and for what is noted on the way."""

    features: Numbers
    depths: Numbers
    """Per card, its depth."""
    tail_depths: Numbers
    """Per rank and colour, the least depth of a run that ends in such a card."""
    heads: Numbers
    """The first card of each run."""


@kernel
def list_features(board: Board, notes: Notes) -> int:
    """Write the board's features into `notes.features`, and return how many there are."""
    notes.depths[:] = _ABSENT
    notes.tail_depths[:] = _ABSENT
    found = heads = empty = loose = np.int64(0)
    for column in range(COLUMNS):
        found, runs = _note_column(board, column, notes, found, heads)
        heads += runs
        on_king = runs > 0 and rank_of(notes.heads[heads - 1]) == _KING
        notes.features[found] = COLUMN + on_king * 10 + min(runs, 9)
        notes.features[found + 1] = FREE + rank_of(board.free[column])
        found += 2
        empty += runs == 0
        loose += (runs == 1) & (not on_king)
    notes.features[found] = ROOM + min(empty, 3) * 5 + min(loose, 4)
    found = _note_heads(board, notes, found + 1, heads)
    return _note_foundations(board, notes, found)


@kernel
def _wait(board: Board, card: int) -> tuple[bool, int]:
    """Whether the card's twin is up, and how many cards must go up before the card can."""
    rank, suit = rank_of(card), suit_of(card)
    twin_up = rank <= board.high[suit]
    return twin_up, max(0, rank - 1 - (board.low[suit] if twin_up else board.high[suit]))


@kernel
def _note_column(
    board: Board, column: int, notes: Notes, found: int, heads: int
) -> tuple[int, int]:
    """Note a column's cards and runs. Returns the new number of features, and that of its runs."""
    card = board.free[column]
    runs = above = highest = 0
    starts_run = True
    while card != NO_CARD:
        rank, below, depth = rank_of(card), board.below[card], min(runs, _ABSENT - 1)
        twin_up, wait = _wait(board, card)
        in_run = fits(card, below)
        notes.features[found] = LINK + rank * 14 + (1 if in_run else rank_of(below))
        notes.features[found + 1] = BURIED + (twin_up * 8 + min(wait, 7)) * 6 + min(runs, 5)
        found += 2
        # Writing a feature and then counting it or not is much faster than branching.
        notes.features[found] = BLOCKED + twin_up * 14 + rank
        found += (above >> (card >> 1) + 4 & _ONE_SUIT) != 0
        notes.features[found] = COVERED + rank * 14 + highest
        found += starts_run & (runs > 0)
        notes.depths[card] = depth
        tail_depth = depth if starts_run else _ABSENT
        notes.tail_depths[card >> 2] = min(notes.tail_depths[card >> 2], tail_depth)
        notes.heads[heads + runs] = card
        above |= 1 << (card >> 1)
        highest = max(highest, rank)
        starts_run = not in_run
        runs += starts_run
        card = below
    return found, runs


@kernel
def _note_heads(board: Board, notes: Notes, found: int, heads: int) -> int:
    for index in range(heads):
        card = notes.heads[index]
        rank, other = rank_of(card), ~suit_of(card) & 2
        home = notes.tail_depths[((card >> 2) + 2) ^ 1]
        gone = 0
        for suit in range(other, other + 2):
            gone += (board.low[suit] > rank) + (board.high[suit] > rank)
        notes.features[found] = HOME + min(notes.depths[card], 3) * 6 + home
        notes.features[found + 1] = STRANDED + gone * 4 + min(_wait(board, card)[1], 3)
        found += 2 * (rank != _KING)
    return found


@kernel
def _note_foundations(board: Board, notes: Notes, found: int) -> int:
    for suit in range(4):
        low, high = board.low[suit], board.high[suit]
        notes.features[found] = SUIT + low * 14 + high
        notes.features[found + 1] = NEXT + _next_two(notes, suit, high)
        notes.features[found + 2] = NEXT + 36 + _next_two(notes, suit, low)
        found += 3
    return found


@kernel
def _next_two(notes: Notes, suit: int, height: int) -> int:
    card = (height + 1) << 3 | suit << 1
    first = min(notes.depths[card], notes.depths[card + 1])
    return int(first * 6 + min(notes.depths[card + 8], notes.depths[card + 9]))
