"""One typed command, with all that its handler needs."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Protocol

from geduld.console.commands import Command
from geduld.engine.cards import Card
from geduld.engine.errors import Refusal
from geduld.engine.numbers import whole_number
from geduld.engine.spelling import fold
from geduld.play.actions.warning import Manner
from geduld.play.events import State
from geduld.play.room import Room
from geduld.play.session import Session
from geduld.texts.words import Words

MAX_LINE = 1000
"""Characters in a typed line."""
_LARGEST_NUMBER = 10**15


class Reader(Protocol):
    """What a front end offers the commands, for the replies that are not events of a table."""

    session: Session
    room: Room
    asks: bool
    """Whether someone is there to answer a question."""
    games_per_page: int

    @property
    def words(self) -> Words:
        """The reader's words for the game at hand."""

    @property
    def width(self) -> int:
        """The longest line that the reader can show."""

    def say(self, lines: list[str], *, asking: bool = False) -> None:
        """Show lines of text."""

    def show_table(self, state: State, pile: int | None) -> None:
        """Show the whole table, or one pile of it."""

    def show_manual(self, topic: str) -> None:
        """Open the manual at a page number, at the page that explains a word, or at its start."""

    def hang_up(self) -> None:
        """End the visit."""


@dataclass(frozen=True)
class Request:
    """`text` is what was typed after the command's name."""

    reader: Reader
    command: Command
    text: str
    confirmed: bool
    cards: list[Card] | None = None
    """The cards that the player has named when the command asked for them."""

    @property
    def session(self) -> Session:
        """The session of whoever typed the command."""
        return self.reader.session

    @property
    def rest(self) -> str:
        """`text` in the form in which words are compared."""
        return fold(self.text).lstrip(" ,").rstrip(" ,.!")

    @property
    def manner(self) -> Manner:
        """How to warn of a costly move. Nobody is asked who is not there to answer."""
        return "tell" if not self.reader.asks else "confirmed" if self.confirmed else "ask"

    def number(self, word: str | None = None) -> int | None:
        """The number that `word`, by default all of `rest`, gives. None if it is empty."""
        word = self.rest if word is None else word
        number = whole_number(word)
        if word and (number is None or number > _LARGEST_NUMBER):
            raise self.misused()
        return number

    def alone(self) -> Session:
        """The session, for a command that takes nothing after its name."""
        if self.rest:
            raise self.misused()
        return self.session

    def misused(self) -> Refusal:
        """The refusal that shows how the command is used."""
        return Refusal("usage", usage=self.reader.words(f"command.{self.command.name}.usage"))


Handler = Callable[[Request], Awaitable[None] | None]
"""What a command does. One that may take a while returns something to wait for."""
