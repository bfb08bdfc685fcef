"""A game: its cards, its moves, and the way back and forth through them."""

from collections.abc import Iterable
from copy import copy
from typing import Literal

from geduld.engine import changes, deals, picture, records
from geduld.engine.errors import BadRecord, IllegalMove, excerpt, require
from geduld.engine.games import GAMES, find_game, rules_for
from geduld.engine.moves import Move
from geduld.engine.position import Cards, Position
from geduld.engine.rules import Rules
from geduld.engine.stuck import is_stuck
from geduld.engine.view import View

Status = Literal["playing", "stuck", "won"]
Step = tuple[Move, ...]


class Game:
    """A game of patience with unlimited undo and redo. Make one with `deal` or `loads`.

    >>> game = Game.deal("kontraer", 1)
    >>> game.play("7-f")
    >>> game.moves
    (<Move 7-f>,)

    Members that docs/python.md does not list are internal.
    """

    def __init__(self, rules: Rules, cards: Cards, number: int | None = None) -> None:
        if not isinstance(rules, Rules):
            raise TypeError('Make a game with Game.deal("kontraer", 1) or Game.loads(record).')
        self.rules = rules
        self._cards = cards
        self._number = number
        self._moves: list[Move] = []
        self._positions = [rules.lay_out(cards)]
        self._step_sizes: list[int] = []
        self._undone: list[Step] = []
        self._judged: tuple[Position, Status] | None = None

    @classmethod
    def deal(cls, game: str, number: int | None = None, level: int | None = 3) -> "Game":
        """Start deal `number`, or a random deal, of `kontraer` or `koenigsbergerin`.

        Only Konträr has levels. A bad argument raises ValueError.
        """
        at_default = level == 3 and not GAMES[find_game(game)].layout.levels
        rules = rules_for(game, None if at_default else level)
        number = deals.random_number() if number is None else deals.checked_number(number)
        return cls(rules, deals.cards_of(rules, number), number)

    @classmethod
    def loads(cls, record: str | bytes) -> "Game":
        """Replay a game record. Raises BadRecord, a ValueError, with the line and the cause."""
        require(record, str | bytes | bytearray, "a record's text or bytes")
        read = records.read(record)
        game = cls(read.rules, read.cards, read.number)
        for number, (line, move) in enumerate(read.moves, 1):
            try:
                game.play(move)
            except IllegalMove as why:
                facts = {"number": number, "move": excerpt(move), "why": why}
                raise BadRecord("illegal_move", line, **facts) from None
        return game

    def dumps(self) -> str:
        """The game record. It shows the hidden cards, and leaves out moves that were undone."""
        return records.write(self.rules, self._cards, self._number, self._moves)

    @property
    def name(self) -> str:
        """`kontraer` or `koenigsbergerin`."""
        return self.rules.layout.name

    @property
    def level(self) -> int | None:
        """The level, or None in a game that has none."""
        return self.rules.level

    @property
    def number(self) -> int | None:
        """The deal number, or None if the game was given by its cards alone."""
        return self._number

    @property
    def cards(self) -> Cards:
        """The whole pack in dealing order."""
        return self._cards

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that led to the present position."""
        return tuple(self._moves)

    @property
    def move_count(self) -> int:
        """How many moves led to the present position."""
        return len(self._moves)

    @property
    def status(self) -> Status:
        """`won`, `stuck` if no moves can make progress any more, or else `playing`."""
        position = self.position
        if self._judged is None or self._judged[0] is not position:
            stuck = not position.won and is_stuck(self.rules, position)
            status: Status = "won" if position.won else "stuck" if stuck else "playing"
            self._judged = position, status
        return self._judged[1]

    @property
    def position(self) -> Position:
        """Where all cards lie now."""
        return self._positions[-1]

    @property
    def positions(self) -> tuple[Position, ...]:
        """The opening position and the one after each move."""
        return tuple(self._positions)

    @property
    def undone(self) -> int:
        """How many steps `redo` can bring back."""
        return len(self._undone)

    def view(self, after: int | None = None) -> View:
        """What the player sees now, or saw after that many moves."""
        return View.of(self.rules, self._positions[-1 if after is None else after])

    @property
    def steps(self) -> int:
        """How many steps `undo` can take back."""
        return len(self._step_sizes)

    def change(self, index: int) -> changes.Change:
        """The move with this index, as it was seen."""
        before, after = self._positions[index : index + 2]
        return changes.observed(self.rules, before, self._moves[index], after)

    def last_changes(self, count: int | None = None) -> tuple[changes.Change, ...]:
        """The last `count` moves, or those of the last step, as they were seen."""
        count = sum(self._step_sizes[-1:]) if count is None else count
        return tuple(map(self.change, range(self.move_count - count, self.move_count)))

    def beginning(self, moves: int = 0) -> "Game":
        """A new game with the same cards, and this game's first moves."""
        game = Game(self.rules, self._cards, self._number)
        for move in self._moves[:moves]:
            game.play(move)
        return game

    def legal_moves(self) -> list[Move]:
        """The moves that can be played now, apart from shuffles and numbered foundations."""
        full = len(self._moves) >= records.MAX_MOVES
        return [] if full else self.rules.legal_moves(self.position)

    def play(self, move: Move | str) -> None:
        """Make a move. Raises IllegalMove, with nothing changed, if it cannot be made."""
        self.play_all([move])

    def play_all(self, moves: Iterable[Move | str]) -> Step:
        """Make all of the moves or none, as one step for `undo`. Returns them as recorded."""
        step = self._advance(moves.split() if isinstance(moves, str) else moves)
        if step:
            self._undone.clear()
        return step

    def undo(self) -> Step:
        """Take back the last step and return its moves; at the start there are none."""
        if not self._step_sizes:
            return ()
        size = self._step_sizes.pop()
        self._undone.append(tuple(self._moves[-size:]))
        del self._moves[-size:], self._positions[-size:]
        return self._undone[-1]

    def redo(self) -> Step:
        """Play the step last undone again and return its moves, if there is one."""
        return self._advance(self._undone.pop()) if self._undone else ()

    def copy(self) -> "Game":
        """An independent game with the same history."""
        return copy(self)

    def __copy__(self) -> "Game":
        twin = object.__new__(type(self))
        vars(twin).update({k: v[:] if isinstance(v, list) else v for k, v in vars(self).items()})
        return twin

    def __repr__(self) -> str:
        level = f" level={self.level}" if self.level else ""
        return f"<Game {self.name}{level} deal={self.number} moves={self.move_count} {self.status}>"

    def __str__(self) -> str:
        return picture.text(self.view())

    def _repr_svg_(self) -> str:
        return picture.svg(self.view())

    def _advance(self, moves: Iterable[Move | str]) -> Step:
        step, positions = [], [self.position]
        for given in moves:
            move = given if isinstance(given, Move) else Move.parse(str(given))
            positions.append(self.rules.apply(positions[-1], move))
            step.append(self.rules.normalise(positions[-2], move))
        if len(self._moves) + len(step) > records.MAX_MOVES:
            raise IllegalMove("too_many_moves", limit=records.MAX_MOVES)
        if step:
            self._moves += step
            self._positions += positions[1:]
            self._step_sizes.append(len(step))
        return tuple(step)
