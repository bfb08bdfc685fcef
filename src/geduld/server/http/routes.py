"""The routes that every page needs. Handlers are coroutines, because tables live on the loop."""

import io
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager
from typing import IO, Protocol

from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from geduld.engine import records
from geduld.engine.errors import Refusal
from geduld.play.actions import importing
from geduld.play.room import Room
from geduld.play.searches import Solver
from geduld.play.services import Services
from geduld.play.session import Session
from geduld.server.http import page, sockets
from geduld.server.http.requests import body_of, body_on_disk, language_of, refused
from geduld.store import backup_file
from geduld.texts.languages import checked_language
from geduld.texts.words import page_catalogue


class Site(Protocol):
    """All that differs between the private table and a shared server."""

    services: Services
    room: Room

    def routes(self) -> list[BaseRoute]:
        """The site's own routes. `/session` is one of them."""

    def check_health(self) -> None:
        """Raise a StoreError if the database does not work."""

    def admit_upload(self, request: Request) -> int:
        """The id of the player who may send this file, or a refusal."""

    def admit_socket(self, socket: WebSocket) -> AbstractContextManager[sockets.Enter]:
        """How this socket gets a session for as long as it is open, or a refusal."""


def make_app(site: Site, solver: Solver) -> Starlette:
    """The common routes together with the site's own."""
    routes = [
        Route("/", page.index),
        Route("/texts/{language}.json", texts),
        Route("/manual/{language}.json", manual_pages),
        Route("/health", health),
        Route("/import", import_file, methods=["POST"]),
        WebSocketRoute("/ws", socket),
        Route("/static/{name:path}", page.static),
        *site.routes(),
    ]
    app = Starlette(routes=routes, exception_handlers={Refusal: refused})
    app.state.site, app.state.solver, app.state.sockets = site, solver, sockets.Sockets(site.room)
    return app


async def texts(request: Request) -> JSONResponse:
    return JSONResponse(page_catalogue(checked_language(request.path_params["language"])))


async def manual_pages(request: Request) -> JSONResponse:
    from geduld.protocol import manual  # Markdown is not needed for the first table

    return JSONResponse(manual.pages(checked_language(request.path_params["language"])))


async def health(request: Request) -> JSONResponse:
    _site(request).check_health()
    return JSONResponse({"status": "ok"})


async def import_file(request: Request) -> JSONResponse:
    site = _site(request)
    player = site.admit_upload(request)
    async with _uploaded(request) as file:
        name, solver = request.query_params.get("name", ""), request.app.state.solver
        action = await importing.action_for(file, name, solver, site.services.slicer)
        return await _at_own_tab(request, player, action)


@asynccontextmanager
async def _uploaded(request: Request) -> AsyncIterator[IO[bytes]]:
    """A shared server restores no backups, so it reads no more than a record can have."""
    if _site(request).room.shared:
        yield io.BytesIO(await body_of(request, records.MAX_BYTES))
    else:
        async with body_on_disk(request, backup_file.MAX_BYTES) as file:
            yield file


async def _at_own_tab(request: Request, player: int, action: importing.Action) -> JSONResponse:
    """Act as the tab that the request names, or else as the player's tab that was used last."""
    wanted, state = request.query_params.get("tab"), request.app.state
    own = [
        tab.session
        for tab in state.sockets.tabs.values()
        if wanted in (None, tab.id) and tab.session.player.id == player
    ]
    if not own:
        raise Refusal("not_at_table")
    session: Session = max(own, key=lambda each: each.last_active)
    task = await session.perform(action(session))
    if task.cancelled():  # the tab was closed meanwhile
        raise Refusal("not_at_table")
    task.result()
    return JSONResponse({})


async def socket(websocket: WebSocket) -> None:
    language = language_of(websocket)
    await websocket.accept()
    try:
        with _site(websocket).admit_socket(websocket) as enter:
            await websocket.app.state.sockets.attend(websocket, enter, language)
    except Refusal as refusal:
        await sockets.turn_away(websocket, refusal, language)


def _site(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site
