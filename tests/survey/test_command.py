"""`geduld survey` as users run it, with processes that are interrupted and killed."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, nullcontext, suppress

import psutil
import pytest

from geduld import Game
from geduld.engine.errors import Refusal
from geduld.survey import cluster
from geduld.survey.ledger import Ledger
from geduld.survey.local import local_workers
from geduld.survey.questions import Question
from geduld.survey.running import complete
from tests.processes import GEDULD, environment, run
from tests.support import cases, is_
from tests.survey.surveying import QUESTION, Cluster, compare

LOST = cases("kontraer-lost-deals")[-1]["lost"]
BLACK_FIRST = next(n for n in range(1, 99) if not Game.deal("kontraer", n).cards[0].red)


def check_file(path, last):
    entries = [json.loads(line) for line in path.read_text().splitlines()]
    assert sorted(entry["deal"] for entry in entries) == list(range(1, last + 1))
    lost = sorted(entry["deal"] for entry in entries if entry["verdict"] != "winnable")
    assert lost[: len(LOST)] == LOST


@contextmanager
def endless_survey(home):
    """A survey on two workers that has written something, and the processes it has started."""
    out = home / "out"
    command = [*GEDULD, "survey", "kontraer", "--deals=1-999999999", "--workers=2", "--out", out]
    with subprocess.Popen(command, env=environment(home), stderr=subprocess.PIPE) as process:
        try:
            while process.poll() is None and not (out.exists() and out.stat().st_size > 5000):
                time.sleep(0.01)
            yield process, psutil.Process(process.pid).children()
        finally:
            process.kill()


def wait_until_gone(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            while process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.01)


def test_a_killed_survey_leaves_no_worker_and_is_resumed(tmp_path):
    with endless_survey(tmp_path) as (process, children):
        process.kill()
        wait_until_gone(children)
    before = (tmp_path / "out").read_text().splitlines()[:-1]
    last = len(before) + 2000
    done = run(tmp_path, "survey", "kontraer", f"--deals=1-{last}", "--out", tmp_path / "out")
    assert done.returncode == 0
    assert "Already in the file" in done.stderr
    assert f"{last} of {last} done." in done.stderr
    assert (tmp_path / "out").read_text().splitlines()[: len(before)] == before
    check_file(tmp_path / "out", last)

    again = "survey", "kontraer", "--deals=1-1000", "--out", tmp_path / "out", "--lang=de"
    summary = run(tmp_path, *again).stdout
    assert "lösbar: 967, verloren: 33, ungewiss: 0" in summary
    assert "96,70 % (95-%-Intervall 95,40 % bis 97,64 %" in summary


@pytest.mark.skipif(os.name == "nt", reason="a test cannot send Ctrl-C to one process there")
def test_ctrl_c_says_how_to_go_on(tmp_path):
    with endless_survey(tmp_path) as (process, children):
        process.send_signal(signal.SIGINT)
        (line,) = process.communicate()[1].decode().splitlines()
        wait_until_gone(children)
    assert process.returncode == 130
    assert line.endswith("The same command goes on from there.")


def test_a_killed_local_worker_is_replaced(tmp_path):
    def kill_one():
        if victims := [] if killed else list(workers._pool._processes.values()):
            killed.append(victims[0].kill())

    killed = []
    with (
        Ledger.open(tmp_path / "out", [QUESTION], range(1, 1001)) as ledger,
        local_workers(2) as workers,
    ):
        complete(ledger, workers, kill_one)
    assert killed
    check_file(tmp_path / "out", 1000)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--deals=9-1"], "not a range"),
        (["--deals=1", "--seconds=nan"], "needs a number of at least 0"),
        (["--deals=1", "--player=me"], "no player"),
        (["--deals=1", "--workers=2", "--scheduler=127.0.0.1:1"], "does not go with"),
        (["--deals=1", "--out=."], "cannot be used"),
    ],
)
def test_bad_input(tmp_path, options, cause):
    done = run(tmp_path, "survey", "kontraer", "--out", tmp_path / "out", *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert not (tmp_path / "out").exists()


def test_the_cluster_extra_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with (
        pytest.raises(Refusal, check=is_("no_cluster_extra")),
        cluster.cluster_workers(""),
    ):
        pass


def test_no_scheduler_answers(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        with (
            pytest.raises(Refusal, check=is_("no_scheduler")),
            cluster.cluster_workers(address),
        ):
            pass


def test_a_cluster_loses_a_worker_and_then_its_scheduler(tmp_path, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 5.0)
    monkeypatch.syspath_prepend(tmp_path)
    with Cluster(tmp_path) as dask, cluster.cluster_workers(dask.address) as workers:
        victim, _ = dask.add_worker(tmp_path), dask.add_worker(tmp_path)
        workers._client.wait_for_workers(2)
        with Ledger.open(tmp_path / "out", [QUESTION], range(1, 2001)) as ledger:
            complete(ledger, workers, lambda: victim.kill() if ledger.done > 300 else None)
        assert victim.wait() != 0
        check_file(tmp_path / "out", 2000)

        casual = Question.checked("kontraer", player="casual")
        both = compare(tmp_path / "out", range(1, 201), [QUESTION, casual], nullcontext(workers))
        here = compare(tmp_path / "here", range(1, 201), [QUESTION, casual])
        assert both.tallies[1].pairs(both.tallies[0]) == here.tallies[1].pairs(here.tallies[0])

        (tmp_path / "mine.py").write_text("def slow(seen):\n    while seen.piles[1].up[0].red: 1")
        policy = Question.checked("kontraer", player="mine:slow", seconds=2)
        with cluster.cluster_workers(dask.address) as players:
            players.submit(policy, [BLACK_FIRST])
            assert players.collect()[1][0].verdict == "unknown"
            players.submit(policy, [1])
            with pytest.raises(Refusal, check=is_("policy_too_slow")):
                players.collect()

        with (
            Ledger.open(tmp_path / "out", [QUESTION], range(1, 10**9)) as ledger,
            pytest.raises(Refusal, check=is_("cluster_failed")),
        ):
            complete(ledger, workers, dask.scheduler.kill)
