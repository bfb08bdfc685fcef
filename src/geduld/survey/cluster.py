"""Workers on a Dask cluster. Each checks for every batch that it has the survey's code.

Dask itself gives the batches of a worker that dies to the others. Only this process writes to the
file, so a batch that was computed twice is still recorded once.
"""

import pickle
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from geduld.engine.errors import Refusal
from geduld.engine.spelling import excerpt
from geduld.survey.questions import Answer, Question, answer_batch
from geduld.survey.running import Workers

CONNECT_SECONDS = 10.0
_RECOUNT_SECONDS = 2.0


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """The workers of the scheduler at `address`, including those that join later."""
    try:
        import distributed
    except ImportError:
        raise Refusal("no_cluster_extra") from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError):
        raise Refusal("no_scheduler", address=excerpt(address, 80)) from None
    try:
        yield _Cluster(client, dask.as_completed(loop=client.loop))
    finally:
        client.close()  # the scheduler then drops the batches that are left


class _Cluster:
    def __init__(self, client: Any, finished: Any) -> None:
        self._client, self._finished = client, finished
        self._questions: dict[str, Question] = {}
        """What each batch that is under way is about, by its key in Dask."""
        self._threads, self._recount_at = 0, 0.0

    def has_room(self) -> bool:
        if time.monotonic() >= self._recount_at:
            with _refusing_failures():
                self._threads = sum(self._client.nthreads().values())
            self._recount_at = time.monotonic() + _RECOUNT_SECONDS
        return bool(self._finished.count() < 2 * max(self._threads, 1))

    def submit(self, question: Question, deals: list[int]) -> None:
        with _refusing_failures():
            batch = pickle.dumps(_Batch(question, deals))
            future = self._client.submit(pickle.loads, batch, pure=False)
            self._questions[future.key] = question
            self._finished.add(future)

    def collect(self) -> tuple[Question, list[Answer]]:
        with _refusing_failures():
            future = next(self._finished)
            try:
                answers: list[Answer] = future.result()
            except (ImportError, AttributeError):
                if lacking := self._lacking_geduld():
                    raise Refusal("worker_lacks_geduld", address=lacking[0]) from None
                raise
        return self._questions.pop(future.key), answers

    def _lacking_geduld(self) -> list[str]:
        """The addresses of the workers that cannot even load the code that checks versions."""
        found = self._client.run(pickle.loads, pickle.dumps(answer_batch), on_error="return")
        return [address for address, result in found.items() if isinstance(result, Exception)]


class _Batch:
    """Unpickling this answers the deals, so that a task itself needs nothing of Geduld.

    A worker that cannot unpickle a task shuts down, and the survey would wait for it for ever. An
    error inside a task is reported.
    """

    def __init__(self, question: Question, deals: list[int]) -> None:
        self._arguments = question, deals

    def __reduce__(self) -> tuple[Any, ...]:
        return answer_batch, self._arguments


@contextmanager
def _refusing_failures() -> Iterator[None]:
    """Turn a lost scheduler, a batch that kills every worker or a worker's error into a refusal."""
    try:
        yield
    except Refusal:
        raise  # a worker's own, which says more
    except Exception as error:
        raise Refusal(
            "cluster_failed", why=excerpt(f"{type(error).__name__}: {error}", 200)
        ) from error
