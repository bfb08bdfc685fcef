"""Typed play and the page's protocol inside the test's own process, on a real database."""

import asyncio
import inspect
import json
import pickle
from contextlib import closing
from datetime import UTC
from functools import partial

import pytest

from geduld.console.dialogue import Device, Dialogue
from geduld.engine.errors import Refusal
from geduld.play.private import PrivateHost
from geduld.play.room import Room
from geduld.play.searches import SearchLimits
from geduld.play.services import Clock, Services
from geduld.protocol.tab import Tab
from geduld.server.hall.admission import Admission
from geduld.server.hall.lobby import Link, Lobby
from geduld.server.hall.room import SharedRoom
from geduld.server.limits import ServerLimits
from geduld.solver.budget import Limit
from geduld.solver.questions import Asker, answer_in, reply_to
from geduld.store import Store
from geduld.workers.pool import Turns


class FakeClock(Clock):
    """Stands still until a test moves `time`, which begins at 2027-01-15 08:00 UTC."""

    def __init__(self, zone=UTC):
        super().__init__(zone)
        self.time = 1_800_000_000.0

    def now(self):
        return self.time

    monotonic = now


LIMITS = SearchLimits(
    *[Limit(positions=30_000)] * 6,
    winnable_deal=Limit(positions=1_000_000),
    report_seconds=None,
    warning_seconds=None,
)
"""No clock has a say in what these tests are told."""


class InlinePool:
    """Runs the real searches in this process, which spares a test the start of another."""

    async def ask(self, question, on_progress=lambda _: None):
        await asyncio.sleep(0)
        return answer_in(reply_to(pickle.dumps(question), Asker(progress=on_progress)), question)

    async def close(self):
        pass


class RefusingPool(InlinePool):
    """The solver of a computer on which it does not run."""

    async def ask(self, question, on_progress=None):
        raise Refusal("no_solver")


class UnaskedPool(InlinePool):
    """A solver that nobody may wait for."""

    async def ask(self, question, on_progress=None):
        pytest.fail(f"the solver was asked {type(question).__name__}")


class House:
    """A host and its event loop. With `limits`, it is a shared server's lobby."""

    def __init__(
        self, path, limits: ServerLimits | None = None, clock=None, pool=None, searches=LIMITS
    ):
        self.runner = asyncio.Runner()
        self.store = Store(path, sync_each_commit=False)
        self.pool = pool or InlinePool()
        if limits:
            self.host = Lobby(self.store, limits, self.pool, clock, searches)
            self.room = SharedRoom(Admission(self.host))
        else:
            services = Services(self.store, clock or Clock(), limits=searches)
            self.host, self.room = PrivateHost(services, Turns(self.pool)), Room()

    def enter(self, name=None, **options):
        """A visit by the local player, by an account, or by a `guest`."""
        return Visit(self, self._way_in(name), **options)

    def open_tab(self, name=None, language="en"):
        """Like `enter`, for a page."""
        return Page(self, self._way_in(name, follows_lobby=True), language)

    def call(self, function, *arguments):
        """Call a function, or run a coroutine function, on the event loop."""

        async def on_loop():
            result = function(*arguments)
            return await result if inspect.iscoroutine(result) else result

        return self.runner.run(on_loop())

    def close(self):
        with closing(self.store), self.runner:
            self.call(self.host.close)
            self.call(self.pool.close)

    def _way_in(self, name, **link):
        if name is None:
            return self.host.enter
        players = self.store.players
        row = players.add_guest() if name == "guest" else players.named(name)
        row = row or players.add("account", name, "no hash")
        return partial(self.host.enter, row, Link("", **link))


class Page:
    """Call it with a message's type and fields; it returns the answer. `heard` has everything."""

    def __init__(self, house, enter, language):
        self._house, self.heard = house, []
        self.tab = Tab(enter, house.room, self._hear, language)
        self.session = self.tab.session
        house.call(self.tab.open)

    def __call__(self, kind, **fields):
        message = {"type": kind, "id": 1, "revision": self.last("state")["revision"], **fields}
        self._house.call(self._send, json.dumps(message))
        return self.last("done", "refused")

    send = __call__

    def last(self, *kinds):
        return next(message for message in reversed(self.heard) if message["type"] in kinds)

    def leave(self):
        self._house.call(self.tab.close)

    async def _send(self, data):
        await self.tab.receive(data)
        await asyncio.gather(*self.session.tasks)

    def _hear(self, message):
        self.heard.append(json.loads(json.dumps(message)))


class Visit:
    """Call it with lines; it returns what was shown since the last call."""

    def __init__(self, house, enter, *, language="en", interactive=False, utf8=True, **size):
        self._house, self._lines = house, []
        device = Device(self._lines.extend, language, lambda: utf8, lambda: False, interactive)
        for side, length in size.items():  # rows and columns
            setattr(device, side, lambda length=length: length)
        self.dialogue = Dialogue(enter, house.room, device)
        self.session = self.dialogue.session
        house.call(house.host.seat, self.session)

    def __call__(self, *lines):
        for line in lines:
            self._house.runner.run(self.dialogue.submit(line))
        shown = "\n".join(self._lines)
        self._lines.clear()
        return shown

    @property
    def saved(self):
        return self.session.table.saved

    @property
    def moves(self):
        return " ".join(map(str, self.saved.game.moves))

    def leave(self):
        self._house.call(self.dialogue.close)


def typed(notation):
    """A move in notation as the German command that the Konträr sheet would use."""
    if notation == "d":
        return "aufdecken"
    source, target = notation.split("-")
    if target == "f":
        return f"rausl {source}"
    target, _, count = target.partition("x")
    return f"spiele {source}x{count or 1}, {target}"
