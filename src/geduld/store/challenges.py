"""Friends' games that came in links, and what the coach made of the games that were compared."""

from collections.abc import Iterator
from typing import NamedTuple

from geduld.engine.challenges import Challenge
from geduld.engine.errors import Refusal
from geduld.engine.variant import Variant
from geduld.store.database import Database
from geduld.store.games import SAME_CARDS, variant_of

MOST_PER_DEAL = 20
COURSES_KEPT = 5000
_BATCH = 100


class ChallengeRow(NamedTuple):
    """One row of `challenges`; the migration explains the columns."""

    id: int
    player: int
    mark: int
    name: str
    game: str
    level: int | None
    house_rules: str
    cards: str
    deal: int | None
    daily: str | None
    won: bool
    moves: int
    seconds: float
    helped: bool
    again: bool
    received: float
    record: str

    @classmethod
    def of(cls, challenge: Challenge, record: str, player: int, received: float) -> "ChallengeRow":
        """The row for a challenge whose game has this record."""
        game, day = challenge.game, challenge.day
        return cls(
            *(0, player, challenge.mark, game.player or "", game.variant.key, game.level),
            house_rules=game.house_rules,
            cards=game.cards_in_one_line,
            deal=game.number,
            daily=day.isoformat() if day else None,
            won=game.position.won,
            moves=game.move_count,
            seconds=game.seconds or 0.0,
            helped=challenge.helped,
            again=challenge.again,
            received=received,
            record=record,
        )

    @property
    def variant(self) -> Variant:
        """The game, its level and its house rules."""
        return variant_of(self.game, self.level, self.house_rules)


SELECT = f"SELECT {', '.join(ChallengeRow._fields)} FROM challenges"


class Challenges:
    """Queries on friends' games. Changes belong inside a transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, row: ChallengeRow, *, limited: bool = False) -> bool:
        """Store a game, unless an earlier link has brought it. True if it is new."""
        known = self._of_cards(row.player, row.cards)
        if any(other.mark == row.mark for other in known):
            return False
        if limited and len(known) >= MOST_PER_DEAL:
            raise Refusal("too_many_rivals", limit=MOST_PER_DEAL)
        columns = row._fields[1:]
        marks = ", ".join("?" * len(columns))
        sql = f"INSERT INTO challenges ({', '.join(columns)}) VALUES ({marks})"
        self._database.insert(sql, *row[1:])
        return True

    def get(self, challenge: int) -> ChallengeRow | None:
        """The challenge with this id."""
        return next(iter(self._select("WHERE id = ?", challenge)), None)

    def of_deal(self, player: int, cards: str, variant: Variant) -> list[ChallengeRow]:
        """The friends' games of one deal, in the order in which they came."""
        return sorted(row for row in self._of_cards(player, cards) if row.variant == variant)

    def latest_first(self, player: int) -> Iterator[ChallengeRow]:
        """All that a player has received, read a batch at a time."""
        sql = (
            "INDEXED BY challenges_by_time WHERE player = ? AND received <= ?"
            " AND (received < ? OR id < ?) ORDER BY received DESC, id DESC LIMIT ?"
        )
        when, below = float("inf"), 0
        while rows := self._select(sql, player, when, when, below, _BATCH):
            yield from rows
            when, below = rows[-1].received, rows[-1].id

    def remove(self, challenge: int) -> None:
        """Forget one game."""
        self._database.rows("DELETE FROM challenges WHERE id = ?", challenge)

    def _of_cards(self, player: int, cards: str) -> list[ChallengeRow]:
        sql = f"INDEXED BY challenges_by_cards WHERE player = ? AND {SAME_CARDS}"
        return self._select(sql, player, cards, cards)

    def _select(self, rest: str, *values: object) -> list[ChallengeRow]:
        rows = [ChallengeRow(*row) for row in self._database.rows(f"{SELECT} {rest}", *values)]
        try:
            if any(row.variant.key != row.game for row in rows):
                raise self._database.damaged()
        except Refusal as why:
            raise self._database.damaged() from why
        return rows


class Courses:
    """The latest judgements of whole games, each under a digest of what was judged."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, digest: str) -> str | None:
        """The judgement, if it is still kept."""
        found = self._database.value("SELECT decisions FROM courses WHERE digest = ?", digest)
        return None if found is None else str(found)

    def keep(self, digest: str, decisions: str) -> None:
        """Store a judgement, and drop the oldest if there are too many."""
        sql = "REPLACE INTO courses (digest, decisions) VALUES (?, ?)"
        with self._database.transaction():
            last = self._database.insert(sql, digest, decisions)
            self._database.rows("DELETE FROM courses WHERE id <= ?", last - COURSES_KEPT)
