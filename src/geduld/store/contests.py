"""The deals that a server has drawn in secret: each day's ranked ones, and those of races."""

from datetime import date
from typing import NamedTuple

from geduld.engine.variant import Variant
from geduld.store.database import Database


class Contest(NamedTuple):
    """One row of `contests`. A race has no `day`, and no `ends` while it goes on."""

    id: int
    game: str
    level: int | None
    house_rules: str
    deal: int
    day: str | None
    starts: float
    ends: float | None

    @property
    def variant(self) -> Variant:
        """The game, its level and its house rules."""
        return Variant.of(self.game, self.level, self.house_rules)

    def is_open(self, now: float) -> bool:
        """Whether the deal is still secret."""
        return self.ends is None or now < self.ends


class Contests:
    """Queries on contests. Their games are among the `Games`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, contest: Contest) -> Contest:
        """Store a new contest, and return it with the id that it got."""
        columns = contest._fields[1:]
        sql = f"INSERT INTO contests ({', '.join(columns)}) VALUES (?, ?, ?, ?, ?, ?, ?)"
        return contest._replace(id=self._database.insert(sql, *contest[1:]))

    def get(self, contest: int) -> Contest | None:
        """The contest with this id."""
        return self._one("id = ?", contest)

    def of_day(self, name: str, day: str) -> Contest | None:
        """That day's ranked deal of a patience, if one has been drawn."""
        return self._one("day = ? AND game = ?", day, name)

    def day_before(self, day: str) -> date | None:
        """The latest earlier day for which a deal was drawn."""
        return self._day(
            "SELECT max(day) FROM contests INDEXED BY contests_by_day WHERE day < ?", day
        )

    def day_after(self, day: str) -> date | None:
        """The first later day for which a deal was drawn."""
        return self._day(
            "SELECT min(day) FROM contests INDEXED BY contests_by_day WHERE day > ?", day
        )

    def _day(self, sql: str, day: str) -> date | None:
        found = self._database.value(sql, day)
        return date.fromisoformat(found) if found else None

    def _one(self, condition: str, *values: object) -> Contest | None:
        sql = f"SELECT {', '.join(Contest._fields)} FROM contests WHERE {condition}"
        return next((Contest(*row) for row in self._database.rows(sql, *values)), None)
