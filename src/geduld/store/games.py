"""Stored games: one row of facts each. A query for play reads a bounded part of one index."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

from geduld.engine.errors import Refusal
from geduld.engine.variant import Variant
from geduld.solver.results import Difficulty
from geduld.store.database import Database

Outcome = Literal["won", "lost", "uncounted", "untouched"]
Origin = Literal["random", "daily", "chosen", "loaded", "repeated", "exercise", "table"]
Revealed = Literal["record", "solution", "copy"]
Reward = Literal["points", "ranking"]


class GameRow(NamedTuple):
    """One row of `games`; the migrations explain the columns."""

    id: int
    uid: str
    player: int
    game: str
    level: int | None
    deal: int | None
    cards: str
    origin: Origin
    reward: Reward | None
    daily: str | None
    began: float
    outcome: Outcome | None = None
    revealed: Revealed | None = None
    helped: bool = False
    shuffled: bool = False
    steps: int = 0
    moves: int = 0
    revision: int = 0
    seconds: float = 0.0
    points: int = 0
    touched: float = 0.0
    shelved: float = 0.0
    deal_verdict: str | None = None
    house_rules: str = ""
    cost: float | None = None
    mistakes: str = ""
    exercise: str | None = None
    given_moves: int = 0
    difficulty: Difficulty | None = None
    early: bool = False
    own_moves: int | None = None
    themes: str = ""
    tasks: str | None = None
    removed: bool = False
    contest: int | None = None
    played_by: str | None = None

    @property
    def variant(self) -> Variant:
        """The game, its level and its house rules."""
        return variant_of(self.game, self.level, self.house_rules)

    @property
    def is_real(self) -> bool:
        """Whether it is played along with real cards, which the player names as they come."""
        return self.origin == "table"

    @property
    def was_entered(self) -> bool:
        """Whether it is at a real table or starts from a position, and so was not dealt here."""
        return self.is_real or self.cards.startswith("f:")

    @property
    def was_brought(self) -> bool:
        """Whether the player has imported or entered it, so that it holds work without a move."""
        return self.origin in ("loaded", "table")

    @property
    def is_attempt(self) -> bool:
        """Whether this is the game with which its player takes part in a contest."""
        return self.contest is not None and self.origin in ("daily", "random")


variant_of = lru_cache(maxsize=1024)(Variant.of)
_SELECT = f"SELECT {', '.join(GameRow._fields)} FROM games"
_OPEN = "INDEXED BY open_games WHERE player = ? AND outcome IS NULL AND exercise IS NULL"
_PAST = "(outcome != 'untouched' OR revealed = 'solution') AND exercise IS NULL"
_OWN_PLAY = (
    "outcome IN ('won', 'lost') AND origin IN ('random', 'daily', 'chosen')"
    " AND moves >= 10 AND coalesce(own_moves, 10) >= 10"
)
_ATTEMPTS = "INDEXED BY attempts WHERE contest = ? AND origin IN ('daily', 'random')"
SAME_CARDS = "substr(cards, 1, 30) = substr(?, 1, 30) AND +cards = ?"
"""Without the plus, SQLite puts the value in for `cards` on the left too, and misses the index."""
_BATCH = 100
_BEYOND = 2**62
"""More than any id or time."""
MAX_VERSIONS = 100


class Games:
    """Queries on games; their lists leave exercises out. Changes belong inside a transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, row: GameRow) -> GameRow:
        """Store a new game, and return its row with the id that it got."""
        columns = row._fields[1:]
        sql = f"INSERT INTO games ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        return row._replace(id=self._database.insert(sql, *row[1:]))

    def update(self, before: GameRow, after: GameRow) -> None:
        """Write only the columns that differ, so that a move changes no index."""
        pairs = zip(GameRow._fields, before, after, strict=True)
        if changed := {name: new for name, old, new in pairs if old != new}:
            sql = f"UPDATE games SET {' = ?, '.join(changed)} = ? WHERE id = ?"
            self._database.rows(sql, *changed.values(), after.id)

    def get(self, game: int) -> GameRow | None:
        """The game with this id."""
        return next(iter(self._select("WHERE id = ?", game)), None)

    def last_id(self) -> int:
        """The highest id that a game has ever had."""
        return int(
            self._database.value("SELECT seq FROM sqlite_sequence WHERE name = 'games'") or 0
        )

    def versions(self, row: GameRow) -> list[GameRow]:
        """The versions of a game that was played on differently in several places, or it alone."""
        same = "(cards = ? OR (origin = 'table' AND ?))"  # at a real table, cards get their names
        sql = f"INDEXED BY games_by_uid WHERE uid = ? AND {same} ORDER BY touched, moves, id"
        rows = self._select(f"{sql} LIMIT ?", row.uid, row.cards, row.is_real, MAX_VERSIONS)
        return [other for other in rows if other.variant == row.variant]

    def early_games(self, row: GameRow, last_id: int) -> list[GameRow]:
        """The player's early games of the same cards and variant, up to that id."""
        sql = f"INDEXED BY games_by_cards WHERE player = ? AND {SAME_CARDS} AND id <= ? LIMIT ?"
        rows = self._select(sql, row.player, row.cards, row.cards, last_id, MAX_VERSIONS)
        return [other for other in rows if other.early and other.variant == row.variant]

    def of_cards(self, player: int, cards: str) -> Iterator[GameRow]:
        """All of a player's games of these cards, read a batch at a time."""
        sql = f"INDEXED BY games_by_cards WHERE player = ? AND {SAME_CARDS} AND id > ?"
        sql, last = f"{sql} AND exercise IS NULL ORDER BY id LIMIT ?", 0
        while rows := self._select(sql, player, cards, cards, last, _BATCH):
            yield from rows
            last = rows[-1].id

    def some_of(self, player: int, limit: int) -> list[GameRow]:
        """Up to `limit` of a player's games, in no particular order."""
        sql = "INDEXED BY games_by_cards WHERE player = ? AND exercise IS NULL LIMIT ?"
        return self._select(sql, player, limit)

    def has_any(self, player: int) -> bool:
        """Whether the player has ever been dealt a game."""
        sql = "SELECT 1 FROM games WHERE player = ? AND exercise IS NULL LIMIT 1"
        return bool(self._database.value(sql, player))

    def has_unusual(self, player: int) -> bool:
        """Whether the player has a game of an own patience, of a position or of a real table."""
        sql = "SELECT 1 FROM games INDEXED BY games_by_cards WHERE player = ?"
        sql += " AND (game LIKE '%~%' OR cards LIKE 'f:%' OR origin = 'table') LIMIT 1"
        return bool(self._database.value(sql, player))

    def has_won(self, player: int, name: str) -> bool:
        """Whether the player has ever won a game of this patience."""
        sql = "SELECT 1 FROM games INDEXED BY wins WHERE player = ? AND game = ?"
        sql += " AND outcome = 'won' AND exercise IS NULL LIMIT 1"
        return bool(self._database.value(sql, player, name))

    def open_games(self, player: int, limit: int, name: str | None = None) -> list[GameRow]:
        """Unfinished games, or those of one patience. The one last put aside comes first."""
        sql = f"{_OPEN} AND game = coalesce(?, game) ORDER BY shelved DESC, id DESC LIMIT ?"
        return self._select(sql, player, name, limit)

    def all_open(self, player: int) -> Iterator[GameRow]:
        """All unfinished games, read a batch at a time."""
        return self._falling(_OPEN, "shelved", player)

    def count_open(self, player: int, limit: int) -> int:
        """How many unfinished games the player has, or `limit` if there are more."""
        sql = f"SELECT count(*) FROM (SELECT 1 FROM games {_OPEN} LIMIT ?)"
        return int(self._database.value(sql, player, limit))

    def past_games(self, player: int, limit: int) -> list[GameRow]:
        """The first games of `finished`."""
        return [*islice(self.finished(player), limit)]

    def finished(self, player: int) -> Iterator[GameRow]:
        """Finished games in which something was done, the latest first, a batch at a time."""
        sql = f"INDEXED BY past_games WHERE player = ? AND {_PAST} AND outcome IS NOT NULL"
        return self._falling(f"{sql} AND NOT removed", "touched", player)

    def history(self, player: int, cards: str | None = None) -> Iterator[GameRow]:
        """Past games and those whose solution was shown, oldest first, read a batch at a time."""
        index, same = ("past_games_by_cards", SAME_CARDS) if cards else ("past_games", "1")
        sql = (
            f"INDEXED BY {index} WHERE player = ? AND {same} AND {_PAST}"
            " AND touched >= ? AND (touched > ? OR id > ?) ORDER BY touched, id LIMIT ?"
        )
        who, touched, last = (player, cards, cards) if cards else (player,), 0.0, 0
        while rows := self._select(sql, *who, touched, touched, last, _BATCH):
            yield from rows
            touched, last = rows[-1].touched, rows[-1].id

    def open_daily(self, player: int, name: str, day: str) -> GameRow | None:
        """The player's unfinished game of that day's deal."""
        rows = self._select(f"{_OPEN} AND game = ? AND daily = ? LIMIT 1", player, name, day)
        return next(iter(rows), None)

    def of_days(self, player: int, first: str, last: str) -> Iterator[GameRow]:
        """The player's games of the deals of these days, the latest day first."""
        sql = (
            "INDEXED BY games_by_day WHERE player = ? AND daily BETWEEN ? AND ?"
            " AND (daily < ? OR id < ?) ORDER BY daily DESC, id DESC LIMIT ?"
        )
        below = _BEYOND
        while rows := self._select(sql, player, first, last, last, below, _BATCH):
            yield from rows
            last, below = str(rows[-1].daily), rows[-1].id

    def attempt(self, contest: int, player: int) -> GameRow | None:
        """The game with which the player takes part in a contest."""
        return next(iter(self._select(f"{_ATTEMPTS} AND player = ?", contest, player)), None)

    def attempts(self, contest: int, limit: int) -> list[GameRow]:
        """Up to `limit` of the games with which players take part in a contest."""
        return self._select(f"{_ATTEMPTS} LIMIT ?", contest, limit)

    def has_winner(self, race: int) -> bool:
        """Whether one of a race's attempts is won."""
        return bool(self._select(f"{_ATTEMPTS} AND outcome = 'won' LIMIT 1", race))

    def contest_of(self, player: int, cards: str) -> int | None:
        """The contest in which the player was dealt these cards. Each copy hands it to the next."""
        sql = f"INDEXED BY games_by_cards WHERE player = ? AND {SAME_CARDS} ORDER BY id DESC"
        rows = self._select(f"{sql} LIMIT 1", player, cards, cards)
        return rows[0].contest if rows else None

    def unjudged_losses(self, player: int, limit: int) -> list[GameRow]:
        """The latest lost games whose deal the solver has not looked at."""
        sql = (
            "INDEXED BY unjudged_losses WHERE player = ? AND outcome = 'lost'"
            " AND deal_verdict IS NULL ORDER BY id DESC LIMIT ?"
        )
        return self._select(sql, player, limit)

    def own_play(self, player: int, name: str, limit: int) -> list[GameRow]:
        """The latest finished games that show how the player plays a patience from its start."""
        sql = f"INDEXED BY own_play WHERE player = ? AND game = ? AND {_OWN_PLAY}"
        return self._select(f"{sql} ORDER BY touched DESC, id DESC LIMIT ?", player, name, limit)

    def with_mistakes(self, player: int, name: str, limit: int) -> list[GameRow]:
        """The latest games of a patience that are known to have costly decisions."""
        sql = "INDEXED BY games_with_mistakes WHERE player = ? AND game = ? AND mistakes != ''"
        sql += " AND cards NOT LIKE '%?%'"  # an exercise is judged with all cards known
        return self._select(f"{sql} ORDER BY touched DESC, id DESC LIMIT ?", player, name, limit)

    def drop_other_exercises(self, row: GameRow) -> None:
        """Remove the games of the player's earlier exercises. What was solved is kept elsewhere."""
        sql = (
            "DELETE FROM games INDEXED BY exercise_games WHERE player = ? AND exercise IS NOT NULL"
        )
        self._database.rows(f"{sql} AND id != ?", row.player, row.id)

    def was_dealt(self, player: int, cards: str) -> bool:
        """Whether the player has had these cards before, under any number and at any level."""
        sql = f"SELECT 1 FROM games INDEXED BY games_by_cards WHERE player = ? AND {SAME_CARDS}"
        return bool(
            self._database.value(f"{sql} AND exercise IS NULL LIMIT 1", player, cards, cards)
        )

    def reveal_copies(self, row: GameRow) -> bool:
        """Take the reward from the other open games of these cards. True if there was one."""
        self._database.rows(
            "UPDATE games INDEXED BY open_games SET revealed = 'copy'"
            " WHERE player = ? AND outcome IS NULL AND id != ? AND cards = ?"
            " AND reward IS NOT NULL AND revealed IS NULL",
            *(row.player, row.id, row.cards),
        )
        return bool(self._database.value("SELECT changes()"))

    def has_open_solution(self, row: GameRow) -> bool:
        """Whether the solution was shown in another of the player's open games of this deal."""
        sql = f"{_OPEN} AND id != ? AND cards = ? AND revealed = 'solution' LIMIT ?"
        others = self._select(sql, row.player, row.id, row.cards, MAX_VERSIONS)
        return any(other.variant == row.variant for other in others)

    def remove_from_list(self, row: GameRow) -> None:
        """Mark the player's finished games of these cards and this variant as removed."""
        self._database.rows(
            "UPDATE games INDEXED BY games_by_cards SET removed = 1"
            f" WHERE player = ? AND {SAME_CARDS} AND game = ? AND level IS ? AND house_rules = ?"
            " AND outcome IS NOT NULL AND exercise IS NULL",
            *(row.player, row.cards, row.cards, row.game, row.level, row.house_rules),
        )

    def _falling(self, where: str, column: str, player: int) -> Iterator[GameRow]:
        sql = f"{where} AND {column} <= ? AND ({column} < ? OR id < ?)"
        sql += f" ORDER BY {column} DESC, id DESC LIMIT ?"
        value, below = float(_BEYOND), _BEYOND
        while rows := self._select(sql, player, value, value, below, _BATCH):
            yield from rows
            value, below = getattr(rows[-1], column), rows[-1].id

    def _select(self, rest: str, *values: object) -> list[GameRow]:
        rows = [GameRow(*row) for row in self._database.rows(f"{_SELECT} {rest}", *values)]
        try:
            if any((row.variant.key, row.variant.level) != (row.game, row.level) for row in rows):
                raise self._database.damaged()
        except Refusal as why:
            raise self._database.damaged() from why
        return rows
