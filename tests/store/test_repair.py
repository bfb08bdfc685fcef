"""A damaged database is repaired at the start. What can be read stays, and so does the file."""

import base64
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from geduld.app import host
from geduld.play import backups
from geduld.store import Store, StoreError, locks, repair
from geduld.store.files import whole_file
from tests.processes import Served, run
from tests.visits import House

FIXTURES = Path(__file__).parents[1] / "fixtures"
PAGE = 4096


@pytest.fixture
def path(tmp_path):
    """The first release's 14 games in the present format."""
    path = Path(shutil.copy(FIXTURES / "release-1" / "geduld.sqlite3", tmp_path))
    Store(path).close()
    return path


def with_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as raw:
        return raw.execute(statement).fetchall()


def overwrite(path, start, content):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(content)


def spoil_index(path, name="sqlite_autoindex_players_1"):
    ((page,),) = with_sql(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    overwrite(path, (page - 1) * PAGE, b"\xff" * PAGE)


def opened(path):
    """The lines of a backup, the player's EP, and what opening had to repair."""
    with closing(Store.local(path)) as store:
        saving = backups.Saving(store)
        lines = list(saving.lines())
        assert saving.complaint is None
        return lines, store.rankings.points(store.players.local().id), store.repair


@pytest.mark.parametrize(
    "spoil",
    [
        spoil_index,
        lambda path: spoil_index(path, "past_games"),
        lambda path: overwrite(path, 0, b"not a database"),
        lambda path: overwrite(path, 0, bytes(PAGE)),
        lambda path: overwrite(path, 100, b"\xff" * 200),
    ],
    ids=["index of players", "index of games", "header", "first page", "schema"],
)
def test_damage_outside_the_games_costs_nothing(path, spoil):
    *whole, _ = opened(path)
    spoil(path)
    damaged = path.read_bytes()
    *rescued, done = opened(path)
    assert rescued == whole
    assert (done.games, done.cut_short, done.lost) == (14, [], [])
    assert repair.damaged_files(path) == [done.damaged_file]
    assert done.damaged_file.read_bytes() == damaged
    assert done.damaged_file.stat().st_mode & 0o077 == path.stat().st_mode & 0o077 == 0
    assert opened(path)[2] is None


def test_moves_that_are_only_in_the_log_survive_a_lost_first_page(path, tmp_path):
    with closing(Store(path)) as store:
        store.database.rows("UPDATE games SET seconds = 4711 WHERE id = 14")
        crashed = shutil.copytree(tmp_path, tmp_path / "crashed") / path.name
    overwrite(crashed, 0, bytes(PAGE))
    lines, _, done = opened(crashed)
    assert (done.games, '"seconds": 4711' in lines[-2]) == (14, True)


def test_a_damaged_database_of_the_first_release_is_repaired_too(path):
    *_, points, _ = opened(path)
    shutil.copy(FIXTURES / "release-1" / "geduld.sqlite3", path)
    spoil_index(path, "games_by_deal")
    _, rescued, done = opened(path)
    assert (rescued, done.games, done.cut_short) == (points, 14, [])


@pytest.mark.parametrize("seed", range(12))
def test_after_any_damage_a_backup_brings_everything_back(path, tmp_path, seed):
    whole, points, _ = opened(path)
    good, chance, size = (
        shutil.copy(path, tmp_path / "good"),
        random.Random(seed),
        path.stat().st_size,
    )
    if seed % 4:
        overwrite(path, chance.randrange(PAGE, size), chance.randbytes(PAGE))
    else:
        path.write_bytes(path.read_bytes()[: chance.randrange(size)])
    with closing(Store.local(path)) as store, closing(Store(Path(good))) as backup:
        backups.take_in(store, backup)
    lines, restored, _ = opened(path)
    assert (len(lines), restored) == (len(whole), points)
    steps = [sorted(line.partition('"steps"')[2] for line in each) for each in (lines, whole)]
    assert steps[0] == steps[1]


def test_the_game_on_the_table_keeps_its_moves_up_to_a_bad_one(tmp_path):
    run(tmp_path, "play", "kontraer", "--deal", 1, stdin="7-f\nd\nd\n")
    with_sql(tmp_path / "geduld.sqlite3", "UPDATE steps SET moves = '1-1' WHERE number = 2")
    told = " ".join(run(tmp_path, "play", stdin="record\n").stdout.split())
    assert "The last moves of 1 game are missing: no. 1 (Konträr, deal 1)." in told
    assert "moves: 7-f d " in f"{told} "
    assert "moves: 7-f d d" not in told


def test_damage_that_is_met_later_is_repaired_at_the_next_start(path):
    _, points, _ = opened(path)
    ((won,),) = with_sql(path, "SELECT min(id) FROM games WHERE points > 0")
    with_sql(path, f"UPDATE steps SET moves = 'x' WHERE game = {won} AND number = 5")
    with_sql(path, "UPDATE games SET game = 'skat' WHERE id = 4")
    with_sql(path, "UPDATE games SET seconds = 'long' WHERE id = 5")
    assert "start it again" in run(path.parent, "play", "--lang=en", stdin="games\n").stdout
    lines = ["games", "stats", *(f"{command} {won}" for command in ("record", "again"))]
    told = " ".join(run(path.parent, "play", "--lang=en", stdin="\n".join(lines)).stdout.split())
    assert f"1 game are missing: no. {won} (" in told
    assert "1 game could not be read: no. 4." in told
    assert "is damaged" not in told
    with closing(Store(path)) as store, closing(Store(path.with_name("other"))) as other:
        backups.take_in(other, store)
        assert other.rankings.points(other.players.local().id) == points


def test_restoring_into_a_damaged_database_works(tmp_path):
    (tmp_path / "geduld.sqlite3").write_text("x")
    done = run(tmp_path, "restore", FIXTURES / "format-1.geduld-backup")
    assert (done.returncode, "New games: 3" in done.stdout) == (0, True)
    (kept,) = tmp_path.glob("damaged-*")
    assert (kept.read_text(), str(kept) in done.stderr) == ("x", True)


def test_a_database_in_use_is_not_replaced(path, monkeypatch):
    monkeypatch.setattr(locks, "WAIT_SECONDS", 0.01)
    with closing(Store(path)) as running:
        running.database.damaged()
        with closing(Store.local(path)) as second:
            assert second.repair is None
        running.database.rows("UPDATE steps SET moves = 'x'")
        with pytest.raises(StoreError, match="End that one"):
            Store.local(path)
    assert opened(path)[2].games == 14


def test_a_database_is_not_opened_while_another_program_rebuilds_it(path, monkeypatch):
    monkeypatch.setattr(locks, "WAIT_SECONDS", 0.01)
    path.with_suffix(".repair").touch()
    with locks.lock_beside(path):
        Store.local(path).close()
        with pytest.raises(StoreError, match="still using"), whole_file(path):
            Store.local(path)


def test_a_newer_database_is_not_taken_for_a_damaged_one(path):
    with closing(Store(path)) as store:
        store.database.damaged()
        store.database.rows("PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="newer"):
        Store.local(path)
    assert repair.damaged_files(path) == []


def test_a_page_gets_the_damaged_file_and_no_other(path):
    spoil_index(path)
    done = opened(path)[2]
    with closing(House(path)) as house:
        page = house.open_tab()
        page("damaged_files")
        (name,) = page.last("damaged_files")["names"]
        page("damaged_file", name=name, piece=0)
        assert page("damaged_file", name=path.name, piece=0)["code"] == "no_damaged_file"
    assert base64.b64decode(page.last("damaged_file")["base64"]) == done.damaged_file.read_bytes()


def test_the_app_rescues_the_games_that_the_second_release_set_aside(path):
    whole, points, _ = opened(path)
    spoil_index(path)
    path.rename(path.with_name(f"damaged-1798000000-{path.name}"))
    host.open_store(path.parent).close()
    lines, rescued, _ = opened(path)
    assert (len(lines), rescued) == (len(whole), points)
    assert [file.name for file in repair.damaged_files(path)] == [
        f"damaged-1798000000-1-{path.name}"
    ]


def test_a_server_repairs_its_database_when_it_starts(tmp_path):
    path = Path(shutil.copy(FIXTURES / "release-1" / "server.sqlite3", tmp_path))
    Store(path).close()
    kept = "SELECT name, password, banned, points, (SELECT id FROM identity) FROM players"
    kept += " WHERE kind = 'account' ORDER BY id"
    before = with_sql(path, kept)
    spoil_index(path)
    with Served(tmp_path, shared=True):
        assert with_sql(path, kept) == before
    assert len(repair.damaged_files(path)) == 1


def test_the_operator_gets_no_damaged_backup_and_a_command_repairs_too(tmp_path):
    path = Path(shutil.copy(FIXTURES / "release-1" / "server.sqlite3", tmp_path))
    spoil_index(path)
    refused = run(tmp_path, "admin", "backup", tmp_path / "copy")
    assert (refused.returncode, "no backup was made" in refused.stderr) == (2, True)
    assert not (tmp_path / "copy").exists()
    done = run(tmp_path, "admin", "ban", "Anna")
    assert (done.returncode, "have been repaired" in done.stderr) == (0, True)
    assert run(tmp_path, "admin", "backup", tmp_path / "copy").returncode == 0


def test_games_whose_account_is_lost_get_one_that_the_operator_can_open(tmp_path):
    path = Path(shutil.copy(FIXTURES / "release-1" / "server.sqlite3", tmp_path))
    ((player, points),) = with_sql(path, "SELECT player, max(points) FROM games")
    spoil_index(path, "players")
    assert run(tmp_path, "admin", "password", f"Lost{player}", stdin="geheimnis\n").returncode == 0
    assert with_sql(path, f"SELECT points FROM players WHERE id = {player}")[0][0] >= points > 0
