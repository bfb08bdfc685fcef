"""Private tables that start in milliseconds, so that each test has a database of its own."""

import asyncio
from contextlib import asynccontextmanager, closing, contextmanager
from types import SimpleNamespace

from anyio.from_thread import start_blocking_portal
from starlette.datastructures import MutableHeaders

from geduld.play.private import PrivateHost
from geduld.play.services import Services
from geduld.server.http import hosting
from geduld.server.http.guard import LOOPBACK, Guard
from geduld.server.http.routes import make_app
from geduld.server.private.site import PrivateSite
from geduld.store import Store
from geduld.workers.pool import Turns, WorkerPool
from tests.visits import LIMITS


@contextmanager
def tables():
    """Gives a function that serves a new table, in place of the last one and at its address.

    The tables share a thread and real workers. Their searches are limited in positions alone.
    """
    door = _Door()
    with start_blocking_portal() as thread, thread.wrap_async_context_manager(door.open()):
        yield lambda database: thread.wrap_async_context_manager(door.lead_to(database))


class _Door:
    """The one web server. It lets browsers keep the page's files, which halves a test's start."""

    @asynccontextmanager
    async def open(self):
        self._pool, stop = WorkerPool(), asyncio.Event()
        with hosting.listen("127.0.0.1", 0, "") as listener:
            self._url, self._server = hosting.url_of(listener), hosting.WebServer(self)
            serving = asyncio.create_task(self._server.serve_until(stop, listener))
            yield
            stop.set()
            await serving
        await self._pool.close()

    @asynccontextmanager
    async def lead_to(self, database):
        with (
            closing(Store(database, sync_each_commit=False)) as store,
            closing(PrivateHost(Services(store, limits=LIMITS), Turns(self._pool))) as host,
        ):
            self._app = Guard(make_app(PrivateSite(host, None), self._pool), LOOPBACK)
            self._failures = []
            yield SimpleNamespace(url=self._url)
            await asyncio.gather(*self._server.server_state.tasks)  # until all tabs have left
        assert self._failures == []

    async def __call__(self, scope, receive, send):
        async def to_be_kept(message):
            if message["type"] == "http.response.start" and scope["path"].startswith("/static/"):
                MutableHeaders(scope=message)["Cache-Control"] = "max-age=3600"
            await send(message)

        try:
            await self._app(scope, receive, to_be_kept)
        except Exception as error:
            self._failures.append(error)
            raise
