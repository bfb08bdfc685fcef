"""All results of a survey come from one version of the policy and of Geduld."""

import json
import os
import pickle
import py_compile
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import geduld
from geduld.engine.errors import Refusal
from geduld.survey.cluster import cluster_workers
from geduld.survey.ledger import Ledger
from geduld.survey.local import local_workers
from geduld.survey.questions import Question, answer_batch
from geduld.survey.versions import new_run
from tests.processes import run
from tests.support import is_
from tests.survey.surveying import QUESTION, Cluster, compare, entries, survey

RELEASED = Path(__file__).parents[1] / "fixtures/surveys"
POLICY = """
import aids.early
def play(seen):
    from aids import late
    return seen.legal_moves()[0] if aids.early.GO and late.GO and 1 else None
"""
"""Gives up at once, or with both helpers switched on goes round in circles."""
FILES = "mine.py", "aids/early.py", "aids/late.py"
TWO = range(1, 3)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    folder = tmp_path / "here"
    (folder / "aids").mkdir(parents=True)
    for name, text in zip(FILES, [POLICY, "GO = 1", "GO = 1"], strict=True):
        (folder / name).write_text(text)
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "path", sys.path[:])
    return folder


def ask():
    return Question.checked("klondike", player="mine:play", rules="back=no")


