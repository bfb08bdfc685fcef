"""Names, passwords, and how long a sign-in lasts."""

import sqlite3
import time
import unicodedata
from contextlib import closing
from itertools import pairwise

import pytest
from argon2 import PasswordHasher

from geduld.engine.errors import Refusal
from geduld.server.accounts import changes, names, passwords
from geduld.server.hall.lobby import Link
from geduld.server.limits import ServerLimits
from geduld.store.logins import LOGIN_SECONDS
from geduld.store.players import GUEST_SECONDS
from geduld.texts.words import to_ascii
from tests.clients import Raw, Socket, cookie, request
from tests.processes import run


@pytest.fixture
def admission(club, monkeypatch):
    monkeypatch.setattr(passwords, "hasher", lambda: PasswordHasher(1, 8, 1))
    return club.room.admission


def verdict(admission, name):
    try:
        return admission.check_new(name)
    except Refusal as refusal:
        return refusal.code


def signed_in_as(server, session):
    return request(server, "/session", cookie=session)[2]["name"]


def test_real_names_are_taken_and_can_be_shown_in_ascii(admission):
    real = ["Łukasz", "Şükrü", "Nguyễn", "O'Brien", "Anne-Marie", "Søren", "Þóra", "Işıl", "Ľuboš"]
    real += ["Gustl", "Gaston", "Modesta", "Al", "Ada_2", "A" * 20]
    assert [verdict(admission, unicodedata.normalize("NFD", name)) for name in real] == real
    assert [to_ascii(name) for name in real[:3]] == ["Lukasz", "Suekrue", "Nguyen"]
    latin_1 = [chr(code) for code in range(0xC0, 0x100) if chr(code).isalpha()]
    assert [verdict(admission, f"X{letter}") for letter in latin_1] == [f"X{c}" for c in latin_1]


@pytest.mark.parametrize(
    ("code", "refused"),
    [
        ("bad_name", ["", "A", "A" * 21, "<b>", "A\x1bB", "Аda", "1a", "Ａda", "ɑda", "A\u200db"]),
        ("bad_name", ["Ada Bo", "-Ada", "A\u2800b", "Ad\u0338\u0338", "Ada²"]),
        ("name_taken", ["Server", "admin", "ADM1N", "Sérver", "Server-Admin", "admin2", "R00t"]),
        ("name_taken", ["Gast", "Gast7", "Gast-7", "guest_12", "GastI2", "Gastl", "hilfe", "ende"]),
        ("name_taken", ["JUERGEN", "bill"]),
        ("name_too_similar", ["Jurgen", "Juérgen", "Jür-gen", "BiII", "B1ll", "Biłł", "Arnelie"]),
    ],
)
def test_no_name_can_pass_for_another(club, admission, code, refused):
    for name in "Jürgen", "Bill", "Amelie":
        club.store.players.add("account", name, "no hash")
    assert {name: verdict(admission, name) for name in refused} == dict.fromkeys(refused, code)


def test_a_name_that_is_taken_during_the_hashing_is_refused(club):
    changes.add(club.store, "Bill", "no hash")
    with pytest.raises(Refusal, match='too much like "Bill"'):
        changes.add(club.store, "BiII", "no hash")


