"""Random deals that are proved winnable."""

from collections.abc import Callable

from geduld.engine.deals import random_number
from geduld.engine.errors import Refusal
from geduld.solver.winnable_deals import first_winnable


def random_winnable(
    name: str, level: int | None, last: int, cancelled: Callable[[], bool] | None = None
) -> int:
    """A random deal up to `last`. Refuses if cancelled, or for a game that has no solver."""
    number = first_winnable(name, level, iter(lambda: random_number(last), None), cancelled)
    if number is None:
        raise Refusal("no_winnable_deal")
    return number
