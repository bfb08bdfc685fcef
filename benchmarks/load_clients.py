"""The load benchmark's two kinds of client."""

import asyncio
import json
from collections.abc import Callable
from typing import Protocol

from websockets.asyncio.client import ClientConnection, connect

PASSWORD = "geheimnis"
_PROMPT = b"\xff\xf9"
_OFFERS = 5
_DECLINE = bytes.maketrans(b"\xfd\xfb", b"\xfc\xfe")  # DO to WONT, and WILL to DONT


class Client(Protocol):
    """Someone who is signed in."""

    async def command(self, line: str) -> None:
        """Type a command and wait for its answer."""

    async def move(self, notation: str) -> None:
        """Make a move and wait until it is acknowledged."""

    async def send(self, line: str) -> None:
        """Type a command, and leave its answer to `until`."""

    async def until(self, text: str) -> None:
        """Read until these words have come."""

    async def watch(self, on_news: Callable[[], None]) -> None:
        """Read until the server goes away."""


class Telnet:
    """A bare socket; each answer ends in a prompt."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def enter(cls, port: int, source: str, name: str) -> "Telnet":
        """Sign in with a password."""
        client = cls(*await asyncio.open_connection("127.0.0.1", port, local_addr=(source, 0)))
        offers = await client._reader.readexactly(_OFFERS * 3)
        client._writer.write(offers.translate(_DECLINE))  # spares the wait for a silent client
        await client._reader.readuntil(_PROMPT)
        await client.command(name)
        await client.command(PASSWORD)
        return client

    async def command(self, line: str) -> None:
        await self.send(line)
        await self._answer()

    async def move(self, notation: str) -> None:
        await self.send(notation)
        while b" 7  " not in (answer := await self._answer()):
            assert answer.startswith(b"\r\n"), answer  # so begins what comes unasked

    async def send(self, line: str) -> None:
        self._writer.write(line.encode() + b"\r\n")

    async def until(self, text: str) -> None:
        while text.encode() not in await self._reader.readuntil(_PROMPT):
            pass

    async def watch(self, on_news: Callable[[], None]) -> None:
        while await self._reader.read(65536):
            on_news()

    async def _answer(self) -> bytes:
        """The next output that is not about somebody coming or going."""
        while b" the table.\r\n> " in (answer := await self._reader.readuntil(_PROMPT)):
            pass
        return answer


class Page:
    """The page's WebSocket."""

    standings = 0
    """How often any page has been told a race's standings while it played."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket, self._revision = socket, ""

    @classmethod
    async def enter(cls, port: int, source: str, cookie: str) -> "Page":
        """Come in with a session cookie."""
        url, headers = f"ws://127.0.0.1:{port}/ws", {"Cookie": cookie}
        options: dict[str, object] = {
            "additional_headers": headers,
            "local_addr": (source, 0),
            "ping_interval": None,
        }
        options["max_size"] = None  # a long game's record is one message
        return cls(await connect(url, proxy=None, **options))  # type: ignore[arg-type]

    async def command(self, line: str) -> None:
        await self._ask(type="command", line=line)

    async def move(self, notation: str) -> None:
        await self._ask(type="move", move=notation, revision=self._revision)

    async def send(self, line: str) -> None:
        await self._socket.send(json.dumps({"type": "command", "line": line}))

    async def until(self, text: str) -> None:
        while text not in (event := json.loads(await self._socket.recv())).get("text", ""):
            pass
        self._revision = event.get("revision", self._revision)

    async def watch(self, on_news: Callable[[], None]) -> None:
        async for _ in self._socket:
            on_news()

    async def _ask(self, **message: str) -> None:
        await self._socket.send(json.dumps(message))
        while (event := json.loads(await self._socket.recv()))["type"] != "done":
            assert event["type"] != "refused", event
            Page.standings += event["type"] == "race"
            self._revision = event.get("revision", self._revision)
