"""Turns kernels into LLVM code with Numba.

Numba would optimise every function with all that it calls, turn it into machine code and wrap it
for Python. The next caller would throw that away, so here a kernel stays a part to be linked.
"""

import inspect
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba.core import codegen, compiler, typing
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.types.misc import unliteral

from geduld.solver.runtime.arrays import Kind, Scalar
from geduld.solver.runtime.calls import KERNELS


def for_numba(function: Any) -> Any:
    """A copy of a function that sees kernels and types of numbers as Numba knows them."""
    names = {
        name: _translated(function.__globals__[name])
        for name in function.__code__.co_names
        if name in function.__globals__
    }
    return FunctionType(function.__code__, function.__globals__ | names, function.__name__)


def dtype_of(kind: Kind) -> np.dtype[Any]:
    """A type of number or of record, as NumPy knows it."""
    if isinstance(kind, Scalar):
        return np.dtype(kind.name)
    fields = kind.fields.values()
    layout: Any = {
        "names": list(kind.fields),
        "formats": [(each.kind.name, each.shape) for each in fields],
        "offsets": [each.offset for each in fields],
        "itemsize": kind.itemsize,
    }
    return np.dtype(layout, align=True)  # type: ignore[no-any-return]


@cache
def callee_of(function: Callable[..., Any]) -> "Callee":
    """The one `Callee` of a kernel's code."""
    return Callee(for_numba(function))


def _translated(value: object) -> object:
    if isinstance(value, Scalar):
        return getattr(np, value.name)
    if isinstance(value, FunctionType) and value in KERNELS:
        return callee_of(KERNELS[value]).dispatcher
    return getattr(value, "dispatcher", value)


class _Part(codegen.JITCodeLibrary):  # type: ignore[misc]
    """A function's code, as it is before it is linked into a caller."""

    def _optimize_functions(self, module: object) -> None:
        pass

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class Callee:
    """Answers for a kernel's dispatcher when compiled code calls it."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._parts: dict[tuple[Any, ...], Any] = {}
        self.dispatcher: Any = numba.njit(function)
        self.dispatcher.get_call_template = self._call_template
        self.dispatcher.get_overload = lambda types: self._parts[types].fndesc

    def part_for(self, argument_types: tuple[Any, ...]) -> Any:
        """Numba's result for these types."""
        with global_compiler_lock:
            if argument_types not in self._parts:
                self._parts[argument_types] = self._compile(argument_types)
            return self._parts[argument_types]

    def _call_template(self, args: Any, keywords: Any) -> tuple[Any, ...]:
        """Compiles once for all whole numbers, not once more for each constant that is passed."""
        parameters = inspect.signature(self._function)
        general = tuple(map(unliteral, parameters.bind(*args, **keywords).args))
        signatures = [self.part_for(general).signature]
        template = typing.make_concrete_template("kernel", self._function.__name__, signatures)
        return template, parameters, general, {}

    def _compile(self, argument_types: tuple[Any, ...]) -> Any:
        """A kernel creates no array, so it need not count references."""
        flags, target = compiler.Flags(), cpu_target.target_context
        options = {"nopython": True, "_nrt": False, "no_cpython_wrapper": True}
        cpu_target.options.parse_as_flags(flags, options | {"no_cfunc_wrapper": True})
        flags.no_compile = True
        library = _Part(target.codegen(), self._function.__qualname__)
        contexts = cpu_target.typing_context, target
        part = compiler.compile_extra(
            *contexts, self._function, argument_types, None, flags, {}, library
        )
        library.finalize()
        target.insert_user_function(part.fndesc, part.fndesc, [library])
        return part
