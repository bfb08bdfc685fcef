"""Replaces a damaged database with one that holds all that can be read, and keeps the old file."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from geduld.store import formats
from geduld.store.backup_games import BadGame
from geduld.store.checkpoints import log_of
from geduld.store.database import Database, damage_note
from geduld.store.failures import StoreError, explaining
from geduld.store.files import whole_file
from geduld.store.locks import sole_connection
from geduld.store.mending import Mending
from geduld.store.salvage import Salvage, copy_with_new_first_page, has_tables


class Repair(NamedTuple):
    """What a repair has done."""

    damaged_file: Path
    games: int
    """How many games were kept, those that were cut short included."""
    cut_short: list[BadGame]
    lost: list[BadGame]


def rebuild(path: Path, *, is_server: bool) -> Repair | None:
    """This needs the lock file. If it is stopped halfway, the next start does it again."""
    with explaining(path):
        if not (damage_note(path).exists() and path.exists()):  # repaired or removed meanwhile
            damage_note(path).unlink(missing_ok=True)
            return None
        with whole_file(path) as scratch:
            with (
                _source(path) as source,
                closing(sqlite3.connect(scratch, isolation_level=None)) as target,
            ):
                (salvage := Salvage(source, target, path)).run()
                formats.migrate(target, path)
            with closing(Database(scratch, sync_each_commit=False)) as database:
                (mending := Mending(database)).run(is_server=is_server)
            kept = _set_aside(path)
        damage_note(path).unlink(missing_ok=True)
    lost = sorted([*mending.lost, *map(BadGame, salvage.lost)], key=lambda game: game.number)
    return Repair(kept, mending.games, mending.cut_short, lost)


def damaged_files(path: Path) -> list[Path]:
    """The files that repairs of this database have set aside, with their logs."""
    patterns = (f"damaged-*-{file.name}" for file in (path, log_of(path)))
    return [found for pattern in patterns for found in sorted(path.parent.glob(pattern))]


@contextmanager
def _source(path: Path) -> Iterator[sqlite3.Connection]:
    """The damaged database, or a copy with a new first page if its tables cannot be found."""
    with ExitStack() as stack:
        is_readable = False
        try:
            if not formats.is_stump(path):
                with explaining(path):
                    source = stack.enter_context(sole_connection(path))
                    formats.format_of(source, path)
                    is_readable = has_tables(source)
        except StoreError as error:
            if error.code != "store_damaged":
                raise
        if not is_readable:
            stack.close()
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            copy_with_new_first_page(path, copy := Path(folder, path.name))
            source = stack.enter_context(sole_connection(copy))
        yield source


def _set_aside(path: Path) -> Path:
    """Copy the file, and take away its side files, which must not meet the new database."""
    names = (f"damaged-{time.strftime('%Y-%m-%d')}-{number}-{path.name}" for number in count(1))
    kept = next(file for file in map(path.with_name, names) if not file.exists())
    with whole_file(kept) as scratch:
        shutil.copyfile(path, scratch)
    if log_of(path).exists():
        log_of(path).replace(log_of(kept))
    Path(f"{path}-shm").unlink(missing_ok=True)
    return kept
