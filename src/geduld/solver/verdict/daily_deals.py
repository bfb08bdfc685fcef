"""The deal of the day, by rules that no change to the search can alter. See deals.md."""

import hashlib
from collections.abc import Callable
from datetime import date
from functools import cache
from pathlib import Path

from geduld.engine.deals import LAST_SHORT_DEAL
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.variant import Variant
from geduld.solver.verdict.solving import solve

TABLE = Path(__file__).with_suffix(".txt")
FIRST_LISTED = date(2026, 1, 1).toordinal()
DAYS_LISTED = date(2031, 1, 1).toordinal() - FIRST_LISTED
MOST_CANDIDATES = 100


def deal_of_the_day(name: str, day: date, cancelled: Callable[[], bool] | None = None) -> int:
    """The day's deal, at the game's default level and under its own rules.

    A game in the table repeats its listed days. In the others, a candidate is passed over only if
    it is proved lost.
    """
    variant = Variant.of(name)
    if listed := _listed().get(variant.name):
        index = (day.toordinal() - FIRST_LISTED) % DAYS_LISTED
        return candidate(variant.name, FIRST_LISTED + index, int(listed[index]))
    for attempt in range(MOST_CANDIDATES):
        number = candidate(variant.name, day.toordinal(), attempt)
        verdict = solve(Game.of(variant, number), cancelled=cancelled).verdict
        if verdict == "winnable":
            return number
        if verdict == "unknown":
            break
    raise Refusal("no_winnable_deal")


def candidate(name: str, ordinal: int, attempt: int) -> int:
    """One of the deals that may be that of the day with this ordinal."""
    digest = hashlib.sha256(f"{name}:day {ordinal}:{attempt}".encode("ascii")).digest()
    return int.from_bytes(digest, "big") % LAST_SHORT_DEAL + 1


@cache
def _listed() -> dict[str, str]:
    """For each game in the table, a digit for each day: the candidate that is its deal."""
    days: dict[str, str] = {}
    for line in TABLE.read_text("ascii").splitlines():
        if not line.startswith("#"):
            name, _year, digits = line.split()
            days[name] = days.get(name, "") + digits
    return days
