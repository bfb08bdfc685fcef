"""A shared server's side of the routes: the cookie, signing in and out, and accounts."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route
from starlette.websockets import WebSocket

from geduld.engine.errors import Refusal
from geduld.play.room import Room
from geduld.play.session import Listener, Session
from geduld.protocol.messages import MAX_MESSAGE_BYTES, Message
from geduld.server.hall.lobby import Link
from geduld.server.hall.room import SharedRoom
from geduld.server.health import Health
from geduld.server.http.cookies import Cookies
from geduld.server.http.requests import address_of, body_of, language_of
from geduld.server.http.sockets import Enter
from geduld.server.http.transit import transit_of
from geduld.store import StoreError
from geduld.store.players import PlayerRow
from geduld.texts.words import words_in


class _Login(NamedTuple):
    row: PlayerRow
    token: str


class SharedSite:
    """`routes.Site` says what each public method does."""

    def __init__(self, room: SharedRoom, health: Health) -> None:
        self.room: Room = room
        self.services = room.lobby.services
        self._admission = room.admission
        self._health = health
        self._logins = self.services.store.logins
        self._cookies = Cookies(self._logins.server_id())

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/session", self._session),
            Route("/login", self._sign_in, methods=["POST"]),
            Route("/logout", self._sign_out, methods=["POST"]),
            Route("/account", self._edit_account, methods=["POST"]),
        ]

    def check_health(self) -> None:
        self._health.check()

    def admit_upload(self, request: Request) -> int:
        player = self._required_login(request).row.id
        self._admission.charge_upload(address_of(request))
        return player

    @contextmanager
    def admit_socket(self, socket: WebSocket) -> Iterator[Enter]:
        (row, token), address = self._required_login(socket), address_of(socket)

        def enter(hang_up: Callable[[], None], listener: Listener) -> Session:
            link = Link(address, hang_up, token, follows_lobby=True, in_the_clear=_is_clear(socket))
            return self._admission.lobby.enter(row, link, listener)

        with self._admission.connection(address):
            yield enter

    async def _session(self, request: Request) -> Response:
        """Who is signed in, and what the server offers. Asking renews the sign-in."""
        admission, login, is_safe = self._admission, self._login(request), not _is_clear(request)
        stray, is_renewed = self._cookies.stray_token(request), False
        with suppress(StoreError):  # the sign-in then lasts as long as it did before
            if stray and not login:
                login = self._take_over(stray, is_safe=is_safe)
            if login:
                self._logins.renew(login.token)
                is_renewed = True
        limits = admission.lobby.limits
        offers = {"registration": limits.registration and is_safe, "guests": limits.guests}
        clear = {} if is_safe else {"clear": {"safe_url": admission.trust.safe_url}}
        name = login and login.row.name
        response = JSONResponse({"shared": True, "name": name, **offers, **clear})
        if login and is_renewed:
            self._cookies.set(request, response, login.token)
            if stray:
                self._cookies.drop_stray(request, response)
        return response

    def _take_over(self, token: str, *, is_safe: bool) -> _Login | None:
        """Others may have read this token. A guest goes on, and an account must sign in again."""
        row = self._admission.by_login(token)
        if row and row.kind == "guest":
            return _Login(row, self._admission.replace_logins(row) if is_safe else token)
        if row:
            self._admission.sign_out(token)
        return None

    async def _sign_in(self, request: Request) -> Response:
        """Another tab may have signed in since this one was loaded.

        A guest has nothing but the cookie, so no sign-in replaces a guest's. Nor does a guest
        join an account's browser, where signing out of the one would end both.
        """
        admission, address = self._admission, address_of(request)
        given = Message(await body_of(request, MAX_MESSAGE_BYTES))
        as_guest, is_new = given.flag("guest"), given.flag("register")
        name, password = _field(given, "name"), _field(given, "password")
        if not as_guest:
            self._require_safety(request)
        before = self._login(request)
        if before and before.row.kind == "guest" and (as_guest or is_new):
            row = before.row
            row = row if as_guest else await admission.register(name, password, address, row)
            return JSONResponse({"name": row.name})
        present = before.row if before else self._stray_guest(request)
        if present and (as_guest or present.kind == "guest"):
            raise Refusal("signed_in_already", name=present.name)
        if as_guest:
            row = admission.guest(address, words_in(language_of(request))("login.guest"))
        else:
            enter = admission.register if is_new else admission.sign_in
            row = await enter(name, password, address)
        response = JSONResponse({"name": row.name})
        self._cookies.set(
            request, response, self._logins.add(row.id, before.token if before else "")
        )
        return response

    def _stray_guest(self, request: Request) -> PlayerRow | None:
        """The guest who came in with this browser over the other kind of connection."""
        token = self._cookies.stray_token(request)
        row = self._admission.by_login(token) if token else None
        return row if row and row.kind == "guest" else None

    async def _sign_out(self, request: Request) -> Response:
        response = JSONResponse({})
        self._cookies.drop(request, response)
        if token := self._cookies.token(request):
            self._admission.sign_out(token)
        return response

    async def _edit_account(self, request: Request) -> Response:
        """Turn a guest into an account, or change an account's password."""
        self._require_safety(request)
        given = Message(await body_of(request, MAX_MESSAGE_BYTES))
        (row, token), address = self._required_login(request), address_of(request)
        password, old = _field(given, "password"), _field(given, "old_password")
        if row.kind == "guest":
            row = await self._admission.register(_field(given, "name"), password, address, row)
        else:
            await self._admission.change_password(row, old, password, address, token)
        return JSONResponse({"name": row.name})

    def _login(self, connection: HTTPConnection) -> _Login | None:
        token = self._cookies.token(connection)
        row = self._admission.by_login(token) if token else None
        if row and token and (row.kind == "guest" or not _is_clear(connection)):
            return _Login(row, token)
        return None

    def _required_login(self, connection: HTTPConnection) -> _Login:
        if (login := self._login(connection)) is None:
            raise Refusal("sign_in_first")
        return login

    def _require_safety(self, request: Request) -> None:
        if _is_clear(request):
            raise self._admission.trust.no_password()


def _is_clear(connection: HTTPConnection) -> bool:
    return transit_of(connection) == "clear"


def _field(given: Message, name: str) -> str:
    return given.optional(name, str) or ""
