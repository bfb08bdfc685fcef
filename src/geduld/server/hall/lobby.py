"""The tables of a shared server, and who is at which."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC
from typing import Protocol

from geduld.engine.catalogue import CATALOGUE, DEFAULT_GAME
from geduld.engine.deals import LAST_DEAL
from geduld.engine.errors import Refusal
from geduld.play.events import Notice, State
from geduld.play.player import Player
from geduld.play.races import OpenRace
from geduld.play.room import TableLine, Tables
from geduld.play.saved_game import SavedGame
from geduld.play.searches import SearchLimits, Solver
from geduld.play.services import Clock, HostPolicy, Services
from geduld.play.session import Listener, Session
from geduld.play.slicer import Slicer
from geduld.play.table import Table
from geduld.server.hall.arrivals import Arrivals
from geduld.server.hall.solver_time import SolverTime
from geduld.server.limits import MAX_OPEN_GAMES, MAX_SEATS, ServerLimits
from geduld.store import Store, StoreError
from geduld.store.players import PlayerRow

POLICY = HostPolicy(
    LAST_DEAL,
    guards_points=True,
    ranks_daily_deals=True,
    most_open_games=MAX_OPEN_GAMES,
    shares_solver=True,
)
CLEARED_BY = "cleared_by"
"""The stored setting that tells an absent owner who has cleared their table."""
DESERTED_SECONDS = 3600
LONG_GAME = 1000
"""A deserted table whose game has more steps is freed at once, to give the memory back."""
SEAT_SECONDS = 300
"""For how long a watcher who has gone comes back to the same table."""
OVERVIEW_SECONDS = 1.0
"""Changes within this time reach the lobby as one list."""


@dataclass
class Link:
    """What the server knows of a session's connection."""

    address: str
    hang_up: Callable[[], None] = lambda: None
    login: str | None = None
    """The token that a browser came in with."""
    follows_lobby: bool = False
    """Whether it keeps the list of tables on screen while it is in the lobby."""
    in_the_clear: bool = False
    """Whether others could read what it carries, so that it must not be asked for a password."""
    seated: bool = False
    """Whether it has been shown its place. Until then it may be on its way back to a table."""


class Follower(Protocol):
    """What the lobby needs of those who keep the races."""

    def open_races(self) -> list[OpenRace]:
        """The races that can be joined."""

    def seated(self, session: Session) -> None:
        """A session has been shown a table or the lobby."""

    def table_changed(self, table: Table) -> None:
        """A table has announced a new position."""


