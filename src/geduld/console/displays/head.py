"""The top of `kurz` and `lang`: the stock beside the foundations."""

from itertools import zip_longest

from geduld.console.displays import linear
from geduld.console.displays.screen import SIZES, Screen, flow, listed, padded
from geduld.engine.cards import RANKS, SUITS
from geduld.engine.view import View

_SHAPES = (("(^^)", " \\/ "), (" /\\ ", " \\/ "), (" /\\ ", "(||)"), (" () ", "O||O"))
_NOTES_WIDTH = 36


def draw(view: View, screen: Screen) -> list[str]:
    """Five lines at most."""
    if not view.layout.big_pile:
        return _over_columns(view, screen)
    rows = zip_longest(
        _big_card(view, screen), _notes(view, screen), ["", *_foundations(view, screen, 2)]
    )
    return [
        f"{card}   {padded(note or '', _NOTES_WIDTH)}  {right or ''}".rstrip()
        for card, note, right in rows
    ]


def _over_columns(view: View, screen: Screen) -> list[str]:
    title, *rows = _foundations(view, screen, 4)
    talon = linear.talon(view, screen.words)
    return [f"    {padded(title, 49)}{talon}", *(f"    {row}".rstrip() for row in rows), ""]


def _big_card(view: View, screen: Screen) -> list[str]:
    hidden, turned = view.piles[0]
    if turned:
        card = turned[-1]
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
    return [f"    {top}", *middle, f"    {bottom}"]


def _notes(view: View, screen: Screen) -> list[str]:
    """The face-up cards under the top one, nearest first, and how many are face down."""
    hidden, turned = view.piles[0]
    words = screen.words
    lines: list[str] = []
    for size in SIZES if turned[:-1] else ():
        names = listed([screen.card(card, size) for card in turned[-2::-1]])
        if len(lines := flow([words("display.beneath"), *names], _NOTES_WIDTH)) <= 3:
            break
    count = words("display.face_down", count=hidden) if hidden or turned else words("display.empty")
    return ["", *(lines or [""]), count]


def _foundations(view: View, screen: Screen, per_row: int) -> list[str]:
    words = screen.words
    cells = []
    for suit, cards in zip(view.layout.foundations, view.foundations, strict=True):
        name, top = words(f"card.label.{SUITS[suit]}"), "-"
        if cards:
            rank = RANKS[cards[-1].rank]
            top = words("display.ace" if rank == "A" else f"card.index.{rank}")
        cell = f"{name:<4} {top}"
        cells.append(padded(screen.in_ink_of(cards[-1], cell) if cards else cell, 10))
    rows = [" ".join(cells[n : n + per_row]) for n in range(0, len(cells), per_row)]
    return [words("display.foundations"), *rows]
