"""Tells a table who has come and who has gone, without letting anyone flood it that way."""

import asyncio
from weakref import WeakKeyDictionary, WeakSet

from geduld.play.events import Notice
from geduld.play.session import Session
from geduld.play.table import Table
from geduld.server.limits import Allowances

CATCH_UP_SECONDS = 5.0


class Arrivals:
    """If someone comes and goes too often, only the net change is reported, a little later."""

    def __init__(self) -> None:
        self.allowances = Allowances(most=6, per_second=1 / CATCH_UP_SECONDS)
        self._reported: WeakKeyDictionary[Table, tuple[str, ...]] = WeakKeyDictionary()
        self._waiting: WeakSet[Table] = WeakSet()

    def report(self, table: Table, session: Session) -> None:
        """The session has just sat down at the table, or stood up from it."""
        alone = all(seat.player is session.player for seat in table.seats)
        if alone or self.allowances[table.number].take():
            self._tell(table, session)
        elif table not in self._waiting:
            self._waiting.add(table)
            asyncio.get_running_loop().call_later(CATCH_UP_SECONDS, self._catch_up, table)

    def _catch_up(self, table: Table) -> None:
        self._waiting.discard(table)
        self._tell(table, None)

    def _tell(self, table: Table, newcomer: Session | None) -> None:
        before, now = self._reported.get(table, ()), table.names
        self._reported[table] = now
        news = [("joined", name) for name in now if name not in before]
        news += [("left", name) for name in before if name not in now]
        for code, name in news:
            for seat in table.seats:
                if seat is not newcomer and seat.player.name != name:
                    seat.tell(Notice(code, {"name": name}))
        if news:
            table.show(but=newcomer)
