"""Keeps other web pages out. It checks Host and Origin, and sets the security headers."""

import re
from urllib.parse import urlsplit

import idna
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from geduld.engine.errors import Refusal
from geduld.engine.spelling import excerpt
from geduld.texts.words import words_in

LOOPBACK = re.compile(r"(localhost|127(\.[0-9]{1,3}){3}|\[::1\])(:[0-9]{1,5})?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; object-src 'none'; base-uri 'none';"
    " form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def origin_of_url(url: str) -> str:
    """The Origin that a browser sends from a page under `url`. It spells umlauts in Punycode."""
    try:
        parts = urlsplit(url)
        host = parts.hostname or ""
        host = host if host.isascii() else idna.encode(host, uts46=True).decode("ascii")
        port = None if parts.port == {"http": 80, "https": 443}[parts.scheme] else parts.port
    except (ValueError, KeyError):
        host = ""
    if not host:
        raise Refusal("bad_public_url", word=excerpt(url))
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{f':{port}' if port else ''}"


async def forbid(scope: Scope, receive: Receive, send: Send, refusal: Refusal) -> None:
    """Answer a request or a WebSocket that is not let through to the routes."""
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
    else:
        reason = {"code": refusal.code, "text": words_in("en").refusal(refusal)}
        await JSONResponse(reason, 403, _HEADERS)(scope, receive, send)


class Guard:
    """ASGI middleware.

    With `hosts`, only those values of Host are served. Otherwise a foreign page could reach a
    private address by pointing its own name there. `public_origin` is where a reverse proxy
    offers the server.
    """

    def __init__(
        self, app: ASGIApp, hosts: re.Pattern[str] | None, public_origin: str | None = None
    ) -> None:
        self._app = app
        self._hosts = hosts
        self._public = public_origin

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        if self._admits(scope):
            await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)
        else:
            await forbid(scope, receive, send, Refusal("foreign_request"))

    def _admits(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        is_public = self._public and host == self._public.partition("://")[2]
        if self._hosts and not (is_public or self._hosts.fullmatch(host)):
            return False
        scheme = "https" if scope["scheme"] in ("https", "wss") else "http"
        return origin is None or origin.lower() in (f"{scheme}://{host}", self._public)
