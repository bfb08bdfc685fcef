"""Fetches what earlier releases stored in Windows' AppData, or in a Store Python's copy of it."""

import shutil
from contextlib import suppress
from pathlib import Path

from geduld.store.checkpoints import log_of
from geduld.store.failures import StoreError, explaining
from geduld.store.files import whole_file
from geduld.store.locks import lock_beside, sole_connection

_NAMES = "geduld.sqlite3", "server.sqlite3", "history"
_REDIRECTED = "Packages/PythonSoftwareFoundation.Python*/LocalCache/Local"


def copies(earlier: Path, name: str) -> list[Path]:
    """The files of this name in the `earlier` folder and its redirections, the latest first."""
    folders = [earlier, *(local / earlier.name for local in earlier.parent.glob(_REDIRECTED))]
    # A Store Python also sees its private file under the real folder's name.
    files = {(folder / name).resolve() for folder in folders if (folder / name).is_file()}
    return sorted(files, key=_last_written, reverse=True)


def fetch(earlier: Path, folder: Path) -> None:
    """Give the folder the latest copy of each file that it lacks. The original is only renamed."""
    for target in (folder / name for name in _NAMES):
        with explaining(target):
            if target.exists() or not copies(earlier, target.name):
                continue
            with lock_beside(folder / "fetching"):
                if not target.exists():  # another process may have been quicker
                    _move(copies(earlier, target.name)[0], target)


def _move(source: Path, target: Path) -> None:
    if source.suffix == ".sqlite3":
        _require_unused(source)
    log_of(target).unlink(missing_ok=True)  # it would be taken for this database's
    pairs = [(log_of(source), log_of(target))] if log_of(source).exists() else []
    pairs.append((source, target))
    for old, new in pairs:
        with whole_file(new) as scratch:
            shutil.copyfile(old, scratch)
    for old, _ in pairs:
        with suppress(OSError):  # it then counts as left behind
            old.rename(old.with_name(f"moved-{old.name}"))


def _require_unused(database: Path) -> None:
    """A Geduld that has the file open would go on writing there. A damaged file moves as it is."""
    try:
        with sole_connection(database):
            pass
    except StoreError as error:
        if error.code == "store_in_use":
            raise


def _last_written(file: Path) -> float:
    times = [0.0]
    for part in file, log_of(file):
        with suppress(OSError):
            times.append(part.stat().st_mtime)
    return max(times)
