"""A server under load on loopback, ended by kill -9.

    python -m benchmarks.load [--players 500] [--seconds 600]

Each player has an account and a watcher, and wins one ranked game of Konträr after another at
one move a second. Half of the players and half of the watchers use telnet, the others the
page's WebSocket. A server keeps its deal numbers secret, so the players read them from its
database and solve them. One more person makes trouble (see `load_trouble.py`), and the times are
those of the others. Afterwards the database must hold every acknowledged move and EP.
"""

import argparse
import asyncio
import os
import random
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil
from argon2 import PasswordHasher
from websockets.exceptions import ConnectionClosed

import geduld
from benchmarks.load_clients import PASSWORD, Client, Page, Telnet
from benchmarks.load_trouble import PAST_GAMES, make_trouble
from benchmarks.stored_games import store_game
from geduld.server.accounts import changes
from geduld.store import Store


@dataclass
class Run:
    """What the clients know and have measured."""

    database: sqlite3.Connection
    times: list[float] = field(default_factory=list)
    moves: dict[int, int] = field(default_factory=dict)
    """Acknowledged moves by game id."""
    won: set[int] = field(default_factory=set)
    trouble: list[str] = field(default_factory=list)
    """The troublemaker's commands that were answered."""


async def play(client: Client, player: int, run: Run) -> None:
    """Play until the server goes away."""
    due = time.perf_counter() + random.random()
    await asyncio.sleep(due - time.perf_counter())
    with suppress(ConnectionError, ConnectionClosed, asyncio.IncompleteReadError):
        while True:
            await client.command("neustart")
            latest = "SELECT id, deal FROM games WHERE player = ? ORDER BY id DESC"
            game, deal = run.database.execute(latest, (player,)).fetchone()
            line = geduld.solve(geduld.Game.deal("kontraer", deal)).moves
            for count, move in enumerate(line, 1):
                due += 1
                await asyncio.sleep(due - time.perf_counter())
                began = time.perf_counter()
                await client.move(str(move))
                run.times.append(time.perf_counter() - began)
                run.moves[game] = count
            run.won |= {game} if line else set()


async def load(
    server: psutil.Process, ports: list[int], tokens: list[str], seconds: int, run: Run
) -> list[float]:
    """Seat everyone, let them play, kill the server; return its memory in MB over time."""
    clients: list[Client] = []
    *tokens, troublemaker = tokens
    tasks = []
    for index, token in enumerate(tokens):
        source = f"127.1.{index // 200}.{index % 200 + 1}"
        if index % 4 in (0, 3):
            clients.append(await Telnet.enter(ports[1], source, f"Person{index}"))
        else:
            clients.append(await Page.enter(ports[0], source, token))
        await clients[-1].command(f"tisch {index // 2 + 1}")
    for index, client in enumerate(clients):
        tasks.append(
            asyncio.create_task(client.watch() if index % 2 else play(client, index + 1, run))
        )
    table = len(tokens) // 2 + 1
    tasks.append(asyncio.create_task(make_trouble(ports[0], troublemaker, table, run.trouble)))
    memory, used = [], sum(server.cpu_times()[:2])
    for _ in range(10):
        await asyncio.sleep(seconds / 10)
        memory.append(server.memory_info().rss / 1e6)
    print(
        f"server's processor time: {(sum(server.cpu_times()[:2]) - used) / seconds:.0%} of a core"
    )
    assert not any(task.done() for task in tasks), [task for task in tasks if task.done()][:1]
    server.kill()
    await asyncio.gather(*tasks, return_exceptions=True)
    return memory


def make_accounts(path: Path, count: int) -> list[str]:
    """Accounts with the ids 1 to `count`; the last has a long history. Returns their tokens."""
    password = PasswordHasher(1, 8, 1).hash(PASSWORD)  # cheap: signing in is not measured
    with closing(Store(path, sync_each_commit=False)) as store:
        rows = [changes.add(store, f"Person{index}", password) for index in range(count)]
        with store.database.transaction():
            store_game(store, rows[-1].id, geduld.Game.deal("kontraer", 1), "lost", PAST_GAMES)
            return [store.logins.add(row.id) for row in rows]


def losses(path: Path, run: Run) -> tuple[int, int]:
    """How many acknowledged moves and EP the database lacks."""
    moves = points = 0
    with closing(Store(path)) as store:
        for game, acknowledged in run.moves.items():
            row = store.games.get(game)
            moves += max(0, acknowledged - (store.steps.replay(row).move_count if row else 0))
            points += 30 - (row.points if row else 0) if game in run.won else 0
    return moves, points


def main() -> None:
    """Print the figures; exit with 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=600)
    options = parser.parse_args()
    geduld.solve(geduld.Game.deal("kontraer", 1))
    with tempfile.TemporaryDirectory() as home:
        path = Path(home, "server.sqlite3")
        tokens = make_accounts(path, 2 * options.players + 1)
        command = [
            sys.executable,
            "-m",
            "geduld",
            "serve",
            "--port=0",
            "--telnet-port=0",
            "--lang=en",
        ]
        with (
            Path(home, "log").open("w") as log,
            psutil.Popen(
                command, stdout=subprocess.PIPE, stderr=log, env=os.environ | {"GEDULD_HOME": home}
            ) as server,
            closing(sqlite3.connect(path)) as database,
        ):
            try:
                ports = [*map(int, re.findall(rb"[: ](\d{4,5})\b", server.stdout.readline()))]
                memory = asyncio.run(
                    load(server, ports, tokens, options.seconds, run := Run(database))
                )
            finally:
                with suppress(psutil.NoSuchProcess):
                    server.kill()
        lost = losses(path, run)
    usual, slow = statistics.median(run.times), statistics.quantiles(run.times, n=100)[98]
    print(f"{len(run.times)} moves and {len(run.won)} wins in {options.seconds} s")
    print(f"the troublemaker had {len(run.trouble)} commands answered")
    print(f"median {usual * 1000:.1f} ms, 99th percentile {slow * 1000:.1f} ms (target 50 ms),")
    print(f"worst {max(run.times) * 1000:.0f} ms")
    print("memory in MB (target 400, flat):", *(f"{each:.0f}" for each in memory))
    print(f"after kill -9: {lost[0]} acknowledged moves and {lost[1]} EP lost")
    sys.exit(slow > 0.05 or max(memory) > 400 or any(lost))


if __name__ == "__main__":
    main()
