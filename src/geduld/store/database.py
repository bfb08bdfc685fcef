"""Opens, checks and migrates the SQLite file, and turns its failures into reasons."""

import errno
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from geduld.engine.errors import Refusal

APPLICATION_ID = 0x47444C44  # "GDLD"
MIGRATIONS = Path(__file__).with_name("migrations")
BUSY_SECONDS = 5.0
CHECK_SECONDS = 0.025
"""How long the integrity check may delay the start. Damage beyond it is found when it is read."""
PROBE_BYTES = 32_768
"""About what storing a new game adds to the write-ahead log."""

_CAUSES: dict[int | None, str] = {
    sqlite3.SQLITE_FULL: "store_full",
    sqlite3.SQLITE_READONLY: "store_read_only",
    sqlite3.SQLITE_CANTOPEN: "store_read_only",
    sqlite3.SQLITE_PERM: "store_read_only",
    sqlite3.SQLITE_CORRUPT: "store_damaged",
    sqlite3.SQLITE_NOTADB: "store_damaged",
    sqlite3.SQLITE_BUSY: "store_busy",
}
_SYSTEM_CAUSES: dict[int | None, str] = {
    errno.ENOSPC: "store_full",
    errno.ENOENT: "no_such_folder",
    errno.EACCES: "store_read_only",
    errno.EPERM: "store_read_only",
    errno.EROFS: "store_read_only",
    errno.EEXIST: "store_not_a_folder",
    errno.ENOTDIR: "store_not_a_folder",
}


class StoreError(Refusal):
    """The database cannot be read or written. What it held before is still there."""


@contextmanager
def exclusive_use(path: Path) -> Iterator[None]:
    """Hold a lock beside the database, or refuse if another process holds it.

    The system releases the lock when its process ends, even after a crash.
    """
    with closing(sqlite3.connect(path.with_suffix(".lock"), 0, isolation_level=None)) as lock:
        _make_private(path.with_suffix(".lock"))
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise StoreError("server_running", path=str(path.parent)) from None
        yield


