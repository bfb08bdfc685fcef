"""The three ways of showing a table as text. One table names all its cards in the same form."""

from geduld.console.displays import linear, long, short
from geduld.console.displays.screen import Screen
from geduld.engine.view import View

__all__ = ["Screen", "draw"]


def draw(view: View, screen: Screen) -> list[str]:
    """The table in the screen's display mode. If `lang` does not fit, it is `kurz` with a note."""
    if (words := screen.words.about(view.patience)) is not screen.words:
        screen = screen._replace(words=words)
    if screen.mode == "linear":
        return linear.draw(view, screen.words)
    if screen.mode == "short":
        return short.draw(view, screen)
    if screen.rows < long.ROWS:
        note = screen.words("display.too_short", needed=long.ROWS, rows=screen.rows)
    elif size := long.fitting_size(view.patience, screen):
        return long.draw(view, screen, size)
    else:
        note = screen.words("display.too_narrow")
    return [*short.draw(view, screen), note]
