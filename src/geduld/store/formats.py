"""The database's format: how to tell it, and how to bring it up to date."""

import sqlite3
from contextlib import closing
from pathlib import Path

from geduld.store.failures import StoreError
from geduld.store.files import copy_database
from geduld.store.locks import sole_connection

APPLICATION_ID = 0x47444C44  # "GDLD"
MIGRATIONS = Path(__file__).with_name("migrations")


def latest() -> int:
    """The format that this Geduld writes."""
    return max(int(script.stem) for script in MIGRATIONS.glob("*.sql"))


def is_stump(path: Path) -> bool:
    """Whether a file is shorter than a page. SQLite may take it for new, and write over it."""
    return path.is_file() and 0 < path.stat().st_size < 512


def format_of(connection: sqlite3.Connection, path: Path) -> int:
    """The format of a database that is ours and not too new. That of an empty one is 0."""
    ((application, version, tables),) = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    )
    if version > latest():
        raise StoreError("store_newer", path=str(path), found=version)
    if (tables or version) and (application != APPLICATION_ID or version < 1):
        raise StoreError("store_foreign", path=str(path))
    return int(version)


def migrate(connection: sqlite3.Connection, path: Path, until: int | None = None) -> None:
    """Run the missing migrations in one transaction, by default up to the latest."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        until = until or latest()
        for number in range(format_of(connection, path) + 1, until + 1):
            statement = ""  # executescript would commit first
            for line in (MIGRATIONS / f"{number}.sql").read_text("utf-8").splitlines(True):
                statement += line
                if sqlite3.complete_statement(statement):
                    connection.execute(statement)
                    statement = ""
        connection.execute(f"PRAGMA user_version = {until}")  # last, for a migration may ask
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def convert(path: Path) -> None:
    """Bring an older database up to date, and keep a copy from before. This needs its lock file.

    An older Geduld that is still running could no longer store its moves, so that is refused.
    """
    with closing(sqlite3.connect(path)) as look:
        if (found := format_of(look, path)) == latest():  # another process was quicker
            return
    with sole_connection(path) as connection:
        copy_database(connection, path.with_stem(f"{path.stem}-format-{found}"))
        connection.executescript(
            "PRAGMA writable_schema = OFF; PRAGMA foreign_keys = ON; PRAGMA fullfsync = ON"
        )
        migrate(connection, path)
