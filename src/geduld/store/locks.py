"""The two ways of having a database to oneself. A lock ends with its process, even in a crash."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from geduld.store.failures import StoreError, explaining
from geduld.store.files import make_private

WAIT_SECONDS = 3.0
"""How long a lock is waited for. A process that is only looking has gone by then."""


@contextmanager
def lock_beside(path: Path, *, for_server: bool = False) -> Iterator[None]:
    """Hold the lock file of a database. A server does while it runs, and others while they convert
    or repair it."""
    file, wait = path.with_suffix(".lock"), 0 if for_server else WAIT_SECONDS
    with explaining(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = sqlite3.connect(file, wait, isolation_level=None)
    with closing(lock):
        make_private(file)
        with _unless_busy(path, "server_running" if for_server else "store_in_use"):
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def sole_connection(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection that keeps all others out. It is refused while any other is open."""
    with closing(sqlite3.connect(path, WAIT_SECONDS, isolation_level=None)) as connection:
        with _unless_busy(path, "store_in_use"):
            connection.execute("PRAGMA writable_schema = ON")  # opens a file that is cut short
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
            connection.execute("COMMIT")
        yield connection


@contextmanager
def _unless_busy(path: Path, code: str) -> Iterator[None]:
    try:
        with explaining(path):
            yield
    except StoreError as error:
        if error.code == "store_busy":
            raise StoreError(code, path=str(path.parent)) from None
        raise
