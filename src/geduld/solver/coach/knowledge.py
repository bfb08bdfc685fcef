"""What is known of a position, and what it may become when the next new cards show."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from geduld.engine.cards import Card
from geduld.engine.moves import Move
from geduld.engine.observation import UNSEEN, Seen, looks_for_free
from geduld.engine.position import Cards, Pile, Position
from geduld.engine.rules import Rules
from geduld.solver.coach.families import specialist_for


class Knowledge(NamedTuple):
    """An observation without the moves that led to it, so equal observations give equal ones.

    A face-up card that is UNSEEN is about to show.
    """

    rules: Rules
    position: Position
    unseen: Cards
    shuffled: Cards
    """The unseen cards that are known to lie in the big pile."""

    @classmethod
    def of(cls, seen: Seen) -> "Knowledge":
        """What an observation knows."""
        return cls(seen.rules, seen.position, seen.unseen, seen.shuffled)

    @property
    def showing(self) -> int:
        """How many new cards are about to show."""
        return sum(pile.up.count(UNSEEN) for pile in self.position.piles)

    def after(self, moves: Iterable[Move]) -> "Knowledge":
        """After these moves, up to the first one that shows a new card or shuffles."""
        known = self
        for move in moves:
            if move.kind == "shuffle" or known.showing:
                break
            known = known._replace(position=self.rules.apply(known.position, move))
        return known

    def looked_through(self) -> "Knowledge":
        """With the whole stock about to show, where the coach would look through it first."""
        position = self.position
        if not specialist_for(self.rules.variant):
            while looks_for_free(self.rules, position):
                position = self.rules.draw(position)
        return self._replace(position=position)

    def shown(self, on_piles: Iterator[Card], in_stock: Iterator[Card]) -> "Knowledge":
        """With these cards in the places that are about to show. The numbered piles come first."""
        piles, shown = list(self.position.piles), list[Card]()
        for number in (*range(1, len(piles)), 0):
            (down, up), waiting = piles[number], on_piles if number else in_stock
            if UNSEEN in up:
                filled = tuple(next(waiting) if card == UNSEEN else card for card in up)
                shown += [card for card, was in zip(filled, up, strict=True) if was == UNSEEN]
                piles[number] = Pile(down, filled)
        position = self.position._replace(piles=tuple(piles))
        unseen, shuffled = _without(self.unseen, shown), _without(self.shuffled, shown)
        return Knowledge(self.rules, position, unseen, shuffled)


def _without(cards: Cards, others: Iterable[Card]) -> Cards:
    left = list(cards)
    for card in others:
        if card in left:
            left.remove(card)
    return tuple(left)
