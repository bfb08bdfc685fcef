"""Makes a line of talk safe to show, without changing what it says."""

import re
import unicodedata

from wcwidth import iter_graphemes

_BLANK = re.compile("[\u115f\u1160\u17b4\u17b5\u180e\u2800\u3164\uffa0\ufffc\U0001d159]")
"""Letters and symbols that look like a space."""
_JOINING = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
"""Invisible, but needed inside joined emoji, some flags, and Persian and Indian words."""
_EMOJI = re.compile("[\U0001f000-\U0001faff]")
"""Python calls an emoji unprintable if it is newer than Python's tables."""
_MOST_MARKS = 4
_LONGEST_CHARACTER = 10
"""Code points in the longest joined emoji."""


def cleaned(text: str) -> str:
    """`text` with single spaces, and without control characters or towers of accents."""
    spaced = " ".join(_BLANK.sub(" ", text).split())
    kept = "".join(char for char in spaced if _shows(char) or _JOINING.match(char))
    characters = iter_graphemes(unicodedata.normalize("NFC", kept))
    return " ".join("".join(map(_tamed, characters)).split())


def _shows(char: str) -> bool:
    return char.isprintable() or bool(_EMOJI.match(char))


def _tamed(character: str) -> str:
    """One character as a reader sees it, which may consist of several code points."""
    base = character[0]
    if base == " ":
        return base
    if _is_mark(base) or not _shows(base):
        return ""
    marks = [place for place, char in enumerate(character) if _is_mark(char)]
    return character[: min([_LONGEST_CHARACTER, *marks[_MOST_MARKS:]])]


def _is_mark(char: str) -> bool:
    return unicodedata.category(char) in ("Mn", "Me")
