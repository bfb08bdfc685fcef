"""One race as a server holds it in memory. All of it can be worked out again from the store."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakSet

from geduld.engine.game import Game
from geduld.play.player import Player
from geduld.play.races import Happening, OpenRace, RacerLine, RacerState, Standings
from geduld.play.saved_game import SavedGame
from geduld.play.session import Session
from geduld.play.table import Table
from geduld.server.hall.lobby import Lobby
from geduld.server.limits import MAX_RACERS
from geduld.store import Store, StoreError
from geduld.store.contests import Contest, Stage
from geduld.store.games import GameRow


@dataclass(eq=False)
class Racer:
    """One person in a race. `row` is their game, from the start on."""

    player: Player
    last_sign: float
    """When they were last here before the start, or last moved after it."""
    gone: bool = False
    """Whether they have left the race after its start. They stay in its standings."""
    present: bool = False
    row: GameRow | None = None
    up: int = 0
    table: Table | None = None
    """Where their game is running."""

    def __post_init__(self) -> None:
        self.id = self.player.id

    @property
    def is_racing(self) -> bool:
        """Whether they have a game that is not finished."""
        return self.row is not None and self.row.outcome is None

    def count(self, game: Game) -> None:
        """Note how far their game has come."""
        self.up = game.cards_up()[0]

    def follow(self, saved: SavedGame | None, now: float) -> bool:
        """Take in what lies on their table. True if their game has ended, come or gone."""
        if not (saved and self._is(saved)):
            return self.table is not None
        self.count(saved.game)
        self.last_sign = now
        return self.table is None or not saved.open

    def look(self, lobby: Lobby, now: float) -> None:
        """See where they are, and whether their game has ended."""
        if sessions := lobby.sessions_of(self.id):
            self.player = sessions[0].player
        if self.row is None:
            self.present = bool(sessions)
            self.last_sign = now if sessions else self.last_sign
        elif self.is_racing:
            table = lobby.table_of(self.player)
            self.table = table if table and table.saved and self._is(table.saved) else None
            self.present = bool(self.table and self.table.owners_seats())
            if not self.table:
                removed = self.row._replace(outcome="untouched")
                self.row = lobby.store.games.get(self.row.id) or removed

    def _is(self, saved: SavedGame) -> bool:
        return self.row is not None and saved.row.id == self.row.id


class Race:
    """`winners` are the racers who have won their game, the first one first."""

    def __init__(self, contest: Contest, now: float) -> None:
        self.contest = contest
        self.variant = contest.variant
        self.racers: list[Racer] = []
        self.winners: list[Racer] = []
        self.rematch: Race | None = None
        self.readers: WeakSet[Session] = WeakSet()
        """The sessions that were last told of this race."""
        self.countdown: asyncio.Task[None] | None = None
        self.since = now
        """When the race last gained a racer or changed its stage, or else the server started."""
        self._cards = len(self.variant.patience.pack)

    @classmethod
    def restored(cls, store: Store, contest: Contest, now: float) -> "Race":
        """A stored race. The time for which the server was down is held against nobody."""
        race = cls(contest, now)
        for player, gone in store.contests.racers(contest.id):
            if row := store.players.get(player):
                race.racers.append(racer := Racer(Player(row, {}), now, gone))
                racer.row = store.games.attempt(contest.id, player)
        race.racers = [racer for racer in race.racers if racer.row or not race.has_started]
        for racer in race.racers if race.members else ():
            race._replay(store, racer)
        race._place([racer for racer in race.racers if not racer.is_racing])
        return race

    @property
    def stage(self) -> Stage:
        """How far the race has come."""
        return self.contest.stage or "over"

    @property
    def has_started(self) -> bool:
        """Whether the cards have been dealt."""
        return self.stage in ("running", "over")

    @property
    def members(self) -> list[Racer]:
        """The racers who have not left."""
        return [racer for racer in self.racers if not racer.gone]

    @property
    def is_full(self) -> bool:
        """Whether there is no room for another racer."""
        return len(self.racers) >= MAX_RACERS

    def racer(self, player: int) -> Racer:
        """The racer who is this player."""
        return next(racer for racer in self.racers if racer.id == player)

    def look(self, lobby: Lobby, now: float) -> list[Happening]:
        """Bring all racers up to date, and return the news of the games that have ended."""
        if self.stage == "over":
            return []
        racing = [racer for racer in self.racers if racer.is_racing]
        for racer in self.racers:
            with suppress(StoreError):  # the next look tries again
                racer.look(lobby, now)
        ended = [racer for racer in racing if not racer.is_racing]
        self._place(ended)
        return [self._news_of(racer) for racer in ended]

    def offer(self) -> OpenRace:
        """The race as those see it who might join."""
        return OpenRace(self.contest.id, self.variant, tuple(r.player.name for r in self.racers))

    def standings(self) -> Standings:
        """The race as its racers and their watchers see it."""
        contest, lines = self.contest, tuple(map(self._line, self.racers))
        waiting = self.rematch.offer().names if self.rematch else ()
        return Standings(
            contest.id, self.variant, self.stage, contest.starts, self._cards, lines, waiting
        )

    def _replay(self, store: Store, racer: Racer) -> None:
        row, ends = racer.row, self.contest.ends
        if row and row.outcome == "won":
            racer.up = self._cards
        elif row:
            with suppress(StoreError):  # its player will be told of the damage
                racer.count(store.steps.replay(row))
        if row and ends is not None and row.touched > ends + 1:
            racer.row = row._replace(outcome=None)  # it was still open when the race ended

    def _place(self, ended: list[Racer]) -> None:
        times = {r: r.row.seconds for r in ended if r.row and r.row.outcome == "won"}
        self.winners += sorted(times, key=times.__getitem__)

    def _news_of(self, racer: Racer) -> Happening:
        assert racer.row
        if racer not in self.winners:
            return Happening("gave_up", racer.player.name)
        code = "won" if racer is self.winners[0] else "finished"
        return Happening(code, racer.player.name, racer.row.seconds)

    def _line(self, racer: Racer) -> RacerLine:
        name, row = racer.player.name, racer.row
        if row is None:
            return RacerLine(name, "ready" if racer.present else "away")
        if racer in self.winners:
            place = self.winners.index(racer) + 1
            return RacerLine(name, "won", racer.up, place, row.seconds, game_id=row.id)
        if row.outcome or self.stage == "over":
            ending: RacerState = "gave_up" if row.outcome else "unfinished"
            return RacerLine(name, ending, racer.up, game_id=row.id)
        state: RacerState = "playing" if racer.present else "away"
        table = racer.table.number if racer.table else None
        return RacerLine(name, state, racer.up, table=table, game_id=row.id)
