"""The load benchmark's troublemaker: one person who sends the costliest commands from many tabs."""

import asyncio
import itertools
import urllib.request
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from benchmarks.event_loop import SLOW_TO_CALL_STUCK, long_record
from benchmarks.load_clients import Page

TABS = 8
PAST_GAMES = 100_000
_COMMANDS = (
    *("weiter", "zurueck", "vor", "zurueck", "vor", "vor alles", "protokoll", "zurueck alles"),
    *("weiter", "partien", "rangliste", "weiter", "statistik"),
)


async def make_trouble(port: int, cookie: str, table: int, answered: list[str]) -> None:
    """Import two games of 20,000 moves and a nearly stuck one, and go round them for ever."""
    tabs = [await Page.enter(port, "127.2.0.1", cookie) for _ in range(TABS)]
    for tab in tabs:
        await tab.command(f"tisch {table}")
    for record in [long_record(shuffles=False)] * 2 + [SLOW_TO_CALL_STUCK.read_bytes()]:
        await asyncio.to_thread(_upload, port, cookie, record)

    async def repeat(tab: Page, start: int) -> None:
        with suppress(ConnectionError, ConnectionClosed):
            for line in itertools.islice(itertools.cycle(_COMMANDS), start, None):
                await tab.command(line)
                answered.append(line)

    await asyncio.gather(*(repeat(tab, start) for start, tab in enumerate(tabs)))


def _upload(port: int, cookie: str, record: bytes) -> None:
    url, headers = f"http://127.0.0.1:{port}/import", {"Cookie": cookie}
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    direct.open(urllib.request.Request(url, record, headers)).close()
