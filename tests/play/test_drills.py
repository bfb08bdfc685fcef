"""The shipped drills, their list, and the weaknesses that lead to them."""

import re
from random import Random

import pytest

from geduld.console.completion import completions
from geduld.engine.catalogue import CATALOGUE
from geduld.play import costs
from geduld.play.exercises import shipped
from geduld.solver.questions import Decisions
from geduld.solver.results import Decision
from geduld.solver.review.comparison import compare
from geduld.solver.tasks import MOST_MOVES
from geduld.solver.themes import themes_of
from geduld.texts import comparisons
from geduld.texts.words import words_in
from scripts import find_drills
from tests.play.test_costs import ScriptedPool, lose
from tests.play.test_exercises import ORIGINALS, opening_of, typed

SERIES = [(name, theme) for name in ORIGINALS for theme in themes_of(CATALOGUE[name])]


def flat(text):
    return " ".join(text.split())


def keep_mistakes(me, *mistakes):
    """Give the player's last game these pairs of a theme and a cost."""
    store = me.session.store
    (row,) = store.games.past_games(me.session.player.id, 1)
    made = [Decision(n, n + 1, 0.9, c, 0.0, (), True, t) for n, (t, c) in enumerate(mistakes)]
    costs.keep(store, row, made)
    costs.keep_tasks(store, store.games.get(row.id), "[]")
    return store.games.get(row.id)


@pytest.mark.parametrize(("name", "theme"), SERIES)
def test_each_theme_has_twenty_drills_whose_ways_end_with_a_new_card(name, theme):
    drills = shipped.drills(name, theme)
    names = [d.name for each in themes_of(CATALOGUE[name]) for d in shipped.drills(name, each)]
    assert len(drills) >= 20
    assert len(set(names)) == len(names)
    for drill in drills:
        opening = opening_of(name, drill)
        assert len(drill.task.solution) <= MOST_MOVES
        for way in drill.task.solution, drill.task.wrong:
            (game := opening.copy()).play_all(way)
            assert game.history.reveals == opening.history.reveals + 1
            assert game.history.last_reveal == game.move_count


@pytest.mark.parametrize(("name", "theme"), SERIES)
def test_a_sample_of_the_drills_is_judged_as_the_script_found_it(name, theme):
    assert find_drills.fault_in(name, Random(theme).choice(shipped.drills(name, theme))) is None


def test_the_check_notices_a_drill_that_no_longer_holds():
    drill = shipped.drills("kontraer", "turn")[-1]
    solution, wrong, _ = task = drill.task
    for change, told in [
        ({"solution": wrong}, "its solution costs"),
        ({"wrong": solution}, "is no mistake"),
        ({"theme": "base"}, "its theme is turn"),
    ]:
        assert told in find_drills.fault_in(
            "kontraer", drill._replace(task=task._replace(**change))
        )


@pytest.mark.parametrize(("name", "theme"), [("koenigsbergerin", "king"), ("kontraer", "turn")])
def test_a_drill_is_failed_shown_and_solved_with_the_usual_reasons(me, name, theme):
    drill, words = shipped.drills(name, theme)[4], words_in("en", topic=CATALOGUE[name])
    opening = opening_of(name, drill)
    reasons = comparisons.explained(compare(opening.seen(), drill.task.wrong).explanation, words)
    assert f"{words(f'theme.{theme}.name')}, 5 of " in me("game gypsy", f"exercise {theme} 5")
    assert me.saved.game.moves == opening.moves

    told = flat(me(*typed(drill.task.wrong)))
    assert "Not quite" in told
    assert all(reason in told for reason in reasons)
    assert "has ended this exercise" in me("hint")

    told = flat(me("solution"))
    assert "The solution: " in told
    assert not re.search(r"\d-[\df]", told)
    assert "Solved" not in me("redo all")
    assert me.saved.game.moves[opening.move_count :] == drill.task.solution

    told = flat(me("again", *typed(drill.task.solution)))
    assert "Solved!" in told
    assert "Suppose you take the tempting way" in told
    assert reasons[0] in told
    assert re.search(rf"exercise {theme} +1-\d+ +5\n", me("exercise list"))
    assert f"{words(f'theme.{theme}.name')}, 1 of " in me("exercise")
    assert f"{words(f'theme.{theme}.name')}, 2 of " in me("exercise")


@pytest.mark.parametrize(
    ("table", "line", "name", "theme", "number"),
    [
        ("kontraer", "uebung König 3", "koenigsbergerin", "king", 3),
        ("kontraer", "exercise platz", "kontraer", "space", 1),
        ("kontraer", "uebung aufdecken 4", "kontraer", "turn", 4),
        ("gypsy", "exercise space 2", "koenigsbergerin", "space", 2),
        ("klondike", "exercise drill base 2", "kontraer", "base", 2),
        ("kontraer", "uebung 20 wahl Königsbergerin", "koenigsbergerin", "choice", 20),
    ],
)
def test_a_theme_leads_to_the_patience_that_has_it(me, table, line, name, theme, number):
    me(f"game {table}", line)
    assert me.saved.row.exercise == shipped.drills(name, theme)[number - 1].name


