"""A line of moves with its positions, for saying what it does.

The positions are the player's: a card that has not been seen is UNSEEN, and only the last move of a
line can bring one to light. Position `n` is the one before move `n`.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise

from geduld.engine.cards import Card
from geduld.engine.moves import Move
from geduld.engine.position import Cards, Position
from geduld.engine.rules import Rules
from geduld.solver.results import Reason


class Course:
    """The moves of a plan, or of a player, from one position."""

    def __init__(self, rules: Rules, position: Position, moves: Sequence[Move]) -> None:
        self.rules = rules
        self.moves = moves
        self.positions = list(accumulate(moves, rules.apply, initial=position))
        self.has_big_pile = rules.patience.big_pile

    def carried(self, index: int) -> Cards:
        """The cards that a move takes, highest first."""
        return self.rules.carried(self.positions[index], self.moves[index])

    def takes_from(self, index: int, pile: int) -> bool:
        """Whether a move takes cards from this pile."""
        return self.moves[index].kind in ("build", "up") and self.moves[index].source == pile

    def adds_to(self, index: int, pile: int) -> bool:
        """Whether a move lays cards on this pile. Dealing does not count."""
        return self.moves[index].kind in ("build", "back") and self.moves[index].target == pile

    def left(self, index: int) -> Cards:
        """The face-up cards that stay where a build or a move to the foundations starts."""
        move = self.moves[index]
        return self.positions[index].piles[move.source].up[: -move.count]

    def turns(self, index: int) -> bool:
        """Whether a move turns a face-down card of a numbered pile."""
        return self._clears(index) and bool(self.positions[0].piles[self.moves[index].source].down)

    def empties(self, index: int) -> bool:
        """Whether a move leaves a numbered pile without cards."""
        return self._clears(index) and not self.turns(index)

    def deals(self, index: int) -> bool:
        """Whether a move deals a row."""
        return self.moves[index].kind == "draw" and not self.has_big_pile

    def named(self, then: int, pile: int, depth: int, now: int) -> Reason:
        """A card, with the place where it lies in position `now`.

        In the later position `then` it is number `depth`, from 1, from the top of `pile`.
        """
        up = self.positions[then].piles[pile].up
        card, height = up[-depth], len(up) - depth
        for index in reversed(range(now, then)):
            above = height - len(self.positions[index].piles[pile].up)
            if self.adds_to(index, pile) and above >= 0:
                if self.moves[index].kind == "back":
                    return self.mover(index, now)
                pile, height = self.moves[index].source, len(self.left(index)) + above
        return card_in(card, pile)

    def mover(self, index: int, now: int) -> Reason:
        """The highest card that a move takes, with the place where it lies in position `now`."""
        move = self.moves[index]
        if move.kind == "back":
            card = self.carried(index)[0]
            for earlier in reversed(range(now, index)):
                if self.moves[earlier].kind == "up" and self.carried(earlier) == (card,):
                    return self.mover(earlier, now)
            return Reason("place.foundation", {"card": card})
        return self.named(index, move.source, move.count, now)

    def waiting_for(self, card: Card, then: int, now: int) -> Reason | None:
        """A card that in position `then` fits on `card`, has no such base and cannot go up."""
        position = self.positions[then]
        lacking = Counter(self.rules.not_up(position.foundations))
        for pile, (_, up) in enumerate(position.piles):
            lacking.subtract(up)
            for height, other in enumerate(up):
                has_base = pile and height and self.rules.fits(other, up[height - 1])
                if self._needs(other, card, position) and not has_base:
                    return self.named(then, pile, len(up) - height, now)
        for other in +lacking:
            if self._needs(other, card, position):
                seen = self.has_big_pile and other in position.stock.down
                return card_in(other, 0) if seen else Reason("place.unseen", {"card": other})
        return None

    def anywhere(self, card: Card, now: int) -> Reason:
        """A card that is not up yet, with a place where one of its kind is known to lie."""
        stock, *piles = self.positions[now].piles
        for pile, (_, up) in enumerate(piles, 1):
            if card in up:
                return card_in(card, pile)
        seen = self.has_big_pile and card in stock.down + stock.up
        return card_in(card, 0) if seen else Reason("place.unseen", {"card": card})

    def _needs(self, card: Card, base: Card, position: Position) -> bool:
        return self.rules.fits(card, base) and not self.rules.foundations_for(position, card)

    def _clears(self, index: int) -> bool:
        move = self.moves[index]
        return move.kind in ("build", "up") and move.source > 0 and not self.left(index)


def card_in(card: Card, pile: int) -> Reason:
    """A card's name with the pile in which it lies."""
    if not pile:
        return Reason("place.big_pile", {"card": card})
    return Reason("place.pile", {"card": card, "pile": pile})


def misfits(rules: Rules, position: Position) -> int:
    """How many face-up cards of the numbered piles lie on a card that they do not fit."""
    pairs = (pair for _, up in position.piles[1:] for pair in pairwise(up))
    return sum(not rules.fits(upper, lower) for lower, upper in pairs)
