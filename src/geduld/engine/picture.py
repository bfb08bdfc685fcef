"""Draws a view as text for `print(game)` and as SVG for notebooks, in no particular language."""

from html import escape

from geduld.engine.cards import RANKS, SYMBOLS, Card
from geduld.engine.view import View

_WIDTH, _HEIGHT, _GAP = 56, 78, 10
_OPEN_STEP, _HIDDEN_STEP = 22, 8


def text(view: View) -> str:
    """One line for the foundations and one per pile, with `#` for a face-down card."""
    tops = " ".join(str(cards[-1]) if cards else "-" for cards in view.foundations)
    lines = [f"f: {tops}"]
    for number, (hidden, cards) in enumerate(view.piles):
        backs = [f"#x{hidden}"] if number == 0 and hidden else ["#"] * hidden
        lines.append(" ".join([f"{number}:", *backs, *map(str, cards)]))
    return "\n".join(lines)


def svg(view: View) -> str:
    """The table as an SVG image: foundations and stock above the numbered piles."""
    columns = max(view.patience.piles, len(view.foundations) + 1 + 2 * view.patience.big_pile)
    shapes = []
    for index, cards in enumerate(view.foundations):
        shapes.append(_card(_left(index), _GAP, cards[-1]) if cards else _slot(_left(index), _GAP))
    hidden, turned = view.piles[0]
    x = _left(columns - 1)
    shapes.append(_card(x, _GAP, None) + _label(x, 54, hidden) if hidden else _slot(x, _GAP))
    for index, card in enumerate(turned[-3:]):
        shapes.append(_card(_left(columns - 3) + 32 * index, _GAP, card))
    bottom = 0
    for index, (hidden, cards) in enumerate(view.piles[1:]):
        x, y = _left(index), _HEIGHT + 4 * _GAP
        shapes += [_label(x, y - 6, index + 1), _slot(x, y)]
        for face in [None] * hidden + list(cards):
            shapes.append(_card(x, y, face))
            y += _OPEN_STEP if face else _HIDDEN_STEP
        bottom = max(bottom, y + _HEIGHT + _GAP)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_left(columns)}" height="{bottom}" '
        f'font-family="sans-serif" font-size="15"><title>{escape(view.patience.title)}</title>'
        f'<rect width="100%" height="100%" rx="8" fill="#1f6b4a"/>{"".join(shapes)}</svg>'
    )


def _left(column: int) -> int:
    return _GAP + column * (_WIDTH + _GAP)


def _box(x: int, y: int, fill: str, stroke: str) -> str:
    size = f'width="{_WIDTH}" height="{_HEIGHT}" rx="5"'
    return f'<rect x="{x}" y="{y}" {size} fill="{fill}" stroke="{stroke}"/>'


def _slot(x: int, y: int) -> str:
    return _box(x, y, "none", "#7fb59c")


def _label(x: int, y: int, number: int) -> str:
    return f'<text x="{x + _WIDTH // 2}" y="{y}" text-anchor="middle" fill="#fff">{number}</text>'


def _card(x: int, y: int, card: Card | None) -> str:
    if card is None:
        return _box(x, y, "#28457a", "#fff")
    symbol, ink = SYMBOLS[card.suit], "#c01c28" if card.red else "#1c1c1c"
    return (
        f'{_box(x, y, "#fffdf7", "#777")}<g fill="{ink}">'
        f'<text x="{x + 3}" y="{y + 16}">{RANKS[card.rank]}{symbol}</text>'
        f'<text x="{x + 28}" y="{y + 60}" font-size="32" text-anchor="middle">{symbol}</text></g>'
    )
