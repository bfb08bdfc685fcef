"""What a player's decisions gave away in each game and on each theme, and whether it is falling."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, repeat
from math import sqrt
from statistics import fmean, variance
from typing import Literal, NamedTuple

from geduld.engine.catalogue import CATALOGUE
from geduld.solver.results import Decision
from geduld.solver.themes import Theme, themes_of
from geduld.store import Store, StoreError
from geduld.store.games import GameRow

RECENT_GAMES = 20
"""So many of the latest games of each patience are looked at."""
NAMED_THEMES = 3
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


class Weakness(NamedTuple):
    """What the mistakes of one theme cost in all, in the latest `games` of a patience."""

    game: str
    theme: Theme
    cost: float
    mistakes: int
    games: int


class StoredMistake(NamedTuple):
    """A costly decision, which began after `start` moves."""

    start: int
    cost: float
    theme: str


def keep(store: Store, row: GameRow, decisions: Sequence[Decision]) -> None:
    """Store what a finished game's decisions cost. `row` is the game as it was judged."""
    if row.outcome not in ("won", "lost") or row.exercise:
        return
    mistakes = sorted((each for each in decisions if each.mistake), key=lambda each: -each.cost)
    cost = round(sum(each.cost for each in decisions), 4)
    written = " ".join(f"{each.start}:{each.cost:.3f}" for each in mistakes)
    themes = " ".join(each.theme or "none" for each in mistakes)
    with suppress(StoreError), store.database.transaction():  # it can be worked out again
        if (stored := store.games.get(row.id)) and stored.revision == row.revision:
            tasks = stored.tasks if stored.mistakes == written else None
            judged = stored._replace(cost=cost, mistakes=written, themes=themes, tasks=tasks)
            store.games.update(stored, judged)


def keep_tasks(store: Store, row: GameRow, tasks: str) -> None:
    """Store the exercises that a game's mistakes make. `row` is the game as it was searched."""
    with suppress(StoreError), store.database.transaction():
        stored = store.games.get(row.id)
        if stored and (stored.revision, stored.mistakes) == (row.revision, row.mistakes):
            store.games.update(stored, stored._replace(tasks=tasks))


def mistakes_of(row: GameRow) -> list[StoredMistake]:
    """A game's mistakes, the costliest first. One that was stored without a theme has ""."""
    pairs = (word.split(":") for word in row.mistakes.split())
    themes = chain(row.themes.split(), repeat(""))
    return [StoredMistake(int(start), float(cost), next(themes)) for start, cost in pairs]


def weaknesses_in(store: Store, player: int, game: str) -> list[Weakness]:
    """The themes that cost most in a patience's latest games, the costliest first."""
    rows = [row for row in store.games.own_play(player, game, RECENT_GAMES) if is_costed(row)]
    mistakes, found = [each for row in rows for each in mistakes_of(row)], []
    for theme in themes_of(CATALOGUE[game]):
        if amounts := [each.cost for each in mistakes if each.theme == theme]:
            found.append(Weakness(game, theme, sum(amounts), len(amounts), len(rows)))
    return sorted(found, key=lambda each: -each.cost)[:NAMED_THEMES]


def weaknesses(store: Store, player: int) -> list[Weakness]:
    """The costliest themes of each patience."""
    return [each for game in CATALOGUE for each in weaknesses_in(store, player, game)]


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


def is_costed(row: GameRow) -> bool:
    """Whether a game has its cost, and its mistakes have their themes."""
    return row.cost is not None and bool(row.themes or not row.mistakes)


def lacks_tasks(row: GameRow) -> bool:
    """Whether a game has mistakes that have not been made into exercises yet."""
    return bool(row.mistakes) and row.tasks is None


def unfinished(store: Store, player: int, game: str | None, *, with_tasks: bool) -> list[GameRow]:
    """The games whose costs, or also whose exercises, are yet to be worked out; latest first."""
    rows: dict[int, GameRow] = {}
    for name in [game] if game else CATALOGUE:
        own = store.games.own_play(player, name, RECENT_GAMES)
        rows |= {row.id: row for row in own if not is_costed(row)}
        costly = store.games.with_mistakes(player, name, RECENT_GAMES) if with_tasks else []
        rows |= {row.id: row for row in costly if lacks_tasks(row)}
    return sorted(rows.values(), key=lambda row: -row.touched)
