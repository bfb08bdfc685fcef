"""Play through a real pseudo-terminal."""

import shlex

import pexpect
import pyte
import pytest

from tests.processes import GEDULD, environment, run
from tests.support import cases
from tests.visits import typed


class Terminal:
    def __init__(self, home, *arguments, term="xterm", columns=80, command=None, prompt="\n>"):
        self.screen, self.received = pyte.Screen(columns, 24), ""
        program, *options = command or [*GEDULD, "play", *arguments]
        self._stream = pyte.Stream(self.screen)
        self.process = pexpect.spawn(
            program,
            options,
            dimensions=(24, columns),
            env=environment(home, LANG="de_DE.UTF-8", PYTHONUTF8="1", TERM=term, PS1="$ "),
            encoding="utf-8",
            timeout=60,
        )
        self.process.delaybeforesend = None
        self.wait_for(prompt)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def wait_for(self, ending):
        while not self.text.endswith(ending):
            self.received += (data := self.process.read_nonblocking(100_000, 60))
            self._stream.feed(data)

    def type(self, line, ending="\n>"):
        self.process.send(line)
        self.wait_for(line)
        self.process.send("\r")
        self.wait_for(ending)

    def leave(self, keys):
        self.process.send(keys)
        self.process.expect(pexpect.EOF)
        assert "Traceback" not in self.process.before
        return self.process.wait(), self.process.before


@pytest.mark.parametrize(("game", "piped"), [("kontraer", 0), ("koenigsbergerin", -25)])
def test_a_game_is_won_in_german(tmp_path, game, piped):
    case = next(c for c in cases("wins") if c["game"] == game and c.get("level") in (None, 3))
    lines = list(map(typed, case["moves"].split()))
    run(tmp_path, "play", game, "--deal", case["deal"], stdin="\n".join(lines[:piped]))
    terminal = Terminal(tmp_path, game)
    for line in lines[piped:]:
        terminal.type(line)
    assert f"Gewonnen! {len(case['moves'].split())} Züge" in terminal.text
    assert terminal.leave("ende\r")[0] == 0


def test_a_newcomer_is_told_what_to_type_and_can_come_back(tmp_path):
    terminal = Terminal(tmp_path)
    assert "Tippe „start“" in terminal.text
    terminal.type("blatt 1")
    terminal.process.send("rausl ka\t")
    terminal.wait_for("> rausl karo as")
    terminal.process.send("\r")
    terminal.wait_for("\n>")
    red = [
        cell.data
        for row in terminal.screen.buffer.values()
        for cell in row.values()
        if "red" in cell.fg
    ]
    assert "Karo König" in "".join(red)
    status, farewell = terminal.leave("\x04")
    assert (status, "Dein Spiel ist gespeichert" in farewell) == (0, True)

    terminal = Terminal(tmp_path)
    assert "Blatt 1: 1 Zug" in terminal.text
    terminal.process.send("\x1b[A")
    terminal.wait_for("> rausl karo as")
    terminal.process.send("\x03")
    terminal.wait_for("\n>")
    assert terminal.leave("\x03")[0] == 0


def test_what_costs_points_is_asked_about(tmp_path):
    terminal = Terminal(tmp_path)
    terminal.type("start")
    terminal.type("mischen", "ja/nein >")
    terminal.type("nein")
    terminal.type("mischen", "ja/nein >")
    terminal.type("ja")
    assert "Ein Sieg bringt jetzt 10 EP" in terminal.text
    assert terminal.leave("ende\r")[0] == 0


def test_pasted_lines_are_commands_and_the_width_is_the_terminals(tmp_path):
    terminal = Terminal(tmp_path, "kontraer", "--deal", "1", columns=40)
    assert "╯   Kreuz -\n    7 verdeckt\n 1  Herz Bauer\n" in terminal.text
    terminal.process.send("\x1b[200~d\r\nd\nd\rproto\x1b[201~")
    terminal.wait_for("> proto")
    terminal.process.send("koll\r")
    terminal.wait_for("zeigen?\nja/nein >")
    terminal.process.send("ja\r")
    terminal.wait_for("moves: d d d\n>")
    assert terminal.leave("\x04")[0] == 0


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_ctrl_z_suspends_and_fg_comes_back(tmp_path, term):
    shell = Terminal(tmp_path, term=term, command=["sh", "-i"], prompt="$")
    shell.type(f"{shlex.join(GEDULD)} play kontraer --deal 1")
    shell.type("farbe an", "Farbe: an.\n>")
    shell.process.send("\x1a")
    shell.wait_for("\n$")
    shell.type("fg")
    shell.type("stand 1", "Stapel 1: Herz Bauer.\n>")
    shell.type("stand", "Karo As\n>")
    assert ("\x1b" in shell.received) == (term != "dumb")
    shell.process.send("\x04")
    shell.wait_for("Bis bald!\n$")
    assert shell.leave("exit\r")[0] == 0
