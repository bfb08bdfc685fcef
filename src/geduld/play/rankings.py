"""Which of a server's rankings is asked for, and the event that has it."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from geduld.play.events import Event
from geduld.store.rankings import Leader
from geduld.store.standings import Attempt, WeekTotal


class RankingWish(NamedTuple):
    """A page, counted from 0, of a day's ranking or of its week's. By default that is today."""

    day: date | None = None
    week: bool = False
    page: int = 0


class DayBoard(NamedTuple):
    """A page of the `total` attempts at one deal. The reader's own is always among them."""

    game: str
    total: int
    lines: list[Attempt]
    veiled: bool
    """Whether the others' moves wait for the end of the reader's own attempt."""
    own_game: int | None
    """The id of the reader's finished game of this deal, which the others can be set beside."""


class WeekBoard(NamedTuple):
    """The same for those who have tried a patience in one week."""

    game: str
    total: int
    lines: list[WeekTotal]


@dataclass(frozen=True)
class Ranking(Event):
    """The ranked deals from the `first` day to the `last`, and perhaps who has the most EP."""

    overall: list[Leader] | None
    week: bool
    first: date
    last: date
    today: date
    earlier: date | None
    """The nearest day before these that had a ranked deal."""
    later: date | None
    page: int
    pages: int
    boards: list[DayBoard | WeekBoard]
