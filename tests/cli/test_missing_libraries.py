"""Geduld on a computer for which wasmtime and argon2 are not made."""

import subprocess
import sys

import pytest

from geduld.texts.words import words_in
from tests.clients import Socket
from tests.processes import Served, environment, run
from tests.support import cases

NO_SOLVER = words_in("en")("refused.no_solver")
WIN = next(case for case in cases("wins") if case.get("level") == 3)

HIDING = """
import platform, sys

sys.modules["argon2"] = None
platform.machine = lambda: "riscv64"
"""


@pytest.fixture(autouse=True)
def _hidden_from_every_new_process(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(HIDING)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("solve kontraer --deal=1", NO_SOLVER),
        ("hint koenigsbergerin --deal=1 --json", NO_SOLVER),
        ("review kontraer --deal=1", NO_SOLVER),
        ("show kontraer --deal=daily", NO_SOLVER),
        ("survey kontraer --deals=1-9 --workers=2 --out={}/out", NO_SOLVER),
        ("serve --port=0 --telnet-port=0", "argon2"),
        ("admin add Anna", "argon2"),
    ],
    ids=lambda value: value.split()[0],
)
def test_a_command_that_needs_them_says_so_in_one_line(tmp_path, command, cause):
    done = run(tmp_path, *command.format(tmp_path).split())
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in line


def test_the_api_plays_and_refuses_only_the_solver(tmp_path):
    script = """
import geduld
game = geduld.Game.deal("kontraer", 1)
game.play("d")
deals = lambda _: geduld.daily_deal("kontraer"), lambda _: geduld.winnable_deal("koenigsbergerin")
for ask in geduld.solve, geduld.hint, geduld.review, geduld.chance, geduld.difficulty, *deals:
    try:
        ask(game)
    except ValueError as refusal:
        print(refusal)
"""
    command = [sys.executable, "-c", script]
    printed = subprocess.check_output(command, env=environment(tmp_path), text=True)
    assert printed.splitlines() == [NO_SOLVER] * 7


def test_typed_play_goes_on_to_the_win(tmp_path):
    first, *rest = WIN["moves"].split()
    lines = [first, "hint", "winnable", "solution", "review", "daily", *rest]
    done = run(tmp_path, "play", "kontraer", f"--deal={WIN['deal']}", stdin="\n".join(lines))
    assert " ".join(done.stdout.split()).count(NO_SOLVER) == 5
    assert "You have won!" in done.stdout


def test_the_page_plays_and_is_told_why_there_is_no_hint(tmp_path):
    with Served(tmp_path) as server, Socket(server) as page:
        assert page.send("start")["type"] == "done"
        assert page.send("move", move="d")["type"] == "done"
        points = page.last("state")["game"]["points"]
        for kind in "hint", "winnable", "review", "daily":
            assert page.send(kind, confirmed=True)["text"] == NO_SOLVER
        assert page.send("move", move="d")["type"] == "done"
        assert page.last("state")["game"]["points"] == points
