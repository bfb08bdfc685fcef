"""Takes races through their stages, and sees to it that each of them ends.

Every change is stored before it is made in memory. A move costs a race next to nothing: its racers
hear of progress once in each round.
"""

import asyncio
from collections.abc import Iterator
from contextlib import suppress

from geduld.engine.errors import Refusal
from geduld.engine.variant import Variant
from geduld.play.player import Player
from geduld.play.races import Happening, OpenRace
from geduld.play.session import Session
from geduld.play.table import Table
from geduld.server.hall.lobby import Lobby
from geduld.server.hall.races import start
from geduld.server.hall.races.news import News
from geduld.server.hall.races.race import Race, Racer
from geduld.server.limits import MIN_RACERS
from geduld.store import StoreError
from geduld.store.contests import Contest, Stage

ROUND_SECONDS = 1.0
RUNNING_PER_SECOND = 40
"""With more running races than this a round takes longer, which leaves the time to the moves."""
COUNTDOWN_SECONDS = 5.0
COUNTDOWN_AFTER_RESTART = 15.0
"""The racers need time to come back."""
ABSENT_SECONDS = 900
"""A race waits this long for someone who is absent before the start, or idle after it."""
GATHERING_SECONDS = 1800
"""A race that nobody has entered for so long is called off."""
LONGEST_RACE = 3 * 3600
RESULT_SECONDS = 3600
"""For so long after its end, a race shows its result and offers a rematch."""


