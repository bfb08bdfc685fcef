"""The private table's side of the routes. Whoever reaches it is its one player."""

from contextlib import AbstractContextManager, nullcontext

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route
from starlette.websockets import WebSocket

from geduld.play.private import PrivateHost
from geduld.play.room import Room
from geduld.server.http.sockets import Enter
from geduld.server.private.phone import Invitation

_SECRET = {"Cache-Control": "no-store"}


class PrivateSite:
    """`routes.Site` says what each method does."""

    def __init__(self, host: PrivateHost, invitation: Invitation | None = None) -> None:
        self._invitation = invitation
        self._host = host
        self.services = host.services
        self.room = Room()

    def routes(self) -> list[BaseRoute]:
        return [Route("/session", self._session), Route("/phone.svg", self._qr_code)]

    def check_health(self) -> None:
        self.services.store.players.get(self._host.player.id)

    def admit_upload(self, request: Request) -> int:
        return self._host.player.id

    def admit_socket(self, socket: WebSocket) -> AbstractContextManager[Enter]:
        return nullcontext(lambda _hang_up, listener: self._host.enter(listener))

    async def _session(self, request: Request) -> JSONResponse:
        facts = {"shared": False, "name": None, "registration": True, "guests": True}
        phone = {"phone": self._invitation.link} if self._invitation else {}
        return JSONResponse(facts | phone, headers=_SECRET)

    async def _qr_code(self, request: Request) -> Response:
        if self._invitation is None:
            return Response(status_code=404)
        return Response(self._invitation.svg(), headers=_SECRET, media_type="image/svg+xml")
