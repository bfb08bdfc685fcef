"""The examples in the README, in docs/ and in docstrings."""

import doctest
import importlib
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from geduld import Game, Observation
from geduld.console.commands import COMMANDS
from tests.processes import environment
from tests.support import defined

ROOT = Path(__file__).parents[1]
PAGES = {
    path.name: path for path in [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*/*.md"))]
}


def blocks(language):
    fenced = re.compile(rf"^```{language}\n(.*?)^```", re.DOTALL | re.MULTILINE)
    return [(n, b) for n, path in PAGES.items() for b in fenced.findall(path.read_text("utf-8"))]


@pytest.mark.parametrize("page", sorted({name for name, _ in blocks("pycon")}))
def test_python_examples(page):
    failed, attempted = doctest.testfile(str(PAGES[page]), False, encoding="utf-8")
    assert failed == 0 < attempted


@pytest.mark.parametrize(
    "module",
    [
        *("_api", "engine.game", "engine.moves", "engine.records", "texts.words"),
        *("engine.card_words", "engine.definitions", "engine.observation"),
    ],
)
def test_docstring_examples(module):
    failed, attempted = doctest.testmod(importlib.import_module(f"geduld.{module}"))
    assert failed == 0 < attempted


@pytest.mark.parametrize("example", [b for _, b in blocks("console")], ids=lambda b: b[2:40])
def test_shell_examples(example, tmp_path):
    command, _, expected = example.removeprefix("$ ").partition("\n")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command.replace("./play", "geduld"),
        shell=True,
        cwd=tmp_path,
        env=environment(tmp_path, PATH=path),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )
    assert doctest.OutputChecker().check_output(expected, done.stdout, doctest.ELLIPSIS), (
        done.stdout
    )


def test_the_example_records_are_one_game():
    written, by_hand = [block for _, block in blocks("geduld")]
    assert Game.loads(by_hand).dumps() == written


def test_the_example_position_and_definition_are_read_as_their_pages_say():
    ((_, position),) = blocks("position")
    assert len(Observation.loads(position).unseen) == 40
    (definition,) = (block for page, block in blocks("toml") if page == "own-patiences.md")
    written = Game.of(defined(definition), 1).dumps().splitlines()[1:3]
    assert "\n".join(written) in PAGES["own-patiences.md"].read_text("utf-8")


def test_every_command_is_documented():
    page = re.sub(r"[\[\]]", "", PAGES["commands.md"].read_text("utf-8"))
    words = [command.word(language) for command in COMMANDS for language in ("de", "en")]
    assert [word for word in words if f"`{word}" not in page] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page].read_text("utf-8")
    ):
        target = PAGES[page].parent / (file or page)
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            plain = [re.sub(r"[^\w -]", "", heading.lower()) for heading in headings]
            assert anchor in [heading.replace(" ", "-") for heading in plain]
