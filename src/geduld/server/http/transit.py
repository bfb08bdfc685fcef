"""Finds out how a request has travelled: from whom, through which proxy, and how well hidden."""

import logging
from contextlib import suppress
from typing import Literal, cast

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from geduld.engine.errors import Refusal
from geduld.server.http.guard import LOOPBACK, forbid, origin_of_url
from geduld.server.limits import Allowances
from geduld.server.trust import Trust, is_loopback, parsed_address

log = logging.getLogger("geduld")

Transit = Literal["encrypted", "trusted", "clear"]
"""A trusted request is not encrypted, but has stayed on this computer or in a trusted network."""
LOG_SECONDS = 60
_KEY = "geduld.transit"
_FORWARDING = ("x-forwarded-for", "x-forwarded-proto", "forwarded")


def transit_of(connection: HTTPConnection) -> Transit:
    """What `TransitCheck` has found."""
    return cast(Transit, connection.scope[_KEY])


class TransitCheck:
    """ASGI middleware. Behind it, a request's client and scheme are those that the proxy saw."""

    def __init__(self, app: ASGIApp, trust: Trust) -> None:
        self._app = app
        self._trust = trust
        self._public = origin_of_url(trust.public_url) if trust.public_url else None
        proxies = [str(network) for network in trust.proxies]
        self._forwarded = cast(ASGIApp, ProxyHeadersMiddleware(app, proxies))  # type: ignore[arg-type]
        self._may_log = Allowances(most=1, per_second=1 / LOG_SECONDS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        host, port = scope.get("client") or ("", 0)
        peer, headers = str(parsed_address(host) or ""), Headers(scope=scope)
        scope["client"] = peer, port
        page, has_tls = _page_of(headers), scope["scheme"] in ("https", "wss")
        is_proxy, names_client = self._trust.is_proxy(peer), "x-forwarded-for" in headers
        # A page at the public https address can only have reached a plain port through a proxy.
        was_relayed = bool(self._trust.safe_url) and page == self._public and not has_tls
        if self._public and not is_proxy and (names_client or was_relayed):
            self._warn("refused a request through %s; if that is your proxy, add --proxy", peer)
            await forbid(scope, receive, send, Refusal("unknown_proxy", address=peer))
            return
        if was_relayed and not names_client:
            self._warn("the proxy at %s sends no X-Forwarded-For, so all share one limit", peer)
        transit = self._judged(peer, headers, page, has_tls)
        scope[_KEY] = "trusted" if transit == "clear" and self._trust.whole_network else transit
        await (self._forwarded if is_proxy else self._app)(scope, receive, send)

    def _judged(self, peer: str, headers: Headers, page: str | None, has_tls: bool) -> Transit:
        said = headers.get("x-forwarded-proto", "").lower().replace("ws", "http")
        schemes = {scheme.strip() for scheme in said.split(",") if scheme}
        if "http" in schemes:
            return "clear"
        is_local, is_proxy = is_loopback(peer), self._trust.is_proxy(peer)
        if has_tls or (schemes == {"https"} and (is_local or is_proxy)):
            return "encrypted"
        if is_proxy and self._trust.safe_url and page in (None, self._public):
            return "encrypted"
        hosts = [headers.get("host", "").lower(), *([page.partition("://")[2]] if page else [])]
        is_direct = not any(name in headers for name in _FORWARDING)
        stayed_here = is_local and is_direct and all(map(LOOPBACK.fullmatch, hosts))
        return "trusted" if stayed_here else "clear"

    def _warn(self, message: str, peer: str) -> None:
        if self._may_log[message].take():
            log.warning(message, peer)


def _page_of(headers: Headers) -> str | None:
    """The origin of the page that asks. It tells the browser's scheme even if no proxy does."""
    with suppress(Refusal):
        return origin_of_url(headers.get("origin") or headers.get("referer") or "")
    return None
