"""Which Geduld this process runs: a digest of the files that a survey's results depend on."""

import os
import platform
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from geduld.engine import IMPORTED_AT
from geduld.engine.errors import Refusal
from geduld.survey.digests import digest, is_after

_PACKAGE = Path(__file__).parents[1]
_PARTS = "engine", "solver", "survey"
_API = "_api.py"
_KINDS = ".py", ".wasm", ".npy", ".json", ".toml", ".txt"

_Times = dict[str, float]


def running_build() -> str:
    """The digest. Refuses if the files have changed under this process, which then has a mix."""
    try:
        (first, build), now = _first_look(), _times()
        if now == first and not any(is_after(time, IMPORTED_AT) for time in now.values()):
            return build
    except FileNotFoundError:
        pass  # an update is under way
    raise Refusal("geduld_changed", host=platform.node(), path=str(_PACKAGE))


def require_build(build: str) -> None:
    """Refuse unless this process runs that build."""
    if running_build() != build:
        raise Refusal("other_geduld", host=platform.node(), path=str(_PACKAGE))


@cache
def _first_look() -> tuple[_Times, str]:
    times = _times()
    lines = sorted(
        f"{file.relative_to(_PACKAGE).as_posix()} {digest(file.read_bytes())}"
        for file in map(Path, times)
    )
    return times, digest("\n".join(lines).encode())


def _times() -> _Times:
    times = {file.path: file.stat().st_mtime for part in _PARTS for file in _files(_PACKAGE / part)}
    return times | {str(_PACKAGE / _API): (_PACKAGE / _API).stat().st_mtime}


def _files(folder: Path | str) -> Iterator[os.DirEntry[str]]:
    """Geduld's own files, without what Python and editors leave beside them."""
    for entry in list(os.scandir(folder)):
        if entry.name.startswith((".", "__pycache__")):
            continue
        if entry.is_dir():
            yield from _files(entry.path)
        elif entry.name.endswith(_KINDS):
            yield entry
