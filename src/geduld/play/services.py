"""What play is handed by whoever hosts it: a store, a clock, a policy and search limits."""

import time
from dataclasses import dataclass, field
from datetime import date, datetime, tzinfo

from geduld.engine.deals import LAST_SHORT_DEAL
from geduld.engine.patience import Patience
from geduld.play.first_deals import Reserve
from geduld.play.searches import SearchLimits
from geduld.play.slicer import Slicer
from geduld.store import Store


class Clock:
    """The computer's clock. Days change at midnight in `zone`, by default the local one."""

    def __init__(self, zone: tzinfo | None = None) -> None:
        self._zone = zone

    def now(self) -> float:
        """Seconds since 1970."""
        return time.time()

    def monotonic(self) -> float:
        """Seconds on a clock that is never set, for measuring durations."""
        return time.monotonic()

    def today(self) -> date:
        """The date of the present deal of the day."""
        return datetime.fromtimestamp(self.now(), self._zone).date()


@dataclass(frozen=True)
class HostPolicy:
    """What is secret and what is allowed. The defaults are those for playing alone."""

    last_deal: int = LAST_SHORT_DEAL
    """The highest number of a random deal."""
    guards_points: bool = False
    """Whether a game for EP keeps its number and its record from its own player until it ends."""
    ranks_daily_deals: bool = False
    """Whether the deal of the day is played for a place in a ranking instead of EP."""
    most_open_games: int | None = None
    shares_solver: bool = False
    """Whether other people wait for the same solver, so that it does nothing unasked."""
    patiences: tuple[Patience, ...] | None = None
    """The only patiences on offer besides the five, or None if players may bring their own."""


@dataclass(frozen=True)
class Services:
    """What all tables of one host share."""

    store: Store
    clock: Clock = field(default_factory=Clock)
    policy: HostPolicy = field(default_factory=HostPolicy)
    limits: SearchLimits = field(default_factory=SearchLimits)
    slicer: Slicer = field(default_factory=Slicer)
    reserve: Reserve = field(default_factory=Reserve)
