"""Packs a row of choices into one number, and writes that with letters and digits alone.

A choice among n things takes log(n) of the number's length, so nothing is wasted on it.
"""

import string
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

ALPHABET = string.digits + string.ascii_uppercase + string.ascii_lowercase
"""Messengers take `_`, `-` and `*` for formatting, or leave them out of a link."""
_Item = TypeVar("_Item")

Digit = tuple[int, int]
"""What was chosen, counted from 0, and among how many things."""


def spelt(number: int, width: int = 0) -> str:
    """A number in the alphabet, with zeros in front up to `width`.

    >>> spelt(62, 3), value_of("010")
    ('010', 62)
    """
    letters = []
    while number:
        number, digit = divmod(number, len(ALPHABET))
        letters.append(ALPHABET[digit])
    return "".join(reversed(letters)).rjust(width, "0")


def value_of(text: str) -> int:
    """The number that `spelt` has written."""
    number = 0
    for letter in text:
        number = number * len(ALPHABET) + ALPHABET.index(letter)
    return number


def packed(digits: Sequence[Digit]) -> int:
    """The number from which a `Reader` takes these choices in their order."""
    number = 0
    for value, among in reversed(digits):
        number = number * among + value
    return number


def of_text(text: str, longest: int) -> Iterator[Digit]:
    """The choices that spell a text of up to `longest` bytes."""
    data = text.encode()
    yield len(data), longest + 1
    yield from ((byte, 256) for byte in data)


def of_order(items: Iterable[object]) -> Iterator[Digit]:
    """The choices that put these things into their order."""
    names = [*map(str, items)]
    left = sorted(names)
    for name in names:
        yield left.index(name), len(left)
        left.remove(name)


class Reader:
    """Takes the choices out of a number, one after the other."""

    def __init__(self, number: int) -> None:
        self.rest = number

    def choice(self, among: int) -> int:
        """The next choice, which was one among so many."""
        self.rest, value = divmod(self.rest, among)
        return value

    def flag(self) -> bool:
        """The next choice between no and yes."""
        return bool(self.choice(2))

    def text(self, longest: int) -> str:
        """What `of_text` has spelt."""
        data = bytes(self.choice(256) for _ in range(self.choice(longest + 1)))
        return data.decode(errors="replace")

    def order(self, items: Iterable[_Item]) -> tuple[_Item, ...]:
        """The things in the order that `of_order` was given."""
        left = sorted(items, key=str)
        return tuple(left.pop(self.choice(len(left))) for _ in range(len(left)))
