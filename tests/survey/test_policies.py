"""Surveys of a policy of one's own, and under house rules."""

import json
import sys

import pytest

from geduld.engine.errors import Refusal
from geduld.survey.ledger import Ledger
from geduld.survey.questions import Question, answer_batch
from tests.processes import run
from tests.support import is_

POLICIES = """
import sys
def first(seen): return seen.legal_moves()[0]
def illegal(seen): return "1-1"
def fails(seen): return 1 / 0
def exits(seen): sys.exit()
def cheats(seen): seen.sample(__import__("random").Random(1)).play("1-1")
def hangs(seen):
    while True: pass
"""


@pytest.fixture(autouse=True)
def _own_modules(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(POLICIES)
    (tmp_path / "needy.py").write_text("import nothing_of_this_name")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])


def test_a_policy_from_the_working_folder_plays_on_workers_under_house_rules(tmp_path):
    survey = "survey", "klondike", "--deals=1-4", "--out=out", "--workers=2"
    done = run(tmp_path, *survey, "--player=mine:first", "--rules=zurueck=nein")
    entries = [json.loads(line) for line in (tmp_path / "out").read_text().splitlines()]
    assert {(entry["player"], entry["rules"]) for entry in entries} == {("mine:first", "back=no")}
    assert {(entry["ending"], entry["endless"]) for entry in entries} == {("endless", True)}
    assert "Deals: 4; won by mine:first: 0." in done.stdout
    assert done.stdout.endswith("counted as not won: 4.\n")
    same = Question.checked("klondike", player="mine:first", rules="back=no")
    with Ledger.open(tmp_path / "out", [same], range(1, 5)) as ledger:
        assert (ledger.tallies[0].missing(), ledger.tallies[0].counts.endless) == ([], 4)
    other = Question.checked("klondike", player="mine:first")
    with (
        pytest.raises(Refusal, check=is_("other_survey")),
        Ledger.open(tmp_path / "out", [other], range(1, 5)),
    ):
        pass
    done = run(tmp_path, *survey, "--player=mine:fails", "--out=new")
    assert (done.returncode, done.stdout) == (2, "")
    assert "ZeroDivisionError: division by zero (mine.py:5)" in done.stderr


@pytest.mark.parametrize(
    ("player", "message"),
    [
        ("mine.py:first", "no module mine.py"),
        ("yours.own:first", "no module yours.own"),
        ("needy:first", "cannot be loaded: ModuleNotFoundError.*needy.py:1"),
        ("mine:sys", "has no function sys"),
        ("mine:illegal", r"In deal 7 \(Gypsy\), mine:illegal gave an illegal answer at move 1"),
        ("mine:exits", r"failed at move 1: SystemExit \(mine.py:6\)"),
        ("mine:cheats", "failed at move 1: IllegalMove.*mine.py:7"),
        ("mine:hangs", "still at move 1 after 0.05 s"),
    ],
)
def test_what_goes_wrong_with_a_policy_is_named(player, message):
    seconds = 0.05 if "hangs" in player else None
    with pytest.raises(Refusal, match=message):
        answer_batch(Question.checked("gypsy", player=player, seconds=seconds), [7])
