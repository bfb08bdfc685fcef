"""What people ask of races: who may open, enter, start and leave one."""

from geduld.engine.errors import Refusal
from geduld.engine.spelling import excerpt
from geduld.engine.variant import Variant
from geduld.play.actions import ranked
from geduld.play.races import Happening, Races
from geduld.play.saved_game import SavedGame
from geduld.play.session import NeedsConfirmation, Session
from geduld.server.hall.lobby import Lobby
from geduld.server.hall.races.race import Race
from geduld.server.hall.races.stewards import Stewards
from geduld.server.limits import (
    MAX_OPEN_GAMES,
    MAX_RACERS,
    MAX_RACES,
    MIN_RACERS,
    Allowance,
    Allowances,
    charge,
)
from geduld.solver.questions import WinnableDeal
from geduld.store.games import GameRow


class RaceDesk(Races):
    """The races of a server. `Races` says what each method does."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self.stewards = Stewards(lobby)
        self.entries = Allowances(most=10, per_second=1 / 10)
        self._calls_in_lobby = Allowance(most=3, per_second=1 / 20)

    def show(self, session: Session) -> bool:
        self._own_race(session)
        race = self.stewards.news.race_of(session)
        if is_on := race is not None and race.stage != "over":
            self.stewards.news.show(session, asked=True)
        return is_on

    async def open(
        self, session: Session, name: str | None, level: int | None, *, confirmed: bool = False
    ) -> None:
        variant = session.next_variant(name or session.game_name, level)
        self._check_opening(session, confirmed)
        charge(self.entries[session.player.id])
        deal = await _draw(session, variant)
        self._check_opening(session, confirmed)
        await self._leave(session, confirmed)
        await self._invite(session, self.stewards.open(variant, deal, session.player, None))

    async def join(self, session: Session, name: str | None, *, confirmed: bool = False) -> None:
        race = self._race_with(session, name) if name else self._only_open_race(session)
        await self._join(session, race, confirmed)

    def go(self, session: Session) -> None:
        race = self._own_race(session)
        if race is None or race.stage == "over":
            raise Refusal("not_in_race")
        if race.has_started:
            raise Refusal("race_has_started")
        if len(race.racers) < MIN_RACERS:
            raise Refusal("race_needs_company", name=session.player.name)
        if race.stage == "gathering":
            self.stewards.count_down(race)
        else:
            self.stewards.news.show(session, asked=True)

    async def withdraw(self, session: Session, *, confirmed: bool = False) -> None:
        if (race := self._own_race(session)) is None:
            raise Refusal("not_in_race")
        await self._leave(session, confirmed)
        if race.stage != "over":
            self.stewards.news.show(session, Happening("left", session.player.name))

    async def rematch(self, session: Session, *, confirmed: bool = False) -> None:
        own = self._own_race(session)
        before = own or self.stewards.last_race_of(session.player)
        if before is None or not before.has_started:
            raise Refusal("no_race_before" if before is None else "already_in_race")
        if not before.rematch:
            self._check_opening(session, confirmed)
            charge(self.entries[session.player.id])
            deal = await _draw(session, before.variant)
            if self._own_race(session) is not own:
                raise Refusal("already_in_race")
            await self._end_game(session, confirmed)
            if not before.rematch:  # somebody else may have been quicker
                await self._leave(session, confirmed)
                self.stewards.open(before.variant, deal, session.player, before)
                return
        await self._join(session, before.rematch, confirmed)

    async def _join(self, session: Session, race: Race, confirmed: bool) -> None:
        self._check_joining(session, race)
        self._check_leaving(session, confirmed)
        charge(self.entries[session.player.id])
        await self._end_game(session, confirmed)
        self._check_joining(session, race)
        await self._leave(session, confirmed)
        self.stewards.enter(race, session.player)

    def _own_race(self, session: Session) -> Race | None:
        """The player's race, as it stands at this moment."""
        if race := self.stewards.entered.get(session.player.id):
            self.stewards.update(race)
        return race

    def _race_with(self, session: Session, name: str) -> Race:
        row = session.store.players.named(name)
        race = self.stewards.entered.get(row.id) if row else None
        if race is None or race.stage == "over":
            raise Refusal("no_race_with", word=excerpt(name))
        return race

    def _only_open_race(self, session: Session) -> Race:
        offers = self.stewards.open_races()
        if not offers:
            raise Refusal("no_open_race")
        if len(offers) > 1:
            raise Refusal("which_race", names=[offer.names[0] for offer in offers[:MAX_RACERS]])
        return self.stewards.races[offers[0].id]

    def _check_opening(self, session: Session, confirmed: bool) -> None:
        own = self._own_race(session)
        if own and not own.has_started and len(own.racers) > 1:
            raise Refusal("already_in_race")
        if sum(race.stage != "over" for race in self.stewards.races.values()) >= MAX_RACES:
            raise Refusal("too_many_races", limit=MAX_RACES)
        self._check_leaving(session, confirmed)

    def _check_joining(self, session: Session, race: Race) -> None:
        if race is self.stewards.entered.get(session.player.id):
            raise Refusal("already_in_race")
        if race.contest.id not in self.stewards.races:
            raise Refusal("no_open_race")
        if race.has_started:
            raise Refusal("race_has_started")
        if race.is_full:
            raise Refusal("race_is_full", limit=MAX_RACERS)

    def _check_leaving(self, session: Session, confirmed: bool) -> None:
        """The next race needs room for a game, and may cost the player the one in this race."""
        if self._game_at_stake(session, confirmed):
            return
        if session.store.games.count_open(session.player.id, MAX_OPEN_GAMES) >= MAX_OPEN_GAMES:
            raise Refusal("too_many_open_games", limit=MAX_OPEN_GAMES)

    def _game_at_stake(self, session: Session, confirmed: bool) -> GameRow | None:
        race = self._own_race(session)
        racer = race.racer(session.player.id) if race and race.stage == "running" else None
        if not (racer and racer.is_racing):
            return None
        if not confirmed:
            raise NeedsConfirmation("confirm_leaving_race")
        return racer.row

    async def _leave(self, session: Session, confirmed: bool) -> None:
        """This waits only if a game that was put aside has to be given up."""
        await self._end_game(session, confirmed)
        if race := self._own_race(session):
            self.stewards.release(race, race.racer(session.player.id))

    async def _end_game(self, session: Session, confirmed: bool) -> None:
        if not (row := self._game_at_stake(session, confirmed)):
            return
        player, store = session.player, session.store
        saved = await SavedGame.load(session.services, store.games.get(row.id) or row)
        table = self._lobby.table_of(player)
        if table and table.running and table.running.row.id == row.id:
            saved = table.running
            with table.changing():
                saved.give_up()
                table.lay(player, None)
            table.given_up = saved
            table.announce("clear")
        elif saved.open:
            with store.database.transaction():
                saved.give_up()
        ranked.conclude(session, saved.row)

    async def _invite(self, session: Session, race: Race) -> None:
        """Tell those at the opener's table, and the lobby unless it has just heard of others."""
        nearby = self._lobby.sessions_at(session.table) if session.table else []
        nearby += self._lobby.in_lobby() if self._calls_in_lobby.take() else []
        offer, entered = race.offer(), self.stewards.entered
        await self._lobby.services.slicer.collect(
            other.tell(offer)
            for other in nearby
            if (link := self._lobby.links.get(other)) and link.seated
            if not (own := entered.get(other.player.id)) or own.stage == "over"
        )


async def _draw(session: Session, variant: Variant) -> int:
    services = session.services
    question = WinnableDeal(variant, services.policy.last_deal, services.limits.winnable_deal)
    try:
        return await session.ask(question)
    except Refusal as refusal:
        raise Refusal("no_race_deal") if refusal.code == "no_winnable_deal" else refusal from None
