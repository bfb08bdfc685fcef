"""Programs written against release 1 still work, and what it stored opens whole.

The expected values are what that release itself printed and showed; see record_release.py.
"""

import datetime
import json
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

import geduld
from tests.clients import Raw, Socket, cookie, request
from tests.compatibility.observing import ask, observe
from tests.compatibility.record_release import GAMES, PASSWORDS
from tests.processes import Served, environment, run

FIXTURES = Path(__file__).parents[1] / "fixtures" / "release-1"


def shown(name):
    return json.loads((FIXTURES / f"{name}.json").read_text("utf-8"))


def assert_same(now, then):
    """Compares game by game first, so that a failure is easy to read."""
    guaranteed = then["settings"].pop("winnable_only") == "on"
    then["settings"]["difficulty"] = "winnable" if guaranteed else "any"
    for number, game in then["games"].items():
        if now["games"][number]["state"] == "dictated":  # a win with the solution, told apart now
            assert (game["state"], game["points"]) == ("won", 0)
            game["state"] = "dictated"
        assert now["games"][number] == game
    assert now == then


def test_a_script_prints_what_it_printed_then(tmp_path):
    script = [sys.executable, Path(__file__).with_name("user_script.py")]
    printed = subprocess.check_output(script, env=environment(tmp_path, COLUMNS="200"), text=True)
    assert printed.splitlines() == (FIXTURES / "user_script.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize("game", GAMES)
def test_each_day_keeps_its_deal(game):
    then = shown("daily")
    first = datetime.date.fromisoformat(then["first"])
    days = [first + datetime.timedelta(n) for n in range(len(then[game]))]
    assert [geduld.daily_deal(game, day).number for day in days] == then[game]


def test_private_games_are_shown_as_the_release_showed_them(tmp_path, houses):
    shutil.copy(FIXTURES / "geduld.sqlite3", tmp_path)
    expected = shown("private")
    expected["games"]["9"]["table"]["points"] = 30  # an open deal of the day now earns EP
    expected["games"]["4"]["state"] = "uncounted"  # deal 28 is lost from the start
    expected["results"][2]["played"] -= 1
    assert_same(observe(houses().open_tab()), expected)


def test_private_games_go_on_by_typed_commands(tmp_path):
    shutil.copy(FIXTURES / "geduld.sqlite3", tmp_path)
    games = shown("private")["games"]
    finished = {n: game for n, game in games.items() if "record" in game}
    lines = ["vor", "stand", *(f"protokoll {n}" for n in finished), "weiter 13", "vor alles"]
    typed = " ".join(run(tmp_path, "play", stdin="\n".join(lines)).stdout.split())
    assert f"{games['14']['vor alles']['move_count']} Zuege" in typed
    assert [n for n, game in finished.items() if game["record"] not in typed] == []
    assert "Koenigsbergerin" in typed  # in German and ASCII, as the settings say
    assert "Gewonnen" in typed


def test_a_server_keeps_its_accounts_sessions_bans_and_games(tmp_path):
    then = shown("server")
    with closing(sqlite3.connect(shutil.copy(FIXTURES / "server.sqlite3", tmp_path))) as old, old:
        age = [time.time() - then["time"]]  # sessions and guests would have expired by now
        old.execute("UPDATE logins SET expires = expires + ?", age)
        old.execute("UPDATE players SET seen = seen + ?", age)
    with Served(tmp_path, shared=True) as server:
        prefix = cookie(server, name="Anna", password=PASSWORDS["Anna"]).partition("=")[0]
        cookies = {name: old.replace("geduld", prefix, 1) for name, old in then["cookies"].items()}
        for name, expected in then["players"].items():
            with Socket(server, cookie=cookies[name]) as page:
                ask(page, "table")
                assert_same(observe(page), expected)
                ask(page, "ranking")
        ranking = page.last("ranking")["overall"]
        assert [[row["name"], row["points"]] for row in ranking if row["points"]] == then["ranking"]
        assert "Jürgen" in Raw(server).enter("Jürgen", PASSWORDS["Jürgen"]).replace("ue", "ü")
        banned = {"name": "Rowdy", "password": PASSWORDS["Rowdy"]}
        assert request(server, "/login", banned)[2]["code"] == "banned"
        assert request(server, "/session", cookie=cookies["Rowdy"])[2]["name"] is None
