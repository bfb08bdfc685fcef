"""`geduld --phone`, with a second loopback address standing in for the network."""

import re
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest
import segno
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from geduld.server.private import phone_key
from geduld.server.private.phone_gate import GUESSES
from tests.clients import request
from tests.processes import Served, environment, own_network, run

NETWORK = "127.0.0.2"


def printed_code(served):
    """The terminal's lines up to the next link."""
    shown = [served.process.stdout.readline()]
    while "?key=" not in shown[-1]:
        shown.append(served.process.stdout.readline())
        assert shown[-1], served.log
    return shown


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """Also has what the terminal has shown: `drawing` and `link`."""
    with Served(tmp_path_factory.mktemp("phone"), "--phone-address", NETWORK) as served:
        shown = printed_code(served)
        served.drawing, served.link = shown[1:-1], shown[-1].strip()
        served.secret = served.link.partition("?key=")[2]
        yield served


def get(table, path, source, **headers):
    with closing(HTTPConnection(NETWORK, table.port, 30, (source, 0))) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def open_socket(table, **headers):
    plain = socket.create_connection((NETWORK, table.port), 30)
    return connect(f"ws://{NETWORK}:{table.port}/ws", sock=plain, additional_headers=headers)


def listening(served):
    sockets = psutil.Process(served.process.pid).net_connections()
    return sorted(each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN)


def test_the_terminal_and_the_page_show_one_code_with_a_long_secret(table):
    assert re.fullmatch(rf"http://{NETWORK}:{table.port}/\?key=[\w-]{{32}}", table.link)
    dark = [[char in half for char in line[:-1]] for line in table.drawing for half in (" ▄", " ▀")]
    code = [list(map(bool, row)) for row in segno.make_qr(table.link).matrix_iter(border=2)]
    assert dark[: len(code)] == code
    assert request(table, "/session")[2]["phone"] == table.link
    assert request(table, "/phone.svg")[1]["cache-control"] == "no-store"
    assert listening(table) == ["127.0.0.1", NETWORK]


def test_nothing_is_served_without_the_secret(table):
    paths = "/", "/static/main.js", "/session", "/phone.svg", "/health", "/forget-phones", "/?key="
    answers = [get(table, path, "127.0.0.3")[::2] for path in paths]
    assert {(status, b"scan the QR code" in body) for status, body in answers} == {(403, True)}
    german = {"accept-language": "fr-CH, de;q=0.9, en;q=0.8"}
    assert b"scanne bitte den QR-Code" in get(table, "/", "127.0.0.3", **german)[2]
    assert get(table, "/session", "127.0.0.3", host="localhost")[0] == 403
    with pytest.raises(InvalidStatus, match="403"), open_socket(table):
        pass


def test_the_secret_becomes_a_cookie_and_host_and_origin_still_count(table):
    status, headers, _ = get(table, f"/?key={table.secret}", "127.0.0.4")
    cookie, *flags = headers["set-cookie"].split("; ")
    assert (status, headers["location"], "HttpOnly" in flags) == (303, "/", True)
    assert get(table, "/", "127.0.0.4", cookie=cookie)[0] == 200
    for foreign in (
        {"host": "evil.example"},
        {"host": "localhost"},
        {"origin": "http://evil.example"},
    ):
        assert get(table, "/session", "127.0.0.4", cookie=cookie, **foreign)[0] == 403
    with open_socket(table, cookie=cookie, origin=f"http://{NETWORK}:{table.port}") as tab:
        assert '"hello"' in tab.recv(30)
    with (
        pytest.raises(InvalidStatus),
        open_socket(table, cookie=cookie, origin="http://evil.example"),
    ):
        pass
    assert table.secret not in cookie + table.log


def test_guesses_are_limited(table):
    statuses = (get(table, "/?key=%C3%A4", "127.0.0.5")[0] for _ in range(10 * GUESSES))
    assert GUESSES <= next(n for n, status in enumerate(statuses) if status == 429) < 2 * GUESSES
    assert get(table, f"/?key={table.secret}", "127.0.0.5")[0] == 429


def test_a_phone_stays_in_over_a_restart_on_any_port_until_it_is_shut_out(tmp_path):
    with Served(tmp_path, "--phone-address", NETWORK) as served:
        link = "/?" + printed_code(served)[-1].strip().partition("?")[2]
        cookie = get(served, link, NETWORK)[1]["set-cookie"].partition(";")[0]
        assert (tmp_path / "phone-key").stat().st_mode & 0o077 == 0
    with Served(tmp_path, "--phone-address", NETWORK) as served:
        first_code = printed_code(served)[-1]
        status, headers, _ = get(served, "/", NETWORK, cookie=cookie)
        assert (status, "Max-Age" in headers["set-cookie"]) == (200, True)
        assert [get(served, link, NETWORK, cookie=each)[0] for each in (cookie, "")] == [303, 403]
        with open_socket(served, cookie=cookie) as tab:
            assert "shut out" in run(tmp_path, "--forget-phones").stdout
            with pytest.raises(ConnectionClosed):
                [tab.recv(30) for _ in range(10)]
        assert printed_code(served)[-1] != first_code
        assert get(served, "/", NETWORK, cookie=cookie)[0] == 403


def test_a_pass_holds_for_one_key_and_one_address_and_not_for_ever(monkeypatch):
    shown = phone_key.new_pass(b"key", NETWORK)
    assert phone_key.is_valid(shown, b"key", NETWORK)
    assert not phone_key.is_valid(shown, b"other", NETWORK)
    assert not phone_key.is_valid(shown, b"key", "127.0.0.3")
    assert not any(phone_key.is_valid(bad, b"key", NETWORK) for bad in ("", "ä.", f"9{shown}"))
    monkeypatch.setattr(phone_key, "PASS_SECONDS", -1)
    assert not phone_key.is_valid(phone_key.new_pass(b"key", NETWORK), b"key", NETWORK)


def test_a_damaged_key_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setenv("GEDULD_HOME", str(tmp_path))
    phone_key.key_file().write_bytes(b"")
    assert phone_key.lasting_key() == phone_key.lasting_key() != b""


def test_without_the_flag_there_is_only_loopback(tmp_path):
    with Served(tmp_path) as served:
        assert "phone" not in request(served, "/session")[2]
        assert (listening(served), request(served, "/phone.svg")[0]) == (["127.0.0.1"], 404)
    refused = run(tmp_path, "--no-browser", "--port", 0, "--phone-address", "0.0.0.0")
    assert (refused.returncode, "not an IP address like" in refused.stderr) == (2, True)


def test_the_address_is_found_without_sending_a_packet(tmp_path):
    alone = [*own_network(), "sh", "-c"]
    find = (
        f'{sys.executable} -c "from geduld.server.private.phone import *; print(own_address(None))"'
    )
    network = "ip link set lo up; ip addr add 10.9.8.7/24 dev lo; ip route add default via 10.9.8.1"
    script = f"{find}; {network}; {find}; grep lo: /proc/net/dev"
    done = subprocess.run(
        [*alone, script], env=environment(tmp_path), capture_output=True, text=True
    )
    assert "I find no network" in done.stderr
    address, _, *counters = done.stdout.split()
    assert (address, set(counters)) == ("10.9.8.7", {"0"})
