"""A game: its cards, its moves, and the way back and forth through them."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal

from geduld.engine import deals, definition_files, frames, picture, records
from geduld.engine.cards import UNSEEN
from geduld.engine.catalogue import entered, find_patience
from geduld.engine.changes import Change, observed
from geduld.engine.errors import BadRecord, IllegalMove, require
from geduld.engine.frames import Frame
from geduld.engine.games import rules_of
from geduld.engine.history import History, Step
from geduld.engine.moves import Move
from geduld.engine.observation import Observation
from geduld.engine.patience import Patience
from geduld.engine.position import Cards, Position
from geduld.engine.rules import Rules
from geduld.engine.seen import Seen
from geduld.engine.spelling import excerpt
from geduld.engine.stuck import is_stuck
from geduld.engine.variant import Variant
from geduld.engine.view import View

Status = Literal["playing", "stuck", "won"]


class Game:
    """A game of patience with unlimited undo and redo. Make one with `deal` or `loads`.

    >>> game = Game.deal("kontraer", 1)
    >>> game.play("7-f")
    >>> game.moves
    (<Move 7-f>,)

    Members that docs/developing/python.md does not list are internal.
    """

    def __init__(
        self, rules: Rules, cards: Cards, number: int | None = None, frame: Frame | None = None
    ) -> None:
        if not isinstance(rules, Rules):
            raise TypeError('Make a game with Game.deal("kontraer", 1) or Game.loads(record).')
        self.rules = rules
        self._cards = cards
        self._number = number
        self.frame = frame
        """The places of the position that it starts from, if it does not start from a deal."""
        self.unknown = _unknown(rules, cards, frame)
        """The cards that nobody has named yet, in sorted order. `cards` has UNSEEN for them."""
        is_seen = bool(frame and frame.passes_done)
        self.history = History(rules, frames.lay_out(rules, cards, frame), stock_is_seen=is_seen)
        self.player: str | None = None
        """Who played the game, if its record says so."""
        self.seconds: float | None = None
        """How long that took."""
        self._judged: tuple[Position, Status] | None = None
        self._told: tuple[Position, int, tuple[Change, ...]] | None = None

    @classmethod
    def deal(
        cls,
        game: str | os.PathLike[str],
        number: int | None = None,
        level: int | None = 3,
        rules: str = "",
    ) -> "Game":
        """Start deal `number`, or a random deal, of a game such as `kontraer` or `oma.toml`.

        A game without a level 3 ignores the default level. `rules` are house rules, such as
        `rows=3 back=yes`. A bad argument raises ValueError.
        """
        require(rules, str, 'house rules such as "rows=3 back=yes"')
        patience = patience_named(game)
        at_default = level == 3 and level not in patience.levels
        return cls.of(Variant.of(patience.key, None if at_default else level, rules), number)

    @classmethod
    def of(cls, variant: Variant, number: int | None = None) -> "Game":
        """Like `deal`, for a Variant."""
        rules = rules_of(variant)
        number = deals.random_number() if number is None else deals.checked_number(number)
        return cls(rules, deals.cards_of(rules, number), number)

    @classmethod
    def loads(cls, record: str | bytes) -> "Game":
        """Replay a record or a position in which all cards are known.

        Raises BadRecord, a ValueError, with the line and the cause.
        """
        game = cls.read(record)
        if game.unknown:
            raise BadRecord("game_of_unknown_cards", count=len(game.unknown))
        return game

    @classmethod
    def read(cls, record: str | bytes) -> "Game":
        """Like `loads`, but some cards may be unknown."""
        require(record, str | bytes | bytearray, "a record's text or bytes")
        read = records.read(record)
        game = cls(read.rules, read.cards, read.number, read.frame)
        game.player, game.seconds = read.player, read.seconds
        for number, (line, move) in enumerate(read.moves, 1):
            try:
                game.play(move)
            except IllegalMove as why:
                facts = {"number": number, "move": excerpt(move), "why": why}
                raise BadRecord("illegal_move", line, **facts) from None
        return game

    def dumps(self) -> str:
        """The game record. It shows the hidden cards, and leaves out moves that were undone."""
        return "".join(self.record_lines())

    def record_lines(self) -> Iterator[str]:
        """The lines of `dumps`. Each is written only when it is asked for."""
        start = self.rules, self._cards, self._number, self.frame
        return records.write(*start, self.moves, self.player, self.seconds)

    def dumps_position(self, *, only_seen: bool = False) -> str:
        """The present position as a record of its own, with all cards or with those seen."""
        position = self.seen().position if only_seen else self.position
        has_passed = bool(position.stock.down) and not self.history.stock_is_new(self.move_count)
        frame = Frame.of(position, position.redeals if self.variant.passes else int(has_passed))
        *lines, _ = records.write(self.rules, frames.cards_of(position), None, frame, ())
        return "".join(lines)

    @property
    def cards_in_one_line(self) -> str:
        """The cards and their places as they are stored. Games of one deal have the same line."""
        return records.in_one_line(self.rules, self._cards, self.frame)

    @classmethod
    def from_one_line(cls, variant: Variant, line: str, number: int | None = None) -> "Game":
        """The game that starts with these stored cards. Raises BadRecord."""
        cards, frame = records.from_one_line(rules := rules_of(variant), line)
        return cls(rules, cards, number, frame)

    def with_cards_named(self, cards: Cards) -> "Game":
        """A copy with names for some of the unknown cards."""
        game = self.copy()
        game._cards, game.unknown = cards, _unknown(self.rules, cards, self.frame)
        game.history.name_cards(frames.lay_out(self.rules, cards, self.frame))
        return game

    @property
    def name(self) -> str:
        """The game's name, such as `kontraer`."""
        return self.rules.patience.name

    @property
    def level(self) -> int | None:
        """The level, or None in a game that has none."""
        return self.rules.level

    @property
    def house_rules(self) -> str:
        """The rules that differ from the game's own, as `deal` takes them."""
        return self.variant.rules

    @property
    def variant(self) -> Variant:
        """The game, its level and its house rules as one value."""
        return self.rules.variant

    @property
    def number(self) -> int | None:
        """The deal number, or None if the game was given by its cards alone."""
        return self._number

    @property
    def cards(self) -> Cards:
        """The whole pack in dealing order, or the cards of a position pile by pile."""
        return self._cards

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that led to the present position."""
        return self.history.moves

    @property
    def move_count(self) -> int:
        """How many moves led to the present position."""
        return self.history.move_count

    @property
    def status(self) -> Status:
        """`won`, `stuck` if no moves can make progress any more, or else `playing`."""
        position = self.position
        if self._judged is None or self._judged[0] is not position:
            stuck = not position.won and is_stuck(self.rules, position, self.history.highest)
            status: Status = "won" if position.won else "stuck" if stuck else "playing"
            self._judged = position, status
        return self._judged[1]

    @property
    def position(self) -> Position:
        """Where all cards lie now."""
        return self.history.position

    @property
    def positions(self) -> tuple[Position, ...]:
        """The opening position and the one after each move."""
        return tuple(self.history.positions(0, self.move_count))

    def cards_up(self) -> tuple[int, int]:
        """How many cards have been put on the foundations, and how many a win takes."""
        left = sum(len(down) + len(up) for down, up in self.position.piles)
        return len(self.rules.pack) - left, len(self.rules.pack)

    def view(self, after: int | None = None) -> View:
        """What the player sees now, or saw after that many moves."""
        position = self.position if after is None else self.history.position_after(after)
        return View.of(self.rules, position)

    def seen(self) -> Seen:
        """What the coach needs of an observation. It takes the same short time in any game."""
        return Seen(self.rules, self.history, self.unknown)

    def observe(self) -> Observation:
        """What a player with a perfect memory knows after the moves that are in force."""
        return Observation(self.rules, self._cards, self.frame, self.history, self.unknown)

    def changes(self, start: int, end: int) -> tuple[Change, ...]:
        """The moves with the indexes from `start` up to `end`, as the player saw them happen."""
        moves, pairs = self.history.line(start, end), pairwise(self.history.positions(start, end))
        return tuple(
            observed(self.rules, before, move, after)
            for move, (before, after) in zip(moves, pairs, strict=True)
        )

    def changes_since(self, start: int) -> tuple[Change, ...]:
        """The `changes` that led from there to the present position."""
        told, position = self._told, self.position
        if told is None or told[0] is not position or told[1] != start:
            told = self._told = position, start, self.changes(start, self.move_count)
        return told[2]

    def change(self, index: int) -> Change:
        """The move with this index, as the player saw it happen."""
        return self.changes(index, index + 1)[0]

    def beginning(self, moves: int = 0) -> "Game":
        """A new game with the same cards and this game's first moves, each a step of its own."""
        game = self.copy()
        game.history = self.history.beginning(moves)
        return game

    def legal_moves(self) -> list[Move]:
        """The moves that can be played now, apart from shuffles and numbered foundations."""
        full = self.move_count >= records.MAX_MOVES
        return [] if full else self.rules.legal_moves(self.position)

    def play(self, move: Move | str) -> None:
        """Make a move. Raises IllegalMove, with nothing changed, if it cannot be made."""
        self.play_all([move])

    def play_all(self, moves: Iterable[Move | str]) -> Step:
        """Make all of the moves or none, as one step for `undo`. Returns them as recorded."""
        given = moves.split() if isinstance(moves, str) else moves
        return self.history.play(m if isinstance(m, Move) else Move.parse(str(m)) for m in given)

    def undo(self) -> Step:
        """Take back the last step and return its moves; at the start there are none."""
        return self._step_by(-1)

    def redo(self) -> Step:
        """Play the step last undone again and return its moves, if there is one."""
        return self._step_by(1)

    def copy(self) -> "Game":
        """An independent game with the same history."""
        return self.__copy__()

    def __copy__(self) -> "Game":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), history=self.history.__copy__())
        return twin

    def __repr__(self) -> str:
        facts = f"deal={self.number} moves={self.move_count} {self.status}"
        return f"<Game {self.variant} {facts}>"

    def __str__(self) -> str:
        return picture.text(self.view())

    def _repr_svg_(self) -> str:
        return picture.svg(self.view())

    def _step_by(self, steps: int) -> Step:
        before = self.move_count
        self.history.go_to_step(self.history.steps + steps)
        return self.history.line(*sorted((before, self.move_count)))


Observation.game_class = Game


def patience_named(game: str | os.PathLike[str]) -> Patience:
    """The patience that a program or the command line names. Players' words never get here."""
    if isinstance(game, os.PathLike) or definition_files.is_file_name(str(game)):
        return entered(definition_files.load(os.fspath(game)))
    return find_patience(game)


def _unknown(rules: Rules, cards: Cards, frame: Frame | None) -> Cards:
    if UNSEEN not in cards:
        return ()
    in_play = rules.not_up(frame.foundations) if frame else rules.pack
    return tuple(sorted((Counter(in_play) - Counter(cards)).elements()))
