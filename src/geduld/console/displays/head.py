"""The top of `kurz` and `lang`: the stock beside the foundations."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import zip_longest
from operator import add
from typing import NamedTuple

from geduld.console.displays import linear
from geduld.console.displays.screen import KEPT_PARTS, Screen
from geduld.console.wrapping import flow, listed, padded, width
from geduld.engine.cards import RANKS, Card
from geduld.engine.patience import Patience
from geduld.engine.position import Cards
from geduld.engine.view import PileView, View
from geduld.texts.words import Size, Words

_SHAPES = (("(^^)", " \\/ "), (" /\\ ", " \\/ "), (" /\\ ", "(||)"), (" () ", "O||O"))
_MARGIN = "    "
_HEIGHT = 5
_BESIDE_THE_CARD = 17
"""The column in which the text beside the big card begins."""
_MOST_BENEATH = 7
"""So many of the big pile's covered face-up cards are named. `stand 0` names them all."""
_LEAST_NOTES_WIDTH, _LEAST_CELL = 30, 5


class _Foundations(NamedTuple):
    patience: Patience
    cards: tuple[Cards, ...]


def draw(view: View, screen: Screen, size: Size) -> list[str]:
    """Five lines at most on a screen of 80 columns. A narrower one may need more."""
    if not view.patience.big_pile:
        return _over_columns(view, screen, size)
    pile, passes = view.piles[0], tuple(linear.passes(view, screen.words))
    foundations = _Foundations(view.patience, view.foundations)
    card = _big_card(pile.cards[-1] if pile.cards else None, bool(pile.hidden), screen)
    room = screen.width - _BESIDE_THE_CARD
    for per_row in 2, 1:
        right, right_width = _right_column(foundations, screen, size, per_row)
        if middle := _middle_column(pile, passes, screen, size, room - right_width):
            left = [*map(add, card, middle)]
            left += [" " * (screen.width - right_width)] * (len(right) - _HEIGHT)
            return [
                (line + cells).rstrip() for line, cells in zip_longest(left, right, fillvalue="")
            ]
    right = _foundations(foundations, screen, size, 2)
    if max(map(width, right)) > room:
        right = _foundations(foundations, screen, size, 1)
    *beneath, count = _notes(pile, passes, screen, size, screen.width - len(_MARGIN))
    below = flow([*filter(None, beneath), count], screen.width - len(_MARGIN), gap="; ")
    return _beside(card, _lowered(right)) + [_MARGIN + line for line in below]


@lru_cache(maxsize=KEPT_PARTS)
def _middle_column(
    pile: PileView, passes: tuple[str, ...], screen: Screen, size: Size, columns: int
) -> Sequence[str]:
    """The notes as a block of this width, with a gap on the right. Empty if they do not fit."""
    if columns - 2 < _LEAST_NOTES_WIDTH:
        return ()
    notes = _lowered(_notes(pile, passes, screen, size, columns - 2))
    block = [padded(note, columns) for note in notes] + [" " * columns] * (_HEIGHT - len(notes))
    return block if len(block) == _HEIGHT else ()


@lru_cache(maxsize=KEPT_PARTS)
def _right_column(
    foundations: _Foundations, screen: Screen, size: Size, per_row: int
) -> tuple[Sequence[str], int]:
    """The foundations' lines and their width."""
    lines = _foundations(foundations, screen, size, per_row)
    return _lowered(lines), max(map(width, lines))


def _lowered(lines: Sequence[str]) -> list[str]:
    """Text looks best beside the card's face, so it starts a line down where it can."""
    return ["", *lines] if len(lines) < _HEIGHT else [*lines]


def _beside(card: Sequence[str], text: list[str]) -> list[str]:
    rows = zip_longest(card, text, fillvalue="")
    return [(padded(left, _BESIDE_THE_CARD) + right).rstrip() for left, right in rows]


def _over_columns(view: View, screen: Screen, size: Size) -> list[str]:
    room, talon = screen.width - len(_MARGIN), linear.talon(view, screen.words)
    for per_row in 4, 2, 1:
        title, *rows = _foundations(
            _Foundations(view.patience, view.foundations), screen, size, per_row
        )
        if max(map(width, rows)) <= room:
            break
    if len(title) + 2 + len(talon) <= room:
        lines = [padded(title, room - len(talon)) + talon, *rows]
    else:
        lines = [talon, title, *rows]
    return [*((_MARGIN + line).rstrip() for line in lines), ""]


@lru_cache(maxsize=KEPT_PARTS)
def _big_card(card: Card | None, hidden: bool, screen: Screen) -> Sequence[str]:
    if card:
        index = screen.words(f"card.index.{RANKS[card.rank]}")
        face = [f" {index:<7}", *(f"  {row}  " for row in _SHAPES[card.suit])]
        face = [screen.in_ink_of(card, row) for row in face]
    else:
        face = [screen.paint("#" * 8, "faint") if hidden else " " * 8] * 3
    top, side, bottom = (".--------.", "|", "'--------'")
    if not screen.words.ascii_only:
        top, side, bottom = ("╭────────╮", "│", "╰────────╯")
    labels = ("    ", " 0  ", "    ")
    middle = [f"{label}{side}{row}{side}" for label, row in zip(labels, face, strict=True)]
    return [padded(line, _BESIDE_THE_CARD) for line in (f"    {top}", *middle, f"    {bottom}")]


def _notes(
    pile: PileView, passes: tuple[str, ...], screen: Screen, size: Size, columns: int
) -> Sequence[str]:
    """The face-up cards under the top one, nearest first, and how many are face down."""
    hidden, turned = pile
    words, beneath = screen.words, turned[-2::-1]
    names = [screen.card(card, size) for card in beneath[:_MOST_BENEATH]]
    names = listed(names + [words.fit("…")] * (len(beneath) > _MOST_BENEATH))
    lines = flow([words("display.beneath"), *names], columns) if names else [""]
    count = words("display.face_down", count=hidden) if hidden or turned else words("display.empty")
    return [*lines, *flow(listed([count, *passes]), columns)]


def _foundations(
    foundations: _Foundations, screen: Screen, size: Size, per_row: int
) -> Sequence[str]:
    """A title, and each foundation's top card. The cells keep their width as cards go up."""
    words, patience = screen.words, foundations.patience
    cells = [
        screen.card(cards[-1], size) if cards else f"{words.suit(suit, size)} -"
        for suit, cards in zip(patience.foundations, foundations.cards, strict=True)
    ]
    cell = max(_LEAST_CELL, _longest_name(words, size), *map(width, cells))
    cells = [padded(text, cell) for text in cells]
    rows = [" ".join(cells[n : n + per_row]) for n in range(0, len(cells), per_row)]
    return [words("display.foundations"), *rows]


@cache
def _longest_name(words: Words, size: Size) -> int:
    ranks = range(1, len(RANKS))
    return max(len(words.card(Card(rank, suit), size)) for rank in ranks for suit in range(4))
