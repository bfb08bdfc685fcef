"""Marks the functions that are compiled, and calls the module's entries in their place.

An entry reads its arguments from the module's buffer, flattened to 64-bit words as Numba flattens
them. It writes back whether it has failed, and then its result.
"""

import struct
from collections.abc import Callable, Iterable, Iterator
from functools import cache, wraps
from math import prod
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

from geduld.solver.runtime import machine
from geduld.solver.runtime.arrays import Array, Record

_Function = TypeVar("_Function", bound=Callable[..., Any])
_CODES = {int: "q", float: "d", bool: "?"}

KERNELS: dict[Callable[..., Any], Callable[..., Any]] = {}
"""For each function that is marked, the one whose code is compiled."""


def kernel(function: _Function) -> _Function:
    """Mark a function that other kernels call. It may neither create nor return an array.

    Called from Python, it runs as the plain Python that it is.
    """
    KERNELS[function] = function
    return function


def entry(function: _Function) -> _Function:
    """Mark a kernel that runs compiled when Python calls it too.

    Its annotations decide what it is compiled for. It takes whole numbers, records, annotated
    arrays and named tuples of those, and it returns numbers or nothing.
    """
    symbol = symbol_of(function)

    @wraps(function)
    def call(*arguments: object) -> Any:
        wanted, result = _signature(function)
        host, words, kinds = machine.current(), list[int](), list[object]()
        _flatten(arguments, host, words, kinds)
        if kinds != wanted:
            raise TypeError(f"{symbol} takes {wanted}, not {kinds}")
        struct.pack_into(f"{len(words)}q", host.buffer, 0, *words)
        host.run(symbol)
        failed, *values = result.unpack_from(host.buffer)
        if failed:
            raise RuntimeError(f"the kernel {symbol} raised an exception")
        return tuple(values) if len(values) > 1 else values[0] if values else None

    KERNELS[call] = function
    return cast(_Function, call)


def symbol_of(function: Callable[..., Any]) -> str:
    """An entry's name in the module."""
    package = function.__module__.removeprefix("geduld.solver.kernels.")
    return f"{package}.{function.__name__}".replace(".", "_")


def members(annotation: Any) -> list[Any] | None:
    """The annotations of a tuple's members or a function's parameters; None for anything else."""
    if get_origin(annotation) is tuple:
        return list(get_args(annotation))
    if hasattr(annotation, "_fields") or hasattr(annotation, "__code__"):
        hints = get_type_hints(annotation, include_extras=True)
        return [hint for name, hint in hints.items() if name != "return"]
    return None


def array_type(annotation: Any) -> tuple[Any, int] | None:
    """The kind of an annotated array's items, and its number of dimensions."""
    if get_origin(annotation) is not Annotated:
        return None
    _, kind, dimensions, *_ = *get_args(annotation), 1
    return kind, dimensions


@cache
def _signature(function: Callable[..., Any]) -> tuple[list[object], struct.Struct]:
    result = function.__annotations__["return"]
    codes = "" if result is None else "".join(_CODES[kind] for kind in _leaves(result))
    return list(_leaves(function)), struct.Struct(f"q{codes}")


def _leaves(annotation: Any) -> Iterator[Any]:
    if (parts := members(annotation)) is None:
        yield array_type(annotation) or annotation
    for part in parts or ():
        yield from _leaves(part)


def _flatten(
    values: Iterable[object], host: machine.Machine, words: list[int], kinds: list[object]
) -> None:
    for value in values:
        if isinstance(value, int):
            words.append(value)
            kinds.append(int)
        elif isinstance(value, tuple):
            _flatten(value, host, words, kinds)
        elif not isinstance(value, Array | Record) or value.block.machine is not host:
            raise TypeError(f"{value!r} is no whole number, and not in this machine's memory")
        elif isinstance(value, Record):
            words.append(value.block.address + value.start)
            kinds.append(type(value))
        else:
            shape, size = value.shape, value.kind.itemsize
            words += 0, 0, prod(shape), size, value.block.address + value.start, *shape
            words += (size,) if len(shape) == 1 else (shape[1] * size, size)
            kinds.append((value.kind, len(shape)))
