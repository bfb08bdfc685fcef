"""`kurz`: one pile per line, numbered down the left edge. Fits 80 by 24."""

from collections.abc import Sequence
from functools import lru_cache

from geduld.console.displays import head
from geduld.console.displays.screen import KEPT_PARTS, SIZES, Screen
from geduld.console.wrapping import flow, listed
from geduld.engine.view import PileView, View
from geduld.texts.words import Size

_EXTRA_LINES = 8
"""The lines that the head and wrapped piles may take before the cards' names are shortened."""


def draw(view: View, screen: Screen, extra_lines: int = _EXTRA_LINES) -> list[str]:
    """The table."""
    for size in SIZES:
        lines = head.draw(view, screen, size)
        for number, pile in enumerate(view.piles[1:], 1):
            lines += _pile(number, pile, screen, size)
        if len(lines) <= view.patience.piles + extra_lines:
            break
    return lines


@lru_cache(maxsize=5 * KEPT_PARTS)
def _pile(number: int, pile: PileView, screen: Screen, size: Size) -> Sequence[str]:
    lead = f"{number:>2}  " + "|" * pile.hidden + " " * bool(pile.hidden)
    names = [screen.card(card, size) for card in pile.cards]
    if not names:
        return [lead + screen.paint(screen.words("display.empty"), "faint")]
    first, *more = flow(names if size == "tiny" else listed(names), screen.width - len(lead) - 2)
    return [lead + first, *(" " * (len(lead) + 2) + line for line in more)]
