"""Deals that are proved winnable. The search is limited in positions, so choices repeat."""

import datetime
import hashlib
from collections.abc import Callable, Iterable

from geduld.engine.deals import LAST_SHORT_DEAL, random_number
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.games import find_game
from geduld.solver.compilation import solver_for
from geduld.solver.verdicts import solve

POSITIONS = 300_000
"""A deal that needs more is passed over."""
CANDIDATES_PER_DAY = 100


def first_winnable(
    name: str,
    level: int | None,
    numbers: Iterable[int],
    cancelled: Callable[[], bool] | None = None,
) -> int | None:
    """The first of these deals that is proved winnable. None if there is none, or if cancelled."""
    if solver_for(find_game(name)) is None:
        return None
    for number in numbers:
        game = Game.deal(name, number, level=level)
        if solve(game, positions=POSITIONS, cancelled=cancelled).verdict == "winnable":
            return number
        if cancelled and cancelled():
            break
    return None


def random_winnable(
    name: str, level: int | None, last: int, cancelled: Callable[[], bool] | None = None
) -> int:
    """A random deal up to `last`. Refuses if cancelled, or for a game that has no solver."""
    number = first_winnable(name, level, iter(lambda: random_number(last), None), cancelled)
    if number is None:
        raise Refusal("no_winnable_deal")
    return number


def deal_of_the_day(name: str, day: datetime.date) -> int:
    """The day's deal at the default level. Refuses for a game that has no solver."""
    name = find_game(name)
    candidates = (_candidate(name, day, attempt) for attempt in range(CANDIDATES_PER_DAY))
    number = first_winnable(name, None, candidates)
    if number is None:
        raise Refusal("no_winnable_deal")
    return number


def _candidate(name: str, day: datetime.date, attempt: int) -> int:
    digest = hashlib.sha256(f"{name}:day {day.toordinal()}:{attempt}".encode("ascii")).digest()
    return int.from_bytes(digest, "big") % LAST_SHORT_DEAL + 1
