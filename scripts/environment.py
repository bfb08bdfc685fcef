"""Creates the checkout's virtual environment for ./play and ./check, from the pinned versions."""

import hashlib
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
COMPILE = ("-m", "compileall", "-q", str(ROOT / "src"))
"""Compiles the sources as an ordinary install would, which halves the time of the first start."""
INSTALL = (str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
INTERRUPTED = 130
FINDS_GEDULD = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('geduld'))"


def ensure(pins: str, *, for_server: bool = False) -> Path:
    """Install requirements/PINS.txt and Geduld itself unless that is done; return the Python.

    No failure is remembered, so whatever is missing is asked for again when it is next needed.
    """
    if sys.version_info < (3, 11):  # noqa: UP036 (runs on whatever Python the user has)
        sys.exit(f"Geduld needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    try:
        if not (_is_installed(pins) and _works()) or (for_server and not _is_installed("server")):
            with _one_at_a_time():
                _install(pins, for_server)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    return PYTHON


def hand_over(*command: str) -> None:
    """Let a command take this process's place, with its console, Ctrl-C and exit status."""
    if os.name == "nt":  # exec would give the console back to the shell at once
        signal.signal(signal.SIGINT, lambda *_: None)  # the command gets Ctrl-C too, and decides
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def step(purpose: str, *command: str) -> None:
    """Run one set-up command, keeping standard input and output free for the game."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=False)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    if done.returncode:
        sys.exit(f"Could not {purpose}; the cause is printed above.")


def _install(pins: str, for_server: bool) -> None:
    works = _works() and any(VENV.glob("*.stamp"))
    is_new = not (works and _is_installed(pins))
    if is_new:
        print(f"Setting up {VENV} (once; this takes a minute) ...", file=sys.stderr)
        if not works:
            step("create the environment", sys.executable, "-m", "venv", "--clear", str(VENV))
        step("install the libraries", *INSTALL, "-r", str(_requirements(pins)))
        step("install Geduld", *INSTALL, "--no-deps", "--no-build-isolation", "-e", str(ROOT))
        _make_source_path_relative()
        step("compile it", str(PYTHON), *COMPILE)
        _mark_installed(pins)
    if (is_new or for_server) and not _is_installed("server"):
        _install_for_server()


def _install_for_server() -> None:
    """Install wheels only, because building argon2 takes long and usually fails."""
    command = (*INSTALL, "--only-binary=:all:", "--retries=1", "-r", str(_requirements("server")))
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        print(f"The libraries for `serve` could not be installed: {cause}", file=sys.stderr)
        print("All else works, and the next `serve` tries again.", file=sys.stderr)
    else:
        _mark_installed("server")


def _works() -> bool:
    """Whether the environment's Python runs and finds Geduld. An upgrade of Python ends that."""
    try:
        done = subprocess.run([PYTHON, "-P", "-c", FINDS_GEDULD], capture_output=True, check=False)
    except OSError:
        return False
    return done.returncode == 0


def _make_source_path_relative() -> None:
    """Keep the checkout's own path, which may have any letters, out of the `.pth` file.

    That file is written as UTF-8, but Python 3.11 and 3.12 read it in the locale's encoding.
    """
    for file in VENV.glob("[Ll]ib/**/site-packages/*geduld*.pth"):
        file.write_bytes(os.fsencode(os.path.relpath(ROOT / "src", file.parent)))


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Wait for any other set-up. SQLite's lock works on every system and ends with its process."""
    import sqlite3

    try:
        lock = sqlite3.connect(ROOT / ".venv.lock", timeout=0.2)
    except sqlite3.Error:
        sys.exit(f"Could not set up {VENV}, because its folder cannot be written to.")
    with closing(lock):
        told = False
        while True:
            try:
                lock.execute("BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    sys.exit(f"Could not set up {VENV}: {error}.")
            if not told:
                print("Waiting for another start to finish the set-up ...", file=sys.stderr)
                told = True
        yield


def _requirements(name: str) -> Path:
    return ROOT / "requirements" / f"{name}.txt"


def _stamp(name: str) -> str:
    """A digest of the pins and of the checkout's path, which the environment's scripts contain."""
    return hashlib.sha256(_requirements(name).read_bytes() + os.fsencode(ROOT)).hexdigest()


def _is_installed(name: str) -> bool:
    file = VENV / f"{name}.stamp"
    return file.exists() and file.read_text("ascii") == _stamp(name)


def _mark_installed(name: str) -> None:
    (VENV / f"{name}.stamp").write_text(_stamp(name), "ascii")
