"""Accounts, limits, and what an operator does."""

import shutil
import socket
import ssl

import pytest
import trustme
from websockets.exceptions import ConnectionClosed

from tests.clients import Raw, Socket, cookie, request
from tests.processes import Served, run


def test_one_account_for_both_kinds_of_client(server):
    telnet = Raw(server)
    telnet.enter("Jürgen", "Größe 42")
    telnet.say("blatt 1"), telnet.say("d")
    with Socket(server, cookie=cookie(server, name="JUERGEN", password="Größe 42")) as tab:
        assert tab.next("state")["game"]["move_count"] == 1
        tab.send("move", move="7-f")
    telnet.until("Turned up: 6 of diamonds")
    stored = b"".join(path.read_bytes() for path in server.home.glob("server.sqlite3*"))
    assert (b"$argon2id$" in stored, "Größe 42".encode() in stored) == (True, False)


@pytest.mark.parametrize(
    ("name", "password", "code"),
    [
        ("A", "geheimnis", "bad_name"),
        ("Gast7", "geheimnis", "name_taken"),
        *(("Ida", password, "bad_password") for password in ("x" * 5, "x" * 201)),
        ("Al", "x" * 6, None),
        ("A" * 20, "x" * 200, None),
    ],
)
def test_names_and_passwords(server, name, password, code):
    body = request(server, "/login", {"name": name, "password": password, "register": True})[2]
    assert body.get("code") == code


def test_guessing_is_throttled_without_locking_the_owner_out(server):
    cookie(server, name="Olga", password="geheimnis", register=True)
    guesses = [{"name": "Olga", "password": f"geraten{n}"} for n in range(6)]
    assert [request(server, "/login", guess)[0] for guess in guesses] == [401] * 5 + [429]
    assert "Hello, Olga" in Raw(server, source="127.0.0.2").enter("Olga")
    assert ("failed sign-in for Olga" in server.log, "geraten" in server.log) == (True, False)


def test_the_socket_needs_a_session_and_loses_it_at_logout(server):
    session = cookie(server, guest=True)
    with Socket(server, cookie=session) as tab:
        tab.next("tables")
        request(server, "/logout", {}, cookie=session)
        assert tab.next("notice")["code"] == "signed_out"
    with Socket(server, cookie=session) as tab, pytest.raises(ConnectionClosed, match="4401"):
        tab.next("state")


def test_ban_and_password_reset_reach_people_who_are_signed_in(server):
    client = Raw(server)
    client.enter("Udo")
    session = cookie(server, name="Udo", password="geheimnis")
    assert run(server.home, "admin", "ban", "udo").stdout == "Udo is banned.\n"
    assert "locked or changed" in client.rest()
    assert request(server, "/login", {"name": "Udo", "password": "geheimnis"})[0] == 403
    run(server.home, "admin", "unban", "Udo")
    run(server.home, "admin", "password", "Udo", stdin="ganz neu\r\n")
    assert request(server, "/session", cookie=session)[2]["name"] is None
    assert "Hello, Udo" in Raw(server).enter("Udo", "ganz neu")


def test_a_backup_of_a_running_server_can_be_served(server, tmp_path):
    client = Raw(server)
    client.enter("Vera")
    client.say("blatt 1"), client.say("d")
    backup = tmp_path / "backup.sqlite3"
    assert run(server.home, "admin", "backup", backup).returncode == 0
    assert "exists already" in run(server.home, "admin", "backup", backup).stderr
    shutil.move(backup, tmp_path / "server.sqlite3")
    with Served(tmp_path, shared=True) as restored:
        assert "deal 1: 1 move," in Raw(restored).enter("Vera")


def test_health_and_only_one_server_per_folder(server):
    assert request(server, "/health")[::2] == (200, {"status": "ok"})
    second = run(server.home, "serve", "--port", 0, "--telnet-port", 0)
    assert (second.returncode, "is running with the folder" in second.stderr) == (2, True)


