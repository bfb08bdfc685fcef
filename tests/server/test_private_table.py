"""The server behind the browser table, spoken to without a browser."""

import json
import re
import socket
from subprocess import PIPE, Popen

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from geduld import Game
from geduld.engine.records import MAX_BYTES
from geduld.protocol.messages import MAX_MESSAGE_BYTES
from tests.clients import Socket, request
from tests.processes import GEDULD, Served, environment, run


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("home")) as served:
        yield served


@pytest.fixture
def tab(table):
    with Socket(table) as tab:
        tab.send("abort")
        tab.send("deal", game="kontraer", deal="1")
        yield tab


def test_it_listens_on_loopback_only_with_a_strict_policy(table):
    assert table.url.startswith("http://127.0.0.1:")
    status, headers, _ = request(table, "/")
    assert (status, "default-src 'self';" in headers["content-security-policy"]) == (200, True)
    assert "unsafe" not in headers["content-security-policy"]


def test_the_page_names_its_modules_and_only_its_own_files_are_served(table):
    named = re.findall(r'modulepreload" href="([^"]+)"', request(table, "/")[2].decode())
    assert "static/board/one-tap.js" in named
    assert "static/dialogs-and-panels.js" not in named
    status, headers, _ = request(table, "/static/board/one-tap.js")
    assert (status, headers.get_content_type()) == (200, "text/javascript")
    assert request(table, "/static/board/one-tap.js", if_none_match=headers["etag"])[0] == 304
    assert request(table, "/static/main.js", if_none_match=headers["etag"])[0] == 200
    for path in "missing.js", "../app/workers/host.js", "board":
        assert request(table, f"/static/{path}")[0] == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.example"},
        {"host": "localhost.other.example"},
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
    ],
)
def test_another_page_can_neither_read_nor_play(table, headers):
    assert request(table, "/session", **headers)[0] == 403
    assert request(table, "/import", "game: kontraer\ndeal: 2", **headers)[0] == 403
    with pytest.raises(InvalidStatus, match="403"), Socket(table, **headers):
        pass


def test_no_face_down_card_reaches_the_page(tab):
    before = len(tab.heard)
    for kind in "shuffle", "review", "undo", "hint", "hint", "winnable", "games", "stats":
        assert tab.send(kind, confirmed=True)["type"] == "done"
    tab.send("position", after=0)
    named = set(re.findall(r"\b(?:10|[6-9AJQK])[HDSC]\b", json.dumps(tab.heard[before:])))
    assert len(named - {"JH", "KD", "QS", "7S", "JD", "7C", "AD", "QC"}) <= 1 < len(named)


def test_a_repeated_message_does_not_repeat_its_move(tab, table):
    with Socket(table) as other:
        revision = other.next("state")["revision"]
        assert tab.send("move", move="d", revision=revision)["type"] == "done"
        assert tab.send("move", move="d", revision=revision)["code"] == "stale"
        assert other.next("state")["game"]["move_count"] == 1


def test_the_page_cannot_choose_how_a_shuffle_falls(tab):
    assert tab.send("move", move="s:QC,QH,JC,9H,7D,7H,6S,8S")["code"] == "shuffle_is_random"


def test_the_page_follows_the_terminal(tab, table):
    run(table.home, "play", stdin="rausl 7")
    assert tab.next("state")["game"]["foundations"][1] == ["AD"]


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("{", "not JSON"),
        (b"\xff", "not JSON"),
        ("[]", "not an object"),
        ('{"type": "fly"}', "type: fly"),
        ('{"type": "move"}', "move: missing"),
        ('{"type": "start", "level": "1"}', "level: must be a whole number"),
        ('{"type": "stats"}'.ljust(MAX_MESSAGE_BYTES + 1), "too large"),
    ],
    ids=range(7),
)
def test_a_bad_message_gets_a_reason_and_the_socket_lives(tab, data, text):
    tab.connection.send(data)
    assert text in tab.next("refused")["text"]
    tab.connection.send('{"type": "stats"}'.ljust(MAX_MESSAGE_BYTES))
    assert tab.next("done", "refused")["type"] == "done"


def test_a_huge_message_closes_the_socket(tab):
    with pytest.raises(ConnectionClosedError):  # noqa: PT012 (either call may notice it)
        tab.connection.send("x" * 200_000)
        tab.next("refused")


def test_uploads(tab, table):
    record = "game: Konträr\ndeal: 2\nmoves: d\n#".encode("latin-1")
    assert request(table, "/import", record.ljust(MAX_BYTES))[0] == 200
    assert tab.next("state")["game"]["deal"] == "2"
    status, _, body = request(table, "/import?lang=de", record.ljust(MAX_BYTES + 1))
    assert (status, "zu groß" in body["text"]) == (413, True)
    status, _, body = request(table, "/import", "game: kontraer\ndeal: 2\nmoves: 1-1")
    assert (status, body["text"][:15]) == (400, "Line 3: Move 1 ")
    tab.send("record")
    assert Game.loads(tab.last("record")["text"]).number == 2


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run(tmp_path, "--no-browser", "--port", port)
    assert (done.returncode, f"Port {port} is already in use" in done.stderr) == (2, True)


def test_without_a_browser_the_address_is_still_given(tmp_path):
    bare = environment(tmp_path, PATH="", BROWSER="", DISPLAY="", WAYLAND_DISPLAY="")
    with Popen([*GEDULD, "--port", "0"], stdout=PIPE, env=bare, text=True) as process:
        lines = [process.stdout.readline(), process.stdout.readline()]
        process.terminate()
    assert ("http://127.0.0.1:" in lines[0], "could not open a browser" in lines[1]) == (True, True)
    assert process.returncode == 0
