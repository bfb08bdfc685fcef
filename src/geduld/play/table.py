"""One table: the game on it, the people at it, and the one way in which it changes."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, Literal, Protocol

from geduld.engine.catalogue import CATALOGUE, DEFAULT_GAME
from geduld.engine.changes import Change
from geduld.engine.errors import Refusal
from geduld.play import racing, rivals, scoring, secrecy
from geduld.play.events import Cause, Estimated, Event, GivenUp, Judged, Notice, State
from geduld.play.exercises import attempt, judging
from geduld.play.player import Player
from geduld.play.saved_game import SavedGame
from geduld.play.searches import Solver
from geduld.play.services import Services
from geduld.play.settings import LIVE_SIGNS
from geduld.solver.questions import Solve, WinChance
from geduld.store import StoreError
from geduld.store.contests import Contest
from geduld.store.games import GameRow

_MOVES = ("move", "undo", "redo")


class Seat(Solver, Protocol):
    """What a table needs of a session that sits at it."""

    player: Player
    present: bool
    last_active: float
    tell: Callable[[Event], None]


class Table:
    """`saved` is the game that lies here, running or just won, and `owner` is whose it is."""

    def __init__(
        self,
        services: Services,
        number: int,
        on_change: Callable[["Table"], None] = lambda table: None,
    ) -> None:
        self.services = services
        self.number = number
        self.patience = CATALOGUE[DEFAULT_GAME]
        self.saved: SavedGame | None = None
        self.owner: Player | None = None
        self.given_up: SavedGame | None = None
        """The game that was given up here last, until the table is used again."""
        self.seats: list[Seat] = []
        self.last_change = services.clock.monotonic()
        self.searches: set[asyncio.Task[Any]] = set()
        """Tasks that are about the present position, and end with it."""
        self.live_sign: asyncio.Task[None] | None = None
        self._on_change = on_change
        self._solver_is_missing = False

    @property
    def running(self) -> SavedGame | None:
        """The game on the table, unless it is over."""
        return self.saved if self.saved and self.saved.open else None

    @property
    def revision(self) -> str:
        """Names the present position, so that an action made on an older one can be refused."""
        return f"{self.saved.row.id}.{self.saved.row.revision}" if self.saved else ""

    @property
    def names(self) -> tuple[str, ...]:
        """Who is at the table."""
        return tuple(dict.fromkeys(seat.player.name for seat in self.seats))

    def belongs_to(self, player: Player) -> bool:
        """Whether the game on the table, if there is one, is this player's."""
        return self.owner is None or self.owner.row.id == player.row.id

    def owners_seats(self) -> list[Seat]:
        """The sessions through which the game's owner is at this table."""
        return [seat for seat in self.seats if self.owner and self.belongs_to(seat.player)]

    def state(self, reader: Player, cause: Cause = "sync") -> State:
        """The table as someone at it sees it."""
        return self._for_reader(self._state(cause, ()), reader)

    def tell(self, event: Event, but: Seat | None = None) -> None:
        """Send an event to the people at the table."""
        for seat in list(self.seats):
            if seat is not but:
                seat.tell(event)

    def show(
        self, cause: Cause = "sync", changes: tuple[Change, ...] = (), but: Seat | None = None
    ) -> None:
        """Send the table's state to the people at it."""
        state = self._state(cause, changes)
        for seat in list(self.seats):
            if seat is not but:
                told = self._for_reader(state, seat.player)
                is_hidden_move = told.behind_veil and not told.behind_veil.won and cause in _MOVES
                if not is_hidden_move:
                    seat.tell(told)

    def show_after(self, contest: Contest) -> None:
        """Show the game once its contest has ended: in full to those from whom it was veiled."""
        for seat in list(self.seats):
            plays = self.belongs_to(seat.player)
            has_seen = plays or secrecy.is_through(self.services, contest, seat.player.id)
            seat.tell(self.state(seat.player, "sync" if has_seen else "resume"))

    def announce(self, cause: Cause, changes: tuple[Change, ...] = ()) -> None:
        """Tell everyone of a new position, once it is committed."""
        self.last_change = self.services.clock.monotonic()
        for task in self.searches:
            task.cancel()
        self.update_clock()
        self.show(cause, changes)
        self.restart_live_sign()
        self._on_change(self)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """One transaction on the latest stored state. If it fails, the table is as it was."""
        before = restore_game = None
        try:  # this lies outside the transaction, because its commit can fail too
            with self.services.store.database.transaction():
                if self.catch_up():
                    raise Refusal("stale")
                before = self.saved, self.owner, self.patience
                restore_game = self.saved and self.saved.way_back()
                yield
        except BaseException:
            if before:
                self.saved, self.owner, self.patience = before
            if restore_game:
                restore_game()
            raise

    @contextmanager
    def searching(self) -> Iterator[None]:
        """Cancel the task that waits in here if the position changes meanwhile."""
        task = asyncio.current_task()
        assert task
        self.searches.add(task)
        try:
            yield
        finally:
            self.searches.discard(task)

    def lay(self, owner: Player, saved: SavedGame | None) -> None:
        """Put a game on the table, or clear it. A game that was running there is put aside."""
        players = self.services.store.players
        if self.saved and self.owner:
            self.saved.shelve()
            self.saved.stop_clock()
            if players.current_game(self.owner.id) == self.saved.row.id:
                players.set_current_game(self.owner.id, None)
        self.hold(owner, saved)
        self.given_up = None
        if saved:
            saved.shelve()
            players.set_current_game(owner.id, saved.row.id)
            players.set(owner.id, "game", saved.row.game)

    def hold(self, owner: Player, saved: SavedGame | None) -> None:
        """Show a game here, without writing to the store."""
        self.saved, self.owner = saved, owner if saved else None
        if saved:
            self.patience, self.given_up = saved.game.rules.patience, None

    def catch_up(self) -> bool:
        """Take in what another process has done, if any can. True if the position changed."""
        return False

    def update_clock(self) -> None:
        """Let the clock run exactly while the game's owner is here."""
        if self.saved and any(seat.present for seat in self.owners_seats()):
            self.saved.start_clock()
        elif self.saved and self.saved.ticking:
            with suppress(StoreError):  # only seconds are at stake, and nobody is here to tell
                self.saved.refresh()
                self.saved.stop_clock()

    def mark_helped(self) -> None:
        """Halve the running game's EP, before the help is given."""
        if (saved := self.running) and not saved.row.helped:
            before = saved.row
            with self.changing():
                saved.mark_helped()
            self.tell_price(before, "help")
            self.show()

    def tell_price(self, before: GameRow, cause: Literal["help", "undo"]) -> None:
        """Tell the player if their game has become one with help, and that costs them anything."""
        row = self.saved.row if self.saved else before
        if row.helped and not before.helped and scoring.is_rewarded(row):
            for seat in self.owners_seats():
                seat.tell(Notice(f"price_of_{cause}_{row.reward}"))

    def restart_live_sign(self) -> None:
        """Judge the present position in the background, if its player has asked for that."""
        if self.live_sign:
            self.live_sign.cancel()
        here = self.owners_seats()
        if (saved := self.running) and saved.row.exercise and here:
            self.live_sign = asyncio.create_task(self._judge_exercise(saved, here[0]))
            return
        wanted = self.running and here and here[0].player.setting("live") != "off"
        is_raced = wanted and saved and racing.is_raced(self.services, saved.row)
        possible = wanted and not (self._solver_is_missing or is_raced)
        self.live_sign = asyncio.create_task(self._judge_live(here[0])) if possible else None

    async def _judge_live(self, seat: Seat) -> None:
        for part in LIVE_SIGNS[seat.player.setting("live")]:
            sign: Event = Estimated(None, True) if part == "chance" else Judged("unknown", True)
            try:
                if (found := await self._live(seat, part)) != sign:
                    self.mark_helped()
                sign = found
            except Refusal as refusal:
                if refusal.code == "no_solver":
                    self._solver_is_missing = True
                    seat.tell(Notice("no_live_sign"))
                    return
            for reader in self.owners_seats():
                reader.tell(sign)

    async def _live(self, solver: Solver, part: str) -> Event:
        assert self.saved
        game, limit = self.saved.game, self.services.limits.live_sign
        if part == "chance":
            return Estimated(await solver.ask(WinChance(game.seen())), live=True)
        return Judged((await solver.ask(Solve(game.rules, game.position, limit))).verdict, True)

    async def _judge_exercise(self, saved: SavedGame, seat: Seat) -> None:
        """In an exercise, the judgement of the player's way takes the live sign's place."""
        known = attempt.applying(saved.judgement, attempt.way(saved.row, saved.game))
        if known and not known.obstacle:
            return
        if judgement := await judging.judge(saved.row, saved.game, seat, self.services):
            if judgement.result == "solved":
                with suppress(StoreError):  # the exercise would only come once more
                    saved.mark_solved()
            saved.judgement = judgement
            self.show()

    def _state(self, cause: Cause, changes: tuple[Change, ...]) -> State:
        saved, player = self.saved, self.owner.name if self.owner else None
        is_secret = saved and secrecy.is_secret(self.services, saved.row)
        game = saved.state(show_number=not is_secret) if saved else None
        if saved and game and racing.is_raced(self.services, saved.row):
            game = game._replace(
                racing=True, can_undo=game.can_undo and racing.may_undo(saved.game)
            )
        return State(
            self.number, self.patience, player, self.names, self.revision, cause, changes, game
        )

    def _for_reader(self, state: State, reader: Player) -> State:
        """A watcher gets no number, which would tell the hidden cards, and no names of friends."""
        if (gone := self.given_up) and gone.row.player == reader.id and rivals.is_result(gone.row):
            can_compare = gone.can_compare and not racing.is_undecided(self.services, gone.row)
            return replace(state, given_up=GivenUp(gone.row.id, can_compare))
        if not (self.saved and state.game) or self.belongs_to(reader):
            return state
        if veil := secrecy.veil(self.services, self.saved.row, reader.id):
            behind = secrecy.behind(self.services, self.saved.row, veil, reader)
            return replace(state, revision="", changes=(), game=None, veil=veil, behind_veil=behind)
        deal = None if self.running else state.game.deal
        if deal == state.game.deal and not state.game.can_compare:
            return state
        seen = state.game._replace(deal=deal, rivals=(), feat=None, can_compare=False)
        return replace(state, game=seen)
