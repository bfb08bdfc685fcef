"""Reads commands from a pipe or a file."""

import codecs
import io
import select
import sys
from collections.abc import Iterator
from contextlib import suppress

from geduld.console.lines import LineDecoder
from geduld.engine.decoding import encoding_of

WAIT_SECONDS = 0.2


def lines_of(stream: io.BufferedIOBase) -> Iterator[str]:
    """Each line as soon as it is complete, in whichever encoding an editor saved it."""
    decoder, chunks = LineDecoder(), _chunks(stream)
    chunk = next(chunks)
    encoding = encoding_of(chunk) or ""
    is_wide = encoding.startswith("utf_16")  # the first lines say nothing about the other two
    transcoder = codecs.getincrementaldecoder(encoding)("replace") if is_wide else None
    while chunk:
        yield from decoder.feed(transcoder.decode(chunk).encode() if transcoder else chunk)
        chunk = next(chunks)
    yield from decoder.finish()


def _chunks(stream: io.BufferedIOBase) -> Iterator[bytes]:
    """What arrives, for ever. Ctrl-C ends the wait even where Python would miss it.

    Python drops an interrupt that falls into a finalizer, such as that of the last line's task. And
    one that comes just before a system call does not interrupt it, so the waits are short.
    """
    usual, interrupted = sys.unraisablehook, False

    def note(dropped: "sys.UnraisableHookArgs") -> None:
        nonlocal interrupted
        if dropped.exc_type is KeyboardInterrupt:
            interrupted = True
        else:
            usual(dropped)

    sys.unraisablehook = note
    try:
        while not interrupted:
            if _is_ready(stream):
                yield stream.read1()
        raise KeyboardInterrupt
    finally:
        sys.unraisablehook = usual


def _is_ready(stream: io.BufferedIOBase) -> bool:
    if sys.platform != "win32":  # there `select` takes only sockets
        with suppress(io.UnsupportedOperation):  # a stream in memory
            return bool(select.select([stream], [], [], WAIT_SECONDS)[0])
    return True