def test_an_older_account_with_a_reserved_name_still_signs_in(server):
    with closing(sqlite3.connect(server.home / "server.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO players (kind, name, key, password, seen) VALUES (?, ?, ?, ?, 0)",
            ("account", "Admin", "admin", PasswordHasher(1, 8, 1).hash("geheimnis")),
        )
    assert "Hello, Admin" in Raw(server).enter("admin")
    assert signed_in_as(server, cookie(server, name="Admin", password="geheimnis")) == "Admin"
    with pytest.raises(Refusal):
        names.checked("Admin")


def test_lifting_a_ban_revives_no_cookie(server):
    session = cookie(server, name="Bodo", password="geheimnis", register=True)
    run(server.home, "admin", "ban", "Bodo"), run(server.home, "admin", "unban", "Bodo")
    assert signed_in_as(server, session) is None
    assert signed_in_as(server, cookie(server, name="Bodo", password="geheimnis")) == "Bodo"


def test_no_second_sign_in_cuts_a_guest_off(server):
    account, guest = {"name": "Gustav", "password": "geheimnis"}, cookie(server, guest=True)
    name, member = signed_in_as(server, guest), cookie(server, **account, register=True)
    _, headers, again = request(server, "/login", {"guest": True}, cookie=guest)
    assert (again["name"], headers["set-cookie"]) == (name, None)
    from_the_clear = guest.replace("=", "-clear=")
    for given, shown in (account, guest), (account, from_the_clear), ({"guest": True}, member):
        assert request(server, "/login", given, cookie=shown)[2]["code"] == "signed_in_already"
    request(server, "/login", account | {"name": "Gesine", "register": True}, cookie=guest)
    assert signed_in_as(server, guest) == "Gesine"


def test_signing_out_closes_every_tab_of_that_browser_and_no_other(server):
    account = {"name": "Cleo", "password": "geheimnis"}
    other_account = {"name": "Caspar", "password": "geheimnis", "register": True}
    phone, older = cookie(server, **account, register=True), cookie(server, **other_account)
    newer = request(server, "/login", account, cookie=older)[1]["set-cookie"].partition(";")[0]
    with Socket(server, cookie=older) as old_tab, Socket(server, cookie=phone) as other:
        old_tab.next("tables"), other.next("tables")
        request(server, "/logout", {}, cookie=newer)
        assert old_tab.next("notice")["code"] == "signed_out"
        assert other.send("tables")["type"] == "done"
    assert [signed_in_as(server, each) for each in (older, newer, phone)] == [None, None, "Cleo"]


def test_an_open_tab_ends_with_its_sign_in_unless_that_was_renewed(club, admission, monkeypatch):
    row, heard = club.store.players.add("account", "Ada", "no hash"), {}
    for token in club.store.logins.add(row.id), club.store.logins.add(row.id):
        club.host.enter(row, Link("", login=token), heard.setdefault(token, []).append)
    start = time.time()
    monkeypatch.setattr(time, "time", lambda: start + LOGIN_SECONDS - 60)
    club.store.logins.renew(token)
    monkeypatch.setattr(time, "time", lambda: start + LOGIN_SECONDS + 60)
    club.call(list, admission.dismiss_lapsed())
    assert [[notice.code for notice in each] for each in heard.values()] == [["sign_in_ended"], []]
    list(admission.tidy())
    assert club.store.database.value("SELECT count(*) FROM logins") == 1


def test_the_cookie_is_renewed_under_the_servers_own_name(server, club):
    name, token = cookie(server, guest=True).split("=")
    assert name not in ("geduld", f"geduld-{club.store.logins.server_id()}")
    _, headers, body = request(server, "/session", cookie=f"{name}={token}")
    (renewed,) = headers.get_all("set-cookie")
    assert body["name"].startswith("Guest")
    assert {f"{name}={token}", f"Max-Age={LOGIN_SECONDS}", "SameSite=lax"} < {*renewed.split("; ")}
    assert request(server, "/session", cookie=f"geduld={token}")[2]["name"] is None
    of_a_neighbour = f"geduld-other=unknown; {name}={token}"
    for path, data in ("/session", None), ("/logout", {}):
        changed = request(server, path, data, cookie=of_a_neighbour)[1].get_all("set-cookie")
        assert [line.partition("=")[0] for line in changed] == [name]


def test_a_guest_becomes_an_account_and_keeps_game_and_seat(server):
    guest, watcher = Raw(server), Raw(server)
    guest.enter(), watcher.enter()
    guest.say("tisch 41"), guest.say("blatt 1"), guest.say("d"), watcher.say("tisch 41")
    guest.say("konto", "Name: ")
    assert "is taken" in guest.say("Server")
    guest.say("konto", "Name: "), guest.say("Łucja", "Password: "), guest.say("geheimnis", ": ")
    assert "You are now Lucja" in guest.say("geheimnis")
    watcher.until("Lucja comes to the table")
    watcher.say("d", "Lucja is playing here")
    guest.say("neustart")
    assert "30 EP" in guest.say("stand")
    again = Raw(server)
    again.enter("łucja")
    assert "lost" in again.say("partien")


def test_changing_a_password_signs_out_everywhere_else(server):
    here = cookie(server, name="Dora", password="geheimnis", register=True)
    there, telnet = cookie(server, name="Dora", password="geheimnis"), Raw(server)
    telnet.enter("Dora")
    change = {"old_password": "geheimnis", "password": "zweites"}
    assert request(server, "/account", change)[0] == 401
    assert request(server, "/account", {**change, "old_password": "?"}, cookie=here)[0] == 403
    with Socket(server, cookie=here) as tab:
        tab.next("tables")
        assert request(server, "/account", change, cookie=here)[0] == 200
        assert "changed elsewhere" in telnet.rest()
        assert (signed_in_as(server, here), signed_in_as(server, there)) == ("Dora", None)
        telnet = Raw(server)
        telnet.enter("Dora", "zweites")
        assert "drittes" not in telnet.say("passwort drittes")
        telnet.say("passwort", "Current password: "), telnet.say("zweites", "New password: ")
        telnet.say("drittes", "Repeat the password: ")
        assert "has been changed" in telnet.say("drittes")
        assert tab.next("notice")["code"] == "password_changed"
    assert signed_in_as(server, cookie(server, name="Dora", password="drittes")) == "Dora"
    assert "Dora" in telnet.say("wer")
    assert "drittes" not in server.log


def test_a_server_without_guests_honours_no_guests_cookie(club, houses):
    token = club.store.logins.add(club.store.players.add_guest().id)
    assert club.room.admission.by_login(token).kind == "guest"
    assert houses(ServerLimits(guests=False)).room.admission.by_login(token) is None


def test_an_absent_guest_is_removed_in_short_steps(club, admission, monkeypatch):
    gone, present, ada = club.enter("guest"), club.enter("guest"), club.enter("Ada")
    for _ in range(30):
        gone("neustart", "d")
    gone("abbruch", "aufstehen"), ada("start"), ada.leave(), gone.leave()
    database, later = club.store.database, time.time() + GUEST_SECONDS + 1
    database.each("INSERT INTO steps VALUES (1, ?, 'd')", [(n,) for n in range(5, 1000)])
    monkeypatch.setattr(time, "time", lambda: later)
    changes = [database.value("SELECT total_changes()")]
    changes += [database.value("SELECT total_changes()") for _ in admission.tidy()]
    assert max(after - before for before, after in pairwise(changes)) <= 200
    assert database.rows("SELECT name FROM players") == [(present.session.player.name,), ("Ada",)]
    assert database.rows("SELECT player FROM games") == [(ada.session.player.id,)]
