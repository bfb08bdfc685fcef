"""Arrays and records in the module's memory. Python reads and writes them as kernels do.

They do no arithmetic. An array has no gaps, and a record is laid out as C would do it.
"""

import struct
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import prod
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar

from geduld.solver.runtime import machine
from geduld.solver.runtime.machine import Block

Shape = tuple[int, ...]
Number = TypeVar("Number", int, float)


class Scalar(NamedTuple):
    """A type of number, with its name in NumPy and its code in the `struct` module."""

    name: str
    code: Any
    itemsize: int

    def __call__(self, value: Number) -> Number:
        """In a kernel, this converts a number to the type."""
        return value


int8, uint8, uint16 = Scalar("int8", "b", 1), Scalar("uint8", "B", 1), Scalar("uint16", "H", 2)
int16, int32, int64 = Scalar("int16", "h", 2), Scalar("int32", "i", 4), Scalar("int64", "q", 8)
uint64 = Scalar("uint64", "Q", 8)
float32, float64 = Scalar("float32", "f", 4), Scalar("float64", "d", 8)


class Field:
    """A number or an array within a record."""

    def __init__(self, kind: Scalar, shape: Shape) -> None:
        self.kind, self.shape, self.offset = kind, shape, 0

    def __get__(self, record: "Record", _: object = None) -> Any:
        start = record.start + self.offset
        if self.shape:
            return Array(record.block, start, self.kind, self.shape)
        return struct.unpack_from(self.kind.code, record.block.bytes, start)[0]

    def __set__(self, record: "Record", value: Any) -> None:
        """An array takes as many numbers as it is given."""
        start, numbers = record.start + self.offset, value if self.shape else (value,)
        if len(numbers) > prod(self.shape):
            raise IndexError("too many numbers for the field")
        struct.pack_into(f"{len(numbers)}{self.kind.code}", record.block.bytes, start, *numbers)


def field(kind: Scalar = int64, *shape: int) -> Any:
    """Declares a member of a `Record`: a number, or an array of that shape."""
    return Field(kind, shape)


class Record:
    """Numbers and arrays of fixed sizes under names. A kernel gets a bare pointer to them."""

    fields: ClassVar[dict[str, Field]] = {}
    itemsize: ClassVar[int] = 0

    def __init_subclass__(cls) -> None:
        own = {name: value for name, value in vars(cls).items() if isinstance(value, Field)}
        cls.fields, size = cls.fields | own, cls.itemsize
        for each in own.values():
            each.offset = size + -size % each.kind.itemsize
            size = each.offset + each.kind.itemsize * prod(each.shape)
        cls.itemsize = size + -size % max(each.kind.itemsize for each in cls.fields.values())

    def __init__(self, block: Block, start: int) -> None:
        self.block, self.start = block, start


Kind = Scalar | type[Record]


class Array:
    """Numbers or records. An index selects an item or a row, and a slice a run of those."""

    __slots__ = "block", "kind", "shape", "start"

    def __init__(self, block: Block, start: int, kind: Kind, shape: Shape) -> None:
        self.block, self.start, self.kind, self.shape = block, start, kind, shape

    @classmethod
    def empty(cls, kind: Kind, *shape: int) -> "Array":
        """An array with any content."""
        return cls(machine.current().allocate(prod(shape) * kind.itemsize), 0, kind, shape)

    @classmethod
    def from_bytes(cls, kind: Kind, content: bytes | memoryview, *shape: int) -> "Array":
        """An array that holds a copy of these bytes."""
        made = cls.empty(kind, *shape)
        made.block.bytes[:] = content
        return made

    @classmethod
    def zeros(cls, kind: Kind, *shape: int) -> "Array":
        """An array of zeros."""
        return cls.from_bytes(kind, bytes(prod(shape) * kind.itemsize), *shape)

    @classmethod
    def of(cls, kind: Scalar, numbers: Iterable[float]) -> "Array":
        """A row of these numbers."""
        row = array(kind.code, numbers)
        return cls.from_bytes(kind, row.tobytes(), len(row))

    @classmethod
    def of_rows(cls, kind: Scalar, rows: Sequence[Sequence[float]]) -> "Array":
        """A table of one or more rows of equal length."""
        content = array(kind.code, chain.from_iterable(rows)).tobytes()
        return cls.from_bytes(kind, content, len(rows), len(rows[0]))

    @property
    def bytes(self) -> memoryview:
        """The array's memory. It is only valid for as long as the array is kept."""
        return self.block.bytes[self.start : self.start + prod(self.shape) * self.kind.itemsize]

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, tuple):
            return self[index[0]][index[1]]
        kind, rest, chosen = self.kind, self.shape[1:], range(self.shape[0])[index]
        stride = prod(rest) * kind.itemsize
        if isinstance(chosen, range):
            if chosen.step != 1:
                raise IndexError("an array has no gaps")
            return Array(self.block, self.start + chosen.start * stride, kind, (len(chosen), *rest))
        start = self.start + chosen * stride
        if rest:
            return Array(self.block, start, kind, rest)
        if isinstance(kind, Scalar):
            return struct.unpack_from(kind.code, self.block.bytes, start)[0]
        return kind(self.block, start)

    def __setitem__(self, index: Any, value: Any) -> None:
        """Python writes single numbers only. Kernels copy records too."""
        self._numbers()[index] = value

    def tolist(self) -> list[Any]:
        """All numbers, row after row."""
        return self._numbers().tolist()  # type: ignore[no-any-return]

    def column(self, index: int) -> list[Any]:
        """One number of each row of a table."""
        return self._numbers()[index :: self.shape[1]].tolist()  # type: ignore[no-any-return]

    def copy(self) -> "Array":
        """The same items in memory of their own."""
        return Array.from_bytes(self.kind, self.bytes, *self.shape)

    def _numbers(self) -> Any:
        if not isinstance(self.kind, Scalar):
            raise TypeError("records are read and written by their fields")
        return self.bytes.cast(self.kind.code)


Integers = Annotated[Array, int64]
"""Where Python hands an array to a kernel, its annotation gives the kind of its items."""
Grid = Annotated[Array, int64, 2]
"""A second entry gives the number of dimensions."""
Reals = Annotated[Array, float64]
