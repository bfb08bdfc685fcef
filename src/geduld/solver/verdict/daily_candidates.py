"""The deals that may be that of a day. Cheap to import."""

import hashlib
from datetime import date
from functools import cache
from pathlib import Path

from geduld.engine.deals import LAST_SHORT_DEAL
from geduld.engine.errors import Refusal
from geduld.engine.patience import Patience

TABLE = Path(__file__).with_name("daily_deals.txt")
FIRST_LISTED = date(2026, 1, 1).toordinal()
DAYS_LISTED = date(2031, 1, 1).toordinal() - FIRST_LISTED
MOST_CANDIDATES = 100


def listed_deal(name: str, day: date) -> int | None:
    """The day's deal of a game in the table, which repeats its listed days."""
    if not (listed := _listed().get(name)):
        return None
    index = (day.toordinal() - FIRST_LISTED) % DAYS_LISTED
    return candidate(name, FIRST_LISTED + index, int(listed[index]))


def candidates(name: str, day: date) -> list[int]:
    """The day's deal is the first of these that is not lost."""
    if listed := listed_deal(name, day):
        return [listed]
    return [candidate(name, day.toordinal(), attempt) for attempt in range(MOST_CANDIDATES)]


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


def refuse_own(patience: Patience) -> None:
    """Only the five games have deals of the day."""
    if patience.is_own:
        raise Refusal("no_daily_deal", game=patience.title)
