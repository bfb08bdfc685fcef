"""Makes one attempt: grows a tree within a budget, and says what that has shown."""

from typing import NamedTuple

from geduld.solver.budget import Budget
from geduld.solver.kernels.board.cards import NO_NODE
from geduld.solver.kernels.board.encoding import Encoded
from geduld.solver.kernels.board.lines import line_to
from geduld.solver.kernels.proof.clearing import Clearing, no_clearing
from geduld.solver.kernels.proof.tree import Style, Tree, grow, new_tree
from geduld.solver.runtime.machine import kept
from geduld.solver.verdict.attempts import FIRST_CAPACITY


class Outcome(NamedTuple):
    """How an attempt ended."""

    tree: Tree | None = None
    """The tree, if it holds a win. The next attempt may overwrite it."""
    is_exhausted: bool = False
    """Whether it ran out of nodes to expand."""
    has_skipped: bool = False

    def line(self, start: Encoded) -> list[int]:
        """The shortened moves of its win; none if it has not won."""
        if not self.tree:
            return []
        return line_to(self.tree.nodes, self.tree.progress[0].won, start, short=True)


def attempt(
    start: Encoded, style: Style, capacity: int, budget: Budget, easier: Clearing | None = None
) -> Outcome:
    """A tree that runs out of nodes only because a guess about lids was wrong is grown again."""
    easier, capacity = easier or no_clearing(), min(capacity, budget.nodes or capacity)
    tree = _first_tree() if capacity == FIRST_CAPACITY else new_tree(capacity)
    progress = tree.progress[0]
    while True:
        progress.size = progress.done = 0
        while not progress.done:
            if not (most := budget.slice()):
                return Outcome()
            budget.spend(grow(tree, start, style, easier, most))
        if progress.won != NO_NODE:
            return Outcome(tree)
        if progress.cut or not progress.lids_moved:
            return Outcome(None, not progress.cut, bool(progress.skipped))


@kept
def _first_tree() -> Tree:
    """Most searches need no other, and making one takes a tenth of their time."""
    return new_tree(FIRST_CAPACITY)
