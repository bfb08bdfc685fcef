"""Tells each session of one race: the one that its player is in, or the one that it watches."""

from collections.abc import Mapping, Sequence
from weakref import WeakKeyDictionary

from geduld.play.races import Happening, RaceNews, Standings
from geduld.play.session import Session
from geduld.server.hall.lobby import Lobby
from geduld.server.hall.races.race import Race

_NO_RACE = RaceNews(None)


class News:
    """Nobody is sent standings that they have already. `races` is by id, `entered` by player."""

    def __init__(
        self, lobby: Lobby, races: Mapping[int, Race], entered: Mapping[int, Race]
    ) -> None:
        self._lobby, self._races, self._entered = lobby, races, entered
        self._told: WeakKeyDictionary[Session, RaceNews] = WeakKeyDictionary()

    def race_of(self, session: Session) -> Race | None:
        """The player's own race, unless that is over and the session watches a running one."""
        own = self._entered.get(session.player.id)
        if (own and own.stage != "over") or not session.table or session.plays:
            return own
        saved = session.table.saved
        watched = (
            self._races.get(saved.row.contest or 0) if saved and saved.row.is_attempt else None
        )
        return watched if watched and (watched.stage == "running" or not own) else own

    def publish(self, race: Race, happenings: Sequence[Happening] = ()) -> None:
        """Bring everybody up to date who follows this race, or did so until now."""
        sessions = set(race.readers)
        for racer in race.racers:
            sessions.update(() if racer.gone else self._lobby.sessions_of(racer.id))
            sessions.update(self._lobby.sessions_at(racer.table) if racer.table else ())
        standings = race.standings()
        for session in sessions:
            if self.race_of(session) is race:
                self._tell(session, race, standings, tuple(happenings))
            else:
                race.readers.discard(session)
                self.show(session)

    def show(self, session: Session, *happenings: Happening, asked: bool = False) -> None:
        """Bring one session up to date."""
        race = self.race_of(session)
        self._tell(session, race, race.standings() if race else None, happenings, asked=asked)

    def _tell(
        self,
        session: Session,
        race: Race | None,
        standings: Standings | None,
        happenings: tuple[Happening, ...],
        *,
        asked: bool = False,
    ) -> None:
        if not ((link := self._lobby.links.get(session)) and link.seated):
            return
        own = None
        if race and standings and self._entered.get(session.player.id) is race:
            own = standings.racers[[racer.id for racer in race.racers].index(session.player.id)]
        plain = RaceNews(standings, own)
        if not (happenings or asked) and plain == self._told.get(session, _NO_RACE):
            return
        self._told[session] = plain
        if race:
            race.readers.add(session)
        session.tell(RaceNews(standings, own, happenings, asked) if happenings or asked else plain)
