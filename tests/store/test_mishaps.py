"""Crashes, full disks and bad files."""

import os
import random
import resource
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pytest

from geduld.store import Store, StoreError
from tests.processes import GEDULD, environment, run

ACKNOWLEDGED = b"Turned up:"


def stored_moves(home):
    with closing(Store(home / "geduld.sqlite3")) as store:
        return store.steps.replay(store.games.get(1)).move_count


def drawing(home, **options):
    """A process that turns the big pile, over and over."""
    (home / "commands").write_text("draw\n" * 3000)
    with (home / "commands").open() as commands:
        return subprocess.Popen(
            [*GEDULD, "play"],
            stdin=commands,
            stdout=subprocess.PIPE,
            env=environment(home),
            **options,
        )


def test_kill_9_loses_no_acknowledged_move(tmp_path):
    run(tmp_path, "play", "kontraer", "--deal", 1)
    chance, known = random.Random(9), 0
    for _ in range(8):
        with drawing(tmp_path) as process:
            seen = process.stdout.read(chance.randint(1, 20_000))
            time.sleep(chance.random() / 100)
            process.kill()
            acknowledged = known + (seen + process.stdout.read()).count(ACKNOWLEDGED)
        known = stored_moves(tmp_path)
        assert acknowledged <= known <= acknowledged + 1
    assert known > 50


def test_two_processes_at_once_lose_no_move(tmp_path):
    run(tmp_path, "play", "kontraer", "--deal", 1)
    (tmp_path / "commands").write_text("draw\n" * 400)
    outputs = [tmp_path / "first", tmp_path / "second"]
    processes = []
    for output in outputs:
        with (tmp_path / "commands").open() as stdin, output.open("w") as stdout:
            command, env = [*GEDULD, "play"], environment(tmp_path)
            processes.append(subprocess.Popen(command, stdin=stdin, stdout=stdout, env=env))
    assert [process.wait() for process in processes] == [0, 0]
    acknowledged = sum(output.read_bytes().count(ACKNOWLEDGED) for output in outputs)
    assert stored_moves(tmp_path) == acknowledged >= 400


def test_a_write_that_the_system_refuses_is_not_acknowledged(tmp_path):
    run(tmp_path, "play", "kontraer", "--deal", 1)

    def cap_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    with drawing(tmp_path, preexec_fn=cap_file_size) as process:
        output = process.stdout.read()
    assert b"Is the disk full? Nothing was changed." in output
    assert stored_moves(tmp_path) == output.count(ACKNOWLEDGED) > 0


def test_play_goes_on_once_a_full_disk_has_room_again(houses):
    house = houses()
    me = house.enter()
    me("blatt 1")
    house.store.database.rows("PRAGMA max_page_count = 1")  # SQLite reports SQLITE_FULL
    while "The disk is full" not in me("d"):
        made = me.moves
    assert me.moves == made
    house.store.database.rows("PRAGMA max_page_count = 1000000")
    me("7-f")
    assert houses().enter().moves == made + " 7-f"


def test_a_read_only_folder():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o555)
        user = os.geteuid()
        os.seteuid(user or 65534)  # root may write anywhere
        try:
            for path in Path(folder, "geduld.sqlite3"), Path(folder, "inner", "geduld.sqlite3"):
                with pytest.raises(StoreError, match="read-only"):
                    Store(path)
        finally:
            os.seteuid(user)


def with_sql(statement):
    def spoil(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as raw:
            raw.execute(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (with_sql("PRAGMA user_version = 99"), "newer Geduld (format 99)"),
        (with_sql("PRAGMA application_id = 7"), "not one of Geduld's"),
    ],
)
def test_a_database_that_is_not_for_us_is_named_and_left_alone(tmp_path, spoil, message):
    path = tmp_path / "geduld.sqlite3"
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "format-1.sqlite3", path)
    Store(path).close()  # migrates it
    spoil(path)
    before = path.read_bytes()
    done = run(tmp_path, "play", stdin="start\ndraw\n")
    assert (done.returncode, message in done.stderr, str(path) in done.stderr) == (2, True, True)
    assert path.read_bytes() == before


@pytest.mark.parametrize("damage", ["game = 'skat'", "level = 9", "house_rules = 'rows=3'"])
def test_a_damaged_game_is_named_in_every_report(houses, damage):
    house = houses()
    me = house.enter()
    me("blatt 1", "d", "abbruch")
    house.store.database.rows(f"UPDATE games SET {damage}")
    for line in "partien", "statistik", "analyse":
        assert "is damaged" in me(line)
