"""Runs surveys, and Dask clusters for them."""

import json
import os
import subprocess
import sys
import time

import pytest

from geduld.survey.ledger import Ledger
from geduld.survey.local import local_workers
from geduld.survey.questions import Question
from geduld.survey.running import complete

QUESTION = Question.checked("kontraer")


def survey(path, deals, question=QUESTION, team=None):
    return compare(path, deals, [question], team).tallies[0].counts


def compare(path, deals, questions, team=None):
    with Ledger.open(path, questions, deals) as ledger, team or local_workers(1) as workers:
        complete(ledger, workers)
    return ledger


def entries(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


class Cluster:
    """A scheduler on loopback, and the workers that a test adds. Use it as a context manager."""

    def __init__(self, folder):
        pytest.importorskip("distributed")
        self._folder, self._announced, self._processes = folder, folder / "scheduler.json", []

    def __enter__(self):
        self.scheduler = self._start("scheduler", self._folder, "--port=0")
        while not (self._announced.exists() and self._announced.read_text().rstrip().endswith("}")):
            assert self.scheduler.poll() is None
            time.sleep(0.05)
        self.address = json.loads(self._announced.read_text())["address"]
        return self

    def __exit__(self, *_):
        for process in self._processes:
            process.kill()
            process.wait()

    def add_worker(self, folder, threads=1):
        """A worker that imports from this folder before any other."""
        options = "--no-nanny", f"--nthreads={threads}", f"--local-directory={self._folder}"
        return self._start("worker", folder, *options)

    def _start(self, role, folder, *options):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", "--host=127.0.0.1"]
        command += ["--no-dashboard", "--dashboard-address=127.0.0.1:0", *options]
        command += [f"--scheduler-file={self._announced}"]
        searched = filter(None, [str(folder), os.environ.get("PYTHONPATH")])
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(searched)}
        self._processes.append(subprocess.Popen(command, cwd=folder, env=environment))
        return self._processes[-1]
