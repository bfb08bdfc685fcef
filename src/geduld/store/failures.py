"""Turns the failures of SQLite and of the file system into reasons."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from geduld.engine.errors import Refusal

FAILURES = (sqlite3.DatabaseError, OSError, UnicodeDecodeError)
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


def reason_for(error: Exception, path: Path) -> StoreError:
    """What one of the `FAILURES` means for the file at `path`."""
    if isinstance(error, OSError):
        code = _SYSTEM_CAUSES.get(error.errno, "store_failed")
    else:  # without a code from SQLite, Python could not decode the stored text
        number = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        code = _CAUSES.get(number & 0xFF, "store_failed")
    return StoreError(code, path=str(path), cause=str(error))


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Raise a failure as a StoreError about this file."""
    try:
        yield
    except FAILURES as error:
        raise reason_for(error, path) from error
