"""Where every card lies. Positions are immutable and hashable."""

from typing import NamedTuple

from geduld.engine.cards import Card

Cards = tuple[Card, ...]


class Pile(NamedTuple):
    """Face-down cards with face-up cards on them, each from the bottom to the top."""

    down: Cards
    up: Cards


class Position(NamedTuple):
    """`piles[0]` is the stock (talon or big pile); the others have the numbers players use.

    `foundations` holds how many cards lie on each foundation, from the left.
    """

    piles: tuple[Pile, ...]
    foundations: tuple[int, ...]

    @property
    def stock(self) -> Pile:
        """The pile that is dealt or turned from; the last card of `down` comes next."""
        return self.piles[0]

    @property
    def won(self) -> bool:
        """Whether every card has gone up."""
        return not any(pile.down or pile.up for pile in self.piles)

    def with_pile(self, number: int, pile: Pile) -> "Position":
        """This position with one pile replaced."""
        return Position((*self.piles[:number], pile, *self.piles[number + 1 :]), self.foundations)

    def lift(self, number: int, count: int) -> "Position":
        """This position without a pile's top cards. Except on the stock, the next turns over."""
        down, up = self.piles[number]
        up = up[:-count]
        if number and down and not up:
            down, up = down[:-1], down[-1:]
        return self.with_pile(number, Pile(down, up))
