"""`lang`: the piles side by side, numbered across the top. Konträr fits 80 by 25."""

from itertools import zip_longest

from geduld.console.displays import head
from geduld.console.displays.screen import WIDTH, Screen, padded
from geduld.engine.cards import Card
from geduld.engine.view import View

ROWS = 25


def draw(view: View, screen: Screen) -> list[str]:
    """The table."""
    words = screen.words
    cell = (WIDTH + 1) // view.layout.piles - 1
    back = screen.paint(("-" if words.ascii_only else "─") * cell, "faint")
    # Written out where the language allows it for most cards, so that the look stays even.
    pack = [Card(rank, suit) for rank in view.layout.foundation_ranks for suit in range(4)]
    written_out = sum(len(words.card(card)) <= cell for card in pack) > 0.8 * len(pack)

    def name(card: Card) -> str:
        return screen.card(
            card, "full" if written_out and len(words.card(card)) <= cell else "short"
        )

    columns = [
        [
            screen.paint(f"{number:^{cell}}".rstrip(), "heading"),
            *[back] * hidden,
            *(map(name, cards) if cards else [screen.paint(words("display.empty"), "faint")]),
        ]
        for number, (hidden, cards) in enumerate(view.piles[1:], 1)
    ]
    rows = zip_longest(*columns, fillvalue="")
    lines = [" ".join(padded(text, cell) for text in row).rstrip() for row in rows]
    return head.draw(view, screen) + lines
