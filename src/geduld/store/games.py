"""Stored games: a row of facts, and the steps that were played."""

import time
from collections.abc import Sequence
from typing import Literal, NamedTuple

from geduld.engine.cards import read_card
from geduld.engine.errors import Refusal
from geduld.engine.game import Game, Step
from geduld.engine.games import rules_for
from geduld.store.database import Database

Outcome = Literal["won", "lost", "untouched"]
Barred = Literal["guest", "chosen", "loaded", "repeated", "daily", "revealed", "solved"]


class GameRow(NamedTuple):
    """One row of `games`; migrations/1.sql explains the columns."""

    id: int
    player: int
    game: str
    level: int | None
    deal: int | None
    cards: str
    daily: str | None = None
    outcome: Outcome | None = None
    barred: Barred | None = None
    helped: bool = False
    shuffled: bool = False
    steps: int = 0
    moves: int = 0
    revision: int = 0
    seconds: float = 0.0
    points: int = 0
    touched: float = 0.0


_SELECT = f"SELECT {', '.join(GameRow._fields)} FROM games"
_CHANGING = GameRow._fields[GameRow._fields.index("outcome") :]


class Games:
    """Queries on games. Changes belong inside a transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, player: int, game: Game, barred: Barred | None, daily: str | None) -> GameRow:
        """Store a new game, with each move that it has so far as a step."""
        cards, moves = " ".join(map(str, game.cards)), game.moves
        row = GameRow(0, player, game.name, game.level, game.number, cards, daily, None, barred)
        row = row._replace(
            outcome="untouched" if game.position.won else None,
            shuffled=any(move.kind == "shuffle" for move in moves),
            steps=len(moves),
            moves=len(moves),
            touched=time.time(),
        )
        columns = row._fields[1:]
        sql = f"INSERT INTO games ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        row = row._replace(id=self._database.insert(sql, *row[1:]))
        self.write_steps(row.id, 0, [(move,) for move in moves])
        return row

    def update(self, before: GameRow, after: GameRow) -> None:
        """Write the columns that differ, so that a move touches no index."""
        changed = [name for name in _CHANGING if getattr(before, name) != getattr(after, name)]
        if changed:
            sql = f"UPDATE games SET {', '.join(f'{name} = ?' for name in changed)} WHERE id = ?"
            self._database.rows(sql, *[getattr(after, name) for name in changed], after.id)

    def write_steps(self, game: int, first: int, steps: Sequence[Step]) -> None:
        """Replace the steps from number `first` on."""
        self._database.rows("DELETE FROM steps WHERE game = ? AND number >= ?", game, first)
        rows = [(game, n, " ".join(map(str, step))) for n, step in enumerate(steps, first)]
        self._database.each("INSERT INTO steps VALUES (?, ?, ?)", rows)

    def get(self, game: int) -> GameRow | None:
        """The game with this id."""
        return next(iter(self._where("id = ?", game)), None)

    def replay(self, row: GameRow) -> Game:
        """The game of a row, with its undo and redo history."""
        sql = "SELECT moves FROM steps WHERE game = ? ORDER BY number"
        steps = self._database.rows(sql, row.id)
        cards = tuple(filter(None, map(read_card, str(row.cards).split())))
        try:
            rules = rules_for(row.game, row.level)
            if sorted(cards) != sorted(rules.pack) or len(steps) < row.steps:
                raise self._database.damaged()
            game = Game(rules, cards, row.deal)
            for (moves,) in steps:
                game.play_all(str(moves))
        except Refusal as why:
            raise self._database.damaged() from why
        for _ in steps[row.steps :]:
            game.undo()
        return game

    def open_games(self, player: int) -> list[GameRow]:
        """The player's unfinished games, the one last played first."""
        return self._where("player = ? AND outcome IS NULL ORDER BY touched DESC", player)

    def latest(self, player: int, limit: int) -> list[GameRow]:
        """The player's games, the one last played first."""
        return self._where("player = ? ORDER BY touched DESC LIMIT ?", player, limit)

    def was_dealt(self, player: int, game: Game) -> bool:
        """Whether the player has had this deal before, at any level."""
        sql = "SELECT 1 FROM games WHERE player = ? AND game = ? AND deal = ?"
        return bool(self._database.value(sql, player, game.name, game.number))

    def bar_copies(self, row: GameRow) -> None:
        """The player's other open games of these cards earn nothing: this one gives them away."""
        self._database.rows(
            "UPDATE games SET barred = 'repeated' WHERE player = ? AND game = ? AND id != ?"
            " AND outcome IS NULL AND (barred IS NULL OR barred = 'daily') AND cards = ?",
            *(row.player, row.game, row.id, row.cards),
        )

    def _where(self, condition: str, *values: object) -> list[GameRow]:
        rows = self._database.rows(f"{_SELECT} WHERE {condition}", *values)
        return [GameRow(*row) for row in rows]
