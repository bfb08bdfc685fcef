"""The place where a player's moves and the coach's part, and the tables on the ways from there."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice
from typing import Literal, NamedTuple

from geduld.engine.cards import UNSEEN
from geduld.engine.changes import Change, foreseen
from geduld.engine.game import Game
from geduld.engine.moves import Move
from geduld.engine.position import Position
from geduld.engine.rules import Rules
from geduld.engine.trying import MOST_TRIED
from geduld.engine.view import View
from geduld.solver.results import Example, Explanation, Place, Plan
from geduld.solver.review.commentary import Lesson

Way = Literal["played", "better", "guess"]
"""The player's moves, the coach's plan, or the player's moves played on into a guess."""
WAYS: tuple[Way, ...] = ("played", "better", "guess")


@dataclass(frozen=True)
class Fork:
    """`start` has only the cards that had been seen, so no way from it can show another."""

    rules: Rules
    start: Position
    played: Plan
    better: Plan
    why: Explanation | None

    @classmethod
    def of_lesson(cls, game: Game, lesson: Lesson) -> "Fork":
        """Of the game's moves it has those before a new card, but no more than a trial may have."""
        start, why = game.beginning(lesson.start).seen().position, lesson.explanation
        played = game.history.line(lesson.start, min(lesson.last_played, lesson.start + MOST_TRIED))
        return cls(game.rules, start, played, why.better, why)

    @property
    def shared(self) -> int:
        """How many of the plan's first moves are only the player's own in another order."""
        return self.why.shared if self.why else 0

    @property
    def example(self) -> Example | None:
        """The guess that shows what the player's moves lead to."""
        return self.why.example if self.why else None

    def moves(self, way: Way) -> Plan:
        """All moves of a way. There are none if it does not exist."""
        if way == "guess":
            return self.example.moves if self.example else ()
        return self.played if way == "played" else self.better

    def reach(self, way: Way) -> range:
        """After how many of its moves a way can be shown. A new card shows only in a guess."""
        if not (moves := self.moves(way)):
            return range(0)
        return range(self.shared * (way == "better"), len(moves) + (not self.reveals(way)))

    def reveals(self, way: Way) -> bool:
        """Whether a way ends with a move that would show a card which is not known or guessed."""
        *_, end = self._positions(way)
        return end.shows_unseen

    def changes(self, way: Way) -> tuple[Change, ...]:
        """A way's moves as they look, from where it differs."""
        steps = zip(self._positions(way), self.moves(way), strict=False)
        first = self.shared * (way == "better")
        return tuple(foreseen(self.rules, *step) for step in islice(steps, first, None))

    def sight(self, way: Way, done: int) -> "Sight":
        """The table after that many moves of a way."""
        moves, positions = self.moves(way), list(islice(self._positions(way), done + 1))
        marked = self.why.places if self.why else ()
        for move, before in zip(moves[:done], positions, strict=False):
            marked = tuple(_carried(marked, move, before))
        if way == "guess" and self.example and done == len(moves):
            marked = self.example.places or marked
        following = foreseen(self.rules, positions[-1], moves[done]) if moves[done:] else None
        return Sight(self, way, done, _view(self.rules, positions[-1]), following, marked)

    def stops_before_draw(self) -> bool:
        """Whether the player's last move cannot be shown, because it would draw new cards."""
        return self.reveals("played") and self.played[-1].kind == "draw"

    def _positions(self, way: Way) -> Iterator[Position]:
        if way == "guess" and self.example:
            return iter(self.example.positions)
        return accumulate(self.moves(way), self.rules.apply, initial=self.start)


class Sight(NamedTuple):
    """A table on a way, the way's next move, and where the cards lie that the reason names."""

    fork: Fork
    way: Way
    done: int
    view: View
    following: Change | None
    marked: tuple[Place, ...]


def _view(rules: Rules, position: Position) -> View:
    """A card that would have been turned stays face down, and then nothing can move."""
    if not position.shows_unseen:
        return View.of(rules, position)
    piles = [
        pile._replace(down=pile.down + pile.up, up=()) if UNSEEN in pile.up else pile
        for pile in position.piles
    ]
    return View.of(rules, position._replace(piles=tuple(piles)))._replace(legal=())


def _carried(places: tuple[Place, ...], move: Move, before: Position) -> Iterator[Place]:
    """Where these cards lie after a move. Those that go up or are leafed over are lost sight of."""

    def size(pile: int) -> int:
        return sum(map(len, before.piles[pile]))

    for pile, height in places:
        lifted = height - size(pile) + move.count
        if move.kind == "back" or pile != move.source or (move.kind != "draw" and lifted < 0):
            yield pile, height
        elif move.kind == "build":
            yield move.target, size(move.target) + lifted
