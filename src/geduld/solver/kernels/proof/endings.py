"""A small search with all cards known, with which the coach's rollouts end."""

from typing import NamedTuple

from geduld.solver.kernels.board.cards import NO_NODE
from geduld.solver.kernels.board.encoding import Encoded
from geduld.solver.kernels.proof.clearing import Clearing, no_clearing
from geduld.solver.kernels.proof.tree import Style, Tree, grow, new_tree
from geduld.solver.runtime.calls import kernel

CAPACITY = 1_200
UNSETTLED = 0.4
"""The chance that an ending is given if the search fills up."""


class Ending(NamedTuple):
    """Room for such searches."""

    tree: Tree
    style: Style
    easier: Clearing


def new_ending(style: Style) -> Ending:
    """The style must ask no easier game."""
    return Ending(new_tree(CAPACITY), style, no_clearing())


@kernel
def ending_chance(start: Encoded, ending: Ending) -> tuple[float, int]:
    """The chance of winning, and the work in a coach's nodes, which take twice as long as these."""
    progress = ending.tree.progress[0]
    progress.size = progress.done = 0
    grow(ending.tree, start, ending.style, ending.easier, 2 * CAPACITY)
    chance = 1.0 if progress.won != NO_NODE else UNSETTLED if progress.cut else 0.0
    return chance, progress.size // 2
