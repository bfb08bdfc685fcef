"""Help, usage errors, numbers in options, and completion in the shell."""

import re
import subprocess
import sys

import click
import pytest

from geduld import cli
from geduld.cli import language
from geduld.cli.values import Seconds, WholeNumber
from geduld.console import stdio
from geduld.engine.errors import Refusal
from tests.processes import GEDULD, environment


@pytest.fixture
def geduld(monkeypatch, capsys, tmp_path):
    """Runs the command line in this process, and returns its status and all that it printed."""
    monkeypatch.setattr(language, "_named", [])
    monkeypatch.setattr("gc.set_threshold", lambda _: None)
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES":
        monkeypatch.delenv(name, raising=False)

    def call(line, **variables):
        for name, value in {"GEDULD_HOME": str(tmp_path), "LANG": "C.UTF-8", **variables}.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(sys, "argv", ["geduld", *line.split()])
        with pytest.raises(SystemExit) as end:
            cli.main()
        return end.value.code or 0, "".join(capsys.readouterr())

    return call


def commands(command=cli.root, path=""):
    yield path, command
    for name, below in getattr(command, "commands", {}).items():
        yield from commands(below, f"{path} {name}")


@pytest.mark.parametrize("columns", [40, 50, 80])
def test_every_command_has_help_in_both_languages_that_fits(geduld, monkeypatch, columns):
    monkeypatch.setattr(stdio, "columns", lambda: columns)
    for path, command in commands():
        _, english = geduld(f"{path} -h")
        status, german = geduld(f"{path} --help --lang de")
        assert (status, german[:7], english[:6]) == (0, "Aufruf:", "Usage:")
        assert not re.search(r"\b(the|Options|FILE)\b", german)
        assert max(map(len, (german + english).splitlines())) < columns
        for param in command.params:
            assert isinstance(param, click.Argument) or param.opts[0] in german


def test_the_locale_chooses_the_language_unless_lang_is_given(geduld):
    assert "Optionen:" in geduld("--help", LANG="de_AT.UTF-8")[1]
    assert "Options:" in geduld("--lang=EN show --help", LANG="de_AT.UTF-8")[1]
    assert geduld("show --help --lang de", LC_ALL="C")[1].isascii()
    assert geduld("admin --lang de")[0] == 2


@pytest.mark.parametrize(
    ("line", "german", "english"),
    [
        ("shwo", "„shwo“ gibt es nicht. Meinst du „show“?", 'Did you mean "show"?'),
        ("admin xyz", "Den Befehl „xyz“ gibt es nicht.", '"geduld admin --help"'),
        ("show kontraer --dael 1", "Meinst du --deal?", "no option --dael here"),
        ("show -x", "Die Option -x gibt es hier nicht.", "no option -x here"),
        ("show", "Es fehlt die Angabe QUELLE.", "The argument SOURCE is missing."),
        ("survey kontraer --deals 1", "Es fehlt die Option --out.", "--out is missing"),
        ("show kontraer --deal 1 002", "„002“ ist zu viel", '"002" is one too many'),
        ("show kontraer --deal", "--deal braucht einen Wert", "--deal needs a value"),
        ("show kontraer --json=1", "--json steht ohne Wert", "--json takes no value"),
        ("--port 70.000", "von 0 bis 65535, nicht „70.000“", "from 0 to 65535"),
        ("serve --workers 0", "eine Zahl ab 1", "of at least 1"),
        ("show kontraer --level 1.5", "eine ganze Zahl, nicht „1.5“", "a whole number"),
        ("solve kontraer --seconds 1,500", "Schreib 1.5 oder 1500.", "Write 1.5 or 1500."),
        ("show kontraer --mode \x1b[2J", "„?[2J“ gibt es bei --mode nicht", "short, long, linear"),
        ("show --lang fr", "Zur Wahl stehen: de, en.", '--lang has no "fr"'),
    ],
)
def test_usage_errors(geduld, line, german, english):
    for prefix, wanted in ("--lang de", german), ("", english):
        status, text = geduld(f"{prefix} {line}")
        assert (status, wanted in text, len(text.splitlines())) == (2, True, 2), text


def test_numbers_in_options(geduld, capsys):
    for text in "1002", "1,002", "1.002", "1 002", "1'002", "1_002", "+1002":
        assert WholeNumber()(text) == 1002
    readings = {"0.005": 0.005, "0,005": 0.005, "1,5": 1.5, "1e3": 1000, "1 500": 1500}
    for text, seconds in {**readings, "1.000.000": 10**6, "1,000,000": 10**6}.items():
        assert Seconds()(text) == seconds
    assert capsys.readouterr().err == ""
    assert Seconds()("1.500") == 1.5
    assert "1500" in capsys.readouterr().err
    with pytest.raises(Refusal):
        Seconds()("nan")
    assert "deal 1002," in geduld("show kontraer --deal 1,002 --mode kurz")[1]


def test_installed_completion_works_in_bash(tmp_path):
    (tmp_path / ".bashrc").write_bytes(b"# f\xfcr mich")
    (launcher := tmp_path / "geduld").write_text(f'#!/bin/sh\nexec {" ".join(GEDULD)} "$@"\n')
    launcher.chmod(0o755)
    script = """PATH=$HOME:$PATH
        geduld --install-completion; geduld --install-completion; source ~/.bashrc
        COMP_WORDS=(geduld serve --max-); COMP_CWORD=2; _geduld_completion geduld
        echo ${COMPREPLY[@]}"""
    env = environment(tmp_path, HOME=str(tmp_path))
    shown = subprocess.check_output(["bash", "-c", script], env=env, text=True)
    assert shown.endswith("--max-tables --max-connections --max-per-address\n")
    kept, added = (tmp_path / ".bashrc").read_bytes().splitlines()
    assert (kept, added[:6]) == (b"# f\xfcr mich", b"source")


def test_fish_gets_whole_descriptions(geduld):
    asked = {"_GEDULD_COMPLETE": "fish_complete", "COMP_WORDS": "geduld sur", "COMP_CWORD": "sur"}
    _, reply = geduld("", **asked, LANG="de_DE.UTF-8")
    assert reply.strip().split(",")[1].endswith("der Trainer gewinnt.")
