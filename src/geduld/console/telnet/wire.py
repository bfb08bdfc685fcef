"""Lines and prompts over one telnet connection."""

import asyncio
from collections import deque

from geduld.console.lines import LineDecoder
from geduld.console.telnet.protocol import Telnet


class Wire:
    """Output that arrives while a prompt is waiting starts on a new line and repeats it."""

    def __init__(self, telnet: Telnet) -> None:
        self.telnet = telnet
        self._decoder = LineDecoder()
        self._lines: deque[str] = deque()
        self._prompt: str | None = None
        self._interrupted = False

    def write(self, lines: list[str]) -> None:
        """Send lines."""
        text = "".join(f"{line}\r\n" for line in lines)
        if self._prompt is not None and not self._interrupted:
            text, self._interrupted = "\r\n" + text, True
            asyncio.get_running_loop().call_soon(self._repeat_prompt)
        self.telnet.send(text.encode("utf-8", "replace"))

    async def ask(self, prompt: str, *, secret: bool = False) -> str:
        """The next line. Raises EOFError when the client has gone."""
        if secret:
            self.telnet.hide_input(True)
        self._prompt = prompt
        self._show_prompt()
        try:
            line = await self._next_line()
        finally:
            self._prompt = None
        if secret:
            self.telnet.hide_input(False)
            self.write([""])
        return line

    async def _next_line(self) -> str:
        while not self._lines:
            try:
                data = await self.telnet.reader.read(4096)
            except OSError:
                raise EOFError from None
            self._lines += self._decoder.feed(data) if data else self._decoder.finish()
            if not data and not self._lines:
                raise EOFError
            if not self._lines:
                await asyncio.sleep(0)  # an endless line must not keep the others waiting
        if self.telnet.transport.is_closing():
            raise EOFError
        return self._lines.popleft()

    def _repeat_prompt(self) -> None:
        if self._interrupted and self._prompt is not None:
            self._show_prompt()

    def _show_prompt(self) -> None:
        self._interrupted = False
        self.telnet.send((self._prompt or "").encode())
        self.telnet.end_prompt()
