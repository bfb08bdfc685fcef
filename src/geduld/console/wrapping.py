"""Measures text that carries colour, and breaks it into lines between its words."""

import re
from collections.abc import Iterable, Sequence

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_UNBROKEN = re.compile(
    r"""\(?(?:
        „[^“]{1,26}“ | "[^"]{1,26}"  # a short quotation, such as a command to type
        | (?:Herz|Karo|Pik|Kreuz)\ \w | \w+\ of\ (?:hearts|diamonds|spades|clubs)  # a card
        | [0-9]+\ (?:EP\b|%)  # a number with its unit
    )\S* | \S+  # or else a word""",
    re.VERBOSE,
)
_LEAST_TEXT_WIDTH = 48


def width(text: str) -> int:
    """How many columns `text` takes."""
    return len(_COLOUR.sub("", text) if "\x1b" in text else text)


def padded(text: str, columns: int) -> str:
    """`text` with spaces added up to a width."""
    return text + " " * (columns - width(text))


def flow(items: Iterable[str], columns: int, gap: str = " ") -> list[str]:
    """Items side by side, in as many lines as they need. No item is split."""
    items = list(items)
    if items and len(whole := gap.join(items)) <= columns:
        return [whole]
    lines: list[str] = []
    used = columns
    for item in items:
        needed = width(item)
        if lines and used + len(gap) + needed <= columns:
            lines[-1] += gap + item
            used += len(gap) + needed
        else:
            lines.append(item)
            used = needed
    return lines


def wrap(line: str, columns: int, hanging: str = "") -> list[str]:
    """A line in pieces that fit. Each keeps its indentation, and the later ones add `hanging`."""
    if len(line) <= columns or width(line) <= columns:
        return [line]
    indent = " " * (len(line) - len(line.lstrip(" ")))
    first, *more = flow(_UNBROKEN.findall(line), columns - len(indent + hanging)) or [""]
    return [indent + first, *(indent + hanging + part for part in more)]


def wrap_all(lines: list[str], columns: int) -> list[str]:
    """Each of the lines in pieces that fit."""
    if max(map(len, lines), default=0) <= columns:
        return lines
    return [part for line in lines for part in wrap(line, columns)]


def definitions(rows: Sequence[tuple[str, str]], columns: int, indent: int = 0) -> list[str]:
    """Terms with their explanations: beside them if there is room, and otherwise below them."""
    rows = [(" " * indent + term, text) for term, text in rows]
    fitting = [len(term) + 2 for term, _ in rows if len(term) + 2 + _LEAST_TEXT_WIDTH <= columns]
    is_beside = 4 * len(fitting) >= 3 * len(rows)
    start, lines = max(fitting) if is_beside else indent + 4, []
    for term, text in rows:
        first, *more = wrap(" " * start + text, columns)
        if is_beside and len(term) + 2 <= start:
            lines += [term + first[len(term) :], *more]
        else:
            lines += [*wrap(term, columns), first, *more]
    return lines


def listed(names: list[str]) -> list[str]:
    """Names with a comma after each but the last."""
    return [name + "," for name in names[:-1]] + names[-1:]
