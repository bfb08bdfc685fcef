"""Reads commands from a pipe or a file."""

import codecs
import io
from collections.abc import Iterator

from geduld.console.lines import LineDecoder
from geduld.engine.decoding import encoding_of


def lines_of(stream: io.BufferedIOBase) -> Iterator[str]:
    """Each line as soon as it is complete, in whichever encoding an editor saved it."""
    decoder = LineDecoder()
    chunk = stream.read1()
    encoding = encoding_of(chunk) or ""
    is_wide = encoding.startswith("utf_16")  # the first lines say nothing about the other two
    transcoder = codecs.getincrementaldecoder(encoding)("replace") if is_wide else None
    while chunk:
        yield from decoder.feed(transcoder.decode(chunk).encode() if transcoder else chunk)
        chunk = stream.read1()
    yield from decoder.finish()
