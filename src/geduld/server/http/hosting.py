"""Listening sockets, the event loop that serves them, and uvicorn on one of them."""

import asyncio
import errno
import signal
import socket
import ssl
import sys
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from geduld.engine.errors import Refusal
from geduld.engine.spelling import excerpt

MAX_FRAME_BYTES = 65_536
"""A message past the stated limit gets a refusal; past this, the socket is closed with 1009."""
SEND_BUFFER = 65_536
HEADER_SECONDS = 20.0
ACCEPT_PAUSE_SECONDS = 0.05

Accepted = TypeVar("Accepted")


def listen(host: str, port: int, option: str) -> socket.socket:
    """A listening socket, or a refusal that names the `option` for choosing another port."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(address, family=family, backlog=1024, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refusal("port_busy", port=port, option=option) from None
        raise Refusal("cannot_listen", host=excerpt(host), port=port, cause=str(error)) from None
    # Connections inherit these. A small buffer lets us notice a client that has stopped reading.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket, *, tls: bool = False) -> str:
    """Where a browser finds this socket."""
    host, port = listener.getsockname()[:2]
    return f"http{'s' * tls}://{f'[{host}]' if ':' in host else host}:{port}/"


async def accept_despite_failures(
    accept: Callable[[socket.socket], Awaitable[Accepted]], listener: socket.socket
) -> Accepted:
    """The next connection. Accepting also fails if a client has just given up, so it is retried."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(ACCEPT_PAUSE_SECONDS)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        """On Windows, asyncio closes a listening socket for good after one failed accept."""

        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(accept_despite_failures(super().accept, listener))

    def _new_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())

else:
    _new_loop = asyncio.new_event_loop


def run(
    serving: Coroutine[Any, Any, None],
    new_loop: Callable[[], asyncio.AbstractEventLoop] | None = None,
) -> None:
    """Like `asyncio.run`, on a loop whose ports stay open."""
    with asyncio.Runner(loop_factory=new_loop or _new_loop) as runner:
        runner.run(serving)


class _Http(H11Protocol):
    """Closes a connection whose headers never end. uvicorn alone would wait for ever."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._deadline = self.loop.call_later(HEADER_SECONDS, self._close_if_stalled, None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    def _close_if_stalled(self, last_request: object) -> None:
        if self.transport.get_protocol() is not self:
            return  # it has become a WebSocket
        if self.cycle is last_request and (self.cycle is None or self.cycle.response_complete):
            self.transport.close()
        else:
            self._deadline = self.loop.call_later(
                HEADER_SECONDS, self._close_if_stalled, self.cycle
            )


class WebServer(uvicorn.Server):
    """uvicorn without its signal handlers: they would raise the signal again after its exit."""

    def __init__(self, app: ASGIApp, tls: ssl.SSLContext | None = None) -> None:
        config = uvicorn.Config(
            app,
            http=_Http,
            ws="websockets-sansio",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            ws_max_size=MAX_FRAME_BYTES,
            ws_per_message_deflate=False,  # it would cost each connection some 300 kB
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
        config.load()
        config.ssl = tls
        super().__init__(config)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield

    async def serve_until(self, stop: asyncio.Event, listener: socket.socket) -> None:
        """Serve on the socket until `stop` is set."""
        serving = asyncio.create_task(self.serve([listener]))
        serving.add_done_callback(lambda _: stop.set())
        await stop.wait()
        self.should_exit = True
        await serving


def on_shutdown_request(callback: Callable[[], None]) -> None:
    """Run `callback` on the event loop at Ctrl-C, at SIGTERM, or when the terminal closes."""
    loop = asyncio.get_running_loop()

    def request(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(callback)

    signal.signal(signal.SIGINT, request)
    signal.signal(signal.SIGTERM, request)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, request)
    elif signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # `nohup` is respected
        signal.signal(signal.SIGHUP, request)
