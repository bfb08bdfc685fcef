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
    base_class,
    class_of,
    fits,
    rank_of,
    suit_of,
)

TABLES = {
    # Per card: its rank; whether its twin is up; whether a higher card of its suit lies on it.
    "card": (14, 2, 2),
    # Per card: whether its twin is up; how many cards must go up before it; its depth.
    "buried": (2, 8, 6),
    # Per run: the rank of its head; the rank of the card that it lies on.
    "link": (14, 14),
    # Per run: the rank of its last card; the highest rank that lies on it.
    "covered": (14, 14),
    # Per run without a king: its depth; the least depth of a run that it could join (5 if there is none).
    "home": (4, 6),
    # Per run without a king: how many cards that it fits are up; how long its head must wait.
    "stranded": (5, 4),
    # Per column: whether a king is at its bottom; its number of runs.
    "column": (2, 10),
    # Per suit: the ranks of its lower and its higher foundation.
    "suit": (14, 14),
    # Per foundation: whether it is the lower; the depths of its next two cards (5 if undealt).
    "next": (2, 6, 6),
    # Once: how many columns are empty; how many are one run that does not start with a king.
    "room": (4, 5),
}
*_STARTS, FEATURES = accumulate(map(prod, TABLES.values()), initial=0)
CARD, BURIED, LINK, COVERED, HOME, STRANDED, COLUMN, SUIT, NEXT, ROOM = _STARTS

_ABSENT = 5
_KING = 13
_ONE_SUIT = 0x1111111111111111

NOTES = np.dtype(
    [
        ("features", np.uint16, (6 * 96 + COLUMNS + 13,)),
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
        found = _note(notes, found, COLUMN + on_king * 10 + min(runs, 9))
        empty += runs == 0
        loose += (runs == 1) & (not on_king)
    found = _note(notes, found, ROOM + min(empty, 3) * 5 + min(loose, 4))
    found = _note_heads(board, notes, found, heads)
    return _note_foundations(board, notes, found)


@kernel
def _note(notes: Notes, found: int, feature: int) -> int:
    notes.features[np.uint64(found)] = feature  # unsigned, to spare the test for a negative index
    return found + 1


@kernel
def _wait(board: Board, card: int) -> tuple[bool, int]:
    """Whether the card's twin is up, and how many cards must go up before the card can."""
    rank, low, high = rank_of(card), board.low[suit_of(card)], board.high[suit_of(card)]
    twin_up = rank <= high
    return twin_up, max(0, rank - 1 - high + twin_up * (high - low))


@kernel
def _note_column(
    board: Board, column: int, notes: Notes, found: int, heads: int
) -> tuple[int, int]:
    """Note a column's cards and runs. Returns the new number of features, and that of its runs."""
    card = board.free[column]
    runs = above = highest = 0
    while card != NO_CARD:
        depth = min(runs, _ABSENT - 1)
        notes.tail_depths[class_of(card)] = min(notes.tail_depths[class_of(card)], depth)
        found = _note(notes, found, COVERED + rank_of(card) * 14 + highest)
        while True:
            twin_up, wait = _wait(board, card)
            blocked = (above >> card // 2 + 4 & _ONE_SUIT) != 0
            found = _note(notes, found, CARD + rank_of(card) * 4 + twin_up * 2 + blocked)
            found = _note(notes, found, BURIED + (twin_up * 8 + min(wait, 7)) * 6 + min(runs, 5))
            notes.depths[card] = depth
            above |= 1 << card // 2
            if not fits(card, board.below[card]):
                break
            card = board.below[card]
        notes.heads[heads + runs] = card
        highest = max(highest, rank_of(card))
        card = board.below[card]
        runs += 1
    return found, runs


@kernel
def _note_heads(board: Board, notes: Notes, found: int, heads: int) -> int:
    for index in range(heads):
        card = notes.heads[index]
        rank, other = rank_of(card), ~suit_of(card) & 2
        found = _note(notes, found, LINK + rank * 14 + rank_of(board.below[card]))
        if rank != _KING:
            home = notes.tail_depths[base_class(card)]
            gone = (board.low[other] > rank) + (board.low[other + 1] > rank)
            gone += (board.high[other] > rank) + (board.high[other + 1] > rank)
            found = _note(notes, found, HOME + min(notes.depths[card], 3) * 6 + home)
            found = _note(notes, found, STRANDED + gone * 4 + min(_wait(board, card)[1], 3))
    return found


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
