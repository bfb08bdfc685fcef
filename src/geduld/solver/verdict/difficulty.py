"""Rates a deal by how a crowd of casual players fares with it, against other deals of its variant.

The crowd wins nearly every deal under some rules and hardly any under others. So the limits between
the ratings are not fixed, but come from the same few deals under the rules in question.
"""

from functools import lru_cache
from typing import NamedTuple

from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.variant import Variant
from geduld.solver.kernels.crowd import crowd_results
from geduld.solver.results import Difficulty

PLAYERS = 64
YARDSTICK = range(1, 73)
"""The deals with which any other is compared."""


class Ease(NamedTuple):
    """What the crowd made of a deal. The greater is the easier; later fields only break ties."""

    wins: int
    cards_up: int
    speed: int
    """The turns that the players took, as a negative number."""


class _Limits(NamedTuple):
    least_medium: Ease
    least_easy: Ease


def difficulty(game: Game) -> Difficulty:
    """The rating of the game's deal, whatever has been played since. It depends on all cards."""
    limits, found = _limits(game.rules.variant), ease(game)
    if found >= limits.least_easy:
        return "easy"
    return "medium" if found >= limits.least_medium else "hard"


def ease(game: Game) -> Ease:
    """Let the crowd play the game's deal from its start."""
    if game.unknown:
        raise Refusal("verdict_on_unknown_cards")
    opening = game.history.position_after(0)
    wins, cards_up, turns = crowd_results(game.rules, opening, PLAYERS)
    return Ease(wins, cards_up, -turns)


@lru_cache(maxsize=256)
def _limits(variant: Variant) -> _Limits:
    """The easiest sixth is easy and the hardest third is hard, unless too few players win them."""
    ranked = sorted(ease(Game.of(variant, number)) for number in YARDSTICK)
    sixth = len(ranked) // 6
    least_medium = max(ranked[2 * sixth], Ease(1, 0, 0))
    return _Limits(least_medium, max(ranked[5 * sixth], Ease(PLAYERS // 8, 0, 0)))
