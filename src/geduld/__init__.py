"""Geduld: the patiences Königsbergerin and Konträr, with a solver and a fair coach.

The names in `__all__` are the public interface. Every module below this one is internal.
"""

from geduld._api import (
    Hint,
    Judgement,
    chance,
    coach,
    daily_deal,
    difficulty,
    hint,
    judge,
    review,
    solve,
    winnable_deal,
)
from geduld.engine.cards import Card
from geduld.engine.errors import BadRecord, IllegalMove
from geduld.engine.game import Game
from geduld.engine.moves import Move
from geduld.engine.observation import Observation
from geduld.engine.policies import follow
from geduld.solver.results import Decision, Review, Solution

__version__ = "1.0.0"
__all__ = [
    "BadRecord",
    "Card",
    "Decision",
    "Game",
    "Hint",
    "IllegalMove",
    "Judgement",
    "Move",
    "Observation",
    "Review",
    "Solution",
    "chance",
    "coach",
    "daily_deal",
    "difficulty",
    "follow",
    "hint",
    "judge",
    "review",
    "solve",
    "winnable_deal",
]
