"""Handles words that people have typed: compares them, and makes them safe to quote."""

import unicodedata

LONGEST_NAME = 24
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def fold(text: str) -> str:
    """`text` in the form in which typed words are compared: lower case, `ae` for `ä`."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_UMLAUTS)


def excerpt(text: object, limit: int = 40) -> str:
    """A user's text, shortened and freed of control characters so that a reply can quote it."""
    whole = str(text)
    shown = "".join(char if char.isprintable() else "?" for char in whole[:limit])
    return shown + "..." if len(whole) > limit else shown


def plain_name(text: str) -> str:
    """A name that somebody has chosen freely, fit for one line of a screen or of a record.

    >>> plain_name(" Oma\\n#1\\x1b ")
    'Oma 1'
    """
    spaced = " ".join(text[: 10 * LONGEST_NAME].split())
    shown = "".join(filter(str.isprintable, unicodedata.normalize("NFKC", spaced)))
    return " ".join(shown.replace("#", " ").split())[:LONGEST_NAME].strip(" ,\"'")


def lengths(pattern: str) -> list[str]:
    """Every spelling that `abbr[uch]` stands for, the longest first."""
    stem, _, ending = pattern.rstrip("]").partition("[")
    return [stem + ending[:length] for length in range(len(ending), -1, -1)]
