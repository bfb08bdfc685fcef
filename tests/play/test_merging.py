"""Merging the games of several devices."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from geduld.engine.errors import Refusal
from geduld.store import formats
from tests.devices import FIXTURE, exchange, resealed
from tests.visits import House

RELEASE_1 = FIXTURE.with_name("release-1") / "geduld.sqlite3"


def test_a_game_begun_here_stays_on_the_table(devices):
    desk = devices()("deal", game="kontraer", deal="1").play(["d"])
    phone = devices()("deal", game="kontraer", deal="2").play(["d"])
    phone.restore(desk.backup())
    assert phone.game["deal"] == "2"
    assert phone("resume").game["deal"] == "1"


def test_a_game_travels_back_and_forth_and_is_won_once(pair):
    desk, phone, moves = pair
    old = desk.play(moves[:5]).backup()
    phone.restore(old)
    desk.restore(phone.play(moves[5:20]).backup())
    assert desk.game["move_count"] == 20
    assert "already have" in desk.restore(old)
    assert "won on the other device" in phone.restore(desk.play(moves[20:]).backup())
    assert phone.game["status"] == "won"
    assert phone.score == desk.score == (1, 1, 30)
    assert phone.lines == [" ".join(moves)]


def test_a_game_given_up_here_and_played_on_there_keeps_its_loss_and_goes_on(pair):
    desk, phone, moves = pair
    phone.restore(desk.play(moves[:2]).backup())
    at_move_2, at_move_3 = phone.backup(), phone.play(moves[2:3]).backup()
    assert "already have" in desk("abort").restore(at_move_2)
    desk.restore(at_move_3)
    assert (desk.game["move_count"], desk.score) == (3, (1, 0, 0))
    phone.restore(desk.play(moves[3:]).backup())
    assert phone.score == desk.score == (2, 1, 30)


def test_a_game_played_differently_keeps_both_lines_and_the_first_win_takes_the_points(pair):
    desk, phone, moves = pair
    other = next(move["move"] for move in desk.game["legal"] if move["move"] != moves[0])
    desk.play([other])
    phone.play(moves[:3])
    exchange(desk, phone)
    assert desk.lines == phone.lines == sorted([other, " ".join(moves[:3])])
    assert desk.game["points"] == phone.game["points"] == 30
    desk.restore(phone.play(moves[3:]).backup())
    assert desk.game["points"] == phone("resume").game["points"] == 0
    assert desk.lines == sorted([other, " ".join(moves)])
    assert desk.score == (1, 1, 30)


def test_a_deal_won_on_two_devices_counts_once_with_the_better_points(devices, lucky):
    moves, desk, phone = lucky(), devices(), devices()
    desk("start")("move", move="d")("undo").play(moves)
    phone("start").play(moves)
    assert (desk.score, phone.score) == ((1, 1, 15), (1, 1, 30))
    exchange(desk, phone)
    assert desk.score == phone.score == (1, 1, 30)
    assert len(desk.lines) == 2


def test_a_win_elsewhere_and_help_elsewhere_lower_what_is_at_stake(pair, devices):
    desk, phone, moves = pair
    desk.restore(phone("record", confirmed=True).backup())
    assert desk.game["points"] == 0
    tablet, laptop = devices()("start").play(moves[:1]), devices()("start").play(moves)
    tablet.restore(laptop.backup())
    assert tablet.game["points"] == 0
    assert tablet.play(moves[1:]).score == (1, 1, 30)


def test_a_merge_never_overwrites_the_running_game_with_its_other_version(devices):
    a, b = devices()("deal", game="kontraer", deal="1").play(["d"]), devices()
    b.restore(a.backup())
    a.play(["7-f"])
    b.play(["d", "d", "d"])("abort")
    exchange(a, b)
    names = [{game["uid"]: game["steps"] for game in each.games} for each in (a, b)]
    assert names[0] == names[1]
    b("undo").restore(a.backup())
    assert (b.game["move_count"], b.game["can_redo"], b.score) == (1, True, (1, 0, 0))
    b.play(["d"]).restore(a.backup())  # it now goes the way of the game that was given up
    assert (b.game["move_count"], b.score) == (2, (1, 0, 0))


def test_a_restore_says_what_it_does_to_the_table(pair):
    desk, phone, moves = pair
    assert "now stands after 2 moves" in phone.restore(desk.play(moves[:2]).backup())
    assert "now stands after 1 move," in phone.restore(desk("undo").backup())
    assert "given up on the other device" in phone.restore(desk("abort").backup())
    desk("deal", game="kontraer", deal="2").play(["d"])
    assert "(Konträr) now lies on the table" in phone.restore(desk.backup())
    phone("deal", game="kontraer", deal="3").play(["d"])
    assert "1 game that you had put aside was finished" in phone.restore(desk("abort").backup())
    assert phone.game["deal"] == "3"


@pytest.mark.parametrize("opening", [("exercise", {}), ("deal", {"game": "harfe", "deal": "5"})])
def test_a_backup_that_brings_nothing_leaves_the_table_alone(pair, opening):
    desk, phone, _ = pair
    shown = phone(opening[0], **opening[1]).game["id"]
    assert "already have everything" in phone.restore(desk.backup())
    assert phone.game["id"] == shown


def test_a_guided_game_stays_on_the_table(devices):
    device = devices()("exercise")
    assert "table" not in device.restore(FIXTURE.read_bytes())
    assert device.game["exercise"]


def test_a_restore_leaves_the_game_that_this_table_shows_while_a_terminal_has_another(devices):
    device = devices()("deal", game="kontraer", deal="3").play(["d"])
    terminal = House(device.house.store.database.path)
    terminal.enter()("blatt 4", "d")
    terminal.close()
    device.restore(FIXTURE.read_bytes())
    assert device.game["deal"] == "3"


def test_an_undo_travels_from_a_device_whose_clock_is_behind(pair):
    desk, phone, moves = pair
    desk.play(moves[:2]).house.store.database.rows("UPDATE games SET touched = touched + 3600")
    phone.restore(desk.backup())
    desk.restore(phone("undo").backup())
    assert desk.game["move_count"] == 1


def test_the_same_moves_in_separately_dealt_games_count_twice(devices):
    a, b = (devices()("deal", game="kontraer", deal="1").play(["d"])("abort") for _ in range(2))
    exchange(a, b)
    assert a.score == b.score == (2, 0, 0)


def test_too_many_versions_of_one_game_are_refused(devices):
    def multiply(lines):
        lost = next(line for line in lines if line.get("outcome") == "lost")
        lines += [lost | {"steps": ["d"] * n, "undone": [], "touched": n} for n in range(1, 103)]

    with pytest.raises(Refusal, match="100 versions"):
        devices().restore_once(resealed(FIXTURE.read_bytes(), multiply))


def copy_of_release_1(path, *statements, until=None):
    """The first release's data folder, changed by the statements, perhaps as the second left it."""
    with closing(sqlite3.connect(shutil.copy(RELEASE_1, path), isolation_level=None)) as raw:
        raw.executescript(";".join(statements))
        if until:
            formats.migrate(raw, path, until)
    return path


