"""Copies the rows that can still be read from a damaged database into a sound one.

Each row is looked up by its key, so a damaged page costs only the rows that lie on it or under it.
"""

import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from geduld.store import formats
from geduld.store.checkpoints import log_of
from geduld.store.failures import FAILURES

_MOST_IDS = 20_000_000
_DAMAGE = (
    *(sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR),
    *(sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_TOOBIG),
)


class Salvage:
    """Reads `source`, and fills the empty `target` in the same format. `path` is the source's."""

    def __init__(self, source: sqlite3.Connection, target: sqlite3.Connection, path: Path) -> None:
        self._source, self._target, self._path = source, target, path
        source.text_factory = lambda text: text.decode(errors="replace")
        self.lost: list[int] = []
        """The ids at which a game could not be read."""

    def run(self) -> None:
        """Copy the players and the games with all that belongs to them."""
        version = self._read("PRAGMA user_version") or [(0,)]
        found = version[0][0] if 0 < version[0][0] <= formats.latest() else None
        formats.migrate(self._target, self._path, found)
        with self._target:
            self._target.execute("BEGIN")
            for player in self._ids("players"):
                self._copy("players", "id = ?", player)
            for game in self._ids("games"):
                if (rows := self._copy("games", "id = ?", game)) is None:
                    self.lost.append(game)
                elif rows:
                    self._copy_steps(game)
            for table in "contests", "racers", "challenges":
                for row in self._ids(table):
                    self._copy(table, "id = ?", row)
            self._copy_belongings()

    def _copy_steps(self, game: int) -> None:
        """The steps up to the first that is missing."""
        number = 0
        while rows := self._copy("steps", "game = ? AND number = ?", game, number):
            number += str(rows[0][-1]).count("\n") + 1

    def _copy_belongings(self) -> None:
        owners = "SELECT id FROM players UNION SELECT player FROM games"
        for (player,) in self._target.execute(owners).fetchall():
            self._copy("settings", "player = ?", player)
            self._copy("exercises", "player = ?", player)
        self._copy("logins", "1")
        if self._read("SELECT id FROM identity"):
            self._target.execute("DELETE FROM identity")
            self._copy("identity", "1")
        # Ids are never used twice, for a stored sign-in or an open page may still name them.
        for name, last in self._read("SELECT name, seq FROM sqlite_sequence") or ():
            if type(last) is int and last < _MOST_IDS:
                sql = "UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?"
                self._target.execute(sql, (last, name))

    def _ids(self, table: str) -> Iterator[int]:
        """Every id that the table may have. If it does not tell, its file's size sets a limit."""
        queries = (
            f"SELECT max(id) FROM {table}",
            f"SELECT seq FROM sqlite_sequence WHERE name = '{table}'",
        )
        claims = [row[0] for sql in queries for row in self._read(sql) or ()]
        known = [last for last in claims if type(last) is int and last < _MOST_IDS]
        is_readable = self._read(f"SELECT 1 FROM {table} NOT INDEXED LIMIT 1") is not None
        yield from range(1, max(known, default=is_readable * self._path.stat().st_size // 100) + 1)

    def _copy(self, table: str, condition: str, *values: object) -> list[Any] | None:
        """Copy some rows and return them. None means that they could not be read or are invalid."""
        rows = self._read(f"SELECT * FROM {table} NOT INDEXED WHERE {condition}", *values)
        for row in rows or ():
            try:
                self._target.execute(
                    f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row
                )
            except FAILURES as error:
                self._raise_unless_damage(error)
                return None
        return rows

    def _read(self, sql: str, *values: object) -> list[Any] | None:
        try:
            return self._source.execute(sql, values).fetchall()
        except FAILURES as error:
            self._raise_unless_damage(error)
            return None

    def _raise_unless_damage(self, error: Exception) -> None:
        """A full or failing disk must stop the repair, and not pass for lost rows."""
        number = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if number not in _DAMAGE:
            raise error


def has_tables(database: sqlite3.Connection) -> bool:
    """Whether SQLite knows the tables that hold the games."""
    return all(
        database.execute(f"PRAGMA table_info({name})").fetchall() for name in ("games", "steps")
    )


def copy_with_new_first_page(path: Path, copy: Path) -> None:
    """The first page says where each table begins. The tables of format 1 begin on the same pages
    in every database, so a new one can tell that too."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as model:
        formats.migrate(model, path)
        entries = model.execute(
            "SELECT * FROM sqlite_master WHERE (type = 'table' OR sql IS NULL) AND tbl_name IN"
            " ('players', 'sqlite_sequence', 'settings', 'logins', 'games', 'steps')"
        ).fetchall()
        ((page_size,),) = model.execute("PRAGMA page_size")
    with closing(sqlite3.connect(copy, isolation_level=None)) as first:
        first.execute("PRAGMA writable_schema = ON")
        for *entry, sql in entries:
            short = sql and " ".join(re.sub("--.*", "", sql).split())  # so that all fit one page
            first.execute("INSERT INTO sqlite_master VALUES (?, ?, ?, ?, ?)", (*entry, short))
    with path.open("rb") as damaged, copy.open("r+b") as target:
        target.seek(28)
        target.write(bytes(4))  # without a number of pages there, the file's size counts
        target.seek(damaged.seek(page_size))
        shutil.copyfileobj(damaged, target)
    if log_of(path).exists():
        shutil.copyfile(log_of(path), log_of(copy))
