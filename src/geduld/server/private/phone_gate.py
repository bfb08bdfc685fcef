"""Serves nothing to the network unless a request shows the link's secret or a phone's pass."""

import asyncio
import secrets
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from geduld.engine.errors import Refusal
from geduld.server.http.requests import address_of
from geduld.server.limits import Allowances, charge
from geduld.server.private import phone_key
from geduld.server.private.phone import Invitation
from geduld.server.private.phone_page import closed_door

GUESSES, SECONDS_PER_GUESS = 10, 10


class PhoneGate:
    """ASGI middleware. The link's secret is exchanged for a cookie, and leaves the address bar.

    A browser shows a cookie to every port, so `table_id` keeps two tables on one computer apart.
    """

    def __init__(self, app: ASGIApp, invitation: Invitation, table_id: str) -> None:
        self._app = app
        self._invitation = invitation
        self._host = urlsplit(invitation.address).hostname or ""
        self._cookie = f"geduld-phone-{table_id}"
        self._guesses = Allowances(GUESSES, 1 / SECONDS_PER_GUESS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._answer(HTTPConnection(scope))(scope, receive, send)

    def _answer(self, connection: HTTPConnection) -> ASGIApp:
        shown = connection.cookies.get(self._cookie, "")
        is_known = phone_key.is_valid(shown, self._invitation.key, self._host)
        if connection.scope["type"] == "websocket":
            return self._until_shut_out if is_known else WebSocketClose()
        if "key" not in connection.query_params:
            if not is_known:
                return closed_door(connection, Refusal("scan_the_code"))
            return self._with_new_pass(self._app) if connection.url.path == "/" else self._app
        try:
            if not is_known:  # a known phone may well have kept an earlier start's link
                self._check(connection.query_params["key"], address_of(connection))
        except Refusal as refusal:
            return closed_door(connection, refusal)
        return self._with_new_pass(RedirectResponse("/", 303))

    def _check(self, secret: str, address: str) -> None:
        """Refuse a wrong secret, and any from an address that has used up its guesses."""
        if address not in self._guesses:
            self._guesses.tidy()
        charge(self._guesses[address])
        if not (secret.isascii() and secrets.compare_digest(secret, self._invitation.secret)):
            raise Refusal("code_is_old")
        self._guesses[address].spend(-1)

    def _with_new_pass(self, app: ASGIApp) -> ASGIApp:
        value = phone_key.new_pass(self._invitation.key, self._host)
        cookie = f"{self._cookie}={value}; Max-Age={phone_key.PASS_SECONDS}; HttpOnly; SameSite=lax"

        async def answer(scope: Scope, receive: Receive, send: Send) -> None:
            async def send_with_cookie(message: Message) -> None:
                if message["type"] == "http.response.start":
                    MutableHeaders(scope=message).append("Set-Cookie", cookie)
                await send(message)

            await app(scope, receive, send_with_cookie)

        return answer

    async def _until_shut_out(self, scope: Scope, receive: Receive, send: Send) -> None:
        serving = asyncio.ensure_future(self._app(scope, receive, send))
        ending = asyncio.ensure_future(self._invitation.withdrawn.wait())
        try:
            await asyncio.wait([serving, ending], return_when=asyncio.FIRST_COMPLETED)
            if serving.done():
                serving.result()
        finally:
            serving.cancel()
            ending.cancel()
            await asyncio.wait([serving, ending])
