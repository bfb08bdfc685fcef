"""Results and rankings. They are derived from the games, so no win can be counted twice."""

from typing import NamedTuple

from geduld.store.database import Database
from geduld.store.games import Barred


class Result(NamedTuple):
    """A finished game. A win that the solver dictated is not `won`."""

    game: str
    level: int | None
    won: bool
    barred: Barred | None
    daily: str | None
    seconds: float
    points: int
    finished: float


class DailyWin(NamedTuple):
    """A first attempt at a deal of the day that was won."""

    game: str
    name: str
    seconds: float
    moves: int
    helped: bool


class Results:
    """Queries on finished games."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, player: int) -> list[Result]:
        """The player's results, oldest first.

        A deal stops counting at its level once it is won or its solution was shown. A shuffled
        game counts at level 1.
        """
        rows = self._database.rows(
            "SELECT cards, outcome, game, iif(shuffled, 1, level), barred, daily, seconds, points,"
            " touched FROM games WHERE player = ?"
            " AND (outcome IN ('won', 'lost') OR barred = 'solved') ORDER BY touched, id",
            player,
        )
        results, settled = [], set()
        for cards, outcome, game, level, barred, *rest in rows:
            result = Result(game, level, outcome == "won" and barred != "solved", barred, *rest)
            if outcome and ((cards, level) not in settled or result.points):
                results.append(result)
            if outcome == "won" or barred == "solved":
                settled.add((cards, level))
        return results

    def points(self, player: int) -> int:
        """All the EP that the player has earned."""
        sql = "SELECT total(points) FROM games WHERE player = ? AND points > 0"
        return int(self._database.value(sql, player))

    def leaders(self, limit: int) -> list[tuple[str, int]]:
        """Names and EP, most first."""
        return self._database.rows(
            "SELECT name, sum(points) AS earned FROM games JOIN players ON players.id = player"
            " WHERE points > 0 AND NOT banned GROUP BY player ORDER BY earned DESC, key LIMIT ?",
            limit,
        )

    def daily_leaders(self, game: str, day: str, limit: int) -> list[DailyWin]:
        """Wins without help or a shuffle come first, then the quicker ones."""
        rows = self._database.rows(
            "SELECT game, name, seconds, moves, helped OR shuffled AS aided FROM games"
            " JOIN players ON players.id = player WHERE daily = ? AND game = ?"
            " AND outcome = 'won' AND barred = 'daily' AND NOT banned"
            " ORDER BY aided, seconds LIMIT ?",
            *(day, game, limit),
        )
        return [DailyWin(*row)._replace(helped=bool(row[-1])) for row in rows]
