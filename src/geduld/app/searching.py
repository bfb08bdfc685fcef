"""What the search worker runs."""

from base64 import b64decode, b64encode
from collections.abc import Callable

from geduld.solver.questions import Asker, reply_to


def answer(question: str, cancelled: Callable[[], bool], progress: Callable[[float], None]) -> str:
    """The reply to a question. Both are Base64, because they travel in JSON."""
    return b64encode(reply_to(b64decode(question), Asker(cancelled, progress))).decode()
