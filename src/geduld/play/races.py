"""The actions of a race, which a server carries out, and their events. None of those has a card."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from geduld.engine.errors import Refusal
from geduld.engine.variant import Variant
from geduld.play.events import Event
from geduld.play.session import Session
from geduld.store.contests import Stage

RacerState = Literal["ready", "playing", "away", "won", "gave_up", "unfinished"]
"""A game is `unfinished` if the race has ended without it."""


class RacerLine(NamedTuple):
    """How one racer stands. `up` counts the cards that they have put up."""

    name: str
    state: RacerState
    up: int = 0
    place: int | None = None
    """From 1, for those who have won their game."""
    seconds: float = 0.0
    """How long that took."""
    table: int | None = None
    game_id: int | None = None

    @property
    def is_done(self) -> bool:
        """Whether the racer's game has ended."""
        return self.state in ("won", "gave_up")


class Standings(NamedTuple):
    """A race, with its racers in the order in which they entered."""

    id: int
    variant: Variant
    stage: Stage
    starts: float
    cards: int
    """How many cards must go up."""
    racers: tuple[RacerLine, ...]
    rematch: tuple[str, ...]
    """Who is waiting for a rematch."""

    @property
    def ranked(self) -> list[RacerLine]:
        """The winners by their places, and then the others by their cards."""
        return sorted(self.racers, key=lambda line: (line.place or len(self.racers) + 1, -line.up))


class Happening(NamedTuple):
    """Something worth a sentence: the key of a text under `race.news`, and who has done it."""

    code: str
    name: str = ""
    seconds: float = 0.0


@dataclass(frozen=True)
class RaceNews(Event):
    """The race that the reader is in or watches, if any. `own` is None for a watcher."""

    standings: Standings | None
    own: RacerLine | None = None
    happenings: tuple[Happening, ...] = ()
    asked: bool = False


@dataclass(frozen=True)
class OpenRace(Event):
    """A race that can be joined. As an event, it has just been opened nearby."""

    id: int
    variant: Variant
    names: tuple[str, ...]


class Races:
    """Someone who plays alone has nobody to race. A server overrides every method.

    Whoever leaves a running race, also for another one, gives up their game in it. That is asked
    first, unless it is `confirmed`.
    """

    def show(self, session: Session) -> bool:
        """Tell the standings of the race that the session is in or watches, unless it is over."""
        raise Refusal("only_on_server")

    async def open(
        self, session: Session, name: str | None, level: int | None, *, confirmed: bool = False
    ) -> None:
        """Open a race, by default in the table's patience, under the player's house rules."""
        raise Refusal("only_on_server")

    async def join(self, session: Session, name: str | None, *, confirmed: bool = False) -> None:
        """Enter the race that this person is in, or else the only open one."""
        raise Refusal("only_on_server")

    def go(self, session: Session) -> None:
        """Begin the countdown."""
        raise Refusal("only_on_server")

    async def withdraw(self, session: Session, *, confirmed: bool = False) -> None:
        """Leave the race."""
        raise Refusal("only_on_server")

    async def rematch(self, session: Session, *, confirmed: bool = False) -> None:
        """Open or enter the next race of the same people. It starts once all of them are in."""
        raise Refusal("only_on_server")
