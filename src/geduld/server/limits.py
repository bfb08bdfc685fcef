"""What a shared server allows. docs/operating/server.md states each limit."""

import time
from dataclasses import dataclass

from geduld.engine.errors import Refusal
from geduld.engine.patience import Patience

MAX_SAID = 300
"""Characters in a line of talk."""
MAX_SEATS = 32
"""Connections that may watch at one table. Each of them is sent every move."""
MAX_OPEN_GAMES = 100
MIN_RACERS, MAX_RACERS = 2, 8
MAX_RACES = 500
"""Races that are open or running."""
MAX_UNREAD = 256_000
"""Bytes that may wait for a client before it is dropped."""
MESSAGES_PER_SECOND, MESSAGE_BURST = 30, 400
"""The burst is large enough for a whole game that is pasted in at once."""


@dataclass(frozen=True)
class ServerLimits:
    """The limits that an operator can set."""

    idle_seconds: float = 600.0
    tables: int = 1000
    connections: int = 2000
    connections_per_address: int = 32
    solver_seconds_per_minute: float = 20.0
    registration: bool = True
    guests: bool = True
    patiences: tuple[Patience, ...] = ()
    """Those that are on offer besides the five."""


class Allowance:
    """A token bucket: holds up to `most`, and fills again by `per_second`."""

    def __init__(self, most: float, per_second: float) -> None:
        self._most = self._left = most
        self._per_second = per_second
        self._at = time.monotonic()

    @property
    def left(self) -> float:
        """What can be spent now; below zero after a debt."""
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._at) * self._per_second)
        self._at = now
        return self._left

    @property
    def full(self) -> bool:
        """Whether nothing is missing, so that the allowance could be replaced by a new one."""
        return self.left >= self._most

    def wait(self) -> int:
        """Whole seconds until one unit can be spent; 0 if it can be now."""
        missing = 1 - self.left
        return int(missing / self._per_second) + 1 if missing > 0 else 0

    def spend(self, amount: float = 1) -> None:
        """Spend the amount, even if less is left."""
        self._left = self.left - amount

    def take(self) -> bool:
        """Spend one unit if there is one."""
        if granted := self.left >= 1:
            self.spend()
        return granted


class Allowances(dict[object, Allowance]):
    """An allowance for each key, made on demand."""

    def __init__(self, most: float, per_second: float) -> None:
        self._shape = most, per_second

    def __missing__(self, key: object) -> Allowance:
        allowance = self[key] = Allowance(*self._shape)
        return allowance

    def tidy(self) -> None:
        """Forget the allowances that are full."""
        for key in [key for key, allowance in self.items() if allowance.full]:
            del self[key]


def charge(*allowances: Allowance) -> None:
    """Spend one unit of each, or refuse with the time to wait and spend nothing."""
    if wait := max(allowance.wait() for allowance in allowances):
        raise Refusal("too_many_attempts", count=wait)
    for allowance in allowances:
        allowance.spend()
