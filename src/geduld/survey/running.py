"""Hands out a survey's deals in small batches and writes down what comes back."""

from collections.abc import Callable
from itertools import chain, islice
from operator import attrgetter
from typing import Protocol

from geduld.survey.ledger import Ledger
from geduld.survey.questions import Answer, Question
from geduld.survey.tallies import Tally

BATCH_SECONDS = 0.2
"""The time that a batch should take. Shorter ones cost more to send; longer ones lose more work."""
LARGEST_BATCH = 250


class Workers(Protocol):
    """Something that answers batches of deals, in any order."""

    def has_room(self) -> bool:
        """Whether another batch should be handed out now. Always true if none is under way."""

    def submit(self, question: Question, deals: list[int]) -> None:
        """Start on a batch."""

    def collect(self) -> tuple[Question, list[Answer]]:
        """Wait for the answers to one batch, and return them with its question."""


def complete(ledger: Ledger, workers: Workers, progress: Callable[[], None] | None = None) -> None:
    """Answer every deal that the ledger lacks. Only a few batches exist at any time.

    The questions go through the deals side by side. So a faulty policy shows at once, and a survey
    that is interrupted has compared its first deals.
    """
    queues = {tally.question.subject: _Queue(tally) for tally in ledger.tallies}
    under_way = 0
    while True:
        while workers.has_room() and (waiting := [q for q in queues.values() if q.first]):
            queue = min(waiting, key=attrgetter("first"))
            workers.submit(queue.question, queue.take())
            under_way += 1
        if not under_way:
            return
        question, answers = workers.collect()
        under_way -= 1
        ledger.write(question, answers)
        queue = queues[question.subject]
        queue.size = _next_size(queue.size, answers)
        if progress:
            progress()


class _Queue:
    """The deals of one question that are not yet handed out. `first` is 0 if there are none."""

    def __init__(self, tally: Tally) -> None:
        self.question, self.size = tally.question, 1
        self._rest = chain.from_iterable(tally.missing())
        self.first = next(self._rest, 0)

    def take(self) -> list[int]:
        batch = [self.first, *islice(self._rest, self.size - 1)]
        self.first = next(self._rest, 0)
        return batch


def _next_size(size: int, answers: list[Answer]) -> int:
    each = sum(answer.seconds for answer in answers) / len(answers)
    fitting = int(BATCH_SECONDS / each) if each else LARGEST_BATCH
    return max(1, min(fitting, 2 * size, LARGEST_BATCH))
