"""The moves of a game, grouped into steps, and the place among them where the game stands.

Only every sixteenth position is kept, and the others are worked out from it. So a long game needs
little memory, and going to any of its positions takes the same short time.
"""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from itertools import accumulate, pairwise
from typing import NamedTuple

from geduld.engine.cards import UNSEEN
from geduld.engine.errors import IllegalMove
from geduld.engine.moves import Move
from geduld.engine.position import Cards, Position
from geduld.engine.records import MAX_MOVES
from geduld.engine.rules import Rules
from geduld.engine.stuck import highest_so_far

Step = tuple[Move, ...]
"""Moves that are undone and redone together."""
_CHECKPOINT_EVERY = 16


class _Moment(NamedTuple):
    position: Position
    stock_is_new: bool
    """Whether the stock's face-down cards have yet to be seen in their present order."""
    reveals: int
    """How many of the moves so far showed a new card."""
    idle: int
    """How many moves were made since the last of those."""
    highest: tuple[int, ...]
    """The most cards that the foundations have held; see `highest_so_far`."""
    shuffled: Cards = ()


class History:
    """Steps that were undone stay here for redo, until another move is played."""

    def __init__(self, rules: Rules, opening: Position, *, stock_is_seen: bool = False) -> None:
        self._rules = rules
        self._moves: list[Move] = []
        self._step_ends = array("i", [0])
        stock_is_new = UNSEEN in opening.stock.down if stock_is_seen else bool(opening.stock.down)
        self._now = _Moment(opening, stock_is_new, 0, 0, opening.foundations)
        self._checkpoints = [self._now]
        self._before_play = 0, self._now  # it is looked at after every step, to tell what changed
        self.steps = 0
        """How many steps are in force."""

    @property
    def undone(self) -> int:
        """How many steps wait for redo."""
        return len(self._step_ends) - 1 - self.steps

    @property
    def move_count(self) -> int:
        """How many moves are in force."""
        return self._step_ends[self.steps]

    @property
    def last_step_start(self) -> int:
        """How many moves were in force before the last step."""
        return self._step_ends[max(self.steps - 1, 0)]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that are in force."""
        return self.line(0, self.move_count)

    @property
    def position(self) -> Position:
        """Where all cards lie now."""
        return self._now.position

    @property
    def reveals(self) -> int:
        """How many of the moves in force showed a card that the player had not seen there."""
        return self._now.reveals

    @property
    def highest(self) -> tuple[int, ...]:
        """The most cards that the foundations have held before a card came back from them."""
        return self._now.highest

    @property
    def shuffled(self) -> Cards:
        """The cards that were seen in the big pile and have not shown since a shuffle, sorted."""
        return self._now.shuffled

    @property
    def last_reveal(self) -> int:
        """How many moves were in force when a new card last showed."""
        return self.move_count - self._now.idle

    def stock_is_new(self, moves: int) -> bool:
        """Whether the places of the stock's face-down cards were unseen after that many moves."""
        return self._moment(moves).stock_is_new

    def moves_at_reveals(self) -> list[int]:
        """After how many moves new cards showed, beginning with the opening's."""
        moments = accumulate(self.moves, self._after, initial=self._checkpoints[0])
        return [played for played, moment in enumerate(moments) if not moment.idle]

    def line(self, start: int, end: int) -> tuple[Move, ...]:
        """The moves with the indexes from `start` up to `end`, undone or not."""
        return tuple(self._moves[start:end])

    def position_after(self, moves: int) -> Position:
        """The position after that many moves."""
        return self._moment(moves).position

    def positions(self, first: int, last: int) -> Iterator[Position]:
        """The positions after `first` to `last` moves, both included."""
        yield (position := self.position_after(first))
        for count, move in enumerate(self._moves[first:last], first + 1):
            is_now = count == self.move_count
            yield (position := self.position if is_now else self._rules.apply(position, move))

    def written_steps(self, first: int = 0) -> Iterator[str]:
        """The notation of each step from that index on, undone or not."""
        for start, end in pairwise(self._step_ends[first:]):
            yield " ".join(map(str, self._moves[start:end]))

    def play(self, moves: Iterable[Move]) -> Step:
        """Make all of the moves or none, as one step. Returns them as records write them."""
        start, now, step, checkpoints = self.move_count, self._now, [], []
        for count, move in enumerate(moves, start + 1):
            before, now = now.position, self._after(now, move)
            step.append(self._rules.normalise(before, move))
            if count % _CHECKPOINT_EVERY == 0:
                checkpoints.append(now)
        if start + len(step) > MAX_MOVES:
            raise IllegalMove("too_many_moves", limit=MAX_MOVES)
        if step:
            self._before_play = start, self._now
            self._moves[start:] = step
            self._checkpoints[start // _CHECKPOINT_EVERY + 1 :] = checkpoints
            self.steps += 1
            self._step_ends[self.steps :] = array("i", [len(self._moves)])
            self._now = now
        return tuple(step)

    def go_to_step(self, steps: int) -> None:
        """Undo or redo until that many steps are in force, or as near to that as possible."""
        steps = max(0, min(steps, self.steps + self.undone))
        self._now, self.steps = self._moment(self._step_ends[steps]), steps

    def go_to_move(self, moves: int) -> None:
        """Undo until exactly that many moves are in force. A step may be cut in two for it."""
        self._now, self.steps = self._moment(moves), bisect_left(self._step_ends, moves)
        if self._step_ends[self.steps] != moves:
            self._step_ends.insert(self.steps, moves)

    def beginning(self, moves: int) -> "History":
        """A history of the first moves alone, each a step of its own."""
        first = copy(self)
        first._now, first.steps = self._moment(moves), moves
        first._step_ends = array("i", range(moves + 1))
        del first._moves[moves:], first._checkpoints[moves // _CHECKPOINT_EVERY + 1 :]
        return first

    def name_cards(self, opening: Position) -> None:
        """Take in an opening that has names for cards which no move has shown yet."""

        def named(moment: _Moment) -> _Moment:
            return moment._replace(position=moment.position.with_names_from(opening))

        self._checkpoints, self._now = [*map(named, self._checkpoints)], named(self._now)
        self._before_play = 0, self._checkpoints[0]

    def __copy__(self) -> "History":
        twin = object.__new__(History)
        vars(twin).update(vars(self))
        twin._moves, twin._step_ends = self._moves[:], self._step_ends[:]
        twin._checkpoints = self._checkpoints[:]
        return twin

    def _moment(self, moves: int) -> _Moment:
        if moves == self.move_count:
            return self._now
        if moves == self._before_play[0]:
            return self._before_play[1]
        moment = self._checkpoints[moves // _CHECKPOINT_EVERY]
        for move in self._moves[moves - moves % _CHECKPOINT_EVERY : moves]:
            moment = self._after(moment, move)
        return moment

    def _after(self, moment: _Moment, move: Move) -> _Moment:
        before, stock_is_new, reveals, idle, highest, shuffled = moment
        after = self._rules.apply(before, move)
        if move.kind == "back":
            highest = highest_so_far(highest, before.foundations)
        elif move.kind in ("draw", "shuffle"):
            is_new = stock_is_new or move.kind == "shuffle"
            stock_is_new, reveals = is_new and bool(after.stock.down), reveals + is_new
            if move.kind == "shuffle" or shuffled:
                shuffled = _still_shuffled(moment, move, after)
        else:
            reveals += len(after.piles[move.source].down) < len(before.piles[move.source].down)
        if reveals > moment.reveals and after.shows_unseen:
            raise IllegalMove("shows_unknown_card")
        idle = 0 if reveals > moment.reveals else idle + 1
        return _Moment(after, stock_is_new, reveals, idle, highest, shuffled)


def _still_shuffled(before: _Moment, move: Move, after: Position) -> Cards:
    lost, (down, up) = Counter(before.shuffled), before.position.stock
    if move.kind == "shuffle":
        lost.update(up if before.stock_is_new else down + up)
    shown = after.stock.up[0 if move.kind == "shuffle" else len(up) :]
    return tuple(sorted((lost - Counter(shown)).elements()))
