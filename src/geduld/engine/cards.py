"""Playing cards and their written form, rank then suit: `10H`, `QS`."""

from typing import NamedTuple

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
RANKS = ("", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "HDSC"
SYMBOLS = "♥♦♠♣"


class Card(NamedTuple):
    """A card. `rank` runs from 1 (ace) to 13 (king); `suit` is an index into `HDSC`."""

    rank: int
    suit: int

    @property
    def red(self) -> bool:
        """Whether this is a heart or a diamond."""
        return self.suit < 2

    def __str__(self) -> str:
        return RANKS[self.rank] + SUITS[self.suit] if self.rank else "?"

    def __repr__(self) -> str:
        return f"<Card {self}>"


UNSEEN = Card(0, 0)
"""Stands for a face-down card that the player cannot name, or that nobody has named yet."""


def _spellings() -> dict[str, Card]:
    found = {}
    for rank, name in [*enumerate(RANKS[1:], 1), (10, "T")]:
        for suit, letter in enumerate(SUITS):
            found[name + letter] = Card(rank, suit)
            for symbol in SYMBOLS[suit], "♡♢♤♧"[suit]:
                found[name + symbol] = found[symbol + name] = found[name + letter]
    return found


_SPELLINGS = _spellings()


def read_card(word: str) -> Card | None:
    """The card that `word` spells, in any letter case, with `T` for 10 or a suit symbol."""
    # Phones put a variation selector behind a suit symbol.
    return _SPELLINGS.get(word.upper().rstrip("\ufe0e\ufe0f"))
