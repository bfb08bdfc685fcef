"""The end of a server's day: its ranking closes, and its deals are secret no longer."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from geduld.play import scoring
from geduld.play.events import Notice
from geduld.play.table import Table
from geduld.server.hall.lobby import Lobby
from geduld.store import StoreError

ROUND_SECONDS = 1
CLOSED_AT_ONCE = 20


async def follow_days(lobby: Lobby) -> None:
    """Run until cancelled. The first round closes the days that ended while the server was off."""
    closed_before: date | None = None
    while True:
        if (today := lobby.services.clock.today()) != closed_before:
            with suppress(StoreError):
                await close_days(lobby)
                closed_before = today
        await asyncio.sleep(ROUND_SECONDS)


async def close_days(lobby: Lobby) -> None:
    """Take the earlier days' open attempts out of the ranking, and show their tables anew."""
    await lobby.services.slicer.collect(_closing(lobby, lobby.services.clock.today().isoformat()))


def _closing(lobby: Lobby, today: str) -> Iterator[None]:
    while lobby.store.standings.close_before(today, CLOSED_AT_ONCE):
        yield
    for table in list(lobby.tables.values()):
        _show_anew(table)
        yield


def _show_anew(table: Table) -> None:
    saved, services = table.saved, table.services
    contest = saved and saved.row.contest and services.store.contests.get(saved.row.contest)
    if not (saved and contest and contest.day) or contest.is_open(services.clock.now()):
        return
    was_ranked = scoring.is_rewarded(saved.row)
    saved.refresh()
    table.show_after(contest)
    for seat in table.owners_seats() if was_ranked else ():
        seat.tell(Notice("day_is_over"))
