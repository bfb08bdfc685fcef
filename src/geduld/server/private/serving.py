"""The browser table on this computer, which a phone in the same network may share."""

import asyncio
import re
import socket
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from functools import partial
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp

from geduld.engine.errors import Refusal
from geduld.play.private import PrivateHost
from geduld.play.services import Services
from geduld.play.table import Table
from geduld.server.http import hosting
from geduld.server.http.guard import LOOPBACK, Guard, origin_of_url
from geduld.server.http.routes import make_app
from geduld.server.private import phone_key
from geduld.server.private.phone import Invitation, own_address
from geduld.server.private.phone_gate import PhoneGate
from geduld.server.private.site import PrivateSite
from geduld.store import Store, StoreError
from geduld.texts.words import Words
from geduld.workers.pool import Turns, WorkerPool

HOST, USUAL_PORT = "127.0.0.1", 8435
WATCH_SECONDS = 0.5
"""How often the table looks for moves that a terminal has made, and at the phones' key."""


class _Phones(NamedTuple):
    """The second socket, which the network can reach."""

    listener: socket.socket
    invitation: Invitation


def serve(
    port: int | None, words: Words, *, open_browser: bool, phone: bool, address: str | None
) -> None:
    """Serve until Ctrl-C. With `phone`, do so also on `address` or the one that is found."""
    with ExitStack() as stack:
        store = stack.enter_context(closing(Store.local()))
        listener, phones = stack.enter_context(_listen(port, words)), None
        if phone:
            own_port = listener.getsockname()[1]
            second = stack.enter_context(_listen_for_phones(own_address(address), port, own_port))
            phones = _Phones(second, Invitation(hosting.url_of(second)))
        hosting.run(_serve(store, listener, phones, words, open_browser))


def _listen(port: int | None, words: Words) -> socket.socket:
    try:
        return hosting.listen(HOST, USUAL_PORT if port is None else port, "--port")
    except Refusal as refusal:
        if port is not None or refusal.code != "port_busy":
            raise
    print(words("cli.other_port", port=USUAL_PORT))
    return hosting.listen(HOST, 0, "--port")


def _listen_for_phones(address: str, wanted: int | None, own_port: int) -> socket.socket:
    """Phones remember the usual port, so they keep it even if the computer's table had to move."""
    if address == HOST:
        return hosting.listen(address, 0, "--port")
    if wanted is None:
        with suppress(Refusal):
            return hosting.listen(address, USUAL_PORT, "--port")
    return hosting.listen(address, own_port, "--port")


async def _serve(
    store: Store, listener: socket.socket, phones: _Phones | None, words: Words, open_browser: bool
) -> None:
    pool = WorkerPool()
    host = PrivateHost(Services(store), Turns(pool))
    stop, url = asyncio.Event(), hosting.url_of(listener)
    hosting.on_shutdown_request(stop.set)
    app = make_app(PrivateSite(host, phones.invitation if phones else None), pool)
    servers = {listener: hosting.WebServer(Guard(app, LOOPBACK))}
    print(words("cli.table_at", url=url), flush=True)
    if phones:
        servers[phones.listener] = hosting.WebServer(_for_phones(app, phones.invitation, store))
        app.add_route("/forget-phones", partial(_forget, phones.invitation, words), ["POST"])
        phones.invitation.show(words)
    if open_browser:  # a text browser would keep this call waiting
        threading.Thread(target=_open, args=(url, words), daemon=True).start()
    pool.start_soon()
    watching = asyncio.create_task(_watch(host.table, phones, words))
    try:
        await asyncio.gather(*(server.serve_until(stop, each) for each, server in servers.items()))
    finally:
        watching.cancel()
        host.close()
        await pool.close()


def _for_phones(app: ASGIApp, invitation: Invitation, store: Store) -> ASGIApp:
    host = origin_of_url(invitation.address).partition("://")[2]
    return Guard(PhoneGate(app, invitation, store.logins.server_id()), re.compile(re.escape(host)))


async def _forget(invitation: Invitation, words: Words, request: Request) -> JSONResponse:
    """The answer leaves the new link out, because a phone may have asked."""
    phone_key.forget_phones()
    invitation.renew(words)
    return JSONResponse({})


def _open(url: str, words: Words) -> None:
    with suppress(webbrowser.Error):
        if webbrowser.open(url):
            return
    print(words("cli.no_browser"), flush=True)


async def _watch(table: Table, phones: _Phones | None, words: Words) -> None:
    while True:
        await asyncio.sleep(WATCH_SECONDS)
        if phones and phones.invitation.is_stale:
            phones.invitation.renew(words)
        if table.seats:
            with suppress(StoreError):  # the player's next action reports it
                table.catch_up()
