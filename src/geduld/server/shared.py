"""A shared server with its two ports, from start to clean shutdown."""

import asyncio
import logging
import os
import socket
import ssl
import sys
import time
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from starlette.types import ASGIApp

from geduld.engine.errors import Refusal
from geduld.play import damage
from geduld.server.certificate import Certificate
from geduld.server.garbage import collect_seldom
from geduld.server.hall.admission import Admission
from geduld.server.hall.lobby import Lobby
from geduld.server.hall.room import SharedRoom
from geduld.server.hall.upkeep import keep_up
from geduld.server.health import Health
from geduld.server.http import hosting
from geduld.server.http.guard import LOOPBACK, Guard, origin_of_url
from geduld.server.http.holding import Holding
from geduld.server.http.routes import make_app
from geduld.server.http.shared_site import SharedSite
from geduld.server.http.transit import TransitCheck
from geduld.server.limits import ServerLimits
from geduld.server.speedups import fast_loop
from geduld.server.telnet.protocol import Telnet
from geduld.server.telnet.visit import status, visit
from geduld.server.trust import LOCAL_PROXIES, Trust, is_loopback, proxies_in
from geduld.store import Store, server_file
from geduld.store.locks import lock_beside
from geduld.store.syncing import GroupSyncs
from geduld.texts.sentences import notice
from geduld.texts.words import Words
from geduld.workers.sharing import SharedPool

log = logging.getLogger("geduld")


class Options(NamedTuple):
    """Where and how to listen."""

    host: str
    port: int
    telnet_port: int
    certificate: Path | None
    key: Path | None
    public_url: str | None
    proxy: str | None
    trusted_network: bool
    workers: int


def run(options: Options, limits: ServerLimits, words: Words) -> None:
    """Serve until Ctrl-C or a request to end."""
    tls = _tls(options)
    public_origin = origin_of_url(options.public_url) if options.public_url else None
    trust = _trust(options)
    _set_up_logging()
    _allow_many_sockets(limits.connections)
    with ExitStack() as stack:
        web = stack.enter_context(hosting.listen(options.host, options.port, "--port"))
        telnet = hosting.listen(options.host, options.telnet_port, "--telnet-port")
        stack.enter_context(telnet)
        stack.enter_context(lock_beside(server_file(), for_server=True))
        store = stack.enter_context(closing(Store.for_serving()))
        if store.repair:
            log.error("%s", notice(damage.report(store.repair, "server_repair_advice"), words))
        solver = SharedPool(options.workers)
        health = Health(store.database)
        admission = Admission(Lobby(store, limits, solver), trust)
        room = SharedRoom(stack.enter_context(closing(admission)))
        loopback = is_loopback(web.getsockname()[0])
        if not tls and (not loopback or (public_origin and not trust.safe_url)):
            print(words(_warning_without_tls(trust, limits)), file=sys.stderr, flush=True)
        routes = make_app(SharedSite(room, health), room.lobby.solver_time.free)
        app = Guard(routes, LOOPBACK if loopback else None, public_origin)
        serving = _serve(room, solver, TransitCheck(app, trust), web, telnet, tls, words)
        hosting.run(serving, fast_loop())


async def _serve(
    room: SharedRoom,
    solver: SharedPool,
    app: ASGIApp,
    web: socket.socket,
    telnet: socket.socket,
    tls: ssl.SSLContext | None,
    words: Words,
) -> None:
    lobby, stop = room.lobby, asyncio.Event()
    database = lobby.store.database
    disk = GroupSyncs(database, partial(_stop_dead, database.path, words))
    lobby.services.slicer.hold = disk.ready  # long work often ends in a write
    serve, report = partial(visit, room, words.language), partial(status, lobby, time.time())
    telnet_server = await asyncio.get_running_loop().create_server(
        lambda: Telnet(serve, report, disk), sock=telnet, ssl=tls, backlog=1024
    )

    def shut_down() -> None:
        telnet_server.close()
        for session in list(lobby.links):
            lobby.dismiss(session, "shutdown")
        disk.after_sync(stop.set)

    hosting.on_shutdown_request(shut_down)
    host, port = telnet.getsockname()[:2]
    url = hosting.url_of(web, tls=tls is not None)
    print(words("operator.listening", url=url, host=host, port=port), flush=True)
    sys.setswitchinterval(0.0005)  # every answer waits for the disk's thread to get its turn
    chores = [asyncio.create_task(chore) for chore in (keep_up(room), collect_seldom())]
    try:
        await hosting.WebServer(Holding(app, disk), tls).serve_until(stop, web)
    finally:
        for chore in chores:
            chore.cancel()
        lobby.close()
        await solver.close()
        await disk.close()
        log.info("stopped")


def _stop_dead(path: Path, words: Words, error: OSError) -> None:
    """End as in a crash. Nothing that waits for the disk leaves, and the next start recovers."""
    try:
        log.critical("%s", words("operator.cannot_sync", path=path, cause=error))
    finally:
        os._exit(1)


def _tls(options: Options) -> ssl.SSLContext | None:
    if options.certificate is None:
        if options.key:
            raise Refusal("key_needs_certificate")
        return None
    return Certificate(options.certificate, options.key).context


def _trust(options: Options) -> Trust:
    proxies = options.proxy or (LOCAL_PROXIES if options.public_url else None)
    return Trust(
        options.public_url, proxies_in(proxies) if proxies else (), options.trusted_network
    )


def _warning_without_tls(trust: Trust, limits: ServerLimits) -> str:
    """The key of what the operator must know. Refuses if no player could come in at all."""
    if trust.whole_network:
        return "operator.in_the_clear"
    if trust.safe_url:
        return "operator.only_through_proxy"
    if not limits.guests:
        raise Refusal("no_way_in")
    return "operator.only_guests"


def _set_up_logging() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    log.setLevel(logging.INFO)
    # The library would warn of every odd byte from a client, and a password could be among them.
    logging.getLogger("telnetlib3").setLevel(logging.CRITICAL)


def _allow_many_sockets(connections: int) -> None:
    """Many systems start a process with room for only 1,024 open files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * connections + 256
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(
                    resource.RLIMIT_NOFILE, (min(wanted, hard) if hard > 0 else wanted, hard)
                )
