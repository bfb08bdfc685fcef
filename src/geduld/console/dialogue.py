"""A visit by typed lines, the same in a terminal, a pipe and over telnet."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from geduld.console.displays import Screen, linear
from geduld.console.displays.screen import UNLIMITED
from geduld.console.interpreter import Interpreter
from geduld.console.printer import Printer
from geduld.console.wrapping import wrap_all
from geduld.engine.links import OWN_TABLE
from geduld.play.events import Event, SettingChanged, State
from geduld.play.room import Room
from geduld.play.session import Listener, Session
from geduld.texts.words import Words, words_in

if TYPE_CHECKING:
    from geduld.console.pager import Pager

_NEW_LANGUAGE = SettingChanged("language")
PROMPT_SECONDS = 2.0
"""Seconds that a person waits for a search before the prompt comes back."""


@dataclass
class Device:
    """What is known about the other end. The player's settings win over it.

    `insists` is true if the language was named for this visit. It then wins over the player's
    setting, until the player changes that.
    """

    write: Callable[[list[str]], None]
    language: str
    utf8: Callable[[], bool]
    colour: Callable[[], bool]
    interactive: bool
    rows: Callable[[], int] = lambda: UNLIMITED
    columns: Callable[[], int] = lambda: UNLIMITED
    insists: bool = False
    forbids_colour: bool = False
    address: str = OWN_TABLE
    """Where the links lead that are made for this reader."""


class Dialogue:
    """Feed it lines with `submit`; it writes replies and the table's events to the device."""

    games_per_page = 10  # each takes two lines, so a page fits a screen of 24

    def __init__(self, enter: Callable[[Listener], Session], room: Room, device: Device) -> None:
        self._device = device
        self.asks = device.interactive
        self.over = False
        self.room = room
        self.session = enter(self._hear)
        self._interpreter = Interpreter(self)
        self._printer = Printer(self.session, shared=room.shared, address=device.address)
        self._lines_for = self._printer.lines  # each look-up would build the dispatcher anew
        self._pager: Pager | None = None

    @property
    def words(self) -> Words:
        """The reader's words for the game at hand."""
        device, player, table = self._device, self.session.player, self.session.table
        language, charset = player.setting("language"), player.setting("charset")
        return words_in(
            device.language if device.insists or language == "auto" else language,
            not device.utf8() if charset == "auto" else charset == "ascii",
            table.patience if table else None,
        )

    @property
    def screen(self) -> Screen:
        """How to draw for this reader now."""
        device, player = self._device, self.session.player
        wish = player.setting("colour")
        colour = device.colour() if wish == "auto" else wish == "on" and not device.forbids_colour
        return Screen(self.words, colour, player.setting("mode"), device.rows(), device.columns())

    @property
    def width(self) -> int:
        """The longest line that fits the screen."""
        return self.screen.width

    @property
    def prompt(self) -> str:
        """What to show while waiting for the next line."""
        if self._pager:
            whole = self.words("prompt.manual")
            return whole if len(whole) + 8 <= self.width else self.words("prompt.narrow")
        return self.words("prompt.question") if self._interpreter.asking else "> "

    async def submit(self, line: str) -> None:
        """Act on a line. A long search goes on in the background, except for a pipe."""
        if self._pager and self._turn_page(self._pager, line):
            return
        task = await self.session.perform(self._interpreter.run(line))
        if not task.done():
            await asyncio.wait([task], timeout=PROMPT_SECONDS if self.asks else None)
        if not task.done():
            self.say([self.words("reply.searching")])
        elif not task.cancelled():
            task.result()
        if not self.asks and (table := self.session.table) and table.live_sign:
            await asyncio.wait([table.live_sign])

    def say(self, lines: list[str], *, asking: bool = False) -> None:
        """Write lines. On a screen, those that are too long are broken between words."""
        self._write(lines, self.screen)

    def show_table(self, state: State, pile: int | None) -> None:
        """Show the whole table, or one pile of it."""
        if pile is None or state.game is None:
            self.say(self._printer.table(state, self.screen))
        else:
            self.say([linear.pile(state.game.view, pile, self.words)])

    def show_manual(self, topic: str) -> None:
        """Open the manual. A pipe gets all that it asked for at once."""
        from geduld.console.pager import Pager  # Markdown is not needed for the first prompt

        general = words_in(self.words.language, self.words.ascii_only)
        table = self.session.table
        pager = Pager(self.screen._replace(words=general), topic, table.patience if table else None)
        self._pager = pager if self.asks else None
        self.say(pager.page() if self.asks or topic else pager.everything())

    def stop_search(self) -> bool:
        """Stop the searches that are under way, and say so. False if there are none."""
        if not self.session.tasks:
            return False
        self.session.cancel()
        self.say([self.words("reply.stopped")])
        return True

    def hang_up(self) -> None:
        """End the visit."""
        table, player = self.session.table, self.session.player
        kept = table and table.running and self.session.plays and player.row.kind != "guest"
        self.say([self.words("reply.goodbye_kept" if kept else "reply.goodbye")])
        self.over = True

    def close(self) -> None:
        """End the session."""
        self.session.host.leave(self.session)

    def _hear(self, event: Event) -> None:
        if event == _NEW_LANGUAGE:
            self._device.insists = False
        screen = self.screen
        self._write(self._lines_for(event, screen), screen)

    def _write(self, lines: list[str], screen: Screen) -> None:
        if not all(map(str.isascii, lines)):
            lines = [screen.words.fit(line) for line in lines]
        if self.asks or screen.columns != UNLIMITED:
            lines = wrap_all(lines, screen.width)
        if lines:
            self._device.write(lines)

    def _turn_page(self, pager: "Pager", line: str) -> bool:
        self.session.touch()
        handled = pager.turn(line)
        if pager.open:
            self.say(pager.page())
        else:
            self._pager = None
            if handled and (state := self.session.state()):
                self.show_table(state, None)
        return handled
