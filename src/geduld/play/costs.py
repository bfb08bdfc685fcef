"""What a player's decisions gave away in each game, and whether that is getting less."""

from collections.abc import Sequence
from contextlib import suppress
from math import sqrt
from statistics import fmean, variance
from typing import Literal, NamedTuple

from geduld.engine.catalogue import CATALOGUE
from geduld.solver.results import Decision
from geduld.store import Store, StoreError
from geduld.store.games import GameRow

RECENT_GAMES = 20
"""So many of the latest games of each patience are looked at."""
FEWEST_COMPARED = 2
CLEAR_ERRORS = 2.0
"""A change is clear if it is this many standard errors."""
LEAST_CHANGE = 0.02

Direction = Literal["falling", "rising", "unclear"]


class Trend(NamedTuple):
    """The costs of the latest games of one patience, oldest first."""

    game: str
    costs: tuple[float, ...]

    @property
    def compared(self) -> int:
        """How many of the latest games are compared with as many before them; 0 if too few."""
        half = len(self.costs) // 2
        return half if half >= FEWEST_COMPARED else 0

    @property
    def recent(self) -> float:
        """The mean of the later games, or of all if they are too few to compare."""
        return fmean(self.costs[-self.compared :])

    @property
    def earlier(self) -> float | None:
        """The mean of the games before those."""
        return fmean(self._halves()[0]) if self.compared else None

    @property
    def direction(self) -> Direction | None:
        """Whether the cost has changed by more than the games scatter."""
        if self.earlier is None:
            return None
        error = sqrt(sum(map(variance, self._halves())) / self.compared)
        if abs(change := self.recent - self.earlier) < max(CLEAR_ERRORS * error, LEAST_CHANGE):
            return "unclear"
        return "falling" if change < 0 else "rising"

    def _halves(self) -> tuple[Sequence[float], Sequence[float]]:
        return self.costs[-2 * self.compared : -self.compared], self.costs[-self.compared :]


def keep(store: Store, row: GameRow, decisions: Sequence[Decision]) -> None:
    """Store what a finished game's decisions cost. `row` is the game as it was judged."""
    if row.outcome not in ("won", "lost") or row.exercise:
        return
    mistakes = sorted((each for each in decisions if each.mistake), key=lambda each: -each.cost)
    cost = round(sum(each.cost for each in decisions), 4)
    written = " ".join(f"{each.start}:{each.cost:.3f}" for each in mistakes)
    with suppress(StoreError), store.database.transaction():  # it can be worked out again
        if (stored := store.games.get(row.id)) and stored.revision == row.revision:
            store.games.update(stored, stored._replace(cost=cost, mistakes=written))


def mistakes_of(row: GameRow) -> list[tuple[int, float]]:
    """After how many moves each costly decision of a game began, and its cost; costliest first."""
    pairs = (word.split(":") for word in row.mistakes.split())
    return [(int(start), float(cost)) for start, cost in pairs]


def trends(store: Store, player: int) -> list[Trend]:
    """A trend for each patience in which a game's cost is known."""
    found = []
    for name in CATALOGUE:
        rows = reversed(store.games.own_play(player, name, RECENT_GAMES))
        if known := tuple(
            row.cost for row in rows if row.cost is not None and row.own_moves is None
        ):
            found.append(Trend(name, known))
    return found


def uncosted(store: Store, player: int, game: str | None = None) -> list[GameRow]:
    """The games that the trends still lack, the latest first."""
    rows = [
        row
        for name in ([game] if game else CATALOGUE)
        for row in store.games.own_play(player, name, RECENT_GAMES)
    ]
    return sorted((row for row in rows if row.cost is None), key=lambda row: -row.touched)
