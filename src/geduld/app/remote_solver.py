"""The app's solver, which has its questions answered in the search worker."""

import asyncio
import pickle
from base64 import b64decode, b64encode
from collections.abc import Callable
from itertools import count

from geduld.engine.errors import Refusal
from geduld.play.searches import ignore_progress
from geduld.protocol.shapes import Json
from geduld.solver.questions import Answer, Question, answer_in


class RemoteSolver:
    """Sends questions to the page with `post`, and is told the news of them through `hear`."""

    def __init__(self, post: Callable[[Json], None]) -> None:
        self._post = post
        self._numbers = count(1)
        self._news: dict[int, asyncio.Queue[Json]] = {}

    async def ask(
        self, question: Question[Answer], on_progress: Callable[[float], None] = ignore_progress
    ) -> Answer:
        """The answer. Cancelling the call stops the search."""
        number, text = next(self._numbers), b64encode(pickle.dumps(question)).decode()
        self._news[number] = news = asyncio.Queue[Json]()
        self._post({"kind": "search", "id": number, "question": text})
        try:
            while "progress" in (letter := await news.get()):
                on_progress(letter["progress"])
        except asyncio.CancelledError:
            self._post({"kind": "cancel", "id": number})
            raise
        finally:
            del self._news[number]
        if "failed" in letter:
            raise Refusal("solver_failed")
        return answer_in(b64decode(letter["result"]), question)

    def hear(self, letter: Json) -> None:
        """Take a search's progress, result or failure. That of a cancelled one is dropped."""
        if news := self._news.get(letter["id"]):
            news.put_nowait(letter)
