"""A file's name is printed as text, whatever characters it has."""

import pytest

from geduld.store import Store
from tests.processes import run

NAME = "a\x1b[2J\x9b\u202e\nb"


@pytest.mark.parametrize(
    "arguments",
    [
        ("admin", "backup", "{}"),
        ("survey", "kontraer", "--deals=1", "--out={}/out"),
        ("serve", "--port=0", "--telnet-port=0", "--certificate={}"),
        ("show", "{}"),
    ],
    ids=lambda arguments: arguments[0],
)
def test_control_characters_in_a_path_are_not_printed(tmp_path, monkeypatch, arguments):
    monkeypatch.setenv("GEDULD_HOME", str(tmp_path))
    Store.for_operator().close()
    done = run(tmp_path, *(argument.format(tmp_path / NAME) for argument in arguments))
    printed = (done.stdout + done.stderr).removesuffix("\n")
    assert "a?[2J???b" in printed
    assert printed.isprintable()
