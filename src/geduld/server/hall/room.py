"""The commands that only make sense among others: tables, talk and the rankings."""

from geduld.engine.errors import Refusal
from geduld.engine.spelling import excerpt
from geduld.play.actions import giving_up, rankings
from geduld.play.actions.access import at_table
from geduld.play.events import Notice
from geduld.play.player import Player
from geduld.play.rankings import RankingWish
from geduld.play.room import AccountForm, Room, Said
from geduld.play.session import Session
from geduld.play.table import Table
from geduld.server.hall import talk
from geduld.server.hall.admission import Admission
from geduld.server.hall.lobby import CLEARED_BY
from geduld.server.hall.races.desk import RaceDesk
from geduld.server.limits import MAX_SAID, Allowances


class SharedRoom(Room):
    """The room of a server. `Room` says what each method does."""

    shared = True

    def __init__(self, admission: Admission) -> None:
        self.admission = admission
        self.lobby = admission.lobby
        self.races: RaceDesk = RaceDesk(self.lobby)
        self.talk = Allowances(most=10, per_second=1)

    def abort(self, session: Session, *, confirmed: bool = False) -> None:
        table = session.table
        if table and table.running and table.owner and not session.plays:
            self._clear(session, table, table.owner)
        else:
            giving_up.give_up(session, confirmed=confirmed)

    def look(self, session: Session) -> None:
        if session.table:
            session.notify("at_table", table=session.table.number, names=session.table.names)
        else:
            overview = self.lobby.overview()
            session.notify("in_lobby", names=overview.lobby)
            session.tell(overview)

    def tables(self, session: Session) -> None:
        session.tell(self.lobby.overview())

    def who(self, session: Session) -> None:
        if session.table:
            session.notify("at_table", table=session.table.number, names=session.table.names)
        names = sorted({other.player.name for other in self.lobby.links}, key=str.casefold)
        session.notify("online", count=len(names), names=names)

    def sit(self, session: Session, number: int | None = None) -> None:
        self.lobby.move(session, self.lobby.table(number))

    def stand_up(self, session: Session) -> None:
        at_table(session)
        self.lobby.move(session, None)

    async def say(self, session: Session, text: str) -> None:
        said, table = Said(session.player.name, self._sayable(session, text)), session.table
        if table:
            table.tell(said)
        else:  # the lobby has no limit on its readers
            await self.lobby.services.slicer.collect(
                reader.tell(said) for reader in self.lobby.in_lobby() if reader.table is None
            )

    def tell(self, session: Session, name: str, text: str) -> None:
        row = session.store.players.named(name)
        if not (row and (readers := self.lobby.sessions_of(row.id))):
            raise Refusal("not_here", word=excerpt(name))
        said = Said(session.player.name, self._sayable(session, text), row.name)
        for reader in {session, *readers}:
            reader.tell(said)

    def edit_account(self, session: Session) -> None:
        if session.player.row.kind == "guest" and not self.lobby.limits.registration:
            raise Refusal("registration_closed")
        if self.lobby.links[session].in_the_clear:
            raise self.admission.trust.no_password()
        session.tell(AccountForm())

    async def ranking(self, session: Session, wish: RankingWish) -> None:
        await rankings.show(session, wish)

    def _sayable(self, session: Session, text: str) -> str:
        if len(text) > MAX_SAID:
            raise Refusal("said_too_long", limit=MAX_SAID)
        if not (said := talk.cleaned(text)):
            raise Refusal("nothing_said")
        if not self.talk[session.player.id].take():
            raise Refusal("talking_too_fast")
        return said

    def _clear(self, session: Session, table: Table, owner: Player) -> None:
        """Put aside the game of a player who is not present."""
        limit, now = self.lobby.limits.idle_seconds, session.services.clock.monotonic()
        idle = min((now - seat.last_active for seat in table.owners_seats()), default=limit)
        if idle < limit:
            raise Refusal("player_is_present", name=owner.name, count=int(limit - idle) // 60 + 1)
        owners_sessions, name = self.lobby.sessions_of(owner.id), session.player.name
        with table.changing():
            self.lobby.put_aside(table, owner)
            if not owners_sessions:
                session.store.players.set(owner.id, CLEARED_BY, name)
        for seat in {*table.seats, *owners_sessions}:
            code = "cleared_own" if seat.player.id == owner.id else "cleared"
            seat.tell(Notice(code, {"name": name, "owner": owner.name}))
        table.announce("clear")
