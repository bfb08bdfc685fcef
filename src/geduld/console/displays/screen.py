"""What a reader's screen can show, and measuring text that carries colour."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from geduld.engine.cards import Card
from geduld.texts.words import Size, Words

WIDTH = 79
"""One less than the screen, because some terminals wrap on the last column."""

SIZES: tuple[Size, ...] = ("full", "short", "tiny")
"""The forms of a card's name, longest first."""

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_STYLES = {"red": "91", "black": "1", "strong": "1", "heading": "1;33", "typed": "36", "faint": "2"}


class Screen(NamedTuple):
    """`rows` is the height; a pipe has no limit."""

    words: Words
    colour: bool = False
    mode: str = "short"
    rows: int = 1_000_000

    def paint(self, text: str, style: str) -> str:
        """`text` in a style, if there is colour."""
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self.colour and text else text

    def in_ink_of(self, card: Card, text: str) -> str:
        """`text` in the colour of a card."""
        return self.paint(text, "red" if card.red else "black")

    def card(self, card: Card, size: Size = "full") -> str:
        """A card's name in its colour."""
        return self.in_ink_of(card, self.words.card(card, size))


def width(text: str) -> int:
    """How many columns `text` takes."""
    return len(_COLOUR.sub("", text) if "\x1b" in text else text)


def padded(text: str, columns: int) -> str:
    """`text` with spaces added up to a width."""
    return text + " " * (columns - width(text))


def flow(items: Iterable[str], columns: int, gap: str = " ") -> list[str]:
    """Items side by side, in as many lines as they need. No item is split."""
    lines: list[str] = []
    used = columns
    for item in items:
        if used + len(gap) + (needed := width(item)) <= columns:
            lines[-1] += gap + item
            used += len(gap) + needed
        else:
            lines.append(item)
            used = needed
    return lines


def listed(names: list[str]) -> list[str]:
    """Names with a comma after each but the last."""
    return [name + "," for name in names[:-1]] + names[-1:]
