"""A stage of the build makes one folder, which is kept in the user's cache under its inputs."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import platformdirs

from geduld.engine.errors import Refusal

PACKAGE = Path(__file__).parents[2]
KEPT_VERSIONS = 6


def stage(name: str, inputs: Iterable[Path | str], make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills, unless it has done so before with the same inputs.

    The folder appears in one rename, so an interrupted build leaves nothing half made.
    """
    cache = os.environ.get("GEDULD_CACHE") or platformdirs.user_cache_dir("geduld", appauthor=False)
    folder = Path(cache).resolve() / "app" / name / digest(inputs)
    if not folder.is_dir():
        print(f"Making {name} ...", file=sys.stderr, flush=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parents[1]) as scratch:
            (draft := Path(scratch, name)).mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # otherwise another build was quicker
                    raise
        with suppress(OSError):
            newest_first = sorted(folder.parent.iterdir(), key=lambda old: -old.stat().st_mtime)
            for old in newest_first[KEPT_VERSIONS:]:
                shutil.rmtree(old)
    return folder


def digest(inputs: Iterable[Path | str]) -> str:
    """A short name for these words and for the content of these files and folders."""
    total = hashlib.sha256()
    for item in inputs:
        if isinstance(item, str):
            total.update(item.encode() + b"\0")
            continue
        for file in files_in(item) if item.is_dir() else [item]:
            total.update(file.relative_to(item).as_posix().encode())
            total.update(hashlib.sha256(file.read_bytes()).digest())
    return total.hexdigest()[:12]


def files_in(folder: Path) -> list[Path]:
    """All files below a folder, in a fixed order, without Python's caches and hidden files."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file() and path.parent.name != "__pycache__" and not path.name.startswith(".")
    )


def run(*command: str | Path, folder: Path | None = None) -> None:
    """Run a tool, whose own messages go to standard error."""
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=2)
    if done.returncode:
        raise Refusal("app_build_failed")
