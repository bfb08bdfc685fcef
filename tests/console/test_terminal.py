"""Play through a real pseudo-terminal."""

import pexpect
import pyte
import pytest

from tests.processes import GEDULD, environment
from tests.support import cases
from tests.visits import typed


class Terminal:
    def __init__(self, home, *arguments):
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.Stream(self.screen)
        self.process = pexpect.spawn(
            GEDULD[0],
            [*GEDULD[1:], "play", *arguments],
            env=environment(home, LANG="de_DE.UTF-8", PYTHONUTF8="1", TERM="xterm"),
            encoding="utf-8",
            timeout=60,
        )
        self.process.delaybeforesend = None
        self.wait_for("\n>")

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def wait_for(self, ending):
        while not self.text.endswith(ending):
            self._stream.feed(self.process.read_nonblocking(100_000, 60))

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


@pytest.mark.parametrize("game", ["kontraer", "koenigsbergerin"])
def test_a_whole_game_is_won_in_german(tmp_path, game):
    case = next(c for c in cases("wins") if c["game"] == game and c.get("level") in (None, 3))
    terminal = Terminal(tmp_path, game, "--deal", str(case["deal"]))
    for move in case["moves"].split():
        terminal.type(typed(move))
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
