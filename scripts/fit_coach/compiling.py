"""Compiles loops that call kernels to machine code, for fitting. They work on the same arrays."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

import numba
import numpy as np

from geduld.solver.compiler.lowering import dtype_of, for_numba
from geduld.solver.runtime.arrays import Array

Function = TypeVar("Function", bound=Callable[..., Any])


def allocating(function: Function) -> Function:
    """Compile a function that creates arrays."""
    return cast(Function, _Compiled(function))


def uncounted(function: Function) -> Function:
    """Compile a function that creates no array, for speed and not for the same sums everywhere."""
    return cast(Function, _Compiled(function, _nrt=False, fastmath=True, error_model="numpy"))


def as_numpy(value: Any) -> Any:
    """A value with NumPy's view in place of each array. The arrays must outlive the views."""
    if isinstance(value, Array):
        return np.frombuffer(value.bytes, dtype_of(value.kind)).reshape(value.shape)
    return value._make(map(as_numpy, value)) if hasattr(value, "_make") else value


class _Compiled:
    def __init__(self, function: Callable[..., Any], **options: object) -> None:
        self._function, self._options = function, options

    @cached_property
    def dispatcher(self) -> Any:
        """Made on first use, when the functions that this one calls have been defined."""
        return numba.njit(**self._options)(for_numba(self._function))

    def __call__(self, *arguments: object) -> Any:
        return self.dispatcher(*map(as_numpy, arguments))
