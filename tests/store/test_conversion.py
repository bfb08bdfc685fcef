"""An older database is converted only when nobody else has it, and a copy from before is kept."""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from geduld.store import Store, StoreError, formats, locks
from tests.processes import GEDULD, environment, run

FIXTURES = Path(__file__).parents[1] / "fixtures" / "release-1"


def content(path):
    with closing(sqlite3.connect(path)) as raw:
        return raw.execute("PRAGMA user_version").fetchone()[0], list(raw.iterdump())


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(FIXTURES / "server.sqlite3", tmp_path))


def test_a_private_copy_from_before_is_kept(old):
    before = content(old)
    Store(old).close()
    copy = old.with_name("server-format-1.sqlite3")
    assert (content(copy), content(old)[0]) == (before, formats.latest())
    assert copy.stat().st_mode & 0o777 == 0o600
    assert sorted(file.name for file in old.parent.iterdir()) == [
        copy.name,
        "server.lock",
        old.name,
    ]


@pytest.mark.parametrize("held", ["connection", "lock file"])
def test_a_database_that_an_older_geduld_is_using_is_not_converted(old, held, monkeypatch):
    monkeypatch.setattr(locks, "WAIT_SECONDS", 0.01)
    before = content(old)
    with closing(sqlite3.connect(old if held == "connection" else old.with_suffix(".lock"))) as raw:
        raw.execute("SELECT 1 FROM games" if held == "connection" else "BEGIN EXCLUSIVE").fetchall()
        with pytest.raises(StoreError, match="End that one"):
            Store(old)
        assert content(old) == before
    Store(old).close()


def test_a_backup_and_a_second_server_leave_an_older_server_alone(old):
    before = content(old)
    with locks.lock_beside(old, for_server=True):
        assert run(old.parent, "admin", "backup", old.parent / "copy").returncode == 0
        second = run(old.parent, "serve", "--port", 0, "--telnet-port", 0)
    assert "A server is running" in second.stderr
    assert content(old) == content(old.parent / "copy") == before


def test_programs_that_start_together_all_get_the_converted_database(tmp_path):
    shutil.copy(FIXTURES / "geduld.sqlite3", tmp_path)
    command, env = [*GEDULD, "play"], environment(tmp_path)
    started = [subprocess.Popen(command, stdin=subprocess.DEVNULL, env=env) for _ in range(3)]
    assert [process.wait() for process in started] == [0, 0, 0]
    assert content(tmp_path / "geduld-format-1.sqlite3")[0] == 1
