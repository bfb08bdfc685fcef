"""The deals that a server has drawn in secret: each day's ranked ones, and those of races."""

from datetime import date
from typing import Literal, NamedTuple

from geduld.engine.variant import Variant
from geduld.store.database import Database

Stage = Literal["gathering", "countdown", "running", "over"]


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
    stage: Stage | None = None
    rematch_of: int | None = None

    @property
    def variant(self) -> Variant:
        """The game, its level and its house rules."""
        return Variant.of(self.game, self.level, self.house_rules)

    def is_open(self, now: float) -> bool:
        """Whether the deal is still secret."""
        return self.ends is None or now < self.ends


_SELECT = f"SELECT {', '.join(Contest._fields)} FROM contests"
_MOST_KNOWN = 2000


class Contests:
    """Queries on contests. Their games are among the `Games`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[int, Contest] = {}

    def add(self, contest: Contest) -> Contest:
        """Store a new contest, and return it with the id that it got."""
        columns = contest._fields[1:]
        values = ", ".join("?" * len(columns))
        sql = f"INSERT INTO contests ({', '.join(columns)}) VALUES ({values})"
        return contest._replace(id=self._database.insert(sql, *contest[1:]))

    def get(self, contest: int) -> Contest | None:
        """The contest with this id. Each of its moves asks, and only its server changes it."""
        if found := self._known.get(contest):
            return found
        if (found := self._one("id = ?", contest)) and not self._database.in_transaction:
            if len(self._known) >= _MOST_KNOWN:
                self._known.clear()
            self._known[contest] = found
        return found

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

    def races(self, ended_after: float) -> list[Contest]:
        """The races that go on or have ended since then, the oldest first."""
        sql = f"{_SELECT} INDEXED BY races WHERE day IS NULL AND ends"
        rows = self._database.rows(f"{sql} IS NULL") + self._database.rows(
            f"{sql} > ?", ended_after
        )
        return sorted(Contest(*row) for row in rows)

    def update(self, race: Contest) -> None:
        """Store a race's stage and times."""
        self._known.pop(race.id, None)
        sql = "UPDATE contests SET stage = ?, starts = ?, ends = ? WHERE id = ?"
        self._database.rows(sql, race.stage, race.starts, race.ends, race.id)

    def remove(self, race: int) -> None:
        """Remove a race that has never started. This belongs inside a transaction."""
        self._known.pop(race, None)
        self._database.rows("DELETE FROM racers INDEXED BY racers_by_race WHERE contest = ?", race)
        self._database.rows("DELETE FROM contests WHERE id = ?", race)

    def racers(self, race: int) -> list[tuple[int, bool]]:
        """The players of a race in the order of their entry, and whether each is gone."""
        sql = "SELECT player, gone FROM racers INDEXED BY racers_by_race WHERE contest = ?"
        rows = self._database.rows(f"{sql} ORDER BY id", race)
        return [(player, bool(gone)) for player, gone in rows]

    def enter(self, race: int, player: int) -> None:
        """Add a racer."""
        self._database.rows("INSERT INTO racers (contest, player) VALUES (?, ?)", race, player)

    def withdraw(self, race: int, player: int) -> None:
        """Remove a racer before the start."""
        sql = "DELETE FROM racers INDEXED BY racers_by_race"
        self._database.rows(f"{sql} WHERE contest = ? AND player = ?", race, player)

    def mark_gone(self, race: int, player: int) -> None:
        """Note that a racer has left after the start."""
        sql = "UPDATE racers INDEXED BY racers_by_race SET gone = 1"
        self._database.rows(f"{sql} WHERE contest = ? AND player = ?", race, player)

    def _one(self, condition: str, *values: object) -> Contest | None:
        sql = f"{_SELECT} WHERE {condition}"
        return next((Contest(*row) for row in self._database.rows(sql, *values)), None)
