"""The actions that involve other people, which a server carries out, and their events."""

from dataclasses import dataclass
from typing import NamedTuple

from geduld.engine.errors import Refusal
from geduld.play.actions import giving_up
from geduld.play.events import Event
from geduld.play.races import OpenRace, Races
from geduld.play.rankings import RankingWish
from geduld.play.session import Session


class TableLine(NamedTuple):
    """One table, seen from the lobby."""

    number: int
    game: str
    player: str | None
    running: bool
    moves: int
    present: tuple[str, ...]


@dataclass(frozen=True)
class Tables(Event):
    """Every table, who is in the lobby, and the races that can be joined."""

    tables: list[TableLine]
    lobby: tuple[str, ...]
    races: list[OpenRace]


@dataclass(frozen=True)
class Said(Event):
    """A line of talk, free of control characters. With `to`, only that player is meant."""

    name: str
    text: str
    to: str | None = None


class AccountForm(Event):
    """The front end is to ask for a new password, and to ask a guest for a name as well."""


class Room:
    """The room of someone who plays alone. A server overrides every method."""

    shared = False
    races = Races()

    def abort(self, session: Session, *, confirmed: bool = False) -> None:
        """End the game on the session's table."""
        giving_up.give_up(session, confirmed=confirmed)

    def look(self, session: Session) -> None:
        """Name the people nearby. In the lobby, list the tables too."""

    def tables(self, session: Session) -> None:
        """List the tables."""
        raise Refusal("only_on_server")

    def who(self, session: Session) -> None:
        """Name the people at this table and on the whole server."""
        raise Refusal("only_on_server")

    def sit(self, session: Session, number: int | None = None) -> None:
        """Go to a table, or to a free one."""
        raise Refusal("only_on_server")

    def stand_up(self, session: Session) -> None:
        """Go to the lobby. One's game stays on its table."""
        raise Refusal("only_on_server")

    async def say(self, session: Session, text: str) -> None:
        """Talk to the table, or to the lobby."""
        raise Refusal("only_on_server")

    def tell(self, session: Session, name: str, text: str) -> None:
        """Talk to one player, at whichever table."""
        raise Refusal("only_on_server")

    def edit_account(self, session: Session) -> None:
        """Have the front end ask for what changes a password or makes a guest an account."""
        raise Refusal("only_on_server")

    async def ranking(self, session: Session, wish: RankingWish) -> None:
        """Show the rankings."""
        raise Refusal("only_on_server")
