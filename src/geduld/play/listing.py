"""The list of a player's games: a row for each deal, the one last played first."""

import heapq
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import NamedTuple

from geduld.play import results
from geduld.play.results import Counting, Deal, deal_of, is_listed
from geduld.store.games import GameRow, Games

MOST_ATTEMPTS = 10
"""So many of a deal's games are named in its row."""


class Attempt(NamedTuple):
    """One game of a deal. `counting` is None while it is open."""

    row: GameRow
    counting: Counting | None


class Row(NamedTuple):
    """A deal's `total` games. The first of `attempts` stands for them all."""

    attempts: list[Attempt]
    total: int
    daily: str | None
    when: float


class Listing:
    """One page of the list, once `read` has been run to its end."""

    def __init__(self, games: Games, player: int, running: int | None) -> None:
        self._games, self._player, self._running = games, player, running
        self._open: dict[Deal, list[GameRow]] = defaultdict(list)
        self.rows: list[Row] = []
        self.more = False
        self.unfinished = 0
        """How many rows of the whole list have an unfinished game."""

    def read(self, skip: int, wanted: int, *, only_unfinished: bool) -> Iterator[None]:
        """Find the rows that follow the first `skip`. This yields after each game."""
        for game in self._games.all_open(self._player):
            if is_listed(game):
                self._open[deal_of(game)].append(game)
            yield
        self.unfinished = len(self._open)
        waiting = sorted((g for each in self._open.values() for g in each), key=_age, reverse=True)
        finished = () if only_unfinished else self._games.finished(self._player)
        seen: set[Deal] = set()
        for game in heapq.merge(waiting, finished, key=_age, reverse=True):
            if is_listed(game) and deal_of(game) not in seen:
                if len(seen) == skip + wanted:
                    self.more = True
                    return
                seen.add(deal_of(game))
                if len(seen) > skip:
                    yield from self._add_row(game)
            yield

    def _add_row(self, latest: GameRow) -> Iterator[None]:
        """An unfinished game stands for the deal, or else the one with its best result."""
        deal, daily = deal_of(latest), latest.daily
        games = sorted(self._open.get(deal, ()), key=lambda g: (g.id == self._running, *_age(g)))
        unfinished = [Attempt(game, None) for game in reversed(games)]
        recent: deque[Attempt] = deque(maxlen=MOST_ATTEMPTS)
        best: list[Attempt] = []
        count = len(unfinished)
        for game, counting in results.counted(self._games.history(self._player, latest.cards)):
            if counting and is_listed(game) and deal_of(game) == deal:
                recent.appendleft(Attempt(game, counting))
                best = [max([recent[0], *best], key=_weight)]
                count, daily = count + 1, daily or game.daily
            yield
        # A game that has ended since it was read as an open one comes twice.
        named = {each.row.id: each for each in (*unfinished, *best, *recent)}
        first, *others = [*named.values()][:MOST_ATTEMPTS] or [Attempt(latest, "unplayed")]
        others.sort(key=lambda each: _age(each.row), reverse=True)
        daily = daily or next((game.daily for game in games if game.daily), None)
        self.rows.append(Row([first, *others], count, daily, latest.touched))


def _age(game: GameRow) -> tuple[float, int]:
    return game.touched, game.id


def _weight(attempt: Attempt) -> tuple[bool, bool]:
    return attempt.counting == "won", attempt.counting in results.PLAYED
