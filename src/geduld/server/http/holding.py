"""Holds a shared server's HTTP answers back until what they tell of is on the disk."""

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from geduld.store.syncing import Disk

_KEY = "geduld.disk"


def disk_of(connection: HTTPConnection) -> Disk:
    """What a WebSocket's messages must wait for."""
    disk: Disk = connection.scope.get(_KEY) or Disk()
    return disk


class Holding:
    """ASGI middleware."""

    def __init__(self, app: ASGIApp, disk: Disk) -> None:
        self._app = app
        self._disk = disk

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_when_synced(message: Message) -> None:
            if message["type"] == "http.response.start":
                await self._disk.synced()
            await send(message)

        scope[_KEY] = self._disk
        await self._disk.ready()
        await self._app(scope, receive, send_when_synced if scope["type"] == "http" else send)
