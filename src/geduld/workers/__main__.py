"""A worker: `python -m geduld.workers`. It answers one question at a time.

Both ways, a message is a question's number and a value. Questions and replies are bytes, progress
is a number, and None cancels the question. Even a cancelled question gets a reply. The process
ends with its standard input, so it never outlives the program that started it.
"""

import os
import sys
import threading
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import BinaryIO

from geduld.engine.errors import Refusal
from geduld.solver.questions import Asker, Load, reply_to
from geduld.workers.messages import packed, read


def main() -> None:
    """Work through the questions."""
    waiting: SimpleQueue[tuple[int, bytes]] = SimpleQueue()
    last_cancelled = [0]
    # While a thread waits on standard input itself, Python cannot shut down, and on Windows
    # loading a library can hang. So the thread gets the pipe under another number.
    pipe = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_listen, args=(pipe, waiting, last_cancelled), daemon=True).start()
    with suppress(Refusal):  # the first question that needs the solver is refused in its turn
        Load().answer(Asker())  # before any search begins, so that this counts against none
    while True:
        number, question = waiting.get()

        def cancelled(number: int = number) -> bool:
            return last_cancelled[0] >= number

        asker = Asker(cancelled, partial(_send, number))
        _send(number, b"" if cancelled() else reply_to(question, asker))


def _listen(
    pipe: BinaryIO, waiting: SimpleQueue[tuple[int, bytes]], last_cancelled: list[int]
) -> None:
    while (line := pipe.readline()).endswith(b"\n"):
        number, question = read(line)
        if isinstance(question, bytes):
            waiting.put((number, question))
        else:
            last_cancelled[0] = number
    os._exit(0)  # even in the middle of a search


def _send(number: int, value: bytes | float) -> None:
    try:
        sys.stdout.buffer.write(packed(number, value))
        sys.stdout.buffer.flush()
    except OSError:
        os._exit(0)


if __name__ == "__main__":
    main()
