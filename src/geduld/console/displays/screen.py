"""What a reader's screen can show: its size, its colours and its display mode."""

from typing import NamedTuple

from geduld.engine.cards import Card
from geduld.texts.words import Size, Words

UNLIMITED = 1_000_000
"""The height and the width of a pipe."""
USUAL_COLUMNS, FEWEST_COLUMNS = 80, 30

SIZES: tuple[Size, ...] = ("full", "short", "tiny")
"""The forms of a card's name, longest first."""

KEPT_PARTS = 2_000
"""A move changes few parts of a table, so a part is kept once it is drawn, for so many tables."""

_STYLES = {"red": "91", "black": "1", "strong": "1", "heading": "1;33", "typed": "36", "faint": "2"}


class Screen(NamedTuple):
    """A reader's words, with all else that decides how something is drawn for them."""

    words: Words
    colour: bool = False
    mode: str = "short"
    rows: int = UNLIMITED
    columns: int = UNLIMITED

    @property
    def width(self) -> int:
        """The longest line to draw. The last column stays free, as some terminals wrap on it."""
        return max(FEWEST_COLUMNS, min(self.columns, USUAL_COLUMNS)) - 1

    def paint(self, text: str, style: str) -> str:
        """`text` in a style, if there is colour."""
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self.colour and text else text

    def in_ink_of(self, card: Card, text: str) -> str:
        """`text` in the colour of a card."""
        return self.paint(text, "red" if card.red else "black")

    def card(self, card: Card, size: Size = "full") -> str:
        """A card's name in its colour."""
        name = self.words.card(card, size)
        return self.in_ink_of(card, name) if self.colour else name