def switch_off(name):
    """An edit that keeps the file's size and time, which Python's cached bytecode overlooks."""
    file = Path(name)
    py_compile.compile(name, invalidation_mode=py_compile.PycInvalidationMode.TIMESTAMP)
    before = file.stat()
    file.write_text(file.read_text().replace("1", "0"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize("name", FILES)
def test_an_edit_takes_effect_and_is_not_mixed_into_a_file(here, name):
    out, text = here / "out", Path(name).read_text()
    assert survey(out, TWO, ask()).endless == 2
    assert entries(out)[0]["modules"].keys() == {"mine", "aids.early", "aids.late"}
    before = out.read_bytes()
    switch_off(name)
    assert survey(here / "new", TWO, ask()).endless == 0
    for deals in TWO, range(1, 4):
        with pytest.raises(Refusal, match=f"version of your module {name[:-3].replace('/', '.')}"):
            survey(out, deals, ask())
    assert out.read_bytes() == before
    Path(name).write_bytes(text.replace("\n", "\r\n").encode())
    assert survey(out, range(1, 4), ask()).endless == 3


def test_an_edit_during_a_survey_does_not_reach_a_worker_that_has_begun():
    question = ask()
    answer_batch(question, [1])
    for name in FILES:
        switch_off(name)
    assert answer_batch(question, [2])[0].ending == "endless"


def test_each_of_many_policies_keeps_its_version_and_only_its_own_modules(here):
    players = ["mine:play", *(f"other{number}:play" for number in range(5))]
    for player in players[1:]:
        Path(player.replace(":play", ".py")).write_text("def play(seen): pass")
    run = new_run()
    questions = [Question.checked("klondike", 3, p, rules="back=no", run=run) for p in players]
    switch_off("mine.py")
    first, *others = compare(here / "out", TWO, questions).tallies
    assert (first.counts.endless, [tally.counts.deals for tally in others]) == (2, [2] * 5)
    unedited = Question.checked("klondike", player="other0:play", rules="back=no")
    assert survey(here / "out", range(1, 4), unedited).deals == 3


def test_a_helper_that_is_edited_before_its_first_use_ends_the_survey(here):
    question = ask()
    Path("aids/late.py").write_text("GO = 0")
    os.utime("aids/late.py", (now := time.time(), now))
    with pytest.raises(Refusal, check=is_("policy_changed")):
        survey(here / "out", TWO, question)
    assert not entries(here / "out")


@pytest.mark.parametrize("text", ["GO = 0", "not Python"])
def test_a_local_process_that_starts_after_an_edit_ends_the_survey(here, text):
    question = ask()
    Path("aids/early.py").write_text(text)
    with pytest.raises(Refusal, match=r"another version of your module aids\.early"):
        survey(here / "out", TWO, question, local_workers(2))
    assert not entries(here / "out")


def test_two_surveys_share_a_process_and_leave_its_modules_alone():
    first = ask()
    answer_batch(first, [1])
    switch_off("aids/late.py")
    before, finders = sys.modules[QUESTION.__module__], sys.meta_path[:]
    with ThreadPoolExecutor(4) as threads:
        batches = threads.map(answer_batch, [first, ask()] * 4, [[1]] * 8)
        assert [answers[0].ending for answers in batches] == ["endless", "gave_up"] * 4
    assert (sys.modules[QUESTION.__module__], sys.meta_path) == (before, finders)
    assert "tests.survey.surveying" in sys.modules
    assert "mine" not in sys.modules


@pytest.mark.parametrize("folder", ["site-packages", "target"])
def test_an_installed_policy_is_compared_and_its_libraries_are_not(tmp_path, monkeypatch, folder):
    (tmp_path / folder / "library-1.dist-info").mkdir(parents=True)
    (tmp_path / folder / "library.py").touch()
    (tmp_path / folder / "theirs.py").write_text("import library, wave\nplay = print")
    monkeypatch.syspath_prepend(tmp_path / folder)
    assert Question.checked("gypsy", player="theirs:play").version.modules.keys() == {"theirs"}
    assert sys.modules.pop("library")


def test_a_cluster_runs_an_edited_policy_and_refuses_late_workers_with_other_code(tmp_path, here):
    def on_cluster(name, deals=TWO):
        question = ask()
        return survey(tmp_path / name, deals, question, cluster_workers(dask.address))

    with Cluster(tmp_path) as dask:
        worker = dask.add_worker(here, threads=2)
        assert on_cluster("before").endless == 2
        switch_off("aids/late.py")
        assert on_cluster("after").endless == 0

        other = shutil.copytree(here, tmp_path / "other")
        (other / "aids/late.py").write_text("GO = False")
        late = dask.add_worker(other)
        with pytest.raises(Refusal, check=is_("policy_changed")):
            on_cluster("after", range(1, 10**9))
        for process in worker, late:
            process.kill()
            process.wait()

        (tmp_path / "none/geduld").mkdir(parents=True)
        (tmp_path / "none/geduld/__init__.py").touch()
        late = dask.add_worker(tmp_path / "none")
        with pytest.raises(Refusal, check=is_("worker_lacks_geduld")):
            on_cluster("new")
        assert late.poll() is None
    assert len({entry["modules"]["aids.late"] for entry in entries(tmp_path / "after")}) == 1


@pytest.mark.parametrize(
    ("change", "printed"),
    [
        ("Path('engine/rules.py~').touch(), Path('texts/words.py').touch()", "lost"),
        (
            "edit('solver/coach/calibration.json'), age('solver/coach/calibration.json')",
            "other_geduld",
        ),
        ("edit('engine/rules.py')", "geduld_changed"),
        ("answer_batch(question, [1]), age('solver/results.py')", "geduld_changed"),
    ],
)
def test_a_worker_needs_the_same_geduld_and_not_one_that_changed_under_it(here, change, printed):
    source, litter = Path(geduld.__file__).parent, shutil.ignore_patterns("page", "app")
    shutil.copytree(source, here / "geduld", ignore=litter)
    program = f"""
import os, pickle, sys
from pathlib import Path
from geduld.survey.questions import answer_batch
def edit(name): Path(name).write_bytes(Path(name).read_bytes() + b" ")
def age(name): os.utime(name, (9, 9))
question = pickle.load(sys.stdin.buffer)
os.chdir("geduld")
{change}
try: print(answer_batch(question, [28])[0].verdict)
except ValueError as refusal: print(refusal.code)
"""
    output = subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps(QUESTION))
    assert output.decode().strip() == printed


@pytest.mark.parametrize("player", ["solver", "coach"])
def test_a_file_of_another_build_is_summed_up_but_not_continued(here, player):
    question, out = Question.checked("kontraer", player=player), here / "out"
    survey(out, range(28, 29), question)
    out.write_text(content := json.dumps(entries(out)[0] | {"build": "other"}) + '\n{"deal": 2')
    assert survey(out, range(28, 29), question).deals == 1
    with pytest.raises(Refusal, check=is_("survey_of_other_geduld")):
        survey(out, range(28, 30), question)
    assert out.read_text() == content


@pytest.mark.parametrize("file", sorted(RELEASED.iterdir()), ids=lambda file: file.stem)
def test_a_release_s_file_opens_whole_and_only_the_solver_s_goes_on(here, file):
    Path("mine.py").write_text("greedy = print")
    old, out = entries(file), Path(shutil.copy(file, here / "out"))
    question = Question.checked(old[0]["game"], player=old[0]["player"])
    deals = range(old[0]["deal"], old[-1]["deal"] + 1)
    with Ledger.open(out, [question], deals) as ledger:
        assert (ledger.tallies[0].missing(), ledger.done) == ([], 3)
        assert ledger.tallies[0].counts.winnable == sum(
            entry["verdict"] == "winnable" for entry in old
        )
    more = range(deals.start, deals.stop + 1)
    if question.player == "solver":
        assert survey(out, more, question).deals == 4
        casual = Question.checked(question.game, player="casual")
        assert compare(out, more, [question, casual]).done == len(entries(out)) == 8
        assert entries(out)[:3] == old
    else:
        with pytest.raises(Refusal, check=is_("survey_of_other_geduld")):
            survey(out, more, question)
        assert out.read_bytes() == file.read_bytes()


def test_the_summary_says_that_it_is_another_version_s(here):
    shutil.copy(RELEASED / "first-coach.jsonl", "out")
    done = run(here, "survey", "kontraer", "--deals=27-29", "--player=coach", "--out=out")
    assert "won by the coach: 1." in done.stdout
    assert "Another version of Geduld wrote these results." in done.stdout
