"""One terminal, telnet connection or browser tab, and the host that it is connected to."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, Protocol

from geduld.engine.catalogue import CATALOGUE, DEFAULT_GAME, find_patience
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.patience import Patience
from geduld.engine.variant import Variant
from geduld.play import patiences
from geduld.play.costing import Costing
from geduld.play.events import Cause, Event, Notice, State
from geduld.play.friends import Entry
from geduld.play.player import Player
from geduld.play.saved_game import SavedGame
from geduld.play.searches import Solver, ignore_progress
from geduld.play.services import Services
from geduld.play.table import Table
from geduld.play.trials import Trial
from geduld.solver.questions import Answer, Question
from geduld.solver.review.commentary import Commentary

Listener = Callable[[Event], None]


class NeedsConfirmation(Refusal):
    """The action would cost EP or a game. Asking again with `confirmed` goes ahead."""


class Host(Protocol):
    """Keeps the tables, and knows who is at which."""

    services: Services

    async def seat(self, session: "Session", *, show: bool = True) -> None:
        """Bring a new session to its player's game."""

    def leave(self, session: "Session") -> None:
        """End a session. Its game stays on its table."""

    def sessions_of(self, player: int) -> list["Session"]:
        """Every session of a player's."""

    def table_of(self, player: Player) -> Table | None:
        """The table on which the player's game is running."""

    def table_for(self, session: "Session") -> Table:
        """Where the session would lay a game, without taking anyone's. Asking changes nothing."""

    def take_table(self, session: "Session", table: Table) -> None:
        """The session's player now plays at this table, and at no other."""


class Session:
    """A player's connection. `tell` sends it an event, and must not wait."""

    def __init__(self, host: Host, player: Player, solver: Solver, listener: Listener) -> None:
        self.host = host
        self.services = host.services
        self.store = host.services.store
        self.player = player
        self.solver = solver
        """Asked directly, it holds up the session's next input. `ask` lets that pass."""
        self.costing = Costing(self.services, solver, player.id)
        self.tell = listener
        self.table: Table | None = None
        self.present = True
        self.returns_to_a_win = False
        """Whether a game that was won last lies on the table again when this session begins."""
        self.last_active = self.services.clock.monotonic()
        self.levels: dict[str, int] = {}
        """For a game's key, the level that a plain `start` means in this session."""
        self.house_rules: dict[str, str] = {}
        """For a game's key, house rules that replace the stored ones in this session."""
        self.past_game: SavedGame | None = None
        """The finished game that was last opened, so that it is replayed only once."""
        self.shown_position = -1
        """After how many moves the past position that was last shown lies."""
        self.shown_plan: int | None = None
        """The number of the lesson on whose better plan it lies, if it is not the game's."""
        self.trial: Trial | None = None
        """The moves that the coach judged last."""
        self.compared: int | None = None
        """The id of the player's game that was last set beside others."""
        self.replaying: tuple[tuple[int, str], Entry, Game] | None = None
        """The compared game that was last shown on the table, so that it is replayed only once."""
        self.is_unchecked = False
        """Whether the player has been told that the warning does not work at present."""
        self.tasks: dict[asyncio.Task[Any], asyncio.Future[None]] = {}
        """The actions under way, each with a future that is done once it waits for a search."""
        self._review: tuple[int, str, Commentary] | None = None

    @property
    def plays(self) -> bool:
        """Whether the game on this session's table, if there is one, is its player's."""
        return self.table is not None and self.table.belongs_to(self.player)

    @property
    def game_name(self) -> str:
        """The key of the game that `start` would deal."""
        return self.table.patience.key if self.table else DEFAULT_GAME

    @property
    def own_patiences(self) -> list[Patience]:
        """The patiences in the player's list of games, apart from the five."""
        offered = self.services.policy.patiences
        return patiences.in_settings(self.player.settings) if offered is None else [*offered]

    def patience(self, name: str) -> Patience:
        """The patience with this name, title or key, provided that it may be dealt here."""
        found = CATALOGUE.get(name) or patiences.find(name, self.own_patiences)
        offered = self.services.policy.patiences
        if found.is_own and offered is not None and found not in offered:
            raise Refusal("patience_not_offered", game=found.title)
        return found

    def built_in_game(self, name: str | None) -> str:
        """The game that is named, or else the table's. Only the five have a calendar and exercises,
        so for any other this is the first of them."""
        patience = find_patience(name or self.game_name)
        return DEFAULT_GAME if patience.is_own else patience.key

    @property
    def reviewed(self) -> int | None:
        """The id of the game last reviewed, until the table changes in a way that concerns it."""
        is_fresh = self._review and self._review[1] == self._revision_for(self._review[0])
        return self._review[0] if self._review and is_fresh else None

    def keep_review(self, game_id: int, commentary: Commentary) -> None:
        """Note what a game's review has found."""
        self._review = game_id, self._revision_for(game_id), commentary
        self.shown_position, self.shown_plan = -1, None

    def commentary_on(self, game_id: int) -> Commentary | None:
        """What the last review found, if it is still `reviewed` and was of this game."""
        return self._review[2] if self._review and self.reviewed == game_id else None

    def next_variant(
        self, name: str, level: int | None = None, rules: str | None = None
    ) -> Variant:
        """What a new deal of this game is played as, by default with the player's house rules."""
        name = self.patience(name).key
        if rules is None:
            rules = self.house_rules.get(name, self.player.house_rules(name))
        return Variant.of(name, self.levels.get(name) if level is None else level, rules)

    def state(self, cause: Cause = "sync") -> State | None:
        """The session's table as its player sees it."""
        return self.table.state(self.player, cause) if self.table else None

    def notify(self, code: str, **details: object) -> None:
        """Send this session a Notice."""
        self.tell(Notice(code, details))

    def touch(self) -> None:
        """Note that the person did something, and so is not idle."""
        self.last_active = self.services.clock.monotonic()

    async def perform(self, action: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run an action until it has ended or waits for a search, and return its task.

        So a session's actions happen in their order, and only searches can be overtaken.
        """
        task, searching = asyncio.create_task(action), asyncio.Future[None]()
        self.tasks[task] = searching
        task.add_done_callback(self._forget)
        await searching
        return task

    def cancel(self) -> None:
        """Stop this session's actions."""
        self.costing.stop()
        for task in self.tasks:
            task.cancel()

    async def wait_for_costs(self, seconds: float, games: int | None = None) -> None:
        """Wait for `costing` as for a search, so that later actions are not held up."""
        if self.costing.waiting and seconds:
            self._let_actions_pass()
            await self.costing.wait(seconds, games)

    async def ask(
        self, question: Question[Answer], on_progress: Callable[[float], None] = ignore_progress
    ) -> Answer:
        """The solver's answer. The session's later actions may overtake the wait for it."""
        for session in self.host.sessions_of(self.player.id):
            session.costing.give_way()
        self._let_actions_pass()
        return await self.solver.ask(question, on_progress)

    def _revision_for(self, game_id: int) -> str:
        """What somebody else plays has no bearing on the review of another game."""
        table = self.table
        concerns = table and table.saved and (self.plays or table.saved.row.id == game_id)
        row = self.store.games.get(game_id)  # it may be played on at another table
        return f"{table.revision if table and concerns else ''}/{row and row.revision}"

    def _forget(self, task: asyncio.Task[Any]) -> None:
        if not (searching := self.tasks.pop(task)).done():
            searching.set_result(None)

    def _let_actions_pass(self) -> None:
        task = asyncio.current_task()
        if task in self.tasks and not self.tasks[task].done():
            self.tasks[task].set_result(None)
