"""Which names an account may have, and which names could be mistaken for each other."""

import re
import unicodedata

from geduld.engine.errors import Refusal
from geduld.texts.words import to_ascii

SHORTEST, LONGEST = 2, 20

_MARKS = "-_'"
_LOOKALIKES = {"i": "l", "1": "l", "0": "o", "rn": "m", "vv": "w"}
_SPELT_UMLAUT = re.compile(r"(?<=[aou])e+")
_GUESTS = "gast guest"
_STAFF = (
    "admin administrator betreiber geduld mod moderator operator root server support sysop system"
)
_AT_THE_NAME_PROMPT = "commands ende exit help hilfe kommandos quit start"


def checked(name: str) -> str:
    """`name` in its stored form, if a new account may have it."""
    name = unicodedata.normalize("NFC", name.strip()).replace("’", "'")
    well_formed = SHORTEST <= len(name) <= LONGEST and _is_letter(name[0])
    if not (well_formed and all(_is_letter(c) or c in f"0123456789{_MARKS}" for c in name)):
        raise Refusal("bad_name")
    if _is_reserved(name):
        raise Refusal("name_taken", name=name)
    return name


def likeness(name: str) -> str:
    """What is left of a name without case, accents, punctuation and characters that look alike.

    Two names with the same likeness could pass for each other on some screen.

    >>> likeness("Jürgen") == likeness("Jurgen") == likeness("JUERGEN")
    True
    """
    return _SPELT_UMLAUT.sub("", _shape(name))


def _is_letter(char: str) -> bool:
    """Only Latin letters count, because a client that shows only ASCII must tell names apart."""
    latin = unicodedata.name(char, "").startswith("LATIN") and unicodedata.is_normalized(
        "NFKC", char
    )
    return latin and char.isalpha() and to_ascii(char).isalpha()


def _shape(name: str) -> str:
    shape = "".join(filter(str.isalnum, to_ascii(name).lower()))
    for written, read in _LOOKALIKES.items():
        shape = shape.replace(written, read)
    return shape


def _is_reserved(name: str) -> bool:
    """Whether the name could pass for a guest's, for the operator's, or for a command."""
    guests, staff, commands = (
        "|".join(map(_shape, words.split())) for words in (_GUESTS, _STAFF, _AT_THE_NAME_PROMPT)
    )
    return bool(
        re.fullmatch(f"({guests})([0-9lo]*[0-9][0-9lo]*|l*)|{commands}", _shape(name))
        or re.fullmatch(f"({guests}|{staff})+", _shape(name.rstrip(f"0123456789{_MARKS}")))
    )
