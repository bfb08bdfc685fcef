"""Lines from one position in which each card remembers where it started, so twins stay apart."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from geduld.engine.cards import UNSEEN, Card
from geduld.engine.errors import IllegalMove
from geduld.engine.moves import Move
from geduld.engine.position import Cards, Pile, Position
from geduld.engine.rules import Rules
from geduld.solver.explain.course import Course, card_in
from geduld.solver.results import Place, Reason


class Traced(Card):
    """A card that equals its twin, as the rules need. Only `is` tells the two apart."""

    origin: Place


def traced(position: Position) -> Position:
    """The position with each seen card in the piles replaced by one that knows this place."""

    def trace(card: Card, place: Place) -> Card:
        if card == UNSEEN:
            return card
        (marked := Traced(*card)).origin = place
        return marked

    piles = []
    for number, (down, up) in enumerate(position.piles):
        cards = tuple(trace(card, (number, n)) for n, card in enumerate(down + up))
        piles.append(Pile(cards[: len(down)], cards[len(down) :]))
    return position._replace(piles=tuple(piles))


def untraced(position: Position) -> Position:
    """The position with plain cards again."""
    piles = (Pile(*(tuple(map(Card._make, cards)) for cards in pile)) for pile in position.piles)
    return position._replace(piles=tuple(piles))


def origin(card: Card | None) -> Place | None:
    """Where a card started. None if it was unseen or on a foundation."""
    return card.origin if isinstance(card, Traced) else None


def named(card: Card) -> Reason:
    """A card with the place where it started. One from a foundation goes without."""
    place = origin(card)
    return card_in(Card(*card), place[0]) if place else Reason("place.none", {"card": card})


def place_of(card: Card, position: Position) -> Place | None:
    """Where this very card lies. None if it has gone up."""
    for number, (down, up) in enumerate(position.piles):
        for height, other in enumerate(down + up):
            if other is card:
                return number, height
    return None


def is_buried(rules: Rules, card: Card, position: Position) -> bool:
    """Whether this very card lies in a numbered pile under a card that is out of sequence."""
    pile, height = place_of(card, position) or (0, 0)
    down, up = position.piles[pile]
    return bool(pile) and height < len(down) + len(up) - rules.run_length(up)


class Step(NamedTuple):
    """A move by its cards. A draw has UNSEEN as its `card`."""

    move: Move
    card: Card
    onto: Card | None

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for the same move in two ways, in whichever piles its cards then lie."""
        cards = self.card, self.onto
        return self.move.kind, *(origin(card) or card for card in cards)

    @property
    def fills_gap(self) -> bool:
        """Whether it lays cards in an empty pile."""
        return self.move.kind in ("build", "back") and self.onto is None


class Way(Course):
    """A line from a `traced` position. `end` is how it leaves the table before its last draws."""

    def __init__(self, rules: Rules, start: Position, moves: Sequence[Move]) -> None:
        super().__init__(rules, start, moves)
        self.start, self.steps = start, [self._step(index) for index in range(len(moves))]
        made = len(moves)
        while made and moves[made - 1].kind == "draw":
            made -= 1
        self.end, self.draws = self.positions[made], made < len(moves)
        self.turned = moves[made - 1].source if made and self.turns(made - 1) else 0
        """The pile in which it turns a card, or 0."""
        self.gaps = [pile for pile, cards in enumerate(self.end.piles) if pile and not any(cards)]
        self.gone_up = [s.card for s in self.steps if s.move.kind == "up" and origin(s.card)]
        self.taken = [self.steps[n].card for n in range(made) if self.takes_from(n, 0)]
        """The cards that it takes from the big pile."""

    def puts_up(self, card: Card | None) -> bool:
        """Whether this very card goes up."""
        return any(other is card for other in self.gone_up)

    def moves_card(self, card: Card) -> bool:
        """Whether this very card is taken off what it lies on."""
        return any(step.card is card for step in self.steps)

    def misfits(self) -> list[tuple[Card, Card]]:
        """Each card that ends up out of sequence, with the card that it lies on."""
        pairs = (pair for _, up in self.end.piles[1:] for pair in pairwise(up))
        return [(upper, lower) for lower, upper in pairs if not self.rules.fits(upper, lower)]

    def allows(self, other: "Way", count: int) -> bool:
        """Whether the other way's first `count` moves are among this one's, in another order.

        That is so if the rest of this way can follow them, and then ends as it would have.
        """
        made, position = Counter(step.key for step in other.steps[:count]), other.positions[count]
        for step in self.steps:
            if made[step.key]:
                made[step.key] -= 1
            elif move := _as_move(step, position):
                try:
                    position = self.rules.apply(position, move)
                except IllegalMove:
                    return False
        return _layout(position) == _layout(self.positions[-1])

    def shared_with(self, other: "Way") -> int:
        """How many moves at its beginning the other way makes too. The last never counts."""
        made = Counter(step.key for step in other.steps if step.move.kind != "draw")
        for index, step in enumerate(self.steps[:-1]):
            if not made[step.key]:
                return index
            made[step.key] -= 1
        return len(self.steps[:-1])

    def _step(self, index: int) -> Step:
        move, cards = self.moves[index], self.carried(index)
        is_laid = move.kind in ("build", "back")
        under: Cards = self.positions[index].piles[move.target].up if is_laid else ()
        return Step(move, cards[0] if cards else UNSEEN, under[-1] if under else None)


def _as_move(step: Step, position: Position) -> Move | None:
    """The step where its cards lie now. None if its card has gone up or its target is gone."""
    move = step.move
    if not origin(step.card):
        return move
    if not (place := place_of(step.card, position)):
        return None
    source, count = place[0], sum(map(len, position.piles[place[0]])) - place[1]
    if move.kind == "up":
        return Move("up", source) if count == 1 else None
    tops = [up[-1] if up else None for _, up in position.piles]
    targets = [n for n in (move.target, *range(1, len(tops))) if tops[n] is step.onto]
    return Move("build", source, targets[0], count) if targets else None


def _layout(position: Position) -> tuple[object, ...]:
    """Without the order of the foundations and of the piles that have no face-down card."""
    piles = sorted((n * bool(down), down, up) for n, (down, up) in enumerate(position.piles[1:], 1))
    return position.stock, piles, position.redeals
