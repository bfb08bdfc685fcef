"""Workers on this machine."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection

from geduld.engine.errors import Refusal
from geduld.survey.questions import Answer, Question, answer_batch
from geduld.survey.running import Workers

RESTARTS = 3
"""How often in a row the processes are started again after one has died."""
_MOST_ON_WINDOWS = 61


def usable_cores() -> int:
    """How many cores this process may run on."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@contextmanager
def local_workers(count: int) -> Iterator[Workers]:
    """Start that many workers for the length of the block. A single one runs in this process."""
    if count == 1:
        yield _ThisProcess()
        return
    processes = _Processes(min(count, _MOST_ON_WINDOWS) if os.name == "nt" else count)
    try:
        yield processes
    finally:
        processes.stop()


class _ThisProcess:
    def __init__(self) -> None:
        self._batches: list[tuple[Question, list[int]]] = []

    def has_room(self) -> bool:
        return not self._batches

    def submit(self, question: Question, deals: list[int]) -> None:
        self._batches.append((question, deals))

    def collect(self) -> tuple[Question, list[Answer]]:
        question, deals = self._batches.pop()
        return question, answer_batch(question, deals)


class _Processes:
    def __init__(self, count: int) -> None:
        self._count = count
        self._start()

    def has_room(self) -> bool:
        return len(self._batches) < 2 * self._count

    def submit(self, question: Question, deals: list[int]) -> None:
        try:
            future = self._pool.submit(answer_batch, question, deals)
        except BrokenProcessPool as error:
            future = Future()
            future.set_exception(error)
        self._batches[future] = question, deals

    def collect(self) -> tuple[Question, list[Answer]]:
        for _ in range(RESTARTS + 1):
            future = self._next_finished()
            if not isinstance(future.exception(), BrokenProcessPool):
                question, _ = self._batches.pop(future)
                return question, future.result()
            unanswered = self._batches.values()
            self.stop()
            self._start()
            for question, deals in unanswered:
                self.submit(question, deals)
        raise Refusal("workers_died")

    def stop(self) -> None:
        """End the processes at once, whatever they are doing."""
        self._lifeline.close()
        self._pool.shutdown()
        self._far_end.close()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._far_end, self._lifeline = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(self._count, context, _begin_work, (self._far_end,))
        self._batches: dict[Future[list[Answer]], tuple[Question, list[int]]] = {}

    def _next_finished(self) -> Future[list[Answer]]:
        while True:  # on Windows, Ctrl-C does not get through a wait with no timeout
            for future in wait(self._batches, 0.1, FIRST_COMPLETED).done:
                return future


def _begin_work(lifeline: Connection) -> None:
    """Leave Ctrl-C to the survey, and exit when it closes its end of the pipe or is killed."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
