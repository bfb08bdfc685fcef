"""The write-ahead log stays short, and no checkpoint can meet a commit."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from geduld.store import Store, checkpoints, database, syncing

SHORT = 100_000


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "LOG_BYTES", SHORT)
    monkeypatch.setattr(syncing, "LOG_BYTES", SHORT)
    monkeypatch.setattr(syncing, "RETRY_SECONDS", 0)
    return tmp_path / "geduld.sqlite3"


@pytest.fixture
def made(path, monkeypatch):
    """For each checkpoint: its thread, and whether another connection could have written."""
    seen, connect = [], sqlite3.connect

    def note(statement):
        if "wal_checkpoint" in statement:
            with closing(connect(path, 0)) as other:
                try:
                    other.execute("BEGIN IMMEDIATE")
                    seen.append((threading.current_thread(), True))
                except sqlite3.OperationalError:
                    seen.append((threading.current_thread(), False))

    def traced(*arguments, **options):
        (connection := connect(*arguments, **options)).set_trace_callback(note)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    return seen


def log_size(path):
    return checkpoints.log_of(path).stat().st_size


def test_two_writers_keep_the_log_short_and_each_other_out_of_their_checkpoints(path, made):
    with closing(Store(path, sync_each_commit=False)) as one, closing(Store(path)) as other:
        for number, store in enumerate([one, one, other] * 30):
            store.players.add("account", f"P{number}", "no hash")
            assert log_size(path) <= SHORT or number == 0
        assert [s.database.value("PRAGMA wal_autocheckpoint") for s in (one, other)] == [0, 0]
        assert one.database.value("SELECT count(*) FROM players") == 90
    assert len(made) > 3
    assert not any(could_write for _, could_write in made)


def test_a_reader_only_puts_the_checkpoint_off(path):
    with closing(Store(path, sync_each_commit=False)) as store, closing(sqlite3.connect(path)) as r:
        r.executescript("BEGIN; SELECT count(*) FROM players")
        r.execute("SELECT count(*) FROM players").fetchall()
        for _ in range(40):
            store.players.add_guest()
        assert log_size(path) > SHORT
        r.rollback()
        store.players.add_guest()
        assert log_size(path) <= SHORT


def test_a_server_syncs_in_groups_and_makes_its_checkpoints_in_a_thread(path, made, monkeypatch):
    syncs, sizes = [], []
    monkeypatch.setattr(syncing, "sync_file", lambda _: syncs.append(threading.current_thread()))

    async def serve(store):
        disk = syncing.GroupSyncs(store.database, pytest.fail)
        made.clear()

        async def play(player):
            mark = 0
            for move in range(50):
                mark = await disk.ready(mark)
                store.players.set(player, "game", str(move))
                sizes.append(log_size(path))

        await asyncio.gather(*(play(store.players.add_guest().id) for _ in range(10)))
        await disk.close()

    with closing(Store(path, sync_each_commit=False)) as store:
        asyncio.run(serve(store))
    assert (len(syncs) < 250, len(made) > 3, max(sizes) < 5 * SHORT) == (True, True, True)
    assert threading.current_thread() not in {*syncs, *(thread for thread, _ in made)}
    assert not any(could_write for _, could_write in made)