PLAYED_ON = (
    "UPDATE games SET steps = steps + 1, revision = revision + 1, seconds = seconds + 5,"
    " touched = touched + 600 WHERE id = 14"
)


@pytest.mark.parametrize("converted", [(None, None), (2, 2), (2, None)], ids=str)
@pytest.mark.parametrize("in_between", [[], [PLAYED_ON]], ids=["same", "played on"])
def test_copies_of_a_folder_of_the_first_release_hold_the_same_games(
    devices, tmp_path, converted, in_between
):
    a = devices(copy_of_release_1(tmp_path / "a", until=converted[0]))
    b = devices(copy_of_release_1(tmp_path / "b", *in_between, until=converted[1]))
    score, count, stake = a.score, len(a.games), a("resume", game_id=9).game["points"]
    exchange(a, b)
    assert a.score == b.score == score
    assert len(a.games) == len(b.games) == count
    assert a.lines == b.lines
    assert a.game["points"] == b("resume", game_id=9).game["points"] == stake == 30


def test_games_that_the_second_release_has_doubled_become_one_again(devices, tmp_path):
    single = devices(RELEASE_1)
    path = copy_of_release_1(tmp_path / "doubled", until=2)
    with closing(sqlite3.connect(path)) as raw:
        raw.executescript(
            """
            CREATE TEMP TABLE twins AS SELECT * FROM games;
            UPDATE twins SET id = id + 100, uid = lower(hex(randomblob(16)));
            UPDATE twins SET points = 0, origin = 'repeated', reward = NULL WHERE points;
            UPDATE games SET origin = 'repeated', reward = NULL
            WHERE outcome IS NULL AND reward = 'points';
            INSERT INTO games SELECT * FROM twins;
            UPDATE games SET seconds = seconds + 1 WHERE id IN (9, 109);
            INSERT INTO steps SELECT game + 100, number, moves FROM steps;
            """
        )
    healed = devices(path)
    assert (healed.score, healed.lines) == (single.score, single.lines)
    assert healed("resume", game_id=9).game["points"] == 30
