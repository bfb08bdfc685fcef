"""Debian's telnet, TinTin++, a raw socket and Chromium, all at one server."""

import os
import shutil

import pexpect
import pytest
from playwright.sync_api import expect

from tests.browser.pages import send
from tests.clients import Raw
from tests.processes import Served
from tests.support import cases, played
from tests.visits import typed

KONTRAER = next(case for case in cases("wins") if case.get("level") == 3)
KOENIGSBERGERIN = next(case for case in cases("wins") if case["game"] == "koenigsbergerin")


@pytest.fixture
def club(tmp_path):
    with Served(tmp_path / "club", "--lang", "de", shared=True) as served:
        yield served


def client(home, program, *arguments):
    path = shutil.which(program, path=os.environ["PATH"] + ":/usr/games")
    assert path, f"{program} is not installed; ./check installs it"
    environment = os.environ | {"TERM": "xterm", "HOME": str(home), "LANG": "C.UTF-8"}
    spawned = pexpect.spawn(
        path, [*arguments], env=environment, encoding="utf-8", codec_errors="replace", timeout=60
    )
    spawned.delaybeforesend = None
    return spawned


def answer(terminal, prompt, line):
    terminal.expect_exact(prompt)
    terminal.send(line + "\r")


def test_a_telnet_player_wins_kontraer_while_a_browser_watches(club, visit, tmp_path):
    telnet = client(tmp_path, "telnet", "127.0.0.1", str(club.telnet_port))
    answer(telnet, "Name: ", "Jörg")
    for prompt in "Passwort: ", "wiederholen: ":
        telnet.expect_exact(prompt)
        assert telnet.waitnoecho(10)
        telnet.send("geheimnis\r")
    answer(telnet, "> ", "tisch 1")
    answer(telnet, "> ", f"blatt {KONTRAER['deal']}")
    telnet.expect_exact("Neues Spiel")
    watcher = visit(club.url)
    watcher.enter_as_guest()
    watcher.sit(1)
    watcher.say("Viel Glück!")
    telnet.expect_exact("sagt: Viel Glueck!")
    answer(telnet, "> ", "sage <b>Danke</b>")
    expect(watcher.page.locator("#chat")).to_contain_text("<b>Danke</b>")
    for move in KONTRAER["moves"].split():
        answer(telnet, "\n> ", typed(move))
    telnet.expect_exact("Gewonnen!")
    watcher.expect_game(played(KONTRAER))
    answer(telnet, "> ", "ende")
    telnet.expect(pexpect.EOF)


def test_a_browser_wins_koenigsbergerin_while_tintin_and_a_socket_watch(club, visit, tmp_path):
    player = visit(club.url)
    name = player.enter_as_guest()
    for line in "tisch 2", "spiel koenigsbergerin", f"blatt {KOENIGSBERGERIN['deal']}":
        player.type(line)
    player.wait_for_game()
    (script := tmp_path / "geduld.tin").write_text(
        f"#config charset UTF-8\n#session geduld 127.0.0.1 {club.telnet_port}\n"
    )
    tintin = client(tmp_path, "tt++", "-G", str(script))
    answer(tintin, "Name: ", "gast")
    answer(tintin, "Hallo, Gast", "tisch 2")
    tintin.expect_exact(f"Hier spielt {name}")
    tintin.expect_exact("Königsbergerin")  # TinTin++ has negotiated UTF-8
    raw = Raw(club)
    raw.enter()
    raw.say("tisch 2")
    assert "nur zuschauen" in raw.say("geben")
    moves = KOENIGSBERGERIN["moves"].split()
    for left, move in zip(range(len(moves), 0, -1), moves, strict=True):
        player.play(move) if left <= 5 else send(player, {"type": "move", "move": move})
        tintin.expect_exact("Ablagen")
        raw.until("Ablagen")
    player.expect_win()
    tintin.expect_exact(f"{name} hat gewonnen!")
    raw.until(f"{name} hat gewonnen!")
    tintin.close(force=True)
