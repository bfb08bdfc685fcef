"""Cuts a stream of bytes from a terminal, a telnet client or a file into lines of text."""

import re

from geduld.console.request import MAX_LINE

_BREAK = re.compile(rb"(\r|\n)")
_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.)?")
_MAX_BYTES = 4 * MAX_LINE + 4
"""More bytes than this are more than MAX_LINE characters in any encoding."""


class LineDecoder:
    """Lines end in CR, LF, CRLF or CR NUL, and each is UTF-8 or else Latin-1.

    To bound memory, a very long line is cut. It stays longer than MAX_LINE, so it is still refused.
    """

    def __init__(self) -> None:
        self._line = bytearray()
        self._after_cr = False
        self.fallback = "cp1252"
        """The encoding of a line that is no UTF-8."""

    def feed(self, data: bytes) -> list[str]:
        """The lines that this piece of the stream completes."""
        lines = []
        for part in filter(None, _BREAK.split(data.replace(b"\0", b""))):
            if part == b"\r" or (part == b"\n" and not self._after_cr):
                lines.append(self._take())
            elif part != b"\n":
                self._line += part[: _MAX_BYTES - len(self._line)]
            self._after_cr = part == b"\r"
        return lines

    def finish(self) -> list[str]:
        """The last line, if the stream ended in the middle of it."""
        return [self._take()] if self._line else []

    def _take(self) -> str:
        line = self.unfinished()
        self._line.clear()
        return line

    def unfinished(self) -> str:
        """What has been typed since the last line ended."""
        data = bytes(self._line)
        try:
            text = data.decode()
        except UnicodeDecodeError:
            text = data.decode(self.fallback, "replace")
        if len(data) == _MAX_BYTES:
            return text
        typed: list[str] = []
        for char in _ESCAPE.sub("", text):
            if char in "\b\x7f":
                del typed[-1:]
            elif char == "\x15":  # Ctrl-U
                typed.clear()
            elif char >= " " or char == "\t":
                typed.append(char)
        return "".join(typed)
