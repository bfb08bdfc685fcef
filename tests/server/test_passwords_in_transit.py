"""A password is taken only where nobody else can read it, and a cookie is guarded likewise."""

import asyncio
import subprocess
import sys
from pathlib import Path

import pytest
from starlette.requests import HTTPConnection

from geduld.server.http.transit import TransitCheck, transit_of
from geduld.server.trust import LOCAL_PROXIES, Trust, proxies_in
from tests.clients import ECHO, WILL, Raw, Socket, request
from tests.processes import Served, own_network, run

URL = "https://karten.example"
BARE, PROXIED = Trust(), Trust(URL, proxies_in(LOCAL_PROXIES))
REMOTE_PROXY = Trust(URL, proxies_in("172.16.0.0/12, 10.0.0.1"))
FOR = {"x-forwarded-for": "192.0.2.7"}
HTTPS, HTTP = FOR | {"x-forwarded-proto": "https"}, FOR | {"x-forwarded-proto": "http"}
SAFE, CLEAR = HTTPS | {"host": "karten.example"}, HTTP | {"host": "karten.example"}
ELSEWHERE = "192.0.2.1"


def judged(trust, peer, headers, scheme="http"):
    """The transit and the client that the routes would see, or the status of a refusal."""
    found = []

    async def app(scope, receive, send):
        found.extend([transit_of(HTTPConnection(scope)), scope["client"][0]])

    async def send(message):
        found.extend([message["status"]] if "status" in message else [])

    pairs = [(k.encode(), v.encode()) for k, v in ({"host": "localhost"} | headers).items()]
    scope = {"type": "http", "scheme": scheme, "client": (peer, 1), "headers": pairs}
    asyncio.run(TransitCheck(app, trust)(scope, None, send))
    return found


@pytest.mark.parametrize(
    ("trust", "peer", "headers", "expected"),
    [
        (BARE, "127.0.0.1", {}, ["trusted", "127.0.0.1"]),
        (BARE, "::ffff:127.0.0.1", {}, ["trusted", "127.0.0.1"]),
        (BARE, ELSEWHERE, {}, ["clear", ELSEWHERE]),
        (BARE, ELSEWHERE, HTTPS, ["clear", ELSEWHERE]),
        (BARE, "127.0.0.1", FOR, ["clear", "127.0.0.1"]),
        (BARE, "127.0.0.1", {"host": "karten.example"}, ["clear", "127.0.0.1"]),
        (Trust(whole_network=True), ELSEWHERE, {}, ["trusted", ELSEWHERE]),
        (PROXIED, "127.0.0.1", HTTPS, ["encrypted", "192.0.2.7"]),
        (PROXIED, "::1", HTTPS, ["encrypted", "192.0.2.7"]),
        (PROXIED, "::ffff:127.0.0.1", HTTPS, ["encrypted", "192.0.2.7"]),
        (PROXIED, "127.0.0.1", {}, ["encrypted", "127.0.0.1"]),
        (PROXIED, "127.0.0.1", {"referer": f"{URL}/?deal=1"}, ["encrypted", "127.0.0.1"]),
        (PROXIED, "127.0.0.1", {"origin": "http://localhost"}, ["trusted", "127.0.0.1"]),
        (PROXIED, "127.0.0.1", HTTP, ["clear", "192.0.2.7"]),
        (PROXIED, "127.0.0.1", {"x-forwarded-proto": "https, http"}, ["clear", "127.0.0.1"]),
        (PROXIED, "127.0.0.1", {"origin": "http://karten.example"}, ["clear", "127.0.0.1"]),
        (PROXIED, ELSEWHERE, {}, ["clear", ELSEWHERE]),
        (PROXIED, ELSEWHERE, HTTPS, [403]),
        (PROXIED, ELSEWHERE, {"origin": URL}, [403]),
        (REMOTE_PROXY, "172.17.0.1", HTTPS, ["encrypted", "192.0.2.7"]),
        (REMOTE_PROXY, "127.0.0.1", HTTPS, [403]),
        (Trust("http://karten.example", PROXIED.proxies), "::1", FOR, ["clear", "192.0.2.7"]),
    ],
)
def test_how_a_request_has_travelled(trust, peer, headers, expected):
    assert judged(trust, peer, headers) == expected


def test_tls_of_ones_own_needs_no_proxy():
    assert judged(PROXIED, ELSEWHERE, {"origin": URL}, "https") == ["encrypted", ELSEWHERE]


def test_the_operator_learns_of_a_proxy_that_is_unknown_or_names_no_client(caplog):
    judged(PROXIED, ELSEWHERE, HTTPS), judged(PROXIED, "::1", {"origin": URL})
    unknown, silent = caplog.messages
    assert (ELSEWHERE in unknown, "--proxy" in unknown, "X-Forwarded-For" in silent) == (True,) * 3


@pytest.fixture(scope="module")
def behind(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("behind"), "--public-url", URL, shared=True) as served:
        yield served


def given(headers):
    return headers["set-cookie"].partition(";")[0]


