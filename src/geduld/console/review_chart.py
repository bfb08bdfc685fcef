"""A review's win chance as a small text chart, with the lessons and the loss marked under it."""

from geduld.console.displays import Screen
from geduld.solver.review.commentary import Commentary

_ROWS = ("100%", "", "50%", "")
"""Each row's label is the chance at its upper edge."""
_WIDEST = 64
_MARGIN = 6
_BLOCKS, _PLAIN = " ▁▂▃▄▅▆▇█", " .:#"


def draw(commentary: Commentary, screen: Screen) -> list[str]:
    """The chart. A screen reader gets none, and neither does a game without a course."""
    if screen.mode == "linear" or len(commentary.curve) < 2:
        return []
    first, last = commentary.curve[0][0], commentary.review.length
    width = min(_WIDEST, screen.width - _MARGIN, 4 * (last - first + 1))
    moves = [first + round(n * (last - first) / (width - 1)) for n in range(width)]
    chances = [commentary.chance_at(after) or 0 for after in moves]
    glyphs = _PLAIN if screen.words.ascii_only else _BLOCKS
    lines = []
    for row, label in enumerate(_ROWS, 1):
        filled = (min(1.0, max(0.0, (chance - 1) * len(_ROWS) + row)) for chance in chances)
        cells = "".join(glyphs[round(share * (len(glyphs) - 1))] for share in filled)
        lines.append(f"{label:>4} |{cells}".rstrip())
    axis = ["-"] * width
    marks = [(lesson.end, str(n)) for n, lesson in enumerate(commentary.lessons, 1)]
    if (lost := commentary.review.first_lost) is not None:
        marks.insert(0, (lost, "X"))
    for after, sign in marks:
        wanted = round((after - first) * (width - 1) / (last - first))
        # A lesson gives way to the left, because the loss is its consequence.
        free = (n for n, cell in enumerate(axis) if cell == "-")
        axis[min(free, key=lambda n: abs(n - wanted))] = screen.paint(sign, "heading")
    begins = screen.words("review.axis", move=first)
    ends = f"{last:>{max(width - len(begins), len(str(last)) + 1)}}"
    return [*lines, f"{'0%':>4} +{''.join(axis)}", " " * _MARGIN + begins + ends]
