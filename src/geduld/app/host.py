"""The private table inside a web worker. It exchanges letters, as JSON text, with the page.

From the page, by `kind`:

    open     the first letter, with the browser's `language`
    message  one `message` of the protocol
    upload   a record or a backup, with an `id` and the reader's `language`
    search   news of the search `id`: its `progress`, its `result`, or that it `failed`

To the page: `event`, `answer` to an upload, `search` and `cancel` for the search worker, and
`failed` if there can be no table.
"""

import asyncio
import io
import json
import shutil
import tempfile
from collections.abc import Callable, Coroutine
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from geduld.app.remote_solver import RemoteSolver
from geduld.engine.errors import Refusal
from geduld.play import backups
from geduld.play.actions import importing
from geduld.play.private import PrivateHost
from geduld.play.room import Room
from geduld.play.searches import SearchLimits
from geduld.play.services import Services
from geduld.protocol.shapes import Json
from geduld.protocol.tab import Tab
from geduld.solver.questions import Load
from geduld.store import Store, StoreError
from geduld.texts.words import words_in

DATABASE = "geduld.sqlite3"
LIMITS = SearchLimits(turning_point=SearchLimits().turning_point._replace(nodes=50_000))
"""A phone closes a page that takes too much memory, so a review keeps to smaller trees."""


class AppHost:
    """Keeps its database in the folder `home`, and sends its letters with `post`."""

    def __init__(self, home: str, post: Callable[[str], None]) -> None:
        self._post_text = post
        self._solver = RemoteSolver(self._post)
        services = Services(open_store(Path(home)), limits=LIMITS)
        self._host = PrivateHost(services, self._solver)
        self._opened: asyncio.Future[Tab] = asyncio.Future()
        self._inbox: asyncio.Queue[Json] = asyncio.Queue()
        self._tasks: set[asyncio.Future[Any]] = set()
        self._spawn(self._listen())

    def receive(self, text: str, file: Any = None) -> None:
        """Take a letter from the page. A `file` is a JavaScript array of bytes."""
        letter = json.loads(text)
        if letter["kind"] == "search":
            self._solver.hear(letter)
        elif letter["kind"] == "upload":
            self._spawn(self._answer(letter, file.to_bytes()))
        else:
            self._inbox.put_nowait(letter)

    async def _listen(self) -> None:
        """A fault ends the table, as it ends a server's connection. The page offers a new start."""
        try:
            tab = Tab(self._host.enter, Room(), self._send, (await self._inbox.get())["language"])
            await tab.open()
            self._opened.set_result(tab)
            self._spawn(self._start_solver())
            while True:
                await tab.receive(json.dumps((await self._inbox.get())["message"]))
        except Exception as error:
            self._post({"kind": "failed", "cause": f"{type(error).__name__}: {error}"})
            raise

    async def _start_solver(self) -> None:
        """Start the search worker now, so that the first hint need not wait for it."""
        with suppress(Refusal):  # the next search tries again, and tells the player
            await self._solver.ask(Load())

    async def _answer(self, upload: Json, file: bytes) -> None:
        answer = None
        try:
            await self._take(io.BytesIO(file), upload["name"])
        except Refusal as refusal:
            answer = {"code": refusal.code, "text": words_in(upload["language"]).refusal(refusal)}
        self._post({"kind": "answer", "id": upload["id"], "refusal": answer})

    async def _take(self, file: io.BytesIO, name: str) -> None:
        session = (await self._opened).session
        action = await importing.action_for(file, name, self._solver, session.services.slicer)
        await (await session.perform(action(session)))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.ensure_future(work))
        task.add_done_callback(self._tasks.discard)

    def _send(self, event: Json) -> None:
        self._post({"kind": "event", "event": event})

    def _post(self, letter: Json) -> None:
        self._post_text(json.dumps(letter))


def open_store(home: Path) -> Store:
    """The second release set a damaged database aside unread, under a name with ten digits. Its
    games are rescued once, and it then gets a name like those that a repair gives."""
    store = Store.local(home / DATABASE)
    for unread in list(home.glob(f"damaged-{'[0-9]' * 10}-{DATABASE}")):
        files = list(home.glob(f"{unread.name}*"))
        with suppress(StoreError), tempfile.TemporaryDirectory() as folder:
            for file in files:
                shutil.copy(file, folder)
            with closing(Store.local(Path(folder, unread.name))) as other:
                backups.take_in(store, other)
            for file in files:
                file.rename(file.with_name(file.name.replace(DATABASE, f"1-{DATABASE}")))
    return store
