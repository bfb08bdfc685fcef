"""The set-up behind ./play, in a copy of the checkout and with a stand-in for pip."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

PIP = """
import os, pathlib, site, sys

target = pathlib.Path(sys.argv[-1])
with open(os.environ["PIP_CALLS"], "a") as calls:
    print("geduld" if "-e" in sys.argv else target.stem, file=calls)
if "-e" in sys.argv:
    pathlib.Path(site.getsitepackages()[0], "_geduld.pth").write_text(str(target / "src"), "utf-8")
if target.stem == os.environ["PIP_FAILS_FOR"]:
    sys.exit("ERROR: No matching distribution found")  # as after an answer of 503
"""


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "Łucjas Bücher"
    for name in "scripts", "requirements":
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "play", folder)
    (folder / "src").mkdir()
    (folder / "src/geduld.py").write_text("import sys; print(*sys.argv[1:])")
    (tmp_path / "pip.py").write_text(PIP)
    (tmp_path / "sitecustomize.py").write_text(
        "import venv; venv.EnvBuilder._setup_pip = lambda *_: None"
    )
    return folder


def start(checkout, fails_for="", command="hello"):
    calls = str(checkout.parent / "calls")
    variables = {"PYTHONPATH": str(checkout.parent), "PIP_CALLS": calls, "PIP_FAILS_FOR": fails_for}
    command, pipe = [sys.executable, checkout / "play", command], subprocess.PIPE
    return subprocess.Popen(
        command, env=os.environ | variables, stdout=pipe, stderr=pipe, text=True
    )


def calls(checkout):
    return (checkout.parent / "calls").read_text().split()


def test_two_first_starts_set_up_once_and_play_without_the_servers_libraries(checkout):
    outputs = [run.communicate() for run in [start(checkout, "server") for _ in range(2)]]
    assert [out for out, _ in outputs] == ["hello\n"] * 2
    assert "".join(err for _, err in outputs).count("No matching distribution") == 1
    assert calls(checkout) == ["play", "geduld", "server"]
    (path_file,) = checkout.glob(".venv/lib/*/site-packages/*.pth")
    assert path_file.read_bytes().isascii()
    for _ in range(2):
        assert start(checkout, command="serve").communicate() == ("serve\n", "")
    assert calls(checkout) == ["play", "geduld", "server", "server"]


def test_a_failure_of_the_package_index_heals_at_the_next_start(checkout):
    out, err = start(checkout, "play").communicate()
    assert (out, "Could not install the libraries" in err) == ("", True)
    assert start(checkout).communicate()[0] == "hello\n"
    assert calls(checkout) == ["play", "play", "geduld", "server"]


@pytest.mark.parametrize("mishap", ["upgraded", "removed"])
def test_an_environment_whose_python_has_changed_is_made_anew(checkout, mishap):
    start(checkout).communicate()
    if mishap == "upgraded":  # the new version looks for its libraries in another folder
        (libraries,) = checkout.glob(".venv/lib/python*")
        libraries.rename(libraries.with_name("python3.0"))
    else:
        (checkout / ".venv/bin/python").unlink()
        (checkout / ".venv/bin/python").symlink_to(checkout / "gone")
    assert start(checkout).communicate()[0] == "hello\n"
    assert calls(checkout) == ["play", "geduld", "server"] * 2