def test_bad_wishes_name_their_cause_and_change_nothing(me):
    me("blatt 1")
    last = len(shipped.drills("kontraer", "turn"))
    for line, cause in [
        ("exercise queens", "The themes are: order, space, king, up, base, choice, look,"),
        ("exercise turn 0", f"They go up to {last}."),
        (f"exercise turn {last + 1}", f"They go up to {last}."),
        ("exercise guide 2", "only number 1"),
        ("exercise 3", "needs a theme"),
        ("exercise kontraer king", "Konträr has no such drills."),
        ("exercise gypsy drill", "Gypsy has no such drills."),
        ("exercise turn look", "[THEME | KIND]"),
        ("exercise list 2", "[THEME | KIND]"),
        ("exercise turn 1x", "[THEME | KIND]"),
    ]:
        assert cause in flat(me(line)), line
    assert me.saved.row.deal == 1


def test_themes_are_completed_in_the_players_language(me):
    assert completions("exercise k", me.dialogue) == ["exercise king"]
    me("sprache de")
    assert completions("uebung or", me.dialogue) == ["uebung ordnung"]


@pytest.mark.parametrize("mode", ["short", "linear"])
def test_every_command_in_the_list_opens_its_exercises(me, mode):
    listed = me(f"mode {mode}", "exercise list koenigsbergerin")
    names = set()
    for command in re.findall(r"exercise koenigsbergerin \w+", listed):
        me("game kontraer", f"{command} 1")
        assert me.saved.row.game == "koenigsbergerin"
        names.add(me.saved.row.exercise)
    assert len(names) == len(themes_of(CATALOGUE["koenigsbergerin"])) + 2


def test_the_page_lists_and_opens_drills(houses):
    page, drill = houses().open_tab(), shipped.drills("koenigsbergerin", "space")[0]
    page("exercise", game="koenigsbergerin", theme="space", number=1)
    for move in typed(drill.task.solution):
        page("move", move=move)
    page("command", line="stand")
    page("exercises")
    solved = {(g["kind"], g["theme"]): g["solved"] for g in page.last("exercises")["groups"]}
    assert {key: numbers for key, numbers in solved.items() if numbers} == {("drill", "space"): [1]}
    assert "theme: must be one of" in page("exercise", theme="x")["text"]
    assert page("exercise", game="x")["code"] == "unknown_game"


def test_the_costliest_themes_are_named_and_drilled_first(me):
    assert "I know of no mistakes" in me("weaknesses")
    lose(me, 1)
    keep_mistakes(me, ("stock", 0.3), ("base", 0.2), ("look", 0.05))
    lose(me, 2)
    keep_mistakes(me, ("base", 0.15), ("turn", 0.1))
    told = me("weaknesses")
    assert "in your last 2 games of Konträr" in told
    assert re.findall(r"\d\. .*: (\d+) percentage points in (\d)", told) == [
        ("35", "2"),
        ("30", "1"),
        ("10", "1"),
    ]
    assert words_in("en")("theme.base.rule") in flat(told)
    assert told in me("stats")
    first, *_ = commands = re.findall(r"type: (.*)", told)
    assert commands == ["exercise kontraer base", "exercise stock", "exercise turn"]
    me("exercise drill")
    assert me.saved.row.exercise == shipped.drills("kontraer", "base")[0].name
    me("exercise end", "game koenigsbergerin", first)
    assert me.saved.row.exercise == shipped.drills("kontraer", "base")[0].name


def test_mistakes_that_were_stored_without_themes_get_them(houses, monkeypatch):
    monkeypatch.setattr("geduld.play.costing.MOST_GAMES", 20)
    me = houses(pool=(pool := ScriptedPool(0.1))).enter()
    lose(me, 1)
    row = keep_mistakes(me, ("stock", 0.3))
    me("stats")
    assert Decisions not in pool.kinds
    me.session.store.games.update(row, row._replace(themes=""))
    me("stats", "stats")
    assert pool.kinds.count(Decisions) == 1


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("name", ["koenigsbergerin", "kontraer"])
def test_a_theme_can_be_typed_as_a_review_names_it(me, name, language):
    patience = CATALOGUE[name]
    for theme in themes_of(patience):
        me(f"exercise {name} {words_in(language, topic=patience)(f'theme.{theme}.name')} 2")
        assert me.saved.row.exercise == shipped.drills(name, theme)[1].name