def test_a_server_without_guests_or_registration_and_with_few_connections(tmp_path):
    run(tmp_path, "admin", "add", "Ada", stdin="geheimnis\n")
    options = "--no-registration", "--no-guests", "--max-per-address", 2, "--max-connections", 3
    with Served(tmp_path, *options, shared=True) as server:
        first, second = Raw(server), Raw(server)
        assert "Hello, Ada" in first.enter("Ada")
        assert "guest" not in second.until("Name: ") + second.say("hilfe", "Name: ")
        second.say("Bob", "Only the operator can create accounts")
        second.say("gast", "does not admit guests")
        assert "2 connections from your address" in Raw(server).rest()
        with Socket(server, cookie=cookie(server, name="Ada", password="geheimnis")) as tab:
            assert tab.next("notice")["code"] == "too_many_connections"
        third = Raw(server, source="127.0.0.2")
        third.until("Name: ")
        assert "The server is full" in Raw(server, source="127.0.0.3").rest()


def test_kill_9_and_clean_shutdown(tmp_path):
    with Served(tmp_path, shared=True) as server:
        client = Raw(server)
        client.enter("Ada")
        client.say("start"), client.say("d")
        server.stop(kill=True)
        client = Raw(server.start())
        assert "1 move," in client.enter("Ada")
        assert server.stop() == 0
        assert "shutting down" in client.rest()


def test_tls_on_both_ports(tmp_path):
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    pem = tmp_path / "server.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    with Served(tmp_path, "--certificate", pem, shared=True) as server:
        assert "Hello, Ada" in Raw(server, tls=trusting).enter("Ada")
        _, headers, _ = request(server, "/login", {"guest": True}, tls=trusting)
        assert {"Secure", "HttpOnly"} <= set(headers["set-cookie"].split("; "))


def test_a_renewed_certificate_is_served_once_both_its_files_are_there(tmp_path):
    chain, key = tmp_path / "fullchain.pem", tmp_path / "privkey.pem"
    old, new = trustme.CA(), trustme.CA()

    def trusting(authority):
        authority.configure_trust(context := ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
        return context

    first, second = old.issue_cert("127.0.0.1"), new.issue_cert("127.0.0.1")
    first.cert_chain_pems[0].write_to_path(chain), first.private_key_pem.write_to_path(key)
    with Served(tmp_path, "--certificate", chain, "--key", key, shared=True) as server:
        second.cert_chain_pems[0].write_to_path(chain)
        (player := Raw(server, tls=trusting(old))).enter()
        assert "keeping the old certificate" in server.log
        second.private_key_pem.write_to_path(key)
        assert request(server, "/health", tls=trusting(new))[0] == 200
        assert "Hello" in Raw(server, tls=trusting(new)).enter()
        assert "New game" in player.say("blatt 1")


def test_behind_a_reverse_proxy(tmp_path, server):
    public = {"host": "karten.example", "origin": "https://karten.example"}
    forwarded = {"x_forwarded_for": "127.9.9.9", "x_forwarded_proto": "https"}
    account = {"name": "Ada", "password": "geheimnis", "register": True}
    assert request(server, "/login", account, **public)[0] == 403
    request(server, "/login", account, **forwarded)
    assert "Ada registered from 127.0.0.1" in server.log
    with Served(tmp_path, "--public-url", "https://karten.example/geduld/", shared=True) as behind:
        status, headers, _ = request(behind, "/login", account, **public, **forwarded)
        assert (status, "Secure" in headers["set-cookie"]) == (200, True)
        assert "Ada registered from 127.9.9.9" in behind.log
        with Socket(behind, cookie=headers["set-cookie"].partition(";")[0], **public) as tab:
            assert tab.next("hello")["name"] == "Ada"


def test_a_page_that_stops_reading_is_dropped(server):
    player = Raw(server)
    player.enter()
    player.say("tisch 88")
    with Socket(server, cookie=cookie(server, guest=True)) as deaf:
        deaf.send("table", number=88)
        for _ in range(3000):
            deaf.connection.send('{"type": "command", "line": "hilfe"}')
        assert "comes to the table" in player.until("leaves the table")
        deaf.connection.socket.shutdown(socket.SHUT_RDWR)
