"""For how long a command on a server holds the event loop, with the worst games and histories.

    python -m benchmarks.event_loop [--games 100000] [--rivals 10000]

The figure is the most processor time that one turn of the loop took while the command ran. The
player has that many past games and two games of 20,000 moves, and all watchers' seats are taken.
The rivals have tried the ranked Konträr on every day of this week and the last.
"""

import argparse
import asyncio
import gc
import json
import random
import selectors
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from datetime import timedelta
from functools import partial
from pathlib import Path

from benchmarks.stored_games import store_game, store_week
from geduld import Game, Move
from geduld.engine.records import MAX_MOVES
from geduld.play.actions import deals
from geduld.play.actions.access import own_game
from geduld.play.actions.rankings import LINES_PER_PAGE
from geduld.play.searches import read_record
from geduld.protocol.tab import Tab
from geduld.server.hall.admission import Admission
from geduld.server.hall.lobby import Link, Lobby
from geduld.server.hall.room import SharedRoom
from geduld.server.limits import MAX_SEATS, ServerLimits
from geduld.solver.questions import Load
from geduld.store import Store
from geduld.store.players import PlayerRow
from geduld.workers.pool import WorkerPool

TARGET = 0.020
SLOW_TO_CALL_STUCK = Path(__file__).parents[1] / "tests/cases/slow-to-call-stuck.geduld"
COMMANDS = (
    *("zurueck alles", "weiter", "vor alles", "protokoll", "tipp", "nochmal 1", "vor alles"),
    *("nochmal 1", "d", "abbruch", "analyse", "stellung 1", "weiter", "abbruch", "nochmal 19999"),
    *("statistik", "partien", "partien 4000", "rangliste", "tagesblatt", "tische", "neustart"),
    *("rangliste gestern", "rangliste letzte woche", "rangliste gestern seite {last}"),
    "rangliste letzte woche seite {last}",
)


def long_record(*, shuffles: bool) -> bytes:
    """A record of the most moves allowed: draws, or shuffles, which are the longest to write."""
    game = Game.deal("kontraer", 1)
    stock = (*game.position.stock.down, *game.position.stock.up)
    move = Move("shuffle", cards=stock) if shuffles else Move("draw")
    return f"game: kontraer\ndeal: 1\nmoves:{f' {move}' * MAX_MOVES}".encode()


class TimedSelector(selectors.DefaultSelector):
    """Notes the most processor time that the loop has used between two looks at its sockets."""

    longest = 0.0
    _since = 0.0

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        self.longest = max(self.longest, time.thread_time() - self._since)
        try:
            return super().select(timeout)
        finally:
            self._since = time.thread_time()


async def measure(store: Store, games: int, rivals: int, timer: TimedSelector) -> dict[str, float]:
    """Each command's longest turn."""
    pool = WorkerPool()
    lobby = Lobby(store, ServerLimits(), pool)
    room, found = SharedRoom(Admission(lobby)), dict[str, float]()

    async def open_tab(account: PlayerRow | None = None) -> Tab:
        enter = partial(lobby.enter, account or store.players.add_guest(), Link(""))
        tab = Tab(enter, room, lambda message: void(json.dumps(message)), "de")
        await tab.open()
        return tab

    async def command(tab: Tab, line: str) -> None:
        await tab.receive(json.dumps({"type": "command", "line": line}))
        await asyncio.gather(*tab.session.tasks)

    async def upload(record: bytes) -> None:
        game = await read_record(record, pool, lobby.services.slicer)
        await deals.load(player.session, game)

    async def note(name: str, work: Callable[[], Awaitable[None]]) -> None:
        await asyncio.sleep(0)
        timer.longest = 0.0
        await work()
        await asyncio.sleep(0)
        found[name] = max(found.get(name, 0.0), timer.longest)

    await pool.ask(Load())
    player = await open_tab()
    with store.database.transaction():
        store_game(store, player.session.player.id, Game.deal("kontraer", 2), "lost", games)
    today = lobby.services.clock.today()
    store_week(store, today - timedelta(today.weekday() + 1), rivals, random.Random(1))
    store_week(store, today, rivals, random.Random(2))
    await command(player, "tisch 1")
    for _ in range(MAX_SEATS - 1):
        await command(await open_tab(), "tisch 1")
    for shuffles in False, True:
        await note("import", partial(upload, long_record(shuffles=shuffles)))
    for line in COMMANDS:
        await note(line, partial(command, player, line.format(last=rivals // LINES_PER_PAGE)))
    rival = await open_tab(store.players.named(f"Player{rivals}"))
    for line in "rangliste", "rangliste woche":
        await note(f"{line}, with an own line", partial(command, rival, line))
    await upload(SLOW_TO_CALL_STUCK.read_bytes())
    for line in "zurueck", "vor":
        await note(f"{line}, nearly stuck", partial(command, player, line))
    chance = random.Random(1)
    for deal in range(1, 6):
        await upload(f"game: koenigsbergerin\ndeal: {deal}".encode())
        _, saved = own_game(player.session)
        while saved.game.move_count < 150 and (legal := saved.game.legal_moves()):
            await note("random moves", partial(command, player, str(chance.choice(legal))))
    lobby.close()
    await pool.close()
    return found


def void(_value: object) -> None:
    """A message that has been encoded goes nowhere."""


def main() -> None:
    """Print the figures; exit with 1 if the target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--rivals", type=int, default=10_000)
    wanted = parser.parse_args()
    gc.set_threshold(50_000)  # as the command line does
    timer = TimedSelector()
    with (
        asyncio.Runner(loop_factory=partial(asyncio.SelectorEventLoop, timer)) as runner,
        tempfile.TemporaryDirectory() as home,
        closing(Store(Path(home, "server.sqlite3"), sync_each_commit=False)) as store,
    ):
        found = runner.run(measure(store, wanted.games, wanted.rivals, timer))
    for name, seconds in sorted(found.items(), key=lambda item: -item[1]):
        print(f"{seconds * 1000:5.1f} ms  {name}")
    sys.exit(max(found.values()) > TARGET)


if __name__ == "__main__":
    main()
