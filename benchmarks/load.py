"""A server under load on loopback, ended by kill -9.

    python -m benchmarks.load [--players 1000 | --races 100] [--seconds 180] [--no-trouble]

Each player has an account and a watcher, and wins one ranked game of Konträr after another at
one move a second. Half of the players and half of the watchers use telnet, the others the
page's WebSocket. A server keeps its deal numbers secret, so the players read them from its
database and solve them. One more person makes trouble (see `load_trouble.py`), and the times are
those of the others. Afterwards the database must hold every acknowledged move and EP.

With --races, the players race in eights, and then again in a rematch. Each of them follows the
progress of seven others, and nobody watches.

Every move is synced, so set TMPDIR to a folder on a real disk if the usual one is in memory.
"""

import argparse
import asyncio
import gc
import os
import re
import resource
import sqlite3
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, suppress
from multiprocessing import get_context
from pathlib import Path

import psutil
from argon2 import PasswordHasher

import geduld
from benchmarks.load_clients import PASSWORD, Client, Page, Telnet
from benchmarks.load_players import RACERS, STARTING_SECONDS, Activity, Run, seat_pair, seat_racers
from benchmarks.load_trouble import PAST_GAMES, TABS, make_trouble
from benchmarks.stored_games import store_game
from geduld.server.accounts import changes
from geduld.server.hall.races.stewards import COUNTDOWN_SECONDS
from geduld.store import Store
from geduld.store.checkpoints import log_of


async def load(
    server: psutil.Process,
    ports: list[int],
    cookies: list[str],
    options: argparse.Namespace,
    run: Run,
) -> tuple[list[float], float, float]:
    """Seat everyone, let them play and kill the server.

    Returns its memory in MB over time, and the processor time that it used, in all and per move.
    """
    *cookies, troublemaker = cookies

    async def enter(player: int) -> Client:
        index = player - 1
        source = f"127.1.{index // 200}.{index % 200 + 1}"
        if index % 4 in (0, 3):
            return await Telnet.enter(ports[1], source, f"Person{index}")
        return await Page.enter(ports[0], source, cookies[index])

    async def seat(first: int) -> list[Activity]:
        async with door:
            return await (seat_racers if options.races else seat_pair)(enter, first, run)

    door, group = asyncio.Semaphore(20), RACERS if options.races else 2
    seated = await asyncio.gather(*map(seat, range(1, len(cookies), group)))
    gc.disable()  # the clients' garbage collection is not what is measured
    tasks = [asyncio.ensure_future(activity) for each in seated for activity in each]
    if options.trouble:
        table = options.players + 1
        tasks.append(asyncio.create_task(make_trouble(ports[0], troublemaker, table, run.trouble)))
    await asyncio.sleep(STARTING_SECONDS + COUNTDOWN_SECONDS if options.races else 0)
    made = len(run.times)
    memory, before = [], sum(server.cpu_times()[:2])
    for _ in range(10):
        await asyncio.sleep(options.seconds / 10)
        memory.append(server.memory_info().rss / 1e6)
    used = sum(server.cpu_times()[:2]) - before
    each = used / (len(run.times) - made)
    assert not any(task.done() for task in tasks), [task for task in tasks if task.done()][:1]
    server.kill()
    await asyncio.gather(*tasks, return_exceptions=True)
    return memory, used, each


def make_accounts(path: Path, count: int, past_games: int) -> list[str]:
    """Accounts with the ids 1 to `count`; the last has a long history. Returns their cookies."""
    password = PasswordHasher(1, 8, 1).hash(PASSWORD)  # cheap: signing in is not measured
    with closing(Store(path, sync_each_commit=False)) as store:
        rows = [changes.add(store, f"Person{index}", password) for index in range(count)]
        with store.database.transaction():
            store_game(store, rows[-1].id, geduld.Game.deal("kontraer", 1), "lost", past_games)
            return [f"geduld-{store.logins.server_id()}={store.logins.add(row.id)}" for row in rows]


def losses(path: Path, run: Run) -> tuple[int, int]:
    """How many acknowledged moves and EP the database lacks."""
    moves = points = 0
    with closing(Store(path)) as store:
        for game, acknowledged in run.moves.items():
            row = store.games.get(game)
            moves += max(0, acknowledged - (store.steps.replay(row).move_count if row else 0))
            points += 30 - (row.points if row else 0) if game in run.won else 0
    return moves, points


def keep_to_one_core() -> None:
    """Real clients are elsewhere, so these must not push the server off its core."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def report(who: str, times: list[float]) -> float:
    """Print how long these people have waited, and return the 99th percentile."""
    usual, slow = statistics.median(times), statistics.quantiles(times, n=100)[98]
    print(
        f"{who}: median {usual * 1000:.1f} ms, 99th percentile {slow * 1000:.1f} ms"
        f" (target 50 ms), worst {max(times) * 1000:.0f} ms"
    )
    return slow


def main() -> None:
    """Print the figures; exit with 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--races", type=int, default=0)
    parser.add_argument("--seconds", type=int, default=180)
    parser.add_argument("--trouble", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    options.players = RACERS * options.races or options.players
    people = options.players if options.races else 2 * options.players
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    wanted = 4 * options.players + 256
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, most_files % 2**63), most_files))
    with tempfile.TemporaryDirectory() as home:
        path = Path(home, "server.sqlite3")
        cookies = make_accounts(path, people + 1, PAST_GAMES if options.trouble else 1)
        command = [
            sys.executable,
            "-m",
            "geduld",
            "serve",
            "--port=0",
            "--telnet-port=0",
            "--lang=en",
            f"--max-tables={options.players + 1}",
            f"--max-connections={people + TABS}",
        ]
        with (
            Path(home, "log").open("w") as log,
            psutil.Popen(
                command, stdout=subprocess.PIPE, stderr=log, env=os.environ | {"GEDULD_HOME": home}
            ) as server,
            closing(sqlite3.connect(path)) as database,
            ProcessPoolExecutor(1, get_context("spawn"), os.nice, (19,)) as solver,
        ):
            try:
                ports = [*map(int, re.findall(rb"[: ](\d{4,5})\b", server.stdout.readline()))]
                keep_to_one_core()
                run = Run(database, solver)
                memory, used, each = asyncio.run(load(server, ports, cookies, options, run))
                log_size = log_of(path).stat().st_size
            finally:
                with suppress(psutil.NoSuchProcess):
                    server.kill()
        lost = losses(path, run)
    print(f"{len(run.times)} moves and {len(run.won)} wins")
    if options.races:
        print(f"{options.races} races at a time, and {run.races} finished")
        print(f"the pages were sent the standings {Page.standings} times")
    print(f"the troublemaker had {len(run.trouble)} commands answered")
    waits = {"players": run.times, "watchers": run.watchers_times}
    slow = max(report(who, times) for who, times in waits.items() if times)
    share, each = used / options.seconds, each * 1000
    print(f"server's processor time: {share:.0%} of a core, or {each:.2f} ms a move")
    print(f"write-ahead log at the end: {log_size / 1e6:.0f} MB")
    print("memory in MB (target 400, flat):", *(f"{each:.0f}" for each in memory))
    print(f"after kill -9: {lost[0]} acknowledged moves and {lost[1]} EP lost")
    sys.exit(slow > 0.05 or max(memory) > 400 or any(lost))


if __name__ == "__main__":
    main()
