"""Where every card lies. Positions are immutable and hashable."""

from typing import NamedTuple

from geduld.engine.cards import UNSEEN, Card

Cards = tuple[Card, ...]
_make = tuple.__new__
"""Makes a named tuple in half the time of its own class. That counts where moves are replayed."""


class Pile(NamedTuple):
    """Face-down cards with face-up cards on them, each from the bottom to the top."""

    down: Cards
    up: Cards


class Position(NamedTuple):
    """The piles and the foundations at one moment.

    `piles[0]` is the stock, which is the talon or the big pile, and the other piles have the
    numbers that players use. `foundations` holds how many cards lie on each foundation, from the
    left. `redeals` counts how often the big pile was turned back over; it stays 0 where passes are
    unlimited.
    """

    piles: tuple[Pile, ...]
    foundations: tuple[int, ...]
    redeals: int = 0

    @property
    def stock(self) -> Pile:
        """The pile that is dealt or turned from; the last card of `down` comes next."""
        return self.piles[0]

    @property
    def won(self) -> bool:
        """Whether every card has gone up."""
        return not any(map(any, self.piles))

    @property
    def shows_unseen(self) -> bool:
        """Whether a card that nobody has seen lies face up, as after a move that turns one."""
        return any(UNSEEN in pile.up for pile in self.piles)

    def with_names_from(self, opening: "Position") -> "Position":
        """This position with its unseen face-down cards named as far as the opening names them."""
        piles = (
            Pile(first.down[: len(pile.down)], pile.up) if UNSEEN in pile.down else pile
            for pile, first in zip(self.piles, opening.piles, strict=True)
        )
        return self._replace(piles=tuple(piles))

    def with_pile(self, number: int, pile: Pile) -> "Position":
        """This position with one pile replaced."""
        piles = [*self.piles]
        piles[number] = pile
        return _make(Position, (tuple(piles), self.foundations, self.redeals))

    def with_height(self, foundation: int, change: int) -> "Position":
        """This position with more or fewer cards on a foundation, counted from 1."""
        heights = list(self.foundations)
        heights[foundation - 1] += change
        return _make(Position, (self.piles, tuple(heights), self.redeals))

    def lift(self, number: int, count: int) -> "Position":
        """This position without a pile's top cards.

        A face-down card that this uncovers turns over, except on the stock.
        """
        down, up = self.piles[number]
        up = up[:-count]
        if number and down and not up:
            down, up = down[:-1], down[-1:]
        return self.with_pile(number, _make(Pile, (down, up)))
