"""Tells whether the committed module was made from the present sources. Needs no Numba."""

import hashlib
from pathlib import Path

from geduld.solver.runtime.machine import MODULE

SOLVER = Path(__file__).parents[1]
DIGEST = MODULE.with_suffix(".sha256")
_SOURCES = "kernels/**/*.py", "compiler/*.py", "runtime/arrays.py", "runtime/calls.py"


def of_sources(solver: Path = SOLVER) -> str:
    """One digest of the module and of all that it is made from."""
    files = [file for pattern in _SOURCES for file in solver.glob(pattern)]
    names = sorted(file.relative_to(solver).as_posix() for file in files if file.name[0] != ".")
    total = hashlib.sha256()
    for name in *names, f"runtime/{MODULE.name}":
        total.update(name.encode() + hashlib.sha256((solver / name).read_bytes()).digest())
    return f"{total.hexdigest()}\n"
