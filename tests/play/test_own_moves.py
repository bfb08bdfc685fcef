"""The moves of a shown solution are not the player's, and the ones before it still are."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from geduld.engine.errors import Refusal
from geduld.store import Store, backup_games
from tests.devices import FIXTURE


def test_only_the_moves_before_the_solution_are_the_players(me):
    me("blatt 1", "d", "d")
    assert me.saved.row.own_moves is None
    me("loesung", "vor 3", "loesung", "vor")
    assert me.saved.row.own_moves == 2
    me("zurueck alles", "vor 3")
    assert me.saved.row.own_moves == 2
    me("zurueck alles", "vor", "7-f")
    assert me.saved.row.own_moves == 1


@pytest.mark.parametrize(("after", "own"), [(2, None), (3, 2)])
def test_a_new_try_from_within_the_solution_does_not_make_it_the_players(devices, after, own):
    desk = devices()("deal", game="kontraer", deal="1").play(["d", "d"])
    desk("solution")("redo")("redo")("abort")("retry", after=after)
    assert desk.games[-1].get("own_moves") == own


def test_a_merge_carries_where_the_solution_began(devices):
    desk, phone = devices()("deal", game="kontraer", deal="1").play(["d", "d"]), devices()
    phone.restore(before := desk.backup())
    phone.restore(desk("solution")("redo").backup())
    desk.restore(before)
    assert [game["own_moves"] for game in (*desk.games, *phone.games)] == [2, 2]


def test_an_older_backup_loses_the_mistakes_of_a_game_whose_solution_was_shown():
    lines = map(json.loads, FIXTURE.read_bytes().splitlines()[1:3])
    line = next(each for each in lines if each["steps"])
    line |= {"cost": 0.5, "mistakes": "0:0.500"}
    assert backup_games.checked_game(line).row.mistakes == "0:0.500"
    row = backup_games.checked_game(line | {"revealed": "solution"}).row
    assert (row.own_moves, row.cost, row.mistakes) == (0, None, "")
    with pytest.raises(Refusal) as refusal:
        backup_games.checked_game(line | {"own_moves": -1})
    assert refusal.value.details == {"key": "own_moves"}


def test_an_older_database_loses_them_too(tmp_path):
    file = tmp_path / "geduld.sqlite3"
    shutil.copy(FIXTURE.with_name("format-2.sqlite3"), file)
    with closing(sqlite3.connect(file)) as raw, raw:
        sql = "UPDATE games SET revealed = 'solution' WHERE mistakes != '' RETURNING id"
        ((game,),) = raw.execute(sql).fetchall()
    with closing(Store(file)) as store:
        row = store.games.get(game)
    assert (row.own_moves, row.cost, row.mistakes) == (0, None, "")
