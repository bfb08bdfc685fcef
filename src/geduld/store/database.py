"""One checked connection to the SQLite file."""

import sqlite3
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from geduld.engine.errors import Refusal
from geduld.store import formats
from geduld.store.checkpoints import checkpoint, leave_checkpoints_to_us, log_of
from geduld.store.failures import FAILURES, StoreError, explaining, reason_for
from geduld.store.files import copy_database, make_private
from geduld.store.locks import lock_beside

BUSY_SECONDS = 5.0
CHECK_SECONDS = 0.025
"""How long the integrity check may delay the start. Damage beyond it is found when it is read."""
PROBE_BYTES = 32_768
"""About what storing a new game adds to the write-ahead log."""
LOG_BYTES = 4 * 2**20
"""A longer log gets a checkpoint."""


def damage_note(path: Path) -> Path:
    """The file that tells the next start to repair the database."""
    return path.with_suffix(".repair")


def back_up(path: Path, target: Path) -> None:
    """Copy a sound database of any format to a new file, and leave it as it is."""
    if target.exists():
        raise Refusal("file_exists", path=str(target))
    try:
        with explaining(path), closing(sqlite3.connect(path, BUSY_SECONDS)) as source:
            if source.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                raise StoreError("store_damaged", path=str(path))
            with explaining(target):
                copy_database(source, target)
    except StoreError as error:
        if error.code != "store_damaged":
            raise
        _note_damage(path)
        raise StoreError("damaged_not_backed_up", path=str(path)) from None


def _note_damage(path: Path) -> None:
    with suppress(OSError):
        damage_note(path).write_text("Geduld repairs the database when it starts.\n")


class Database:
    """One connection in WAL mode.

    A commit always survives the death of the process. With `sync_each_commit` it also survives
    a power cut. Without, `syncing.GroupSyncs` must see to that.
    """

    def __init__(self, path: Path, *, sync_each_commit: bool, has_lock: bool = False) -> None:
        """`has_lock` says that the caller holds the lock file."""
        self.path = path
        self.on_failure: Callable[[StoreError], StoreError] = lambda error: error
        """Sees each failure, and returns the error that is raised for it."""
        self._after_commit: Callable[[], None] = lambda: None
        with self._explaining():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if formats.is_stump(path):
                raise self.damaged()
            with suppress(FileExistsError):  # SQLite gives its side files the same mode
                path.touch(mode=0o600, exist_ok=False)
            self._connect()
        try:
            with self._explaining():
                self._prepare(sync_each_commit, has_lock)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """Close the connection."""
        self._connection.close()

    def damaged(self) -> StoreError:
        """The error to raise when stored content cannot be understood."""
        return self.failed(StoreError("store_damaged", path=str(self.path)))

    def failed(self, error: StoreError) -> StoreError:
        """Take note of a failure, and return the error to raise for it."""
        if error.code == "store_damaged":
            _note_damage(self.path)
        return self.on_failure(error)

    @property
    def in_transaction(self) -> bool:
        """Whether a transaction is open."""
        return self._connection.in_transaction

    def hand_over_log(self, log_bytes: int, after_commit: Callable[[], None]) -> None:
        """Leave checkpoints to the caller, who is told of each change and transaction that ends."""
        leave_checkpoints_to_us(self._connection, log_bytes)
        self._after_commit = after_commit

    def rows(self, sql: str, *values: object) -> list[Any]:
        """Run one statement and return its rows."""
        return self._run(self._connection.execute, sql, values)[1]

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def insert(self, sql: str, *values: object) -> int:
        """Run an INSERT and return the new row's id."""
        return self._run(self._connection.execute, sql, values)[0].lastrowid or 0

    def changes(self, sql: str, *values: object) -> int:
        """Run an UPDATE or a DELETE, and return how many rows it has changed."""
        return self._run(self._connection.execute, sql, values)[0].rowcount

    def each(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        """Run one statement for each row of values."""
        self._run(self._connection.executemany, sql, rows)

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
            self._after_commit()

    def try_writing(self) -> None:
        """Raise a StoreError unless a write succeeds now. This hardly waits for another writer."""
        self.rows("PRAGMA busy_timeout = 10")
        try:
            self.rows("UPDATE identity SET probe = randomblob(?)", PROBE_BYTES)
            self.rows("UPDATE identity SET probe = NULL")
        finally:
            self.rows(f"PRAGMA busy_timeout = {int(BUSY_SECONDS * 1000)}")

    def _run(
        self, execute: Callable[[str, Any], sqlite3.Cursor], sql: str, values: Sequence[object]
    ) -> tuple[sqlite3.Cursor, list[Any]]:
        connection = self._connection
        try:
            changes = connection.total_changes
            cursor = execute(sql, values)
            rows = cursor.fetchall()
        except FAILURES as error:
            raise self.failed(reason_for(error, self.path)) from error
        if not connection.in_transaction and connection.total_changes != changes:
            self._after_commit()
        return cursor, rows

    def _keep_log_short(self) -> None:
        with suppress(*FAILURES):  # the commit stands, and the next one tries again
            if log_of(self.path).stat().st_size > LOG_BYTES:
                checkpoint(self.path, LOG_BYTES, busy_seconds=0.05)

    def _connect(self) -> None:
        self._connection = sqlite3.connect(self.path, BUSY_SECONDS, isolation_level=None)

    def _prepare(self, sync_each_commit: bool, has_lock: bool) -> None:
        """Nothing is written before the file is known to be ours, sound and not too new."""
        found = formats.format_of(self._connection, self.path)
        self._check_integrity()
        for ending in "", "-wal", "-shm":
            make_private(self.path.with_name(self.path.name + ending))
        if 0 < found < formats.latest():
            self._connection.close()
            with nullcontext() if has_lock else lock_beside(self.path):
                formats.convert(self.path)
            self._connect()
        self._enter_wal_mode()
        self.rows(f"PRAGMA synchronous = {'FULL' if sync_each_commit else 'NORMAL'}")
        self.rows("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache
        self.rows("PRAGMA foreign_keys = ON")
        if sys.platform != "emscripten":  # the app's one connection can race with no other
            self.hand_over_log(LOG_BYTES, self._keep_log_short)
        if not found:
            formats.migrate(self._connection, self.path)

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

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except FAILURES as error:
            raise self.failed(reason_for(error, self.path)) from error
