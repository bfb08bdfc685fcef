"""The survey's file, its counts and its interval."""

import json
import random

import pytest

from geduld.engine.errors import Refusal
from geduld.survey.counts import VerdictCounts, wilson
from geduld.survey.ledger import Ledger
from geduld.survey.questions import Answer, Question, read_range
from geduld.survey.spans import Spans
from tests.support import is_
from tests.survey.surveying import QUESTION, entries, survey

GAME_AS_LIST = b'{"game": [], "deal": 1, "verdict": "lost", "level": 3, "player": "solver"}\n'


def test_each_deal_gets_one_line(tmp_path):
    assert survey(tmp_path / "out", range(27, 30)) == VerdictCounts(winnable=2, lost=1)
    won, lost, _ = entries(tmp_path / "out")
    assert 36 < won["length"] < 100
    assert lost.pop("seconds") > 0
    assert lost.pop("build") == QUESTION.version.build
    subject = {"game": "kontraer", "level": 3, "player": "solver"}
    assert lost == {"deal": 28, "verdict": "lost", "length": None, **subject}


def test_a_file_cut_at_any_byte_is_resumed_without_a_repeat(tmp_path):
    path = tmp_path / "out"
    survey(path, range(1, 3))
    whole = path.read_bytes()
    for length in range(len(whole) + 1):
        path.write_bytes(whole[:length])
        assert survey(path, range(1, 4)) == VerdictCounts(winnable=3)
        assert [entry["deal"] for entry in entries(path)] == [1, 2, 3]
        assert path.read_bytes().startswith(whole[: whole.rfind(b"}", 0, length) + 1])


def test_only_the_deals_asked_for_are_counted(tmp_path):
    survey(tmp_path / "out", range(20, 40))
    assert survey(tmp_path / "out", range(30, 45)) == VerdictCounts(winnable=15)
    assert [entry["deal"] for entry in entries(tmp_path / "out")] == list(range(20, 45))


@pytest.mark.parametrize(
    "other", [("kontraer", 2), ("kontraer", 3, "coach"), ("koenigsbergerin",)], ids=str
)
def test_surveys_are_not_mixed(tmp_path, other):
    survey(tmp_path / "out", range(1, 3))
    before = (tmp_path / "out").read_bytes()
    with pytest.raises(Refusal, check=is_("other_survey")):
        survey(tmp_path / "out", range(1, 5), Question.checked(*other))
    assert (tmp_path / "out").read_bytes() == before


@pytest.mark.parametrize(
    "content",
    [b"my notes", b"[1]\n", b'{"deal": 1}\n', b"\xff" * 2**24, GAME_AS_LIST],
    ids=lambda content: str(content[:9]),
)
def test_another_kind_of_file_is_left_alone(tmp_path, content):
    (tmp_path / "out").write_bytes(content)
    with pytest.raises(Refusal, check=is_("not_a_survey")):
        survey(tmp_path / "out", range(1, 3))
    assert (tmp_path / "out").read_bytes() == content


def test_answers_are_in_the_file_as_soon_as_they_are_written(tmp_path):
    with Ledger.open(tmp_path / "out", [QUESTION], range(1, 2**53)) as ledger:
        ledger.write(QUESTION, [Answer(7, "unknown", None, 1.0)])
        assert entries(tmp_path / "out")[0]["deal"] == 7
        assert ledger.tallies[0].missing() == [range(1, 7), range(8, 2**53)]


def test_limits_reach_the_solver(tmp_path):
    question = Question.checked("kontraer", positions=5)
    assert survey(tmp_path / "out", range(1, 4), question) == VerdictCounts(unknown=3)


def test_unknown_deals_are_tried_again_only_with_a_larger_limit(tmp_path):
    path, small = tmp_path / "out", Question.checked("kontraer", positions=5)
    survey(path, range(26, 30), small)
    path.chmod(0o640)
    before = path.read_bytes()
    for same_or_less in small, Question.checked("kontraer", seconds=9, positions=4):
        survey(path, range(26, 30), same_or_less)
        assert path.read_bytes() == before
    larger = Question.checked("kontraer", positions=10**6)
    assert survey(path, range(27, 30), larger) == VerdictCounts(winnable=2, lost=1)
    verdicts = sorted((entry["deal"], entry["verdict"]) for entry in entries(path))
    assert verdicts == [(26, "unknown"), (27, "winnable"), (28, "lost"), (29, "winnable")]
    assert ([*tmp_path.iterdir()], path.stat().st_mode & 0o777) == ([path], 0o640)


def test_unknown_deals_of_a_file_without_limits_are_tried_again(tmp_path):
    line = {"deal": 28, "verdict": "unknown", "length": None, "seconds": 0.1, "game": "kontraer"}
    (tmp_path / "out").write_text(json.dumps(line | {"level": 3, "player": "solver"}))
    with Ledger.open(tmp_path / "out", [QUESTION], range(28, 29)) as ledger:
        assert ledger.tallies[0].missing() == [range(28, 29)]
        with pytest.raises(Refusal, check=is_("survey_running")):
            survey(tmp_path / "out", range(28, 29))


def test_a_second_survey_is_refused_under_any_name_of_the_file(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "out")
    with Ledger.open(tmp_path / "out", [QUESTION], range(1, 3)):
        for name in "out", "link":
            with pytest.raises(Refusal, check=is_("survey_running")):
                survey(tmp_path / name, range(1, 3))
    assert survey(tmp_path / "link", range(1, 3)) == VerdictCounts(winnable=2)


def test_the_coach_never_calls_a_deal_lost(tmp_path):
    question = Question.checked("kontraer", player="coach")
    assert survey(tmp_path / "out", range(28, 29), question) == VerdictCounts(unknown=1)


def test_spans_behave_like_a_set_and_shrink_as_gaps_close():
    numbers, spans, added = random.Random(1).sample(range(60), 60), Spans(), set()
    for number in numbers + numbers[:5]:
        spans.add(number)
        added.add(number)
        assert {n for n in range(-5, 65) if n in spans} == added
        assert [n for gap in spans.gaps(range(10, 40)) for n in gap] == sorted(
            set(range(10, 40)) - added
        )
    assert spans._edges == [0, 60]


def test_the_interval_counts_unknown_deals_both_ways():
    assert wilson(81, 100) == pytest.approx((0.7222, 0.8749), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert (wilson(0, 3)[0], wilson(3, 3)[1]) == (0, 1)
    assert VerdictCounts(81, 0, 19).interval() == pytest.approx((0.7222, 1), abs=1e-4)


def test_ranges():
    assert read_range("3-5") == range(3, 6)
    assert read_range("1,000 – 1 002") == range(1000, 1003)
    assert read_range(" 7 ") == range(7, 8)
    for bad in (
        "",
        "5-3",
        "1-1.5",
        "0-3",
        "a-b",
        "1-",
        "-1",
        "1-9007199254740992",
        "1-" + "9" * 5000,
    ):
        with pytest.raises(Refusal):
            read_range(bad)
