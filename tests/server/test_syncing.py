"""Nothing that tells of a stored change leaves the server before the change is on the disk."""

import json
import select
import socket
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from geduld.cli import admin
from tests import processes
from tests.clients import DO, WONT, Raw, Socket, cookie
from tests.processes import Served

UNKNOWN_OPTION = b"\x63"


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.setattr(processes, "GEDULD", (sys.executable, "-m", "tests.server.slow_disk"))
    with Served(tmp_path, shared=True) as served:
        yield served
        (tmp_path / "hold").unlink(missing_ok=True)


def wait_until_committed(server, sql, expected):
    """Then let the event loop make several turns, by negotiation, which waits for no disk."""
    with closing(sqlite3.connect(server.home / "server.sqlite3")) as database:
        while database.execute(sql).fetchone() != expected:
            time.sleep(0.005)
    for _ in range(5):
        Raw(server, DO + UNKNOWN_OPTION).until(WONT + UNKNOWN_OPTION)


def unread(connection):
    """What has arrived on a socket so far."""
    is_there = select.select([connection], [], [], 0)[0]
    return connection.recv(65536, socket.MSG_PEEK) if is_there else b""


def post(server, path, body, cookie=""):
    sender, data = socket.create_connection(("127.0.0.1", server.port), 30), json.dumps(body)
    head = f"Host: localhost\r\nCookie: {cookie}\r\nContent-Length: {len(data)}"
    sender.sendall(f"POST {path} HTTP/1.1\r\n{head}\r\n\r\n{data}".encode())
    return sender


def test_a_move_reaches_neither_players_nor_watchers_before_the_disk(server):
    player, watcher = Raw(server), Raw(server)
    player.enter("Ada"), player.say("blatt 1"), watcher.enter(), watcher.say("tisch 1")
    with Socket(server, cookie=cookie(server, name="Ada", password="geheimnis")) as tab:
        revision = tab.next("state")["revision"]
        tab.send("presence", present=True)
        (server.home / "hold").touch()
        tab.connection.send(json.dumps({"type": "move", "move": "d", "revision": revision}))
        wait_until_committed(server, "SELECT moves FROM games", (1,))
        player.socket.sendall(b"7-f\r\n")
        wait_until_committed(server, "SELECT moves FROM games", (2,))
        assert b"Turned up" not in unread(player.socket) + unread(watcher.socket)
        with pytest.raises(TimeoutError):
            tab.connection.recv(0)
        (server.home / "hold").unlink()
        assert [tab.next("state")["game"]["move_count"] for _ in range(2)] == [1, 2]
        for client in player, watcher:
            client.until("6 of diamonds")


def test_accounts_and_sign_ins_are_confirmed_only_after_the_disk(server):
    account = {"name": "Ada", "password": "geheimnis", "register": True}
    signed_in, newcomer = cookie(server, **account), Raw(server)
    newcomer.until("Name: "), newcomer.say("Bob", "Password: ")
    newcomer.say("geheimnis", "Repeat the password: ")
    (server.home / "hold").touch()
    requests = [
        post(server, "/logout", {}, signed_in),
        post(server, "/login", account | {"name": "Cleo"}),
    ]
    newcomer.socket.sendall(b"geheimnis\r\n")
    counts = "SELECT (SELECT count(*) FROM players), (SELECT count(*) FROM logins)"
    wait_until_committed(server, counts, (3, 1))
    assert [unread(each) for each in requests] == [b""] * 2
    assert b"Hello" not in unread(newcomer.socket)
    (server.home / "hold").unlink()
    assert [each.recv(12) for each in requests] == [b"HTTP/1.1 200"] * 2
    newcomer.until("Hello, Bob")


def test_a_failed_sync_is_never_acknowledged_and_ends_the_server(server):
    player = Raw(server)
    player.enter("Ada"), player.say("blatt 1")
    with Socket(server, cookie=cookie(server, name="Ada", password="geheimnis")) as tab:
        tab.next("state")
        (server.home / "fail").touch()
        player.socket.sendall(b"d\r\n")
        assert "Turned up" not in player.rest()
        with pytest.raises(ConnectionClosed):
            tab.next("state")
    assert (server.stop(), "The disk has not stored" in server.log) == (1, True)
    (server.home / "fail").unlink()
    assert "Hello, Ada" in Raw(server.start()).enter("Ada")


def test_the_operators_commands_sync_each_commit(tmp_path, monkeypatch):
    monkeypatch.setenv("GEDULD_HOME", str(tmp_path))
    with admin._store(may_create=True) as store:
        assert store.database.value("PRAGMA synchronous") == 2  # FULL
