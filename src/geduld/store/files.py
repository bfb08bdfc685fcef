"""Writes files that are whole or absent, and that other users cannot read."""

import glob
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Give the block a scratch file, which takes the name `path` once it is on the disk.

    The scratch file of a process that was killed goes with the next attempt.
    """
    _remove_scratch_files(path, "*")
    descriptor, name = tempfile.mkstemp(".partial", f"{path.name}.", path.parent)
    os.close(descriptor)
    scratch = Path(name)
    try:
        yield scratch
        _sync(scratch, os.O_RDWR)
        scratch.replace(path)
        with suppress(OSError):  # Windows cannot sync a folder
            _sync(path.parent, os.O_RDONLY)
    finally:
        _remove_scratch_files(path, scratch.name.split(".")[-2])


def is_being_written(path: Path) -> bool:
    """Whether `whole_file` has begun a file of this name, and not finished it."""
    return any(_scratch_files(path, "*"))


def copy_database(source: sqlite3.Connection, target: Path) -> None:
    """Write a consistent copy while others go on writing."""
    with whole_file(target) as scratch, closing(sqlite3.connect(scratch)) as copy:
        source.backup(copy)


def make_private(path: Path) -> None:
    """Keep other users from reading a file, if it exists and is ours to change."""
    with suppress(OSError):
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o700)


def _remove_scratch_files(path: Path, middle: str) -> None:
    for file in _scratch_files(path, middle):
        with suppress(OSError):
            file.unlink()


def _scratch_files(path: Path, middle: str) -> Iterator[Path]:
    """SQLite's side files are among them."""
    return path.parent.glob(f"{glob.escape(path.name)}.{middle}.partial*")


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
