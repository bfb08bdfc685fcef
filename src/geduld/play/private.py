"""Playing alone: one player and one table, in the terminal, the browser or the app."""

from contextlib import suppress

from geduld.engine.catalogue import find_patience
from geduld.engine.errors import Refusal
from geduld.play import damage, scoring
from geduld.play.player import Player
from geduld.play.saved_game import SavedGame
from geduld.play.searches import Solver
from geduld.play.services import Services
from geduld.play.session import Listener, Session
from geduld.play.table import Table


class PrivateTable(Table):
    """A table whose store other processes write to as well, such as a second terminal."""

    def __init__(self, services: Services, player: Player) -> None:
        super().__init__(services, 1)
        self._player = player

    def catch_up(self, *, follow: bool = False, with_win: bool = False) -> bool:
        """Take in what another process has done. True if the position changed.

        A running game stays here, so two terminals can play two games, unless `follow` is set.
        With `with_win`, the game that was played last comes onto the table even if it is won.
        """
        before, stake = self.revision, self.saved and scoring.stake(self.saved.row)
        if self.saved:
            self.saved.refresh()
        if follow or not self.running:
            self._take_current_game(with_win)
        if self.revision != before:
            self.announce("resume" if self.saved else "clear")
        elif self.saved and scoring.stake(self.saved.row) != stake:
            self.show()
        return self.revision != before

    def _take_current_game(self, with_win: bool) -> None:
        store, player = self.services.store, self._player
        current = store.players.current_game(player.id)
        if not (self.saved and self.saved.row.id == current):
            row = store.games.get(current) if current else None
            # A won exercise stays, for the way back to the game that waits leads through it.
            if row and (not row.outcome or ((with_win or row.exercise) and row.outcome == "won")):
                self.hold(player, SavedGame(self.services, row, store.steps.replay(row)))
            elif not (self.saved and self.saved.game.position.won):
                self.hold(player, None)


class PrivateHost:
    """Every session belongs to the one player, and sits at the one table."""

    def __init__(self, services: Services, solver: Solver) -> None:
        self.services = services
        self.player = Player(services.store.players.local(), {})
        self.table = PrivateTable(services, self.player)
        self.sessions: list[Session] = []
        self._solver = solver

    def enter(self, listener: Listener) -> Session:
        """A new session. `seat` comes next."""
        self.player.settings = self.services.store.players.settings(self.player.id)
        self.sessions.append(Session(self, self.player, self._solver, listener))
        return self.sessions[-1]

    async def seat(self, session: Session, *, show: bool = True) -> None:
        """Bring a new session to the table, with the game that was last played anywhere."""
        table = self.table
        name = self.services.store.players.settings(self.player.id).get("game")
        if name and not table.saved:
            with suppress(Refusal):  # as with any other setting that makes no sense
                table.patience = find_patience(name)
        table.catch_up(follow=True, with_win=session.returns_to_a_win)
        session.table = table
        table.seats.append(session)
        table.update_clock()
        if show:
            session.tell(table.state(self.player, "resume"))
            table.restart_live_sign()
        if repair := self.services.store.repair:
            self.services.store.repair = None
            session.tell(damage.report(repair, "repair_advice"))

    def leave(self, session: Session) -> None:
        """End a session. The clock stops with the last one."""
        session.cancel()
        if session in self.sessions:
            self.sessions.remove(session)
        if session.table:
            session.table = None
            self.table.seats.remove(session)
            self.table.update_clock()
            if not self.table.seats:
                self.table.restart_live_sign()

    def close(self) -> None:
        """End every session."""
        for session in list(self.sessions):
            self.leave(session)

    def sessions_of(self, player: int) -> list[Session]:
        """Every session."""
        return list(self.sessions)

    def table_of(self, player: Player) -> Table | None:
        """The table, if a game is running on it."""
        return self.table if self.table.running else None

    def table_for(self, session: Session) -> Table:
        """The table."""
        return self.table

    def take_table(self, session: Session, table: Table) -> None:
        """Every session sits at the table already."""
