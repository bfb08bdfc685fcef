"""The data folder on Windows, with simulated folders of Pythons from the Microsoft Store."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from geduld.cli import root
from geduld.store import Store, StoreError, folder, locks
from geduld.store.folder import data_folder, left_behind
from tests.processes import run
from tests.support import is_

RELEASE = Path(__file__).parents[1] / "fixtures/release-1"
GAMES, SERVER = "geduld.sqlite3", "server.sqlite3"


@pytest.fixture(autouse=True)
def real(tmp_path, monkeypatch):
    """The folder that earlier releases asked for."""
    earlier = tmp_path / "AppData/Local/geduld"
    monkeypatch.setattr(folder, "ON_WINDOWS", True)
    monkeypatch.setattr(folder, "_platform_folder", lambda: earlier)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("GEDULD_HOME", raising=False)
    return earlier


def redirected(real, version):
    package = f"PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
    return real.parent / "Packages" / package / "LocalCache/Local/geduld"


def stored(place, written, name=GAMES):
    """A database of the first release, marked with the time at which it was last written."""
    place.mkdir(parents=True, exist_ok=True)
    file = Path(shutil.copyfile(RELEASE / name, place / name))
    with closing(sqlite3.connect(file)) as database:
        database.executescript(f"CREATE TABLE mark AS SELECT {written}")
    os.utime(file, (written, written))
    return file


def value(file, sql="SELECT * FROM mark"):
    with closing(sqlite3.connect(file)) as database:
        return database.execute(sql).fetchone()[0]


def test_a_new_user_s_folder_lies_outside_appdata(tmp_path):
    assert (data_folder(), left_behind(GAMES)) == (tmp_path / ".geduld", [])
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("latest", range(3))
def test_the_latest_copy_of_each_file_is_fetched_and_the_others_are_named(real, latest):
    places = [real, redirected(real, "3.11"), redirected(real, "3.13")]
    files = [stored(place, 9000 if n == latest else 1000 + n) for n, place in enumerate(places)]
    stored(places[1], 500, SERVER)
    (real / "history").write_text("start")
    for _ in range(2):
        assert (value(data_folder() / GAMES), value(data_folder() / SERVER)) == (9000, 500)
        assert (data_folder() / "history").read_text() == "start"
        assert set(left_behind(GAMES)) == set(files) - {files[latest]}
    assert value(places[latest] / f"moved-{GAMES}") == 9000
    count = "SELECT count(*) FROM games"
    with closing(Store.local()) as store:
        assert store.database.value(count) == value(places[latest] / f"moved-{GAMES}", count) > 0


def test_a_file_that_is_seen_under_two_names_is_one_file(real):
    private = stored(redirected(real, "3.12"), 1000)
    real.symlink_to(private.parent)
    data_folder().joinpath(GAMES).touch()
    stored(private.parent, 2000)
    assert left_behind(GAMES) == [private]


def test_a_database_in_use_stays_and_one_that_crashed_keeps_its_last_moves(real, monkeypatch):
    monkeypatch.setattr(locks, "WAIT_SECONDS", 0)
    with closing(sqlite3.connect(stored(real, 1000))) as running:
        running.executescript("PRAGMA journal_mode = WAL; DELETE FROM mark")
        running.executescript("INSERT INTO mark VALUES ('last')")
        with pytest.raises(StoreError, check=is_("store_in_use")):
            data_folder()
        shutil.copytree(real, redirected(real, "3.12"))
    os.utime(redirected(real, "3.12") / GAMES, (1000, 1000))
    os.utime(real / GAMES, (2000, 2000))
    assert value(data_folder() / GAMES) == "last"
    assert left_behind(GAMES) == [real / GAMES]


def test_a_damaged_database_moves_as_it_is(real):
    stored(real, 1000).write_bytes(b"rubbish" * 999)
    assert (data_folder() / GAMES).read_bytes() == b"rubbish" * 999


def test_a_full_disk_leaves_the_original_for_the_next_start(real, tmp_path):
    def fill(source, target):
        target.write_text("half")
        raise OSError(28, "full")

    stored(real, 1000)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shutil, "copyfile", fill)
        with pytest.raises(StoreError, check=is_("store_full")):
            data_folder()
    assert value(data_folder() / GAMES) == 1000


def test_geduld_home_leaves_appdata_alone(real, monkeypatch):
    file = stored(real, 1000)
    monkeypatch.setenv("GEDULD_HOME", str(real))
    assert (data_folder(), left_behind(GAMES), file.exists()) == (real, [], True)


def test_the_advice_about_another_python_s_games_works(real, tmp_path, capsys):
    def told():
        root.main(["play", "--help"], standalone_mode=False)
        return capsys.readouterr().err

    older = redirected(real, "3.11")
    for place, deal in (older, 1), (real, 2):
        run(place, "play", "kontraer", f"--deal={deal}", stdin="d\nabort\n")
    assert str(older) in told()
    run(older, "backup", tmp_path / "earlier")
    run(data_folder(), "restore", tmp_path / "earlier")
    (older / GAMES).rename(older / "done")
    assert told() == ""
    assert value(data_folder() / GAMES, "SELECT count(*) FROM games") == 2
