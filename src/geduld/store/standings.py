"""Who has tried a ranked deal, and how they did: on one day, and over a week.

A page is a stretch of one index. Counts read as far as a day or a week has players.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from geduld.store.database import Database

Result = Literal["won", "playing", "gave_up", "solution", "seen", "late", "unfinished"]
"""`seen`: the cards were known from elsewhere. The last two were still open when the day ended."""

_NAME = "(SELECT name FROM players WHERE id = player)"
_NOT_BANNED = "player NOT IN (SELECT id FROM players INDEXED BY banned_players WHERE banned)"
_AIDED = "(helped OR shuffled)"
_WINS = (
    "FROM games INDEXED BY ranked_wins WHERE contest = ?"
    f" AND outcome = 'won' AND reward = 'ranking' AND revealed IS NULL AND {_NOT_BANNED}"
)
_OTHERS = (
    "FROM games INDEXED BY unplaced_attempts WHERE contest = ? AND origin = 'daily'"
    f" AND (outcome IS NOT 'won' OR reward IS NULL OR revealed IS NOT NULL) AND {_NOT_BANNED}"
)
_ATTEMPT = f"SELECT player, {_NAME}, outcome, reward, revealed, {_AIDED}, seconds, moves"
_WEEK = f"FROM weeks INDEXED BY weeks_by_points WHERE monday = ? AND game = ? AND {_NOT_BANNED}"
_TOTAL = f"SELECT player, {_NAME}, points, wins, tried, seconds"


class Attempt(NamedTuple):
    """A line of a day's ranking. Only a win has a place and a time. `own` marks the reader's."""

    place: int | None
    name: str
    result: Result
    seconds: float | None
    moves: int | None
    helped: bool
    ended: bool
    own: bool


class WeekTotal(NamedTuple):
    """A line of a week's table. `seconds` is the time of all wins, and without one is no place."""

    place: int | None
    name: str
    points: int
    wins: int
    tried: int
    seconds: float
    own: bool


class Standings:
    """Queries on ranked attempts. Banned players are left out, and equal results share a place."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def count_attempts(self, contest: int) -> int:
        """How many have tried a day's deal."""
        return self._count(_WINS, contest) + self._count(_OTHERS, contest)

    def attempts(self, contest: int, skip: int, limit: int, reader: int) -> list[Attempt]:
        """Wins without help, those with it, each by time, and then everybody else."""
        read = self._database.rows
        sql = f"{_ATTEMPT} {_WINS} ORDER BY {_AIDED}, seconds, player LIMIT ? OFFSET ?"
        wins = read(sql, contest, limit, skip)
        first = self._place_of_win(contest, wins[0]) if wins else 0
        places = _places([row[5:7] for row in wins], first, skip)
        lines = [_attempt(row, place, reader) for row, place in zip(wins, places, strict=True)]
        if len(wins) < limit:
            rest = skip - self._count(_WINS, contest) if skip and not wins else 0
            sql = f"{_ATTEMPT} {_OTHERS} ORDER BY revealed, outcome, player LIMIT ? OFFSET ?"
            lines += [
                _attempt(row, None, reader) for row in read(sql, contest, limit - len(wins), rest)
            ]
        return lines

    def own_attempt(self, contest: int, reader: int) -> Attempt | None:
        """The reader's line of a day's ranking, if they have tried."""
        sql = f"{_ATTEMPT} FROM games INDEXED BY attempts WHERE contest = ? AND player = ?"
        for row in self._database.rows(f"{sql} AND origin IN ('daily', 'random')", contest, reader):
            is_placed = _result(*row[2:5]) == "won"
            return _attempt(row, self._place_of_win(contest, row) if is_placed else None, reader)
        return None

    def count_totals(self, monday: str, game: str) -> int:
        """How many have tried a patience's deals in a week."""
        return self._count(_WEEK, monday, game)

    def totals(self, monday: str, game: str, skip: int, limit: int, reader: int) -> list[WeekTotal]:
        """Most points first, and then the shorter time."""
        sql = f"{_TOTAL} {_WEEK} ORDER BY points DESC, seconds, player LIMIT ? OFFSET ?"
        rows = self._database.rows(sql, monday, game, limit, skip)
        first = self._place_in_week(monday, game, rows[0]) if rows else 0
        places = _places([(row[2], row[5]) for row in rows], first, skip)
        return [_total(row, place, reader) for row, place in zip(rows, places, strict=True)]

    def own_total(self, monday: str, game: str, reader: int) -> WeekTotal | None:
        """The reader's line of a week's table, if they have tried."""
        sql = f"{_TOTAL} FROM weeks WHERE player = ? AND monday = ? AND game = ?"
        for row in self._database.rows(sql, reader, monday, game):
            return _total(row, self._place_in_week(monday, game, row), reader)
        return None

    def close_before(self, day: str, limit: int) -> int:
        """Take the reward from up to `limit` open attempts of earlier days, and say how many."""
        sql = (
            "SELECT id FROM games INDEXED BY open_attempts WHERE daily < ?"
            " AND outcome IS NULL AND reward = 'ranking' AND revealed IS NULL LIMIT ?"
        )
        return self._database.changes(
            f"UPDATE games SET reward = NULL WHERE id IN ({sql})", day, limit
        )

    def _place_of_win(self, contest: int, row: Sequence[Any]) -> int:
        *_, aided, seconds, _ = row
        unaided = self._count(f"{_WINS} AND {_AIDED} = 0", contest) if aided else 0
        quicker = self._count(f"{_WINS} AND {_AIDED} = ? AND seconds < ?", contest, aided, seconds)
        return unaided + quicker + 1

    def _place_in_week(self, monday: str, game: str, row: Sequence[Any]) -> int:
        points, seconds = row[2], row[5]
        better = self._count(f"{_WEEK} AND points > ?", monday, game, points)
        sql = f"{_WEEK} AND points = ? AND seconds < ?"
        return better + self._count(sql, monday, game, points, seconds) + 1

    def _count(self, rows: str, *values: object) -> int:
        return int(self._database.value(f"SELECT count(*) {rows}", *values))


def _places(results: Sequence[object], first: int, skip: int) -> list[int]:
    """The places of a page's sorted results, which follow `skip` others and begin at `first`."""
    ahead = [results.index(result) for result in results]
    return [skip + count + 1 if count else first for count in ahead]


def _attempt(row: Sequence[Any], place: int | None, reader: int) -> Attempt:
    player, name, outcome, reward, revealed, aided, seconds, moves = row
    result, time = _result(outcome, reward, revealed), seconds if place else None
    helped, ended = bool(place and aided), outcome is not None
    return Attempt(place, name, result, time, moves, helped, ended, player == reader)


def _result(outcome: str | None, reward: str | None, revealed: str | None) -> Result:
    if reward is None:
        return "late" if outcome == "won" and not revealed else "unfinished"
    if revealed:
        return "solution" if revealed == "solution" else "seen"
    return "playing" if outcome is None else "won" if outcome == "won" else "gave_up"


def _total(row: Sequence[Any], place: int, reader: int) -> WeekTotal:
    player, name, points, wins, tried, seconds = row
    return WeekTotal(place if wins else None, name, points, wins, tried, seconds, player == reader)
