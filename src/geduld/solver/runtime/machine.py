"""One instance of the kernels' module with its memory, and which one this thread uses."""

import sys
from collections.abc import Callable, Hashable
from functools import cache, wraps
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast

from geduld.engine.errors import Refusal

MODULE = Path(__file__).with_name("kernels.wasm")
WORDS = 512
"""The size of the module's buffer, through which arguments and results pass, in 64-bit words."""
BUFFER_SYMBOL = "buffer_address"

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Block(Protocol):
    """A piece of a machine's memory. It is not cleared, and is free again once it is unused."""

    machine: Any
    address: int
    bytes: memoryview


class Machine(Protocol):
    """What a host of the module offers."""

    buffer: memoryview
    kept: dict[Hashable, Any]

    def allocate(self, size: int) -> Block:
        """Room for that many bytes. Pages that are never written cost nothing."""

    def run(self, symbol: str) -> None:
        """Call an entry on what the buffer holds."""

    def give_back_memory(self) -> None:
        """Let the system have what a large search took. Arrays made before are of no more use."""


def current() -> Machine:
    """This thread's machine. Refuses with `no_solver` where the module cannot be run."""
    return _host()()


def kept(function: _Function) -> _Function:
    """Like `functools.cache`, for a result that lies in the machine's memory."""

    @wraps(function)
    def remembered(*arguments: Hashable) -> Any:
        results, key = current().kept, (function, *arguments)
        if key not in results:
            results[key] = function(*arguments)
        return results[key]

    return cast(_Function, remembered)


@cache
def _host() -> Callable[[], Machine]:
    if sys.platform == "emscripten":
        from geduld.solver.runtime.browser import BrowserMachine

        return cache(lambda: BrowserMachine(MODULE, BUFFER_SYMBOL, 8 * WORDS))
    try:
        from geduld.solver.runtime.native import per_thread

        return per_thread(MODULE, BUFFER_SYMBOL, 8 * WORDS)
    except (ImportError, OSError, RuntimeError) as error:  # wasmtime has no binary for this system
        raise Refusal("no_solver") from error
