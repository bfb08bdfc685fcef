"""Lines and prompts over one telnet connection."""

import asyncio
import re
from collections import deque
from itertools import takewhile

from geduld.console.displays.screen import FEWEST_COLUMNS
from geduld.console.lines import LineDecoder
from geduld.console.wrapping import wrap_all
from geduld.server.telnet.protocol import Telnet
from geduld.texts.words import to_ascii

_UP_TO_A_LINE_END = re.compile(rb"[^\r\n]+|[\r\n]")


class Prompter:
    """Output that arrives while a prompt is waiting starts on a new line and repeats it."""

    def __init__(self, telnet: Telnet) -> None:
        self.telnet = telnet
        self._decoder = LineDecoder()
        self._unread: deque[bytes] = deque()
        self._echoed = ""  # what the client's screen shows of the unfinished line
        self._prompt: str | None = None
        self._unsent = ""

    def write(self, lines: list[str]) -> None:
        """Send lines, together with whatever else this turn of the event loop has for them."""
        if not self._unsent:
            self._unsent = "" if self._prompt is None else "\r\n"
            asyncio.get_running_loop().call_soon(self._flush_if_needed)
        width = max(self.telnet.columns, FEWEST_COLUMNS) - 1
        self._unsent += "\r\n".join([*wrap_all(lines, width), ""])

    def hang_up(self) -> None:
        """Send the last lines and close."""
        self._prompt = None
        self._flush_if_needed()
        self.telnet.hang_up()

    async def ask(self, prompt: str, *, secret: bool = False) -> str:
        """The next line. Raises EOFError when the client has gone."""
        if secret:
            self.telnet.hide_input(True)
        self._prompt, self._echoed = prompt, ""
        self._flush()
        try:
            line = await self._next_line(secret)
        finally:
            self._prompt = None
        if secret:
            self.telnet.hide_input(False)
        if secret or self.telnet.needs_echo:
            self.write([""])
        return line

    async def _next_line(self, secret: bool) -> str:
        """This decodes nothing beyond the line's end, because the next line may be a password."""
        lines: list[str] = []
        while not lines:
            if self._unread or await self._read():
                self._decoder.fallback = self.telnet.code_page
                lines = self._decoder.feed(self._unread.popleft())
            elif not (lines := self._decoder.finish()):
                raise EOFError
            if not (lines or self._unread):
                await asyncio.sleep(0)  # an endless line must not keep the others waiting
            if self.telnet.needs_echo and not secret and not lines:
                self._echo(self._decoder.unfinished())
        if self.telnet.is_over:
            raise EOFError
        return lines[0]

    async def _read(self) -> bool:
        """Wait for more bytes. False if the client has sent its last."""
        try:
            self._unread += _UP_TO_A_LINE_END.findall(await self.telnet.reader.read(4096))
        except OSError:
            raise EOFError from None
        return bool(self._unread)

    def _echo(self, typed: str) -> None:
        """Make the client's screen show `typed` after the prompt."""
        self._flush_if_needed()
        shown = "".join(char if char.isprintable() else " " for char in to_ascii(typed))
        pairs = zip(self._echoed, shown, strict=False)
        kept = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        self.telnet.send("\b \b" * (len(self._echoed) - kept) + shown[kept:])
        self._echoed = shown

    def _flush_if_needed(self) -> None:
        if self._unsent:
            self._flush()

    def _flush(self) -> None:
        text, self._unsent = self._unsent + (self._prompt or ""), ""
        self.telnet.send(text, is_prompt=self._prompt is not None)
        if self._prompt is not None and self._echoed:
            self.telnet.send(self._echoed)
