"""`geduld backup` and `geduld restore`."""

from tests.devices import FIXTURE
from tests.processes import run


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
