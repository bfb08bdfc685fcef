"""What an exercise sets the player, in the solver's terms. Cheap to import."""

from typing import Literal, NamedTuple

from geduld.solver.results import Plan
from geduld.solver.themes import Theme

MOST_MOVES = 8
"""A drill, or an exercise from a player's own game, can be solved in so many moves."""

Passage = Literal["open", "past", "lost"]
"""How a way stands against a losing move, when all cards are seen."""


class Task(NamedTuple):
    """A good way from an exercise's first position, and a wrong one with its theme."""

    solution: Plan
    wrong: Plan = ()
    theme: Theme | None = None


class OwnTask(NamedTuple):
    """The task that a mistake makes. `decision` and `start` count the game's moves before the
    decision and before the move that is to blame."""

    decision: int
    start: int
    cost: float
    task: Task