class Stewards:
    """Follows the lobby, and holds every race that has not been forgotten."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby, self._store, self._now = lobby, lobby.store, lobby.services.clock.now
        self.races: dict[int, Race] = {}
        self.entered: dict[int, Race] = {}
        """For a player's id, the one race that they are in."""
        self.news = News(lobby, self.races, self.entered)
        with suppress(StoreError):  # the server can still do everything else
            self._restore()
        lobby.follower = self

    def open_races(self) -> list[OpenRace]:
        """The races that have room, and somebody who is here."""
        gathering = (race for race in self.races.values() if not (race.has_started or race.is_full))
        return [race.offer() for race in gathering if any(r.present for r in race.racers)]

    def last_race_of(self, player: Player) -> Race | None:
        """The latest race in which the player was dealt cards, even if they have left it since."""
        dealt = (race for race in reversed(self.races.values()) if race.has_started)
        return next((race for race in dealt if any(r.id == player.id for r in race.racers)), None)

    def seated(self, session: Session) -> None:
        """A session has come to a table or into the lobby."""
        if race := self.news.race_of(session):
            self.update(race)
        self.news.show(session)

    def table_changed(self, table: Table) -> None:
        """The end of a racer's game is told at once, and a move in the next round."""
        for player in [table.owner] if table.owner else [seat.player for seat in table.seats]:
            if (race := self.entered.get(player.id)) and race.stage == "running":
                racer = race.racer(player.id)
                if racer.is_racing and racer.follow(table.saved, self._now()):
                    self.update(race)

    async def run(self) -> None:
        """Make rounds until cancelled, each spread evenly over its time.

        The slicer would let them wait for all moves, and on a busy server progress would stand.
        """
        now = asyncio.get_running_loop().time
        while True:
            began, count = now(), len(self.races)
            running = sum(race.stage == "running" for race in self.races.values())
            span = max(ROUND_SECONDS, running / RUNNING_PER_SECOND)
            await self._pause(0)
            for done, _ in enumerate(self.round(), 1):
                await self._pause(began + span * done / max(count, done) - now())
            await asyncio.sleep(began + span - now())

    def round(self) -> Iterator[None]:
        """Do what is due in each race, a step for each."""
        for race in list(self.races.values()):
            with suppress(StoreError):
                if race.contest.id in self.races:
                    self._attend_to(race)
            yield

    def open(self, variant: Variant, deal: int, player: Player, before: Race | None) -> Race:
        """A new race with one racer. It may be the rematch of the race `before`."""
        contest = Contest(
            *(0, variant.key, variant.level, variant.rules, deal, None, self._now(), None),
            stage="gathering",
            rematch_of=before.contest.id if before else None,
        )
        with self._store.database.transaction():
            contest = self._store.contests.add(contest)
            self._store.contests.enter(contest.id, player.id)
        self.races[contest.id] = race = Race(contest, self._now())
        if before:
            before.rematch = race
        self._seat(race, player, "opened_rematch" if before else "opened")
        for racer in before.racers if before else ():
            for session in () if racer.id in self.entered else self._lobby.sessions_of(racer.id):
                session.tell(race.offer())
        return race

    def enter(self, race: Race, player: Player) -> None:
        """Add a racer. A rematch starts by itself once nobody is left in the race before."""
        self._store.contests.enter(race.contest.id, player.id)
        self._seat(race, player, "joined")
        before = self._before(race)
        if before and not before.members and race.stage == "gathering":
            self.count_down(race)

    def release(self, race: Race, racer: Racer) -> None:
        """Take someone out of a race. After its start, they stay in the standings."""
        contest, player = race.contest, racer.player
        if race.has_started:
            self._store.contests.mark_gone(contest.id, player.id)
            racer.gone = True
        else:
            self._store.contests.withdraw(contest.id, player.id)
            race.racers.remove(racer)
        del self.entered[player.id]
        if race.has_started:
            self.update(race)
        elif not race.racers:
            self._call_off(race)
        elif race.stage == "countdown" and len(race.racers) < MIN_RACERS:
            self._set_stage(race, "gathering", self._now())
            self._tell_of_entries(race, Happening("left", player.name), Happening("stopped"))
        else:
            self._tell_of_entries(race, Happening("left", player.name))

    def count_down(self, race: Race) -> None:
        """Have the race start in a few seconds."""
        self._set_stage(race, "countdown", self._now() + COUNTDOWN_SECONDS)
        self.update(race, Happening("countdown", seconds=COUNTDOWN_SECONDS))
        race.countdown = asyncio.create_task(self._start_on_time(race))

    def update(self, race: Race, *happenings: Happening) -> None:
        """Look at the racers, end the race if that is due, and tell those who follow it."""
        news = [*happenings, *race.look(self._lobby, self._now())]
        if any(happening.code == "won" for happening in news):
            self._unveil(race)
        if race.stage == "running" and self._is_finished(race):
            with suppress(StoreError):  # the next round tries again
                news.append(self._end(race))
        self.news.publish(race, news)

    async def _pause(self, seconds: float) -> None:
        """Afterwards a write does not have to wait for a checkpoint."""
        await asyncio.sleep(seconds)
        if hold := self._lobby.services.slicer.hold:
            await hold()

    async def _start_on_time(self, race: Race) -> None:
        """The next round would start it too, but late."""
        await self._pause(COUNTDOWN_SECONDS + 0.01)
        self._start_if_due(race)

    def _restore(self) -> None:
        now = self._now()
        for contest in self._store.contests.races(now - RESULT_SECONDS):
            race = Race.restored(self._store, contest, now)
            if race.stage == "countdown":
                race.contest = contest._replace(starts=now + COUNTDOWN_AFTER_RESTART)
            self.races[contest.id] = race
            self.entered |= {racer.id: race for racer in race.members}
            if (before := self._before(race)) and not race.has_started:
                before.rematch = race

    def _attend_to(self, race: Race) -> None:
        now = self._now()
        if race.stage == "over":
            is_needed = race.members or race.rematch
            if not is_needed or now - (race.contest.ends or 0) > RESULT_SECONDS:
                self._forget(race)
        elif race.stage == "gathering":
            self._attend_to_gathering(race, now)
        else:
            self._start_if_due(race)
            self.update(race)

    def _attend_to_gathering(self, race: Race, now: float) -> None:
        present = [racer.present for racer in race.racers]
        self.update(race)
        if present != [racer.present for racer in race.racers]:
            self._lobby.changed()
        if not race.racers or now - race.since > GATHERING_SECONDS:
            self._call_off(race)
            return
        for racer in list(race.racers):
            if now - racer.last_sign > ABSENT_SECONDS:
                self.release(race, racer)

    def _start_if_due(self, race: Race) -> None:
        if race.stage != "countdown" or self._now() < race.contest.starts:
            return
        try:
            race.look(self._lobby, self._now())
            start.deal(self._lobby, race, self._now())
        except Refusal:  # the next round tries again
            return
        self._close_entries(race)
        tables = start.lay_out(self._lobby, race)
        self.update(race, Happening("started"))
        for table in tables:
            table.announce("start")

    def _is_finished(self, race: Race) -> bool:
        now = self._now()
        waited_for = (r for r in race.racers if r.is_racing and now - r.last_sign < ABSENT_SECONDS)
        return not any(waited_for) or now - race.since > LONGEST_RACE

    def _end(self, race: Race) -> Happening:
        """The games that are still open go on as ordinary ones."""
        contest = race.contest._replace(stage="over", ends=self._now())
        self._store.contests.update(contest)
        race.contest = contest
        for racer in race.racers:
            racer.table = None
        for table in self._tables(race):
            table.show_after(contest)
        return Happening("over" if race.winners else "over_without_winner")

    def _unveil(self, race: Race) -> None:
        """With the first win, those who have given up get to see the tables that they watch."""
        for table in self._tables(race):
            for seat in list(table.seats) if table.running else ():
                state = table.state(seat.player, "resume")
                if state.game and not table.belongs_to(seat.player):
                    seat.tell(state)

    def _tables(self, race: Race) -> list[Table]:
        """The tables on which the race's cards lie."""
        tables = (table for racer in race.racers for table in self._lobby.tables_of(racer.player))
        return [t for t in tables if t.saved and t.saved.row.contest == race.contest.id]

    def _seat(self, race: Race, player: Player, code: str) -> None:
        race.racers.append(Racer(player, self._now()))
        race.since, self.entered[player.id] = self._now(), race
        if (before := self._before(race)) and any(r.id == player.id for r in before.racers):
            self.news.publish(before, [Happening("rematch", player.name)])
        self._tell_of_entries(race, Happening(code, player.name))

    def _set_stage(self, race: Race, stage: Stage, starts: float) -> None:
        contest = race.contest._replace(stage=stage, starts=starts)
        self._store.contests.update(contest)
        race.contest, race.since = contest, self._now()

    def _tell_of_entries(self, race: Race, *happenings: Happening) -> None:
        self.update(race, *happenings)
        if before := self._before(race):
            self.news.publish(before)
        self._lobby.changed()

    def _before(self, race: Race) -> Race | None:
        return self.races.get(race.contest.rematch_of or 0)

    def _close_entries(self, race: Race) -> None:
        if (before := self._before(race)) and before.rematch is race:
            before.rematch = None
            self.news.publish(before, [Happening("rematch_started")] * race.has_started)
        self._lobby.changed()

    def _call_off(self, race: Race) -> None:
        with self._store.database.transaction():
            self._store.contests.remove(race.contest.id)
        self._close_entries(race)
        self._forget(race, Happening("called_off"))

    def _forget(self, race: Race, *happenings: Happening) -> None:
        del self.races[race.contest.id]
        for racer in race.members:
            if self.entered.get(racer.id) is race:
                del self.entered[racer.id]
                for session in self._lobby.sessions_of(racer.id):
                    self.news.show(session, *happenings)
        self.news.publish(race)