def test_a_page_in_the_clear_is_offered_no_account_and_gets_none(behind):
    account = {"name": "Ada", "password": "geheimnis"}
    assert request(behind, "/login", account | {"register": True}, **SAFE)[0] == 200
    offers = request(behind, "/session", **CLEAR)[2]
    assert (offers["registration"], offers["clear"]) == (False, {"safe_url": URL})
    assert "clear" not in request(behind, "/session", **SAFE)[2]
    guest = given(request(behind, "/login", {"guest": True}, **CLEAR)[1])
    new = account | {"name": "Bob", "register": True}
    for path, body in ("/login", account), ("/login", new), ("/account", new):
        status, _, why = request(behind, path, body, cookie=guest, **CLEAR)
        assert (status, "not encrypted" in why["text"], URL in why["text"]) == (403, True, True)
    with Socket(behind, cookie=guest, **CLEAR) as tab:
        tab.next("tables")
        tab.send("command", line="konto")
        assert "not encrypted" in str(tab.heard)
        assert "account" not in [message["type"] for message in tab.heard]


def test_an_accounts_cookie_is_void_once_it_has_been_seen_in_the_clear(behind):
    account = {"name": "Cleo", "password": "geheimnis", "register": True}
    cookie = given(request(behind, "/login", account, **SAFE)[1])
    renamed = cookie.replace("=", "-clear=", 1)
    assert request(behind, "/import", b"", cookie=renamed, **CLEAR)[0] == 401
    assert request(behind, "/session", cookie=cookie, **SAFE)[2]["name"] == "Cleo"
    assert request(behind, "/session", cookie=cookie, **CLEAR)[2]["name"] is None
    assert request(behind, "/session", cookie=cookie, **SAFE)[2]["name"] is None


def test_a_guest_who_moves_to_tls_leaves_an_eavesdropper_behind(behind):
    _, headers, guest = request(behind, "/login", {"guest": True}, **CLEAR)
    overheard, account = given(headers), {"name": "Dora", "password": "geheimnis"}
    assert "Secure" not in headers["set-cookie"]
    assert request(behind, "/account", account, cookie=overheard, **SAFE)[0] == 401
    with Socket(behind, cookie=overheard, **CLEAR) as eavesdropper:
        eavesdropper.next("tables")
        _, headers, moved = request(behind, "/session", cookie=overheard, **SAFE)
        assert eavesdropper.next("notice")["code"] == "sign_in_ended"
    assert (moved["name"], "Secure" in headers["set-cookie"]) == (guest["name"], True)
    assert request(behind, "/account", account, cookie=given(headers), **SAFE)[0] == 200
    for copy in overheard, overheard.replace("-clear=", "="):
        assert request(behind, "/session", cookie=copy, **SAFE)[2]["name"] is None


def test_a_guest_whose_cookie_has_the_usual_name_goes_on_in_the_clear(behind):
    _, headers, guest = request(behind, "/login", {"guest": True}, **SAFE)
    _, headers, session = request(behind, "/session", cookie=given(headers), **CLEAR)
    with Socket(behind, cookie=given(headers), **CLEAR) as tab:
        assert tab.next("hello")["name"] == session["name"] == guest["name"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--no-guests", "--public-url", "http://karten.example"), "Nobody could come in"),
        (("--proxy", "localhost"), "is not an IP address"),
    ],
)
def test_a_server_that_could_not_work_does_not_start(tmp_path, options, said):
    refused = run(tmp_path, "serve", "--port", 0, "--telnet-port", 0, *options)
    assert (refused.returncode, said in " ".join(refused.stderr.split())) == (2, True)


def visit_from_another_address(home):
    """This runs in a network namespace, in which `ELSEWHERE` is an address too."""
    run(home, "admin", "add", "Ada", stdin="geheimnis\n")
    with Served(home, "--host", "0.0.0.0", shared=True) as server:
        assert "can play only as guests" in server.log
        client = Raw(server, source=ELSEWHERE)
        assert "not encrypted" in client.until("Name: ")
        for name in "Ada", "Bob":
            assert "not encrypted" in client.say(name, "Name: ")
        assert '"account"' not in client.say("gast")
        assert "not encrypted" in client.say("konto")
        assert WILL + ECHO not in client.received
        assert "Hello, Ada" in Raw(server).enter("Ada")
    options = "--host", "0.0.0.0", "--no-guests"
    assert run(home, "serve", *options).returncode == 2
    with Served(home, *options, "--public-url", URL, shared=True) as server:
        assert URL in Raw(server, source=ELSEWHERE).rest()
    with Served(home, *options, "--trusted-network", shared=True) as server:
        assert "passwords cross the network in the clear" in server.log
        assert "Hello, Ada" in Raw(server, source=ELSEWHERE).enter("Ada")


def test_telnet_from_another_computer_is_never_asked_for_a_password(tmp_path):
    script = f"import {__name__} as test; test.visit_from_another_address({str(tmp_path)!r})"
    network = f'ip link set lo up && ip address add {ELSEWHERE} dev lo && exec "$@"'
    command = [*own_network(), "sh", "-c", network, "sh", sys.executable, "-c", script]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
