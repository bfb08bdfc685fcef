"""What a release stored opens, whole, in every later one."""

import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from geduld.server.accounts import passwords
from geduld.store import Store, StoreError, backup_file, formats

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1.sqlite3"


@pytest.fixture
def stored(tmp_path):
    return shutil.copy(FIXTURE, tmp_path / "geduld.sqlite3")


def test_a_format_1_database_opens_whole(stored, houses):
    house = houses()
    me = house.enter()
    assert me.moves.startswith("d 2-f 5-f 7-f s:")
    assert me.session.player.setting("mode") == "long"
    me("vor")
    assert me.moves.endswith(" 6-2")
    me("zurueck 2", "zurueck")
    assert me.moves == ""
    me("spiel koenigsbergerin")
    assert me.moves == "d 8-f5"
    past = house.store.games.history(me.session.player.id)
    assert [(r.level, r.outcome, r.points) for r in past] == [(3, "won", 30), (1, "lost", 0)]
    assert house.store.rankings.points(me.session.player.id) == 30
    assert passwords.matches(house.store.players.named("JUERGEN").password, "geheimnis")


def test_a_format_2_database_opens_whole(tmp_path, houses):
    shutil.copy(FIXTURE.with_name("format-2.sqlite3"), tmp_path / "geduld.sqlite3")
    house = houses()
    me = house.enter()
    player = me.session.player
    assert (me.moves, me.session.table.saved.game.house_rules) == ("d", "rows=3")
    assert player.house_rules("koenigsbergerin") == "rows=2"
    assert player.setting("difficulty") == "medium"
    me("spiel klondike", "vor")
    assert (me.moves, me.session.table.saved.game.level) == ("d d", 1)
    (past,) = house.store.games.history(player.id)
    assert (past.house_rules, past.outcome, past.cost) == ("passes=2", "lost", 0.1996)
    assert past.mistakes == "0:0.148 1:0.051"


@pytest.mark.parametrize("number", [3, 4, 5])
def test_a_later_database_opens_whole(tmp_path, houses, number):
    shutil.copy(FIXTURE.with_name(f"format-{number}.sqlite3"), tmp_path / "geduld.sqlite3")
    house = houses()
    me = house.enter()
    assert (me.moves, me.session.player.setting("difficulty")) == ("7-f", "winnable")
    me("vor")
    assert me.moves == "7-f d"
    (past,) = house.store.games.history(me.session.player.id)
    assert (past.level, past.outcome) == (3, "lost")
    assert ("Anna challenges you: won" in me("freunde")) == (number >= 5)


@pytest.fixture
def next_migration(tmp_path, monkeypatch):
    folder = shutil.copytree(formats.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(formats, "MIGRATIONS", folder)
    return folder / f"{len(list(folder.iterdir())) + 1}.sql"


def test_a_migration_is_applied_once(stored, next_migration):
    next_migration.write_text("ALTER TABLE games ADD note TEXT;\nUPDATE games SET note = 'a;b';\n")
    for _ in range(2):
        with closing(Store(stored)) as store:
            assert store.database.value("SELECT count(*) FROM games WHERE note = 'a;b'") == 4


def test_a_migration_that_fails_leaves_nothing_behind(stored, next_migration):
    next_migration.write_text("DELETE FROM steps;\nSELECT nonsense;\n")
    with pytest.raises(StoreError):
        Store(stored)
    with closing(sqlite3.connect(stored)) as raw:
        assert raw.execute("PRAGMA user_version").fetchone() == (1,)
        assert raw.execute("SELECT count(*) > 0 FROM steps").fetchone() == (1,)


@pytest.mark.parametrize(
    ("before", "difficulty"),
    [
        ({"winnable_only": "on"}, "winnable"),
        ({"winnable_only": "on", "difficulty": "any"}, "winnable"),
        ({"winnable_only": "on", "difficulty": "hard"}, "hard"),
        ({"winnable_only": "off", "difficulty": "any"}, "any"),
    ],
)
def test_the_guarantee_becomes_a_difficulty(tmp_path, before, difficulty):
    file = shutil.copy(FIXTURE.with_name("format-2.sqlite3"), tmp_path)
    with closing(sqlite3.connect(file)) as raw, raw:
        (player,) = raw.execute("SELECT id FROM players").fetchone()
        raw.execute("DELETE FROM settings")
        raw.executemany(f"INSERT INTO settings VALUES ({player}, ?, ?)", before.items())
    with closing(Store(Path(file))) as store:
        assert store.players.settings(player) == {"difficulty": difficulty}
    lines = backup_file.write(backup_file.Head(before, None, []), [])
    with closing(backup_file.Backup()) as backup:
        backup.read_at_once(io.BytesIO("".join(lines).encode()))
    assert backup.head.settings == {"difficulty": difficulty}
