"""Experience points and their ranking. They follow from the games, so no win can count twice."""

from typing import NamedTuple

from geduld.store.database import Database

_LEADERS = "FROM players INDEXED BY players_by_points WHERE points > 0 AND NOT banned"


class Leader(NamedTuple):
    """A line of the ranking by EP. `own` marks the reader's."""

    place: int
    name: str
    points: int
    own: bool


class Rankings:
    """Queries across players. The ranking ends with its reader, if they are further down."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def points(self, player: int) -> int:
        """All the EP that the player has earned."""
        return int(self._database.value("SELECT points FROM players WHERE id = ?", player) or 0)

    def leaders(self, limit: int, reader: int) -> list[Leader]:
        """Most EP first. Equal EP share a place, and whoever reached them first is named first."""
        database, select = self._database, f"SELECT id, name, points {_LEADERS}"
        rows = database.rows(f"{select} ORDER BY points DESC, points_since LIMIT ?", limit)
        if all(player != reader for player, *_ in rows):
            rows += database.rows(
                f"{select} AND points = ? AND id = ?", self.points(reader), reader
            )
        place = f"SELECT count(*) + 1 {_LEADERS} AND points > ?"
        return [
            Leader(database.value(place, points), name, points, player == reader)
            for player, name, points in rows
        ]
