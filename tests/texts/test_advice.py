"""The manual's advice: its worked positions are what it says, and its figures are the docs'."""

import re
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pytest
from markdown_it.token import Token

import geduld
from geduld import Move
from geduld.console.displays import Screen
from geduld.console.pager import Pager
from geduld.engine.catalogue import CATALOGUE
from geduld.play.exercises import shipped
from geduld.solver.themes import themes_of
from geduld.texts import manual
from geduld.texts.words import LANGUAGES, words_in
from tests.console.test_commands import chosen
from tests.play.test_exercises import ORIGINALS, opening_of

SERIES = [(name, theme) for name in ORIGINALS for theme in themes_of(CATALOGUE[name])]
DOCS = Path(__file__).parents[2] / "docs/developing/advice.md"


class Section(NamedTuple):
    heading: Token
    rule: Token
    board: Token
    wrong: Token
    better: Token


def section(language, name, theme):
    for chapter in manual.chapters(language):
        parts = [token for token in chapter.tokens if token.type in ("inline", "fence")]
        for index, token in enumerate(parts):
            if token.info == f"board {name} {theme}":
                return Section(*parts[index - 2 : index + 3])
    raise LookupError(theme)


def worked(name, theme):
    drill = shipped.drills(name, theme)[0]
    return opening_of(name, drill), drill.task


def played(opening, paragraph):
    """The moves of a paragraph's commands. Each must come after the name of the card it moves."""
    game = opening.copy()
    texts = paragraph.content.split("`")
    for before, command in zip(texts[::2], texts[1::2], strict=False):
        first, *rest = command.split()
        if not rest:
            game.play("d")
            continue
        move = chosen(game.view(), command) if first.isdigit() else Move("up", int(rest[0]))
        assert str(game.view().carried(move)[0]) in manual.CARD.findall(before), command
        if move.kind == "build" and (base := game.position.piles[move.target].up):
            assert str(base[-1]) in manual.CARD.findall(paragraph.content), command
        game.play(move)
    return game.moves[opening.move_count :]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("name", "theme"), SERIES)
def test_each_rule_has_its_first_drill_with_both_ways(language, name, theme):
    shown, (opening, task) = section(language, name, theme), worked(name, theme)
    words = words_in(language, topic=CATALOGUE[name])
    assert shown.heading.content == words(f"theme.{theme}.name")
    assert shown.rule.content.startswith(words(f"theme.{theme}.rule"))
    assert manual.diagram(shown.board) == opening.view()
    assert played(opening, shown.wrong) == task.wrong
    assert played(opening, shown.better) == task.solution


@pytest.mark.parametrize(("name", "theme"), SERIES)
def test_the_coach_agrees_with_each_worked_position(name, theme):
    opening, task = worked(name, theme)
    wrong = geduld.judge(opening, task.wrong)
    assert (wrong.mistake, wrong.theme) == (True, theme)
    assert not geduld.judge(opening, task.solution).mistake


def after(name, theme, way, count):
    opening, task = worked(name, theme)
    opening.play_all(getattr(task, way)[:count])
    return opening


def out_of_sequence(game):
    pairs = (pair for _, up in game.position.piles[1:] for pair in pairwise(up))
    return sum(not game.rules.fits(card, under) for under, card in pairs)


def face_down(game):
    return [len(down) for down, _ in game.position.piles[1:]]


def test_the_columns_come_to_what_the_text_says():
    name = "koenigsbergerin"
    assert [out_of_sequence(after(name, "order", "solution", n)) for n in (0, 4)] == [16, 12]
    assert "up" not in {move.kind for move in worked(name, "order")[0].legal_moves()}
    assert after(name, "space", "solution", 4).position.piles[7].up == ()
    assert all(up for _, up in after(name, "king", "wrong", 1).position.piles[1:])


def test_the_piles_turn_the_cards_that_the_text_says():
    def turned(theme, way):
        before, then = (face_down(after("kontraer", theme, way, n)) for n in (0, None))
        return [pile for pile, (a, b) in enumerate(zip(before, then, strict=True), 1) if a != b]

    themes = themes_of(CATALOGUE["kontraer"])
    assert {theme: (turned(theme, "wrong"), turned(theme, "solution")) for theme in themes} == {
        "look": ([5], []),
        "turn": ([], [6]),
        "stock": ([], []),
        "space": ([], [2]),
        "base": ([6], [6]),
        "choice": ([7], [3]),
    }
    for theme, card in ("look", "10C"), ("base", "6H"):
        assert card in map(str, worked("kontraer", theme)[0].observe().unseen)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_manuals_figures_are_those_that_the_docs_report(language):
    rows = re.findall(r"^\| `(\w+)` \|.*\| ([\d.]+) ± [\d.]+ \|$", DOCS.read_text("utf-8"), re.M)
    series = sorted(SERIES, key=lambda pair: CATALOGUE[pair[0]].big_pile)
    assert [theme for theme, _ in rows] == [theme for _, theme in series]
    for (name, theme), (_, gain) in zip(series, rows, strict=True):
        said = re.search(r"\(\w+ (\d+) .*100.*\)$", section(language, name, theme).rule.content)
        assert abs(int(said[1]) - float(gain)) <= 0.5, (name, theme)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_terminal_shows_both_ways_on_pages_that_have_their_board(language):
    lines = Pager(Screen(words_in(language), rows=24, columns=80), "").everything()
    pages = [" ".join(page.split()) for page in re.split(r"\(\d+/\d+\)", "\n".join(lines))]
    for name, theme in SERIES:
        word = words_in(language)(f"exercise.word.{theme}")
        page = " ".join(page for page in pages if f" {name} {word} 1" in page)
        shown = section(language, name, theme)
        commands = re.findall(r"`(.*?)`", shown.wrong.content + shown.better.content)
        assert [command for command in commands if command not in page] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_command_under_a_board_lays_it_on_the_table(houses, language):
    me = houses().enter(language=language)
    lines = Pager(Screen(words_in(language)), "").everything()
    commands = re.findall(r"(?:exercise|uebung) k\w+ \w+ 1", "\n".join(lines))
    assert len(commands) == len(SERIES)
    for command, (name, theme) in zip(commands, SERIES, strict=True):
        me(command)
        assert me.moves == shipped.drills(name, theme)[0].moves
