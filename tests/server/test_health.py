"""What the operator learns when the database fails, and what players do not."""

import logging
import signal
import stat
from types import SimpleNamespace

import psutil
import pytest

from geduld.server import limits
from geduld.server.health import LOG_SECONDS, PROBE_SECONDS, Health
from geduld.store import Store, StoreError
from tests.clients import Raw, request
from tests.processes import Served, run


def test_a_full_disk_is_logged_once_a_minute_and_health_recovers(club, caplog, monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(limits, "time", clock)
    caplog.set_level(logging.INFO, "geduld")
    database, guest = club.store.database, club.enter("guest")
    health = Health(database)
    database.rows("VACUUM"), database.rows("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match="disk is full"):
        health.check()  # before any player has noticed
    shown = guest(*(f"blatt {number}" for number in range(1, 60)))
    assert (shown.count("The server's disk is full") > 5, "sqlite3" in shown) == (True, False)
    assert [str(database.path) in line for line in caplog.messages] == [True]
    clock.now += LOG_SECONDS + 1
    assert "disk is full" in guest("blatt 99")
    assert len(caplog.messages) == 2

    database.rows("PRAGMA max_page_count = 100000")
    clock.now += PROBE_SECONDS
    health.check()
    assert caplog.messages[2:] == ["the database can be written"]
    assert "New game" in guest("blatt 99")


def test_damage_is_logged_and_its_path_kept_from_players(club, caplog):
    database, guest = club.store.database, club.enter("guest")
    Health(database)
    guest("start", "d", "abbruch")
    database.rows("UPDATE steps SET moves = 'nonsense'")
    assert guest("protokoll 1").startswith("These data are damaged on the server.")
    assert str(database.path) in caplog.text


def test_a_server_that_cannot_write_says_so_and_tells_everyone_at_sighup(tmp_path):
    with Served(tmp_path, shared=True) as server:
        guest, process = Raw(server), psutil.Process(server.process.pid)
        guest.enter(), guest.say("blatt 1")
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, usual[1]))
        told = guest.say("d")
        status, _, health = request(server, "/health")
        assert ("nothing was changed" in " ".join(told.split()), status) == (True, 503)
        assert (
            "sqlite3"
            not in told + health["text"] + request(server, "/login", {"guest": True})[2]["text"]
        )
        assert server.log.count("server.sqlite3") == 1
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        assert "Turned up" in guest.say("d")

        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in tmp_path.glob("server.*")}
        assert (len(modes), set(modes.values())) == (4, {0o600})
        missing = run(tmp_path, "admin", "backup", tmp_path / "missing" / "copy")
        assert (missing.returncode, "does not exist" in " ".join(missing.stderr.split())) == (
            2,
            True,
        )

        process.send_signal(signal.SIGHUP)
        assert "shutting down" in guest.rest()
        assert server.process.wait(60) == 0


def test_files_that_others_could_read_become_private(club):
    files = list(club.store.database.path.parent.glob("geduld.sqlite3*"))
    for file in files:
        file.chmod(0o644)
    Store(club.store.database.path).close()
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600] * 3
