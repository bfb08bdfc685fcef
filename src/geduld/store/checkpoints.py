"""Empties the write-ahead log into the database, in a way that is safe on every SQLite.

Before 3.51.3, a checkpoint that begins while another connection starts the log afresh can mark
commits as copied that are not. SQLite's automatic checkpoints are open to that, and so are the
modes that take the write lock, because they go on without it when it is busy. So no connection
makes checkpoints by itself, and `checkpoint` holds the write lock through a second connection.
The checkpoint at closing is safe, because only the last connection makes it.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from geduld.store.formats import APPLICATION_ID


def log_of(path: Path) -> Path:
    """A database's write-ahead log."""
    return path.with_name(f"{path.name}-wal")


def leave_checkpoints_to_us(connection: sqlite3.Connection, log_bytes: int) -> None:
    """A log that starts afresh is cut back to this size, so a larger one needs a checkpoint."""
    connection.execute("PRAGMA wal_autocheckpoint = 0")
    connection.execute(f"PRAGMA journal_size_limit = {log_bytes}")


def checkpoint(path: Path, log_bytes: int, busy_seconds: float) -> None:
    """Copy the log and start it afresh, unless a reader still needs it. Writers wait meanwhile."""
    with (
        closing(_connection(path, log_bytes, busy_seconds)) as writer,
        closing(_connection(path, log_bytes, busy_seconds)) as copier,
    ):
        writer.execute("BEGIN IMMEDIATE")
        ((is_busy, frames, copied),) = copier.execute("PRAGMA wal_checkpoint(PASSIVE)")
        writer.execute("ROLLBACK")
        if not is_busy and frames == copied:
            # The first write to the new log waits for the disk, so it is made here.
            writer.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _connection(path: Path, log_bytes: int, busy_seconds: float) -> sqlite3.Connection:
    connection = sqlite3.connect(path, busy_seconds, isolation_level=None)
    leave_checkpoints_to_us(connection, log_bytes)
    connection.executescript("PRAGMA synchronous = NORMAL; PRAGMA fullfsync = ON")
    return connection
