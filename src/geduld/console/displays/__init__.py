"""The three ways of showing a table as text."""

from geduld.console.displays import linear, long, short
from geduld.console.displays.screen import Screen
from geduld.engine.view import View

__all__ = ["Screen", "draw"]


def draw(view: View, screen: Screen) -> list[str]:
    """The table in the screen's display mode."""
    screen = screen._replace(words=screen.words.about(view.layout))
    if screen.mode == "linear":
        return linear.draw(view, screen.words)
    if screen.mode == "long" and screen.rows >= long.ROWS:
        return long.draw(view, screen)
    lines = short.draw(view, screen)
    if screen.mode == "long":
        lines.append(screen.words("display.too_short", needed=long.ROWS, rows=screen.rows))
    return lines
