"""Deals that are proved winnable. The search is limited in positions, so choices repeat."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from geduld.engine.deals import random_number
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.variant import Variant
from geduld.solver.results import Difficulty
from geduld.solver.verdict.difficulty import difficulty
from geduld.solver.verdict.solving import solve

POSITIONS = 100_000
"""A random deal that needs more is passed over."""
RATED_CANDIDATES = 20_000
"""After so many, the search for a deal of some difficulty is given up."""


def first_winnable(
    variant: Variant,
    numbers: Iterable[int],
    positions: int = POSITIONS,
    cancelled: Callable[[], bool] | None = None,
) -> int:
    """The first of these deals that is proved winnable. Refuses if cancelled, or if none is."""
    for number in numbers:
        game = Game.deal(variant.name, number, variant.level, variant.rules)
        if solve(game, positions=positions, cancelled=cancelled).verdict == "winnable":
            return number
        if cancelled and cancelled():
            break
    raise Refusal("no_winnable_deal")


def random_winnable(
    variant: Variant,
    last: int,
    cancelled: Callable[[], bool] | None = None,
    wanted: Difficulty | None = None,
) -> int:
    """A random deal up to `last`, of the `wanted` difficulty or of any. Refuses if cancelled."""
    numbers: Iterable[int] = iter(lambda: random_number(last), None)
    if wanted is None:
        return first_winnable(variant, numbers, cancelled=cancelled)
    numbers = _rated(variant, islice(numbers, RATED_CANDIDATES), wanted, cancelled)
    # Under strict rules most hard deals are lost, and another deal is cheaper than a long search.
    return first_winnable(variant, numbers, len(variant.patience.pack) ** 2, cancelled)


def _rated(
    variant: Variant,
    numbers: Iterable[int],
    wanted: Difficulty,
    cancelled: Callable[[], bool] | None,
) -> Iterator[int]:
    for number in numbers:
        if cancelled and cancelled():
            return
        if difficulty(Game.of(variant, number)) == wanted:
            yield number
