"""Carries a tab's messages over a WebSocket. A client that reads slowly delays nobody else."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from geduld.engine.errors import Refusal
from geduld.play.room import Room
from geduld.play.session import Listener, Session
from geduld.protocol.shapes import Json
from geduld.protocol.tab import Tab
from geduld.server.http.holding import disk_of
from geduld.server.limits import MAX_UNREAD
from geduld.server.speedups import json_text
from geduld.server.throttle import Throttle
from geduld.texts.words import words_in

SIGN_IN_FIRST, TRY_LATER = 4401, 1013
Enter = Callable[[Callable[[], None], Listener], Session]
"""Opens a session. It takes a function that closes the socket, and the session's listener."""


class _Outbox:
    """Messages on their way out, which first wait for the disk.

    `pump` returns when the socket is to be closed.
    """

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._disk = disk_of(socket)
        self.closing = False
        self._waiting: deque[str] = deque()
        self._size = 0
        self._news = asyncio.Event()
        self._close_code: int | None = None
        self.pump = asyncio.create_task(self._pump())

    def put(self, message: Json) -> None:
        self._disk.after_sync(partial(self._queue, json_text(message)))

    def close(self, code: int) -> None:
        self.closing = True
        self._disk.after_sync(partial(self._end, code))

    def _queue(self, text: str) -> None:
        # A long record can pass the limit by itself, so the largest message is not counted.
        if self._size > MAX_UNREAD and self._size - max(map(len, self._waiting)) > MAX_UNREAD:
            self.pump.cancel()
        elif not self.pump.done():
            self._waiting.append(text)
            self._size += len(text)
            self._news.set()

    def _end(self, code: int) -> None:
        self._close_code = code
        self._news.set()

    async def _pump(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the other side has closed
            while self._close_code is None:
                await self._news.wait()
                self._news.clear()
                while self._waiting:
                    self._size -= len(self._waiting[0])
                    await self._socket.send_text(self._waiting.popleft())
            await self._socket.close(self._close_code)


class Sockets:
    """The open tabs of one room. On a shared server their messages are throttled."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self.tabs: dict[str, Tab] = {}

    async def attend(self, socket: WebSocket, enter: Enter, language: str) -> None:
        """Serve an accepted socket until either side ends it."""
        outbox = _Outbox(socket)
        tasks = [outbox.pump]
        try:
            entering = partial(enter, lambda: outbox.close(TRY_LATER))
            with closing(Tab(entering, self._room, outbox.put, language)) as tab:
                tasks.append(asyncio.create_task(self._listen(socket, tab, outbox)))
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                for task in done:
                    if not task.cancelled():
                        task.result()
        finally:
            for task in tasks:
                task.cancel()

    async def _listen(self, socket: WebSocket, tab: Tab, outbox: _Outbox) -> None:
        throttle = Throttle(tab.session.tell, disk_of(socket))
        self.tabs[tab.id] = tab
        try:
            await tab.open()
            while (message := await socket.receive())["type"] == "websocket.receive":
                if self._room.shared:
                    await throttle.wait()
                if not outbox.closing:
                    await tab.receive(message.get("text") or message.get("bytes") or "")
        finally:
            del self.tabs[tab.id]


async def turn_away(socket: WebSocket, refusal: Refusal, language: str) -> None:
    """Close an accepted socket, with the reason."""
    text = words_in(language).refusal(refusal)
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.send_json({"type": "notice", "code": refusal.code, "text": text})
        await socket.close(SIGN_IN_FIRST if refusal.code == "sign_in_first" else TRY_LATER)
