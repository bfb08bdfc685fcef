"""The moves of stored games."""

from collections import deque
from collections.abc import Iterator, Sequence

from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.store.database import Database
from geduld.store.games import GameRow

_STEPS_PER_ROW = 200
"""Steps that are written together share rows, so that importing a long game takes few inserts."""


class Steps:
    """Queries on a game's steps. Changes belong inside a transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def write(self, game: int, first: int, steps: Sequence[str]) -> None:
        """Replace the steps from number `first` on. A step is its moves, as in a record."""
        database = self._database
        database.rows("DELETE FROM steps WHERE game = ? AND number >= ?", game, first)
        last = "SELECT number, moves FROM steps WHERE game = ? ORDER BY number DESC LIMIT 1"
        rows = [
            (game, number, "\n".join(moves.split("\n")[: first - number]))
            for number, moves in database.rows(last, game)
            if number + moves.count("\n") >= first
        ]
        for start in range(0, len(steps), _STEPS_PER_ROW):
            rows.append((game, first + start, "\n".join(steps[start : start + _STEPS_PER_ROW])))
        database.each("REPLACE INTO steps VALUES (?, ?, ?)", rows)

    def append(self, game: int, number: int, moves: str) -> None:
        """Add a step behind the last one that is stored."""
        self._database.rows("INSERT INTO steps VALUES (?, ?, ?)", game, number, moves)

    def read(self, game: int) -> list[str]:
        """All steps of a game, the undone ones included."""
        rows = "SELECT moves FROM steps WHERE game = ? ORDER BY number"
        text = self._database.value(f"SELECT group_concat(moves, char(10)) FROM ({rows})", game)
        return str(text).split("\n") if text else []

    def opening(self, row: GameRow) -> Game:
        """The game of a row before its first move."""
        try:
            game = Game.from_one_line(row.variant, str(row.cards), row.deal)
        except Refusal as why:
            raise self._database.damaged() from why
        if game.unknown and not row.is_real:
            raise self._database.damaged()
        return game

    def replaying(self, row: GameRow) -> Iterator[Game]:
        """The game of a row after each step. At the end it stands where the player left it."""
        game, steps = self.opening(row), self.read(row.id)
        if len(steps) < row.steps:
            raise self._database.damaged()
        for moves in steps:
            try:
                game.play_all(moves)
            except Refusal as why:
                raise self._database.damaged() from why
            yield game
        game.history.go_to_step(row.steps)
        yield game

    def replay(self, row: GameRow) -> Game:
        """The game of a row, with its undo and redo history, in one go."""
        return deque(self.replaying(row), maxlen=1)[0]
