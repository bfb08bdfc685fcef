"""Random deals that are proved winnable. Under some rules hardly any is, so the search can fail."""

from collections.abc import Callable

from geduld.engine.deals import random_number
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.variant import Variant
from geduld.solver.budget import Budget, Limit
from geduld.solver.results import Difficulty
from geduld.solver.verdict.difficulty import difficulty
from geduld.solver.verdict.solving import solve_position

POSITIONS = 100_000
"""A random deal that needs more is passed over."""
THOROUGH_CANDIDATES = 8
"""If so many fail, the rules are strict. Another deal is then cheaper than a long search."""
MOST_CANDIDATES = 20_000
LIMIT = Limit(positions=5_000_000)
"""What all candidates may take together."""


def random_winnable(
    variant: Variant,
    last: int,
    wanted: Difficulty | None = None,
    limit: Limit = LIMIT,
    cancelled: Callable[[], bool] | None = None,
) -> int:
    """A random deal up to `last`, of the `wanted` difficulty or of any.

    Refuses at the limit, or if cancelled.
    """
    budget = Budget(limit, cancelled)
    for tried in range(MOST_CANDIDATES):
        is_thorough = wanted is None and tried < THOROUGH_CANDIDATES
        positions = budget.slice(POSITIONS if is_thorough else len(variant.patience.pack) ** 2)
        if not positions:
            break
        game = Game.of(variant, number := random_number(last))
        if wanted is None or difficulty(game) == wanted:
            found = solve_position(
                game.rules, game.position, Limit(positions), lambda: not budget.slice(1)
            )
            if found.verdict == "winnable":
                return number
            budget.spend(found.positions)
    raise Refusal("no_winnable_deal")
