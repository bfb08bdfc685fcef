"""The deal of the day, by rules that no change to the search can alter. See deals.md."""

from collections.abc import Callable
from datetime import date

from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.variant import Variant
from geduld.solver.budget import Limit
from geduld.solver.verdict.daily_candidates import candidates, listed_deal, refuse_own
from geduld.solver.verdict.solving import solve_position


def deal_of_the_day(name: str, day: date, cancelled: Callable[[], bool] | None = None) -> int:
    """The day's deal, at the game's default level and under its own rules.

    In a game that is not in the table, a candidate is passed over only if it is proved lost.
    """
    variant = Variant.of(name)
    refuse_own(variant.patience)
    if listed := listed_deal(variant.key, day):
        return listed
    for number in candidates(variant.key, day):
        game = Game.of(variant, number)
        verdict = solve_position(game.rules, game.position, Limit(), cancelled).verdict
        if verdict == "winnable":
            return number
        if verdict == "unknown":
            break
    raise Refusal("no_winnable_deal")
