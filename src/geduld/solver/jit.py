"""The one place where functions are handed to Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile on first use and keep the result on disk. The function runs without the GIL."""
    return cast(Function, numba.njit(cache=True, nogil=True)(function))
