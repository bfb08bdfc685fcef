"""Tries a way on samples of the cards that it might show, and plays on from each."""

from typing import Annotated, NamedTuple

from geduld.solver.kernels.advice.ways import (
    LAST_MOVE,
    LAST_NODE,
    LONGEST_WAY,
    SCORE,
    Outlook,
    chance_of,
    explore,
    has_face_down,
    new_outlook,
    trace,
)
from geduld.solver.kernels.board.cards import (
    CARD_CODES,
    FACE_DOWN,
    MOST_PILES,
    Board,
    Setup,
    under,
)
from geduld.solver.kernels.board.encoding import Encoded
from geduld.solver.kernels.board.moves import ONE_DRAW, play, unpack_move
from geduld.solver.kernels.network import Weights
from geduld.solver.kernels.proof.endings import Ending, ending_chance, new_ending
from geduld.solver.kernels.proof.tree import Style
from geduld.solver.runtime.arrays import Array, Grid, Integers, Reals, int64, uint8
from geduld.solver.runtime.calls import entry, kernel

GLANCE_CAPACITY = 1 << 10
DECIDED = 0.015
"""A rollout ends once its chance is this near to a win or a loss."""


class Trial(NamedTuple):
    """Room for a position with made-up cards, and for the searches from there."""

    start: Encoded
    outlook: Outlook
    line: Integers
    shown: Annotated[Array, uint8]
    """Per card, whether it has shown in this rollout."""
    ending: Ending


class Rollouts(NamedTuple):
    """The samples, with a row for each in both tables, and how they are played."""

    turned: Grid
    drawn: Grid
    nodes: int
    """The size of each search."""
    depth: int
    """How often new cards show."""


def new_trial(weights: Weights, style: Style) -> Trial:
    """Room for trials with these weights, whose endings are searched in that style."""
    return Trial(
        Encoded(Array.empty(Setup, 1), Array.empty(Board, 1)),
        new_outlook(GLANCE_CAPACITY, weights),
        Array.empty(int64, LONGEST_WAY),
        Array.empty(uint8, CARD_CODES),
        new_ending(style),
    )


@entry
def try_samples(
    start: Encoded, unshown: int, line: Integers, rollouts: Rollouts, trial: Trial, chances: Reals
) -> int:
    """Note the chance of winning after `line` in each sample, and return the nodes that it took.

    After its first new cards, a rollout takes the way that the network likes best.
    """
    setups, boards, out, work = trial.start.setups, trial.start.boards, trial.outlook, 0
    for sample in range(len(chances)):
        setups[0], boards[0] = start.setups[0], start.boards[0]
        trial.shown[:] = 0
        way, left = line, unshown
        for _ in range(rollouts.depth):
            left -= _play_way(trial, left, way, rollouts.turned[sample], rollouts.drawn[sample])
            chance = chances[sample] = glance(trial.start, left, out, trial, rollouts.nodes)
            tally = out.tally[0]
            work += tally.size
            if not tally.ways or min(chance, 1 - chance) < DECIDED:
                break
            last, move = out.ways[tally.best, LAST_NODE], out.ways[tally.best, LAST_MOVE]
            way = trial.line[: trace(out, last, move, trial.line)]
    return work


@kernel
def glance(start: Encoded, unshown: int, out: Outlook, trial: Trial, nodes: int) -> float:
    """The chance of winning, by a search that leaves its ways in `out`.

    With all cards seen there are no ways, and the solver decides. A search that fills up with
    nothing found gives a guess.
    """
    tally = out.tally[0]
    if unshown or has_face_down(start.setups[0], start.boards[0]):
        if explore(start.setups, start.boards, unshown, out, nodes, 0):
            return chance_of(out.ways[tally.best, SCORE])
        return 0.1 if out.waiting[0] else 0.0
    chance, work = ending_chance(start, trial.ending)
    tally.ways, tally.size = 0, work
    return chance


@kernel
def _play_way(trial: Trial, unshown: int, way: Integers, turned: Integers, drawn: Integers) -> int:
    """Play a way so that it shows the sample's next cards. Returns how many are the stock's."""
    setup, board, last = trial.start.setups[0], trial.start.boards[0], way[len(way) - 1]
    count = min(setup.cards_turned or setup.piles, unshown) if last == ONE_DRAW else 0
    for move in way[:-1]:
        play(setup, board, move)
    for place in range(count):
        card = setup.stock[setup.stock_size - unshown + place]
        _exchange(setup, board, card, _next_card(drawn, trial.shown))
    if not count:
        card = under(board, unpack_move(last)[0])
        _exchange(setup, board, card, _next_card(turned, trial.shown))
    play(setup, board, last)
    return count


@kernel
def _next_card(order: Integers, shown: Array) -> int:
    place = 0
    while shown[order[place]]:
        place += 1
    shown[order[place]] = True
    return int(order[place])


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
