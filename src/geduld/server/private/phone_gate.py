"""Serves nothing to the network unless a request shows the secret of `geduld --phone`."""

import secrets
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from geduld.engine.errors import Refusal
from geduld.server.http.requests import address_of
from geduld.server.limits import Allowances, charge
from geduld.server.private.phone import Invitation
from geduld.texts.words import Words

GUESSES, SECONDS_PER_GUESS = 10, 10
COOKIE_SECONDS = 30 * 86400


class PhoneGate:
    """ASGI middleware. The link's secret is exchanged for a cookie, and leaves the address bar."""

    def __init__(self, app: ASGIApp, invitation: Invitation, words: Words) -> None:
        self._app = app
        self._secret = invitation.secret
        self._words = words
        self._cookie = f"geduld-phone-{urlsplit(invitation.address).port}"
        self._token = secrets.token_urlsafe(32)
        # They are counted apart, because a tab from an earlier run keeps trying its old cookie.
        self._wrong_secrets = Allowances(GUESSES, 1 / SECONDS_PER_GUESS)
        self._wrong_cookies = Allowances(GUESSES, 1 / SECONDS_PER_GUESS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._answer(HTTPConnection(scope))(scope, receive, send)

    def _answer(self, connection: HTTPConnection) -> ASGIApp:
        is_socket = connection.scope["type"] == "websocket"
        try:
            if "key" in connection.query_params and not is_socket:
                return self._let_in(connection)
            self._check_cookie(connection)
        except Refusal as refusal:
            if is_socket:
                return WebSocketClose()
            status = 429 if refusal.code == "too_many_attempts" else 403
            return PlainTextResponse(self._words.refusal(refusal), status)
        return self._app

    def _let_in(self, connection: HTTPConnection) -> Response:
        address = address_of(connection)
        _compare(connection.query_params["key"], self._secret, self._wrong_secrets, address)
        self._wrong_cookies.pop(address, None)
        response = RedirectResponse("/", 303)
        response.set_cookie(self._cookie, self._token, COOKIE_SECONDS, httponly=True)
        return response

    def _check_cookie(self, connection: HTTPConnection) -> None:
        if (shown := connection.cookies.get(self._cookie)) is None:
            raise Refusal("scan_the_code")
        _compare(shown, self._token, self._wrong_cookies, address_of(connection))


def _compare(shown: str, right: str, guesses: Allowances, address: str) -> None:
    """Refuse a wrong value, and any value from an address that has used up its guesses."""
    if address not in guesses:
        guesses.tidy()
    charge(guesses[address])
    if not secrets.compare_digest(shown.encode("utf-8", "replace"), right.encode()):
        raise Refusal("scan_the_code")
    guesses[address].spend(-1)
