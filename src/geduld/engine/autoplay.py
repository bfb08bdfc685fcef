"""Series of moves to the foundations: auto-play, "the rest", and finishing a certain game."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from geduld.engine.cards import SUITS, UNSEEN, Card
from geduld.engine.moves import DRAW, Move
from geduld.engine.position import Position
from geduld.engine.rules import Rules

MAX_STEPS = 500
"""`finish` runs after every move of an endgame, so it tries no more than this many moves."""


def auto_play(rules: Rules, position: Position) -> list[Move]:
    """The moves that auto-play makes from here. They never turn a winnable game into a lost one."""
    return _sweep(rules, position, rules.goes_up_unasked)


def the_rest(rules: Rules, position: Position) -> list[Move]:
    """The moves that finish a certain game, or else put cards up until none fits."""
    return finish(rules, position) or _sweep(rules, position, lambda _position, _source: True)


def finish(rules: Rules, position: Position) -> list[Move]:
    """A win by putting cards up and turning the big pile alone, or no moves if none is found.

    Nothing is built any more, so putting a card up can do harm in only two ways: it may take the
    place of its twin, or change which cards the big pile brings to the top. The search branches
    on those two decisions and makes all other moves at once.
    """
    face_down = position.piles[1:] if rules.patience.big_pile else position.piles
    if any(pile.down for pile in face_down) or UNSEEN in position.stock.down:
        return []
    return _Finisher(rules, position).search()


def _sweep(rules: Rules, position: Position, wanted: Callable[[Position, int], bool]) -> list[Move]:
    line: list[Move] = []
    while True:
        for source, (_, up) in enumerate(position.piles):
            if up and rules.foundations_for(position, up[-1]) and wanted(position, source):
                line.append(Move("up", source))
                position = rules.apply(position, line[-1])
                break
        else:
            return line


class _Ending(NamedTuple):
    """A position on the way to the finish. Its lists are changed in place."""

    big_pile: Position
    """A position that holds only the stock, so that the rules can turn it."""
    left: list[int]
    """How many cards each numbered pile still has."""
    gone: list[int]
    """How many copies of each card are up, by the card's code."""
    deferred: frozenset[tuple[int, int]]
    """The pile and the depth of each free card that lets its twin go first."""
    line: list[int | None]
    """The pile of each card that went up, and None for each draw."""

    def copy(self) -> "_Ending":
        return _Ending(self.big_pile, self.left[:], self.gone[:], self.deferred, self.line[:])


class _Finisher:
    """A depth-first search. A card's code is one more than that of the card it follows up."""

    def __init__(self, rules: Rules, position: Position) -> None:
        self._rules = rules
        self._copies = 1 + rules.patience.twins
        self._piles = [[self._code(card) for card in up] for _, up in position.piles[1:]]
        self._steps = 0
        gone = [0] * 16 * len(SUITS)
        for cards, height in zip(rules.full_foundations, position.foundations, strict=True):
            first = self._code(cards[0])
            for code in range(first - 1, first + height):
                gone[code] += 1
        stock = Position(position.piles[:1], (), position.redeals)
        self._start = _Ending(stock, [*map(len, self._piles)], gone, frozenset(), [])

    def search(self) -> list[Move]:
        waiting, known = [self._start], set()
        while waiting and self._steps < MAX_STEPS:
            here = waiting.pop()
            self._put_up_harmless(here)
            if not any(here.left) and not any(here.big_pile.stock):
                return [DRAW if pile is None else Move("up", pile) for pile in here.line]
            if (state := (here.big_pile, tuple(here.left), here.deferred)) not in known:
                known.add(state)
                choices = list(self._choices(here))
                self._steps += len(choices)
                waiting += reversed(choices)
        return []

    def _code(self, card: Card) -> int:
        return 16 * card.suit + self._rules.patience.foundation_ranks.index(card.rank) + 1

    def _put_up_harmless(self, here: _Ending) -> None:
        """Put up the cards on the numbered piles whose twins, if any, can follow."""
        left, gone, length = here.left, here.gone, -1
        while length < (length := len(here.line)):
            for index, pile in enumerate(self._piles):
                while left[index] and gone[pile[left[index] - 1] - 1] == self._copies:
                    self._put_up(here, index)
                    self._steps += 1

    def _put_up(self, here: _Ending, index: int) -> None:
        here.left[index] -= 1
        here.gone[self._piles[index][here.left[index]]] += 1
        here.line.append(index + 1)

    def _choices(self, here: _Ending) -> Iterator[_Ending]:
        """The ways to settle one open decision, the most promising first."""
        gone = here.gone
        for index, (pile, left) in enumerate(zip(self._piles, here.left, strict=True)):
            if left and gone[(code := pile[left - 1]) - 1] > gone[code]:
                if (place := (index, left)) in here.deferred:
                    continue
                taken = here.copy()
                self._put_up(taken, index)
                yield taken
                if code not in pile[: left - 1]:
                    yield here._replace(deferred=here.deferred | {place})
                return
        if (up := here.big_pile.stock.up) and gone[(code := self._code(up[-1])) - 1] > gone[code]:
            taken = here.copy()._replace(big_pile=here.big_pile.lift(0, 1))
            taken.gone[code] += 1
            taken.line.append(0)
            yield taken
        if self._rules.can_draw(here.big_pile):
            here.line.append(None)
            yield here._replace(big_pile=self._rules.draw(here.big_pile))
