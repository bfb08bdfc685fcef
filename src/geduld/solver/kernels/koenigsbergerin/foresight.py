"""Tries a position on samples of the next deal, and searches on from each."""

from geduld.solver.kernels.board.cards import NO_NODE, Boards
from geduld.solver.kernels.board.moves import ONE_DRAW, play
from geduld.solver.kernels.koenigsbergerin.features import COLUMNS
from geduld.solver.kernels.koenigsbergerin.tree import SCORE, Style, Tree, grow
from geduld.solver.kernels.koenigsbergerin.weights import SCALE
from geduld.solver.kernels.odds import logistic
from geduld.solver.runtime.arrays import Grid, Reals
from geduld.solver.runtime.calls import entry


@entry
def try_deals(
    trial: Tree, style: Style, size: int, boards: Boards, deals: Grid, chances: Reals
) -> None:
    """Note the chance of winning after each deal to `boards[0]`. This changes the trial's talon.

    After the last deal a search plays to the end, and counts a half if it settles nothing.
    """
    setup, progress, start = trial.setups[0], trial.progress[0], trial.nodes[:1]
    for sample in range(len(deals)):
        start[0] = boards[0]
        for column in range(COLUMNS):
            setup.stock[setup.stock_size - boards[0].left + column] = deals[sample, column]
        play(setup, start[0], ONE_DRAW)
        grow(trial, start, style, size)
        if start[0].left:
            chances[sample] = logistic(trial.ratings[progress.best, SCORE] / SCALE)
        else:
            chances[sample] = 1.0 if progress.won != NO_NODE else 0.5 if trial.waiting[0] else 0.0
