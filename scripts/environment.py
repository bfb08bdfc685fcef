"""Creates the checkout's virtual environment for ./play and ./check, from the pinned versions."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
COMPILE = ("-m", "compileall", "-q", str(ROOT / "src"))
"""pip does this for an ordinary install. It halves the start where Python may not do it itself."""


def ensure(pins: str) -> Path:
    """Install requirements/PINS.txt and Geduld itself unless that is done; return the Python."""
    if sys.version_info < (3, 11):  # noqa: UP036 (runs on whatever Python the user has)
        sys.exit(f"Geduld needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    requirements = ROOT / "requirements" / f"{pins}.txt"
    # The path is part of the stamp because a moved environment points at the old sources.
    wanted = hashlib.sha256(requirements.read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"{pins}.stamp"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return PYTHON
    print(f"Setting up {VENV} (once; this takes a minute) ...", file=sys.stderr)
    if not PYTHON.exists() or not any(VENV.glob("*.stamp")):
        step("create the environment", sys.executable, "-m", "venv", "--clear", str(VENV))
    install = (str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    step("install the libraries", *install, "-r", str(requirements))
    step("install Geduld", *install, "--no-deps", "--no-build-isolation", "-e", str(ROOT))
    step("compile it", str(PYTHON), *COMPILE)
    stamp.write_text(wanted)
    return PYTHON


def step(purpose: str, *command: str) -> None:
    """Run one set-up command, keeping standard input and output free for the game."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=False)
    except KeyboardInterrupt:
        sys.exit(130)
    if done.returncode:
        sys.exit(f"Could not {purpose}; the cause is printed above.")
