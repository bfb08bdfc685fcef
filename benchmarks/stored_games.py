"""Puts games straight into a database, for benchmarks that need a long history."""

import random
import secrets
import time
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from geduld import Game
from geduld.store import Store
from geduld.store.contests import Contest
from geduld.store.games import GameRow, Outcome


def store_game(
    store: Store, player: int, game: Game, outcome: Outcome | None = None, copies: int = 1
) -> int:
    """Store the game that many times, and return the id of the last copy.

    A game without moves gets other cards each time, as a real history would have.
    """
    cards, steps = [*map(str, game.cards)], [*game.history.written_steps()]
    number = 0
    for _ in range(copies):
        now = time.time()
        row = GameRow(
            *(
                0,
                secrets.token_hex(16),
                player,
                game.name,
                game.level,
                game.number,
                " ".join(cards),
            ),
            *("random", None, None, now, outcome),
        )._replace(steps=len(steps), moves=game.move_count, touched=now, deal_verdict="winnable")
        number = store.games.add(row).id
        store.steps.write(number, 0, steps)
        if not steps:
            random.shuffle(cards)
    return number


def store_history(path: Path, games: int, moves: int = 100) -> None:
    """A private database of lost games of Konträr, each of a deal of its own."""
    with closing(Store(path)) as store, store.database.transaction():
        player = store.players.local().id
        for number in range(1, games + 1):
            row = store.games.get(store_game(store, player, Game.deal("kontraer", number), "lost"))
            assert row
            store.games.update(row, row._replace(steps=moves, moves=moves, revision=moves + 1))
            store.steps.write(row.id, 0, ["d"] * moves)


def store_week(
    store: Store, today: date, players: int, chance: random.Random, slowest: int = 1000
) -> None:
    """So many accounts, each with an attempt at Konträr on every day from Monday up to today."""
    with store.database.transaction():
        names = [f"Player{n + 1}" for n in range(players)]
        accounts = [
            store.players.add("account", name) or store.players.named(name) for name in names
        ]
        for back in range(today.weekday(), -1, -1):
            day, game = today - timedelta(back), Game.deal("kontraer", back + 1)
            starts = datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp()
            contest = Contest(0, game.name, 3, "", back + 1, str(day), starts, starts + 86400)
            row = GameRow(
                *(0, "", 0, game.name, game.level, game.number, " ".join(map(str, game.cards))),
                *("daily", "ranking", str(day), starts),
                contest=store.contests.add(contest).id,
            )
            for account in filter(None, accounts):
                attempt = row._replace(
                    uid=secrets.token_hex(16),
                    player=account.id,
                    outcome="won" if chance.random() < 0.7 else "lost",
                    helped=chance.random() < 0.3,
                    seconds=chance.randint(1, slowest),
                )
                store.games.add(attempt)
