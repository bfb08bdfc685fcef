"""What the load benchmark's people do: play alone, watch, or race."""

import asyncio
import random
import sqlite3
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, field

from websockets.exceptions import ConnectionClosed

import geduld
from benchmarks.load_clients import Client

RACERS = 8
STARTING_SECONDS = 10
"""The first races start at random moments within this time."""
_SERVER_GONE = ConnectionError, ConnectionClosed, asyncio.IncompleteReadError

Enter = Callable[[int], Awaitable[Client]]
"""Signs in the player with this id."""
Activity = Awaitable[None]


@dataclass
class Run:
    """What the clients know and have measured."""

    database: sqlite3.Connection
    solver: Executor
    times: list[float] = field(default_factory=list)
    """From sending a move to its answer."""
    watchers_times: list[float] = field(default_factory=list)
    """From sending a move until the watcher is told."""
    unseen: dict[int, float] = field(default_factory=dict)
    """By player, when the move was sent that the watcher is waiting for."""
    moves: dict[int, int] = field(default_factory=dict)
    """Acknowledged moves by game id."""
    won: set[int] = field(default_factory=set)
    trouble: list[str] = field(default_factory=list)
    """The troublemaker's commands that were answered."""
    races: int = 0
    """How many races all their racers have finished."""


def winning_line(deal: int) -> list[str]:
    """The moves that win a deal, if any are found."""
    found = geduld.solve(geduld.Game.deal("kontraer", deal), positions=100_000)
    return [str(move) for move in found.moves]


async def seat_pair(enter: Enter, player: int, run: Run) -> list[Activity]:
    """Seat a player at a new game, and the next person beside them. Returns what they will do."""
    client, watcher = await enter(player), await enter(player + 1)
    for each in client, watcher:
        await each.command(f"tisch {player // 2 + 1}")
    watching = asyncio.create_task(_watch(watcher, player, run))
    return [_play(client, player, await _deal(client, player, run), run), watching]


async def seat_racers(enter: Enter, first: int, run: Run) -> list[Activity]:
    """Have this player open a race, and the next seven join it. Returns what they will do."""
    clients = {player: await enter(player) for player in range(first, first + RACERS)}
    await _gather(clients, "wettlauf kontraer", f"mitmachen Person{first - 1}")
    return [_race(clients, run)]


def _current_game(player: int, run: Run) -> tuple[int, int]:
    latest = "SELECT id, deal FROM games WHERE id = (SELECT current_game FROM players WHERE id = ?)"
    ((game, number),) = run.database.execute(latest, (player,))
    return game, number


async def _solved(number: int, run: Run) -> list[str]:
    """Solving it in this process, or with its priority, would spoil the times."""
    return await asyncio.wrap_future(run.solver.submit(winning_line, number))


async def _deal(client: Client, player: int, run: Run) -> tuple[int, list[str]]:
    await client.command("neustart")
    game, number = _current_game(player, run)
    return game, await _solved(number, run)


async def _win(client: Client, player: int, game: int, line: list[str], run: Run) -> None:
    due = time.perf_counter() - random.random()
    for count, move in enumerate(line, 1):
        due += 1
        await asyncio.sleep(due - time.perf_counter())
        began = run.unseen[player] = time.perf_counter()
        await client.move(move)
        run.times.append(time.perf_counter() - began)
        run.moves[game] = count
    run.won |= {game} if line else set()


async def _play(client: Client, player: int, dealt: tuple[int, list[str]], run: Run) -> None:
    with suppress(*_SERVER_GONE):
        while True:
            await _win(client, player, *dealt, run)
            dealt = await _deal(client, player, run)


async def _watch(client: Client, player: int, run: Run) -> None:
    def note() -> None:
        if began := run.unseen.pop(player, None):
            run.watchers_times.append(time.perf_counter() - began)

    await client.watch(note)


async def _gather(clients: dict[int, Client], opening: str, joining: str) -> None:
    first, *others = clients.values()
    await first.send(opening)
    await first.until("You have opened a race")
    for other in others:
        await other.send(joining)
        await other.until("You are in the race")


async def _race(clients: dict[int, Client], run: Run) -> None:
    await asyncio.sleep(random.random() * STARTING_SECONDS)
    with suppress(*_SERVER_GONE):
        await clients[min(clients)].send("los")
        while True:
            for client in clients.values():
                await client.until("New game")
            line = await _solved(_current_game(min(clients), run)[1], run)
            games = {player: _current_game(player, run)[0] for player in clients}
            await asyncio.gather(*(_win(clients[p], p, games[p], line, run) for p in clients))
            run.races += 1
            await _gather(clients, "revanche", "revanche")
