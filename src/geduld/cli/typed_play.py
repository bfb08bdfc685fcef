"""Typed play on this computer, from a terminal or a pipe."""

import asyncio
import io
import sys
from collections.abc import Awaitable, Callable
from contextlib import closing
from typing import cast

from geduld.console import stdio
from geduld.console.dialogue import Device, Dialogue
from geduld.console.pipe import lines_of
from geduld.play.private import PrivateHost
from geduld.play.room import Room
from geduld.play.services import Services
from geduld.play.session import Session
from geduld.store import Store
from geduld.texts.words import system_language
from geduld.workers.pool import Turns, WorkerPool

Opening = Callable[[Session], Awaitable[None]]
"""An action that decides which game the visit begins with."""


def play(opening: Opening | None, language: str | None) -> None:
    """Play until `ende` or the end of input."""
    device = _device(language)
    with closing(Store.local()) as store, asyncio.Runner() as runner:
        pool = WorkerPool()
        host = PrivateHost(Services(store), Turns(pool))
        dialogue = Dialogue(host.enter, Room(), device)
        try:
            runner.run(_begin(dialogue, opening, pool))
            if device.interactive:
                runner.run(_converse(dialogue, device))
            else:
                for line in lines_of(cast(io.BufferedIOBase, sys.stdin.buffer)):
                    runner.run(dialogue.submit(line))
                    if dialogue.over:
                        break
        finally:
            host.close()
            runner.run(pool.close())


async def _begin(dialogue: Dialogue, opening: Opening | None, pool: WorkerPool) -> None:
    session = dialogue.session
    if not session.store.games.has_any(session.player.id):
        dialogue.say([dialogue.words("welcome.first"), ""])
    await session.host.seat(session, show=opening is None)
    if opening:
        await opening(session)
    if dialogue.asks:
        pool.start_soon()


async def _converse(dialogue: Dialogue, device: Device) -> None:
    """The line editor is imported only here, so that a pipe need not wait for it."""
    if stdio.is_dumb() and sys.platform != "win32":
        from geduld.console.dumb_terminal import converse
    else:
        from geduld.console.terminal import converse
    await converse(dialogue, device)


def _device(language: str | None) -> Device:
    """The device that standard input and output make."""
    return Device(
        stdio.write,
        language or system_language(),
        stdio.speaks_utf8,
        stdio.has_colour,
        interactive=sys.stdin.isatty() and sys.stdout.isatty(),
        insists=language is not None,
        rows=stdio.rows,
        columns=stdio.columns,
        forbids_colour=not stdio.has_colour(),
    )
