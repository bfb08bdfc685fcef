"""What a person at the table can see of a position. No face-down card is in here."""

from functools import lru_cache
from typing import NamedTuple

from geduld.engine import stock
from geduld.engine.moves import Move
from geduld.engine.patience import Patience
from geduld.engine.position import Cards, Position
from geduld.engine.rules import Rules
from geduld.engine.variant import Variant


class PileView(NamedTuple):
    """How many cards of a pile are face down, and its face-up cards from the bottom."""

    hidden: int
    cards: Cards


class View(NamedTuple):
    """The visible table. `piles[0]` is the stock; `foundations` holds each one's cards."""

    variant: Variant
    piles: tuple[PileView, ...]
    foundations: tuple[Cards, ...]
    legal: tuple[Move, ...]
    fitting_foundations: tuple[tuple[int, ...], ...]
    """For each pile, the numbers of the foundations that its free card fits."""
    passes_left: int | None
    """How often the big pile may still be turned back over; None if there is no limit."""

    @classmethod
    def of(cls, rules: Rules, position: Position) -> "View":
        """Look at a position."""
        wanted = rules.wanted_up(position.foundations)
        return cls(
            rules.variant,
            tuple([PileView(len(down), up) for down, up in position.piles]),
            _foundations(rules, position.foundations),
            tuple(rules.legal_moves(position)),
            tuple([wanted.get(up[-1], ()) if up else () for _, up in position.piles]),
            stock.passes_left(rules.variant, position),
        )

    @property
    def patience(self) -> Patience:
        """The game."""
        return self.variant.patience

    @property
    def deals_left(self) -> int:
        """How often a talon can still be dealt onto the piles."""
        return -(-self.piles[0].hidden // self.patience.piles)

    def carried(self, move: Move) -> Cards:
        """The cards that a legal move takes from their pile or foundation, highest first."""
        if move.kind == "back":
            return self.foundations[move.source - 1][-1:]
        return self.piles[move.source].cards[-move.count :] if move.kind in ("build", "up") else ()


@lru_cache(maxsize=4096)
def _foundations(rules: Rules, heights: tuple[int, ...]) -> tuple[Cards, ...]:
    pairs = zip(rules.full_foundations, heights, strict=True)
    return tuple(cards[:height] for cards, height in pairs)
