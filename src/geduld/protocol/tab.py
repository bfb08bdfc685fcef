"""One browser tab's visit: messages in, events out. It knows nothing of sockets."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable

import geduld
from geduld.console import displays
from geduld.console.completion import completions
from geduld.console.displays import linear
from geduld.console.displays.screen import USUAL_COLUMNS
from geduld.console.interpreter import Interpreter
from geduld.engine.catalogue import CATALOGUE, find_patience
from geduld.engine.errors import Refusal
from geduld.engine.spelling import excerpt
from geduld.play.actions.giving_up import WouldGiveUp
from geduld.play.actions.reports import GAMES_PER_PAGE
from geduld.play.actions.warning import Warned
from geduld.play.card_questions import NeedsCards
from geduld.play.events import Event, SettingChanged, State
from geduld.play.room import Room
from geduld.play.session import Listener, NeedsConfirmation, Session
from geduld.protocol import real_table, shapes, trial_shapes
from geduld.protocol.encoding import encode
from geduld.protocol.handlers import AT_THE_TABLE, IN_THE_ROOM
from geduld.protocol.messages import Message
from geduld.protocol.shapes import Json
from geduld.texts import rankings, sentences
from geduld.texts.words import Words, words_in

_NEW_LANGUAGE = SettingChanged("language")
_AUTOMATIC = ("presence", "cancel", "offer_daily")
"""A page sends these by itself, so they do not show that anyone is there."""


class Tab:
    """`language` is the browser's, and `send` must not wait."""

    asks = True
    games_per_page = GAMES_PER_PAGE
    width = USUAL_COLUMNS  # the page breaks longer lines itself

    def __init__(
        self,
        enter: Callable[[Listener], Session],
        room: Room,
        send: Callable[[Json], None],
        language: str,
    ) -> None:
        self._send = send
        self._language = language
        self._laid_out: set[str] = set()
        """The keys of the own patiences whose layouts the page has."""
        self.id = secrets.token_hex(8)
        self.room = room
        self.session = enter(self._hear)
        self.session.returns_to_a_win = True  # the page may still be showing it
        self._interpreter = Interpreter(self)
        self._greet()

    @property
    def words(self) -> Words:
        """The words for replies to typed commands."""
        return self._words(page=False)

    async def open(self) -> None:
        """Show the page the player's table or the lobby."""
        await self.session.host.seat(self.session)

    def close(self) -> None:
        """End the session."""
        self.session.host.leave(self.session)

    async def receive(self, data: str | bytes) -> None:
        """Act on a message. This returns once it is answered or waits for a search."""
        number = None
        try:
            message = Message(data)
            number = message.optional("id", int) or 0
            waiting = self._act(message)
        except Refusal as refusal:
            self._refuse(refusal, number)
            return
        if waiting is None:
            self._send({"type": "done", "id": number})
        else:
            await self.session.perform(self._finish(waiting, number))

    def say(self, lines: list[str], *, asking: bool = False) -> None:
        """Answer a typed command."""
        lines = [self.words("reply.question", text=line) for line in lines] if asking else lines
        self._send({"type": "lines", "lines": lines, "asking": asking})

    def show_table(self, state: State, pile: int | None) -> None:
        """Answer `stand` in sentences; the page has the picture already."""
        words = self.words
        if state.game is None:
            self.say(rankings.veil(state, words) if state.veil else [words("refused.no_game")])
        elif pile is None:
            table = displays.draw(state.game.view, displays.Screen(words, mode="linear"))
            figures = sentences.Figures.of(self.session.player)
            self.say([sentences.standing(state.game, words, figures), *table])
        else:
            self.say([linear.pile(state.game.view, pile, words)])

    def show_manual(self, topic: str) -> None:
        """Have the page open the manual."""
        from geduld.texts import manual  # Markdown is not needed for the first table

        language = self.words.language
        is_own = not topic and self.session.table and self.session.table.patience.is_own
        page = None if is_own else manual.find_page(topic, manual.chapters(language), language)
        self._send({"type": "manual", "page": page})

    def hang_up(self) -> None:
        """Answer `ende`. A page cannot close its own tab."""
        self.say([self.words("reply.close_tab")])

    def _greet(self) -> None:
        """The page needs this before any other event, and a session gets events from its start."""
        row = self.session.player.row
        who = {"shared": self.room.shared, "name": row.name or None, "guest": row.kind == "guest"}
        games = [*map(shapes.layout, CATALOGUE)]
        facts = {"tab": self.id, "version": geduld.__version__, "games": games}
        self._send({"type": "hello", **who, **facts})
        self._hear(SettingChanged(""))

    def _words(self, *, page: bool) -> Words:
        chosen, table = self.session.player.setting("language"), self.session.table
        language = self._language if chosen == "auto" else chosen
        return words_in(language, False, table.patience if table else None, page)

    def _hear(self, event: Event) -> None:
        message = encode(event, self.session, self._words(page=True))
        is_plain = isinstance(event, State) and not event.patience.is_own  # most events are
        if not is_plain and (new := {*shapes.own_keys(message)} - self._laid_out):
            self._laid_out |= new
            self._send({"type": "layouts", "games": [*map(shapes.layout, sorted(new))]})
        self._send(message)
        if event == _NEW_LANGUAGE and (state := self.session.state()):
            self._hear(state)

    def _refuse(self, refusal: Refusal, number: int | None) -> None:
        words = self._words(page=True)
        facts: Json = {"code": refusal.code, "text": words.refusal(refusal)}
        if isinstance(refusal, Warned):
            facts["warning"] = trial_shapes.warning(refusal.caution, words)
        if isinstance(refusal, NeedsCards):
            facts["wanted"] = real_table.wanted(refusal)
        if isinstance(refusal, WouldGiveUp):
            facts["giving_up"] = refusal.game_id
        confirm = isinstance(refusal, NeedsConfirmation)
        self._send({"type": "refused", "id": number, **facts, "confirm": confirm})

    def _act(self, message: Message) -> Awaitable[None] | None:
        kind = message.required("type", str)
        if kind not in _AUTOMATIC:
            self.session.touch()
        if kind in AT_THE_TABLE:
            return AT_THE_TABLE[kind](self.session, message)
        if kind in IN_THE_ROOM:
            return IN_THE_ROOM[kind](self.room, self.session, message)
        if kind == "command":
            return self._interpreter.run(message.required("line", str))
        if kind == "complete":
            line = message.required("line", str)
            self._send({"type": "completions", "line": line, "options": completions(line, self)})
            return None
        if kind == "own_rules":
            from geduld.protocol import manual  # Markdown is not needed for the first table

            patience = find_patience(message.required("game", str))
            self._send({"type": "own_rules", **manual.own_page(patience, self.words.language)})
            return None
        raise Refusal("bad_message", cause=f"type: {excerpt(kind)}")

    async def _finish(self, waiting: Awaitable[None], number: int) -> None:
        try:
            await waiting
        except Refusal as refusal:
            self._refuse(refusal, number)
            return
        except asyncio.CancelledError:
            pass  # the player has moved on, and the result is dropped
        self._send({"type": "done", "id": number})
