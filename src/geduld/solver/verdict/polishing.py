"""Shortens a winning line that has deals, by searching again from points along it.

Each search is thrifty with moves and has whims of its own. Its line takes the place of the rest of
the old one if it is shorter, so the lucky parts of several searches add up.
"""

from geduld.solver.budget import Budget
from geduld.solver.kernels.board.cards import deals_left
from geduld.solver.kernels.board.encoding import Encoded
from geduld.solver.kernels.board.lines import play_line
from geduld.solver.kernels.board.moves import ONE_DRAW
from geduld.solver.kernels.proof.evaluation import FOR_A_SHORT_LINE
from geduld.solver.kernels.proof.tree import Style
from geduld.solver.runtime.arrays import Array, int64
from geduld.solver.verdict.attempts import seeded
from geduld.solver.verdict.growing import attempt

NODES_PER_STAGE = 700
VISIT = 100
DEALS_APART = 2


def polished(line: list[int], start: Encoded, budget: Budget) -> list[int]:
    """A line that is no longer. It stays as it is if nothing is dealt, or the budget is spent."""
    if not (deals := deals_left(start.setups[0], start.boards[0])):
        return line
    here, made = start._replace(boards=start.boards.copy()), list[int]()
    for left in range(deals, -1, -1):
        if left in (0, deals) or (deals - left) % DEALS_APART == 0:
            style = Style(seeded(FOR_A_SHORT_LINE, left + 1), visit=VISIT)
            other = attempt(here, style, NODES_PER_STAGE * (left + 2), budget).line(here)
            line = min(line, other or line, key=len)
        if left:
            length = line.index(ONE_DRAW) + 1
            play_line(*here, Array.of(int64, line[:length]))
            made, line = made + line[:length], line[length:]
    return made + line
