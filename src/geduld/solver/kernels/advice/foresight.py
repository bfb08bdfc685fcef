"""Tries a way on samples of the cards that it might show, and searches on from each."""

from typing import NamedTuple

from geduld.solver.kernels.advice.ways import SCORE, Outlook, chance_of, explore, new_outlook
from geduld.solver.kernels.board.cards import (
    CARD_CODES,
    FACE_DOWN,
    MOST_PILES,
    Board,
    Boards,
    Setup,
    Setups,
    under,
)
from geduld.solver.kernels.board.moves import ONE_DRAW, play, unpack_move
from geduld.solver.kernels.network import Weights
from geduld.solver.runtime.arrays import Array, Grid, Integers, Reals, uint8
from geduld.solver.runtime.calls import entry, kernel

GLANCE_CAPACITY = 1 << 10


class Trial(NamedTuple):
    """Room for a position with made-up cards, and for a search from there."""

    setups: Setups
    boards: Boards
    outlook: Outlook


def new_trial(weights: Weights) -> Trial:
    """Room for trials with these weights."""
    return Trial(
        Array.empty(Setup, 1), Array.empty(Board, 1), new_outlook(GLANCE_CAPACITY, weights)
    )


@entry
def try_samples(
    setups: Setups,
    boards: Boards,
    unshown: int,
    line: Integers,
    samples: Grid,
    trial: Trial,
    nodes: int,
    chances: Reals,
) -> None:
    """Note the chance of winning after `line`, if it shows each sample's first cards."""
    last = line[len(line) - 1]
    for sample in range(len(samples)):
        trial.setups[0], trial.boards[0] = setups[0], boards[0]
        setup, board = trial.setups[0], trial.boards[0]
        drawn = min(setup.cards_turned or setup.piles, unshown) if last == ONE_DRAW else 0
        for move in line[:-1]:
            play(setup, board, move)
        for place in range(drawn):
            card = setup.stock[setup.stock_size - unshown + place]
            _exchange(setup, board, card, samples[sample, place])
        if not drawn:
            _exchange(setup, board, under(board, unpack_move(last)[0]), samples[sample, 0])
        play(setup, board, last)
        explore(trial.setups, trial.boards, unshown - drawn, trial.outlook, nodes, 0)
        chances[sample] = best_chance(trial.outlook)


@kernel
def best_chance(out: Outlook) -> float:
    """The chance of winning that a search has shown. A guess, if it filled up with no way found."""
    tally = out.tally[0]
    if tally.ways:
        return chance_of(out.ways[tally.best, SCORE])
    return 0.0 if not out.waiting[0] else 0.1 if tally.near else 0.5


@kernel
def _exchange(setup: Setup, board: Board, one: int, other: int) -> None:
    """Let two cards change places."""
    board.below[one], board.below[other] = board.below[other], board.below[one]
    for card in range(CARD_CODES):
        board.below[card] = _exchanged(board.below[card], one, other)
    for pile in range(MOST_PILES + 1):
        board.free[pile] = _exchanged(board.free[pile], one, other)
    for place in range(setup.stock_size):
        setup.stock[place] = _exchanged(setup.stock[place], one, other)


@kernel
def _exchanged(link: int, one: int, other: int) -> int:
    card = uint8(link & FACE_DOWN - 1)  # in bytes, the compiler treats sixteen cards at once
    return link ^ one ^ other if (card == uint8(one)) | (card == uint8(other)) else link
