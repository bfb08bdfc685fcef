"""Installs Geduld the ways that users do, outside the checkout, and tries each part of it.

python -m scripts.try_install                  the wheel, with pip, on this Python
python -m scripts.try_install --all PYTHON...  also a git URL and `uv tool`, on each of these
python -m scripts.try_install --lowest         also the oldest libraries that pyproject.toml allows
"""

import argparse
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from websockets.sync.client import connect

from scripts.environment import ROOT

UV = [sys.executable, "-m", "uv", "--quiet"]
BIN = "Scripts" if os.name == "nt" else "bin"
PINS = ROOT / "requirements" / "check.txt"


def output(*command: object, stdin: str = "") -> str:
    """What a command prints. It must succeed."""
    return subprocess.check_output([*map(str, command)], input=stdin, encoding="utf-8")


def with_pip(python: str, source: str, folder: Path, *options: object) -> Path:
    """Install into a new environment; return the `geduld` command."""
    output(python, "-m", "venv", folder)
    output(folder / BIN / "python", "-m", "pip", "install", "-qq", "--no-compile", *options, source)
    return folder / BIN / "geduld"


def with_uv(python: str, source: str, folder: Path) -> Path:
    """Install as a tool; return the `geduld` command."""
    os.environ.update(UV_TOOL_DIR=str(folder / "tools"), UV_TOOL_BIN_DIR=str(folder / "bin"))
    output(*UV, "tool", "install", "--python", python, source)
    return folder / "bin" / "geduld"


def with_lowest(source: str, folder: Path) -> Path:
    """Install with the oldest allowed version of each dependency; return the `geduld` command."""
    output(*UV, "venv", "--python", sys.executable, folder)
    oldest = ("--resolution", "lowest-direct", "-r", ROOT / "pyproject.toml")
    output(*UV, "pip", "install", "--python", folder, *oldest, source)
    return folder / BIN / "geduld"


@contextmanager
def running(*command: object) -> Iterator[list[int]]:
    """Run a server, and yield the ports that it prints."""
    with subprocess.Popen([*map(str, command)], stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert server.stdout
            yield [*map(int, re.findall(r"[: ](\d{4,5})\b", server.stdout.readline()))]
        finally:
            server.terminate()


def try_out(geduld: Path) -> None:
    """Solve both games, win them in typed play and over the page's socket, and start a server."""
    assert output(geduld, "--version").startswith("geduld ")
    assert "--deals" in output(geduld, "survey", "--help")
    assert "survey" in output(geduld, "--help")
    with running(geduld, "--no-browser", "--port=0") as (port,):
        page, fetch = ROOT / "src/geduld/page", build_opener(ProxyHandler({})).open
        for file in set(page.rglob("*.*")) - {page / "index.html"}:
            path = file.relative_to(page).as_posix()
            with fetch(f"http://127.0.0.1:{port}/static/{path}") as served:
                assert served.read() == file.read_bytes(), path
        with fetch(f"http://127.0.0.1:{port}/") as served:
            assert b"static/main.js" in served.read()
        for game in "kontraer", "koenigsbergerin":
            moves = json.loads(output(geduld, "solve", game, "--deal=1", "--json"))["moves"]
            script = "\n".join(["regeln", "loesbar", *moves])
            typed = output(geduld, "play", game, "--deal=1", "--lang=de", stdin=script)
            assert all(text in typed for text in ("Lesarten", "noch zu gewinnen", "Gewonnen!"))
            assert _final_status(port, [f"spiel {game}", "blatt 1", *moves]) == "won"
    with (
        running(geduld, "serve", "--port=0", "--telnet-port=0") as (_, port),
        socket.create_connection(("127.0.0.1", port), 30) as telnet,
    ):
        telnet.sendall(b"gast\nblatt 1\nende\n")
        assert b"Ablagen" in (shown := telnet.makefile("rb").read()) or b"Foundations" in shown


def _final_status(port: int, lines: list[str]) -> str:
    game = {"status": ""}
    with connect(f"ws://127.0.0.1:{port}/ws", proxy=None) as page:
        for line in lines:
            page.send(json.dumps({"type": "command", "line": line}))
            while (event := json.loads(page.recv(30)))["type"] != "done":
                game = event.get("game") or game
    return game["status"]


def main() -> None:
    """Try each way of installing, and print a line for each one that works."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", nargs="+", metavar="PYTHON", default=[])
    parser.add_argument("--lowest", action="store_true")
    pythons, lowest = (arguments := parser.parse_args()).all, arguments.lowest
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        output(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder)
        wheel, url = str(next(folder.glob("*.whl"))), f"git+{ROOT.as_uri()}"
        os.chdir(folder)
        os.environ.update(GEDULD_HOME=str(folder / "home"), PYTHONUTF8="1")
        try_out(with_pip(sys.executable, wheel, folder / "pinned", "-c", PINS))
        print("The wheel works with the pinned versions.", flush=True)
        if lowest:
            try_out(with_lowest(wheel, folder / "lowest"))
            print("The wheel works with the oldest allowed versions.", flush=True)
        ways = [(p, s, how) for p in pythons for s in (wheel, url) for how in (with_pip, with_uv)]
        for index, (python, source, install) in enumerate(ways):
            try_out(install(python, source, folder / str(index)))
            print(f"{source} works {install.__name__} on {python}.", flush=True)
        os.chdir(ROOT)


if __name__ == "__main__":
    main()
