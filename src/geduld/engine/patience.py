"""What a definition says about a game."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from geduld.engine.cards import ACE, KING, Card
from geduld.engine.house_rules import HouseRules

ACE_TO_KING = tuple(range(ACE, KING + 1))


@dataclass(frozen=True)
class Patience:
    """A game that builds down in alternating colours on its piles, and up in suit."""

    name: str
    """The name in records, and in the formula for deal numbers."""
    title: str
    """The name that players read, the same in every language."""
    packs: int
    pile_sizes: tuple[int, ...]
    """How many cards each pile gets, one pile after the other, before any row is dealt."""
    stock: Literal["dealt", "turned"]
    """Whether the other cards are dealt onto the piles, or turned over and played from."""
    own_rules: HouseRules
    levels: tuple[int, ...] = ()
    """How many cards may be turned at a time; the last is the default. With none, it is one."""
    foundation_ranks: tuple[int, ...] = ACE_TO_KING
    """The ranks of a complete foundation, from the bottom."""
    pile_ranks: tuple[int, ...] = ACE_TO_KING
    """The ranks from lowest to highest, as they count on the piles."""
    aces_up: bool = False
    """Whether the aces start on the foundations, where they stay."""
    face_down: bool = True
    """Whether all but the top card of each pile start face down."""
    first_turned: int = 0
    """How many cards of a turned stock start face up."""
    shuffles: bool = False
    """Whether the big pile may be shuffled during a game, if its passes are unlimited."""
    original: bool = False
    """Whether it is one of the two games of the instruction sheets."""
    key: str = ""
    """The one word from which the catalogue finds it again. For the five games that is the name,
    and for any other it holds the whole definition."""

    def __hash__(self) -> int:
        return hash(self.key)

    @property
    def is_own(self) -> bool:
        """Whether it is somebody's own, and not one of the five."""
        return self.key != self.name

    @cached_property
    def points(self) -> tuple[int, ...]:
        """The EP for a win, one number per level."""
        for_one_pack = 20 if self.big_pile else 25
        return tuple(10 * level for level in self.levels) or (for_one_pack * self.packs,)

    @cached_property
    def piles(self) -> int:
        """How many numbered piles there are."""
        return len(self.pile_sizes)

    @cached_property
    def big_pile(self) -> bool:
        """Whether the stock is a big pile, whose turned cards lie beside it and can be played."""
        return self.stock == "turned"

    @cached_property
    def foundations(self) -> tuple[int, ...]:
        """Each foundation's suit, from the left."""
        return (0, 1, 2, 3) * self.packs

    @property
    def ace_high(self) -> bool:
        """Whether the ace is the highest card on the piles."""
        return self.pile_ranks[-1] == ACE

    @property
    def twins(self) -> bool:
        """Whether every card is there twice."""
        return self.packs > 1

    @cached_property
    def pack(self) -> tuple[Card, ...]:
        """The cards to be dealt, in the order that deal numbers refer to."""
        ranks = self.foundation_ranks[self.aces_up :]
        return tuple(Card(rank, suit) for suit in range(4) for rank in ranks) * self.packs
