"""Tries a position on samples of the next deals, and searches on after each."""

from geduld.solver.kernels.board.cards import Boards
from geduld.solver.kernels.board.encoding import Encoded
from geduld.solver.kernels.board.moves import ONE_DRAW, play
from geduld.solver.kernels.koenigsbergerin.features import COLUMNS
from geduld.solver.kernels.koenigsbergerin.tree import SCORE, Style, Tree, grow
from geduld.solver.kernels.koenigsbergerin.weights import SCALE
from geduld.solver.kernels.odds import logistic
from geduld.solver.kernels.proof.endings import Ending, ending_chance
from geduld.solver.runtime.arrays import Grid, Reals
from geduld.solver.runtime.calls import entry

DECIDED = 0.01
"""A rollout ends once its chance is this near to a win or a loss."""


@entry
def try_deals(
    trial: Tree,
    ending: Ending,
    style: Style,
    size: int,
    boards: Boards,
    deals: Grid,
    chances: Reals,
) -> int:
    """Note the chance of winning after each row of cards has been dealt to `boards[0]`.

    Between two deals it takes the best of `size` nodes. It changes the trial's talon, and returns
    the nodes that it took.
    """
    setup, progress, start, work = trial.setups[0], trial.progress[0], trial.nodes[:1], 0
    for sample in range(len(deals)):
        start[0] = boards[0]
        for place in range(deals.shape[1]):
            setup.stock[setup.stock_size - boards[0].left + place] = deals[sample, place]
        for _ in range(deals.shape[1] // COLUMNS):
            play(setup, start[0], ONE_DRAW)
            if not start[0].left:
                chance, nodes = ending_chance(Encoded(trial.setups, start), ending)
                work += nodes
                break
            grow(trial, start, style, size)
            chance = logistic(trial.ratings[progress.best, SCORE] / SCALE)
            start[0], work = trial.nodes[progress.best], work + progress.size
            if min(chance, 1 - chance) < DECIDED:
                break
        chances[sample] = chance
    return work