class Database:
    """One connection in WAL mode.

    A commit always survives the death of the process. With `sync_each_commit` it also survives
    a power cut; without, a power cut can take the last commits but cannot damage the file.
    """

    def __init__(self, path: Path, *, sync_each_commit: bool) -> None:
        self.path = path
        self.on_failure: Callable[[StoreError], StoreError] = lambda error: error
        """Sees each failure, and returns the error that is raised for it."""
        with self._explaining():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite would take a file of one byte for a new database and write over it.
            if path.is_file() and 0 < path.stat().st_size < 512:
                raise self.damaged()
            with suppress(FileExistsError):  # SQLite gives its side files the same mode
                path.touch(mode=0o600, exist_ok=False)
            self._connection = sqlite3.connect(path, BUSY_SECONDS, isolation_level=None)
        try:
            self._prepare(sync_each_commit)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """Close the connection."""
        self._connection.close()

    def damaged(self) -> StoreError:
        """The error to raise when stored content cannot be understood."""
        return self.on_failure(StoreError("store_damaged", path=str(self.path)))

    def rows(self, sql: str, *values: object) -> list[Any]:
        """Run one statement and return its rows."""
        with self._explaining():
            return self._connection.execute(sql, values).fetchall()

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def insert(self, sql: str, *values: object) -> int:
        """Run an INSERT and return the new row's id."""
        with self._explaining():
            return self._connection.execute(sql, values).lastrowid or 0

    def changes(self, sql: str, *values: object) -> int:
        """Run an UPDATE or a DELETE, and return how many rows it has changed."""
        with self._explaining():
            return self._connection.execute(sql, values).rowcount

    def each(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        """Run one statement for each row of values."""
        with self._explaining():
            self._connection.executemany(sql, rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit the whole block or none of it. Other writers wait, so it must not `await`."""
        self.rows("BEGIN IMMEDIATE")
        try:
            yield
            self.rows("COMMIT")
        finally:
            if self._connection.in_transaction:
                self.rows("ROLLBACK")

    def try_writing(self) -> None:
        """Raise a StoreError unless a write succeeds now. This hardly waits for another writer."""
        self.rows("PRAGMA busy_timeout = 10")
        try:
            self.rows("UPDATE identity SET probe = randomblob(?)", PROBE_BYTES)
            self.rows("UPDATE identity SET probe = NULL")
        finally:
            self.rows(f"PRAGMA busy_timeout = {int(BUSY_SECONDS * 1000)}")

    def back_up(self, target: Path) -> None:
        """Write a consistent copy to a new file while others go on writing."""
        if target.exists():
            raise Refusal("file_exists", path=str(target))
        try:
            with self._explaining(target):
                target.touch(mode=0o600)
                with closing(sqlite3.connect(target)) as copy:
                    self._connection.backup(copy)
        except StoreError:
            if target.is_file():
                target.unlink()
            raise

    def _prepare(self, sync_each_commit: bool) -> None:
        """Nothing is written before the file is known to be ours, sound and not too new."""
        version = self._checked_version()
        self._check_integrity()
        for ending in "", "-wal", "-shm":
            _make_private(self.path.with_name(self.path.name + ending))
        self._enter_wal_mode()
        self.rows(f"PRAGMA synchronous = {'FULL' if sync_each_commit else 'NORMAL'}")
        self.rows("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache
        self.rows("PRAGMA foreign_keys = ON")
        if version < _latest_version():
            with self.transaction():
                self._migrate(self._checked_version())  # another process may have been quicker

    def _checked_version(self) -> int:
        ((application, version, tables),) = self.rows(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if version > _latest_version():
            raise StoreError("store_newer", path=str(self.path), found=version)
        if (tables or version) and (application != APPLICATION_ID or version < 1):
            raise StoreError("store_foreign", path=str(self.path))
        return int(version)

    def _check_integrity(self) -> None:
        deadline = time.monotonic() + CHECK_SECONDS
        self._connection.set_progress_handler(lambda: time.monotonic() > deadline, 1000)
        with self._explaining():
            try:
                sound = self._connection.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
                    raise
                sound = True
        self._connection.set_progress_handler(None, 0)
        if not sound:
            raise self.damaged()

    def _enter_wal_mode(self) -> None:
        """Changing the journal mode ignores the busy timeout, so two first starts must retry."""
        deadline = time.monotonic() + BUSY_SECONDS
        while True:
            try:
                self.rows("PRAGMA journal_mode = WAL")
                return
            except StoreError as error:
                if error.code != "store_busy" or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _migrate(self, version: int) -> None:
        for number in range(version + 1, _latest_version() + 1):
            statement = ""  # executescript would commit first
            for line in (MIGRATIONS / f"{number}.sql").read_text("utf-8").splitlines(True):
                statement += line
                if sqlite3.complete_statement(statement):
                    self.rows(statement)
                    statement = ""
            self.rows(f"PRAGMA user_version = {number}")
        self.rows(f"PRAGMA application_id = {APPLICATION_ID}")

    @contextmanager
    def _explaining(self, path: Path | None = None) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError, UnicodeDecodeError) as error:
            if isinstance(error, OSError):
                code = _SYSTEM_CAUSES.get(error.errno, "store_failed")
            else:  # without a code from SQLite, Python could not decode the stored text
                number = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
                code = _CAUSES.get(number & 0xFF, "store_failed")
            failure = StoreError(code, path=str(path or self.path), cause=str(error))
            raise self.on_failure(failure) from error


def _make_private(path: Path) -> None:
    """Keep other users from reading a file, if it exists and is ours to change."""
    with suppress(OSError):
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o700)


def _latest_version() -> int:
    return max(int(script.stem) for script in MIGRATIONS.glob("*.sql"))
