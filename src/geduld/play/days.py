"""How the player did with the deals of the day.

A day is won if its deal has a win that counts, other than one from an imported record.
"""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from typing import Literal, NamedTuple

from geduld.play.results import Deal, counted, deal_of
from geduld.store.games import Games

DayResult = Literal["lost", "open", "won"]
_WORST_TO_BEST: tuple[DayResult, ...] = ("lost", "open", "won")


class Finding(NamedTuple):
    """What one game says about a day in one patience, if anything."""

    day: str
    game: str
    result: DayResult | None


def findings(games: Games, player: int, first: str, last: str) -> Iterator[Finding]:
    """A finding for each game that is read for these days, the latest day first."""
    seen: set[tuple[str, Deal]] = set()
    for row in games.of_days(player, first, last):
        day, deal = str(row.daily), deal_of(row)
        begun: DayResult | None = "open" if row.outcome is None else "lost"
        yield Finding(day, row.game, None if row.outcome == "untouched" else begun)
        if (day, deal) not in seen:
            seen.add((day, deal))
            for other, counting in counted(games.history(player, row.cards)):
                is_won = counting == "won" and deal_of(other) == deal and other.origin != "loaded"
                yield Finding(day, row.game, "won" if is_won else None)


def results(found: Iterable[Finding], game: str) -> dict[str, DayResult]:
    """The best result of each day that was played in a patience."""
    distinct = {(each.day, each.result) for each in found if each.game == game}
    return {day: best for best in _WORST_TO_BEST for day, result in distinct if result == best}


def streak_days(latest_first: Iterable[Finding], today: date) -> Iterator[bool]:
    """For each finding, whether it adds a day to the present streak.

    The streak is the days in a row with a win, up to today or yesterday.
    """
    counted_last = today + timedelta(1)
    for finding in latest_first:
        day = date.fromisoformat(finding.day)
        if day < min(counted_last, today) - timedelta(1):
            return
        adds = day < counted_last and finding.result == "won"
        counted_last = day if adds else counted_last
        yield adds