class Lobby:
    """The host of a shared server."""

    def __init__(
        self,
        store: Store,
        limits: ServerLimits,
        solver: Solver,
        clock: Clock | None = None,
        search_limits: SearchLimits | None = None,
    ) -> None:
        self.services = Services(
            store,
            clock or Clock(UTC),
            replace(POLICY, patiences=limits.patiences),
            search_limits or SearchLimits(),
            Slicer(among_many=True),
        )
        self.store = store
        self.limits = limits
        self.solver_time = SolverTime(solver, limits.solver_seconds_per_minute)
        self.tables: dict[int, Table] = {}
        self.links: dict[Session, Link] = {}
        self.arrivals = Arrivals()
        self.follower: Follower | None = None
        self._by_player: dict[int, list[Session]] = {}
        self._sat_at: dict[int, set[int]] = {}  # by player: the tables that may hold their game
        self._watched: dict[int, tuple[int, float]] = {}  # by player: which table, and until when
        self._overview_is_stale = False
        self._updating: asyncio.Task[None] | None = None

    def enter(self, row: PlayerRow, link: Link, listener: Listener) -> Session:
        """A new session. `seat` comes next."""
        self.store.players.note_visit(row.id)
        player = next((s.player for s in self.sessions_of(row.id)), None) or Player(row, {})
        player.settings = self.store.players.settings(row.id)
        # A guest could take a new name, so a guest's solver time is counted by address.
        solver = self.solver_time.share_of(link.address if row.kind == "guest" else row.id)
        session = Session(self, player, solver, listener)
        self.links[session] = link
        self._by_player.setdefault(row.id, []).append(session)
        return session

    async def seat(self, session: Session, *, show: bool = True) -> None:
        """Bring a newcomer back to the table they were watching, to their game, or to the lobby."""
        player = session.player
        table = self._watched_table(player) or await self._own_table(player)
        if link := self.links.get(session):
            link.seated = True
            self.move(session, table)
        if name := player.settings.pop(CLEARED_BY, None):
            session.notify("cleared_own", name=name)
            with suppress(StoreError):
                self.store.players.unset(player.id, CLEARED_BY)

    def leave(self, session: Session) -> None:
        """End a session. Its game stays on its table."""
        session.cancel()
        if self.links.pop(session, None) is None:
            return
        player = session.player.id
        self._by_player[player].remove(session)
        if not self._by_player[player]:
            del self._by_player[player]
        if session.table and not session.plays:
            until = self.services.clock.monotonic() + SEAT_SECONDS
            self._watched[player] = session.table.number, until
        self._stand_up(session)
        self.changed()

    def dismiss(self, session: Session, code: str) -> None:
        """End a session from the server's side, with a notice that says why."""
        if link := self.links.get(session):
            session.notify(code)
            self.leave(session)
            link.hang_up()

    def update_player(self, row: PlayerRow) -> None:
        """Take in a player's new name or password, and show the name wherever it stands."""
        sessions = self.sessions_of(row.id)
        owners = [t.owner for t in self.tables.values() if t.owner and t.owner.id == row.id]
        for player in *owners, *(session.player for session in sessions):
            player.row = row
        for session in sessions:
            if session.table:
                self.arrivals.report(session.table, session)
        self.changed()

    def close(self) -> None:
        """End every session."""
        for session in list(self.links):
            self.leave(session)
        if self._updating:
            self._updating.cancel()

    def sessions_of(self, player: int) -> list[Session]:
        """Every session of a player's."""
        return list(self._by_player.get(player, ()))

    def sessions_at(self, table: Table) -> list[Session]:
        """Those who are at this table."""
        return [seat for seat in table.seats if isinstance(seat, Session)]

    def in_lobby(self) -> list[Session]:
        """Those who are at no table."""
        return [session for session in self.links if session.table is None]

    def players_in_use(self) -> set[int]:
        """The ids of those who are here, or whose game is on a table."""
        return {t.owner.id for t in self.tables.values() if t.owner} | self._by_player.keys()

    def table(self, number: int | None = None) -> Table:
        """The table with this number, or a free one. A new one is listed once someone sits down."""
        limit = self.limits.tables
        if number is None:
            free = (n for n in range(1, limit + 1) if n not in self.tables)
            return self._new_table(next(free, None) or self._longest_deserted())
        if not 1 <= number <= limit:
            raise Refusal("no_such_table", last=limit)
        return self.tables.get(number) or self._new_table(number)

    def tables_of(self, player: Player) -> list[Table]:
        """The tables that hold a game of the player's, running or just won."""
        tables = filter(None, map(self.tables.get, sorted(self._sat_at.get(player.id, ()))))
        return [table for table in tables if table.owner and table.owner.id == player.id]

    def table_of(self, player: Player) -> Table | None:
        """The table on which the player's game is running."""
        return next((table for table in self.tables_of(player) if table.running), None)

    def table_for(self, session: Session) -> Table:
        """The session's table, or else the one with its player's game, or else a free one.

        A table is somebody else's while their game runs on it, or while they sit at their win.
        """
        here = session.table
        if here and (session.plays or not (here.running or here.owners_seats())):
            return here
        return self.table_of(session.player) or self.table()

    def take_table(self, session: Session, table: Table) -> None:
        """Seat the session if need be, and clear any other table that its player had."""
        if session.table is not table:
            self._stand_up(session)
            self._sit_down(session, table)
        for other in self.tables_of(session.player) if table.saved else ():
            if other is not table:
                self._vacate(other, table)

    def put_aside(self, table: Table, owner: Player) -> None:
        """Take a running game from its table. Even without a move, it is the next to be resumed."""
        assert table.running
        saved = table.running
        table.lay(owner, None)
        self.store.games.update(saved.row, saved.row._replace(shelved=self.services.clock.now()))

    def move(self, session: Session, table: Table | None) -> None:
        """Take a session to a table, or to the lobby, and show it."""
        if table is not session.table:
            if table and not self._has_room(table, session.player):
                raise Refusal("table_full", limit=MAX_SEATS)
            self._stand_up(session)
            if table:
                self._sit_down(session, table)
        if table:
            session.tell(table.state(session.player, "resume"))
            if session.plays:
                table.restart_live_sign()
        else:
            session.tell(State(None, CATALOGUE[DEFAULT_GAME], None, (), "", "resume", (), None))
            session.tell(self.overview())
        if self.follower:
            self.follower.seated(session)
        self.changed()

    def forget_watched_table(self, player: Player) -> None:
        """Have the player come back to their own game, not to the one that they last watched."""
        self._watched.pop(player.id, None)

    def overview(self) -> Tables:
        """Every table, the names in the lobby, and the open races."""
        names = tuple(dict.fromkeys(session.player.name for session in self.in_lobby()))
        races = self.follower.open_races() if self.follower else []
        return Tables([_line(self.tables[number]) for number in sorted(self.tables)], names, races)

    def changed(self) -> None:
        """Have the lobby sent a new overview soon."""
        self._overview_is_stale = True
        if self._updating is None or self._updating.done():
            self._updating = asyncio.create_task(self._send_overviews())

    def tidy(self) -> None:
        """Free the tables that nobody has come back to. Their games wait for their owners."""
        now = self.services.clock.monotonic()
        long_ago = now - max(DESERTED_SECONDS, self.limits.idle_seconds)
        for table in list(self.tables.values()):
            if not table.seats and table.last_change < long_ago:
                del self.tables[table.number]
                self.changed()
        self._watched = {who: seat for who, seat in self._watched.items() if seat[1] > now}
        self._sat_at = {}
        for table in self.tables.values():
            for player in filter(None, [table.owner, *(seat.player for seat in table.seats)]):
                self._sat_at.setdefault(player.id, set()).add(table.number)
        self.arrivals.allowances.tidy()
        self.solver_time.seconds.tidy()

    def _new_table(self, number: int) -> Table:
        return Table(self.services, number, self._table_changed)

    def _table_changed(self, table: Table) -> None:
        if self.follower:
            self.follower.table_changed(table)
        self.changed()

    def _has_room(self, table: Table, player: Player) -> bool:
        """Watchers cannot crowd the owner out, so they are counted apart."""
        own = table.belongs_to(player)
        return sum(table.belongs_to(seat.player) == own for seat in table.seats) < MAX_SEATS

    def _sit_down(self, session: Session, table: Table) -> None:
        self.tables[table.number] = session.table = table
        self._sat_at.setdefault(session.player.id, set()).add(table.number)
        table.seats.append(session)
        table.update_clock()
        self.arrivals.report(table, session)

    def _stand_up(self, session: Session) -> None:
        if not (table := session.table):
            return
        session.table = None
        table.seats.remove(session)
        for task in table.searches & session.tasks.keys():
            task.cancel()
        table.update_clock()
        if table.live_sign and not table.owners_seats():
            table.live_sign.cancel()
        self.arrivals.report(table, session)
        self._free_if_unused(table)

    def _vacate(self, table: Table, new_table: Table) -> None:
        assert table.owner
        if table.running:
            table.tell(Notice("moved", {"name": table.owner.name, "table": new_table.number}))
        if table.saved and table.saved is not new_table.saved:
            with suppress(StoreError):  # only seconds and the order of open games are at stake
                table.saved.shelve()
                table.saved.stop_clock()
        table.hold(table.owner, None)
        table.announce("clear")
        self._free_if_unused(table)

    def _free_if_unused(self, table: Table) -> None:
        history = table.running.game.history if table.running else None
        if not table.seats and (history is None or history.steps + history.undone > LONG_GAME):
            self.tables.pop(table.number, None)

    def _longest_deserted(self) -> int:
        deserted = [table for table in self.tables.values() if not table.seats]
        if not deserted:
            raise Refusal("no_free_table", limit=self.limits.tables)
        return min(deserted, key=lambda table: table.last_change).number

    def _watched_table(self, player: Player) -> Table | None:
        """A reload may open its new socket before or after the old one has closed."""
        number, until = self._watched.pop(player.id, (0, 0.0))
        tables = [s.table for s in self.sessions_of(player.id) if s.table and not s.plays]
        if until > self.services.clock.monotonic() and number in self.tables:
            tables.append(self.tables[number])
        return next((table for table in tables if self._has_room(table, player)), None)

    async def _own_table(self, player: Player) -> Table | None:
        """The table with the player's game. If that was freed, the game gets a new one."""
        current = self.store.players.current_game(player.id)
        row = self.store.games.get(current) if current else None
        if row is None or row.outcome or self.table_of(player):
            return self.table_of(player)
        saved = await SavedGame.load(self.services, row)
        still_current = saved.open and self.store.players.current_game(player.id) == current
        if still_current and not self.table_of(player):
            with suppress(Refusal):  # with no free table, the game waits for `weiter`
                table = self.table()
                table.hold(player, saved)
                return table
        return self.table_of(player)

    async def _send_overviews(self) -> None:
        while self._overview_is_stale:
            await asyncio.sleep(OVERVIEW_SECONDS)
            self._overview_is_stale = False
            links = ((session, self.links[session]) for session in self.in_lobby())
            if readers := [s for s, link in links if link.follows_lobby and link.seated]:
                overview = self.overview()
                await self.services.slicer.collect(
                    reader.tell(overview) for reader in readers if reader.table is None
                )


def _line(table: Table) -> TableLine:
    player = table.owner.name if table.owner else None
    moves = table.running.row.moves if table.running else 0
    return TableLine(
        table.number, table.patience.key, player, bool(table.running), moves, table.names
    )
