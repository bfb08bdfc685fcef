"""`geduld backup` and `geduld restore`."""

import subprocess
import time

from benchmarks.stored_games import store_history
from tests.devices import FIXTURE
from tests.processes import GEDULD, environment, run


def test_the_command_line_backs_up_and_restores(tmp_path):
    one, other, file = tmp_path / "one", tmp_path / "other", tmp_path / "my games"
    assert "New games: 3" in run(one, "restore", FIXTURE).stdout
    assert run(one, "backup", file).returncode == 0
    saved, again = file.read_bytes(), run(one, "backup", file)
    assert (again.returncode, file.read_bytes()) == (2, saved)
    assert "exists already" in again.stderr

    damaged = run(other, "restore", "-", "--lang", "de", stdin=saved[:-30])
    assert (damaged.returncode, other.exists()) == (2, False)
    assert "beschädigt" in damaged.stderr
    run(other, "restore", "-", stdin=saved)
    assert run(other, "backup", "-").stdout.encode() == saved


def test_a_killed_backup_leaves_no_file_and_does_not_block_the_next(tmp_path):
    store_history(tmp_path / "geduld.sqlite3", 1000, moves=20)
    file = tmp_path / "games"
    with subprocess.Popen([*GEDULD, "backup", file], env=environment(tmp_path)) as process:
        while not [*tmp_path.glob("games*")]:
            time.sleep(0.002)
        process.kill()
    assert not file.exists()
    assert run(tmp_path, "backup", file).returncode == 0
    assert [*tmp_path.glob("games*")] == [file]
    assert (len(file.read_bytes().splitlines()), file.stat().st_mode & 0o077) == (1002, 0)
