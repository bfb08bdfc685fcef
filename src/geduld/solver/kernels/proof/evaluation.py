"""Guesses how far a board is from a win. That orders the search, and never decides a verdict."""

from typing import NamedTuple

from geduld.solver.kernels.board.cards import (
    NO_CARD,
    Board,
    Setup,
    free_card,
    lies_on_base,
    lies_on_face_down,
    rank_of,
    suit_of,
    under,
)
from geduld.solver.kernels.board.moves import has_another_pass
from geduld.solver.kernels.board.sameness import heights_of
from geduld.solver.runtime.arrays import Integers
from geduld.solver.runtime.calls import kernel


class Weights(NamedTuple):
    """What each move so far costs, and what each flaw of a board adds to the guess."""

    move: int = 0
    """Per move, other than to a foundation."""
    draw: int = 0
    in_stock: int = 0
    passed_over: int = 0
    """Per face-up card of the stock in its last pass."""
    redeal: int = 0
    on_pile: int = 0
    face_down: int = 0
    covered: int = 0
    """Per card under one that goes up later."""
    blocked: int = 0
    """Per card under one of its own suit that goes up later."""
    next_buried: int = 0
    """Per run, up to four, that lies on a card which could go up."""
    misfit: int = 0
    """Per run that lies on another."""
    high_head: int = 0
    """Per run, for every four ranks of its head."""
    occupied: int = 0
    """Per pile that is not empty."""
    mixed: int = 0
    """Per pile of more than one run."""
    low_bottom: int = 0
    """Per pile that does not start with the highest rank."""
    lead: int = 0
    """Per foundation, for the square of half its lead over the lowest."""
    spread: int = 0
    """Per pile, for each of its first six runs a little less, so that clearing one pile pays."""
    hiding: int = 0
    """Per pile with a face-down card."""
    whim: int = 0
    """Each card that heads a run adds a random amount of its own, up to half of this either way."""
    seed: int = 0


# All sets come from a random search for short lines and small trees, on shuffled packs.
FOR_A_TALON = Weights(
    move=38,
    on_pile=6,
    covered=1,
    blocked=8,
    next_buried=2,
    misfit=50,
    high_head=9,
    occupied=4,
    mixed=4,
    low_bottom=12,
    lead=-2,
)
FOR_A_SHORT_LINE = Weights(
    move=80,
    on_pile=14,
    covered=2,
    blocked=8,
    next_buried=3,
    misfit=52,
    high_head=13,
    occupied=-7,
    mixed=1,
    low_bottom=16,
    lead=-3,
    spread=-6,
    whim=20,
)
FOR_A_BIG_PILE = Weights(
    move=12,
    draw=18,
    in_stock=88,
    passed_over=10,
    redeal=20,
    on_pile=24,
    face_down=5,
    covered=20,
    blocked=15,
    next_buried=-2,
    misfit=52,
    high_head=2,
    occupied=-11,
    mixed=10,
    low_bottom=4,
)

UNWEIGHED = 1 << 30
"""Stands for the flaws of a pile until they are asked for."""
_ONE_SUIT = 0x1111111111111111
"""In a set of cards with one bit per height and suit, every fourth bit."""


@kernel
def distance(setup: Setup, board: Board, weights: Weights, parent: Board, flaws: Integers) -> int:
    """The weighted sum of the board's flaws.

    Those of a pile that is as it was in the parent are noted in `flaws`, for the other children.
    """
    total = board.left * weights.in_stock + board.redeals * weights.redeal
    if not has_another_pass(setup, board):
        total += board.turned * weights.passed_over
    same_heights = heights_of(board) == heights_of(parent)
    for pile in range(1, setup.piles + 1):
        is_same = same_heights and free_card(board, pile) == free_card(parent, pile)
        is_known = is_same and flaws[pile] != UNWEIGHED
        own = flaws[pile] if is_known else _flaws_of_pile(setup, board, pile, weights)
        total += own
        if is_same:
            flaws[pile] = own
    lowest = min(board.low[0], board.low[1], board.low[2], board.low[3])
    for suit in range(4):
        total += (board.low[suit] - lowest) ** 2 * weights.lead // 4
        if setup.packs > 1:
            total += (board.high[suit] - lowest) ** 2 * weights.lead // 4
    return total


@kernel
def _flaws_of_pile(setup: Setup, board: Board, pile: int, weights: Weights) -> int:
    card = free_card(board, pile)
    total = runs = above = latest = hidden = 0
    while card != NO_CARD:
        suit, height = suit_of(card), setup.height_for[rank_of(card)] & 15
        total += weights.on_pile + hidden
        total += weights.covered * (latest > height)
        total += weights.blocked * (above >> 4 * height + suit + 4 & _ONE_SUIT != 0)
        is_next = (board.low[suit] == height) | (board.high[suit] == height)
        total += weights.next_buried * is_next * min(runs, 4)
        above, latest = above | 1 << 4 * height + suit, max(latest, height)
        misfit = not lies_on_base(board, card)
        runs += misfit
        whim = ((card * card * weights.seed >> 16 & 255) - 128) * weights.whim >> 8
        total += misfit * (weights.high_head * rank_of(card) // 4 + whim)
        if lies_on_face_down(board, card):
            hidden = weights.face_down
        last, card = card, under(board, card)
    if runs:
        total += weights.occupied + (runs - 1) * weights.misfit + weights.mixed * (runs > 1)
        total += weights.spread * min(runs, 6) * (12 - min(runs, 6)) // 8
        total += weights.hiding * (hidden != 0)
        total += weights.low_bottom * (rank_of(last) != setup.ranks)
    return total
