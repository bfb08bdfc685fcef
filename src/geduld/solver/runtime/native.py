"""Runs the module under wasmtime. Each thread has an instance of its own."""

import atexit
import ctypes
import threading
import weakref
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, cast

import wasmtime

PAGE = 1 << 16
ADDRESSES = 1 << 31
STACK_END, DATA_END = 8 * PAGE, 12 * PAGE
"""The memory starts with the module's stack and its constants. The blocks follow."""
MOST_KEPT_BYTES = 32_000_000
"""An instance's memory never shrinks, so an instance that has grown beyond this is replaced."""
_ALIGNMENT = 64
_translating = threading.Lock()


@dataclass
class _Block:
    machine: "NativeMachine"
    address: int
    bytes: memoryview


class NativeMachine:
    """Blocks lie one on the other, because a search frees all of its own when it ends."""

    def __init__(
        self, engine: wasmtime.Engine, module: wasmtime.Module, symbol: str, size: int
    ) -> None:
        self.kept: dict[Hashable, Any] = {}
        self.is_retired = False
        self._store = store = wasmtime.Store(engine)
        limits = wasmtime.Limits(DATA_END // PAGE, ADDRESSES // PAGE)
        self._memory = wasmtime.Memory(store, wasmtime.MemoryType(limits))
        self._size = DATA_END
        self._blocks: list[tuple[weakref.ref[_Block], int]] = []
        imports = [self._imported(wanted) for wanted in module.imports]
        self._exports = cast(Any, wasmtime.Instance(store, module, imports).exports(store))
        start = ctypes.addressof(self._memory.data_ptr(store).contents)
        self._bytes = memoryview((ctypes.c_ubyte * ADDRESSES).from_address(start)).cast("B")
        self.buffer = self._bytes[self._exports[symbol](store) :][:size]

    def allocate(self, size: int) -> _Block:
        """Room above the highest block that is still in use."""
        blocks = self._blocks
        while blocks and blocks[-1][0]() is None:
            blocks.pop()
        address = blocks[-1][1] if blocks else DATA_END
        end = address + size + -size % _ALIGNMENT
        if end > self._size:
            pages = -((self._size - end) // PAGE)
            self._memory.grow(self._store, pages)
            self._size += pages * PAGE
        block = _Block(self, address, self._bytes[address : address + size])
        blocks.append((weakref.ref(block), end))
        return block

    def run(self, symbol: str) -> None:
        """Call an entry. Other threads go on meanwhile."""
        self._exports[symbol](self._store)

    def give_back_memory(self) -> None:
        """Have a large instance replaced. Its memory goes with the last of its arrays."""
        if self._size > MOST_KEPT_BYTES:
            self.is_retired = True
            self.kept.clear()

    def close(self) -> None:
        """Free the memory at once."""
        self.is_retired = True
        self._store.close()

    def _imported(self, wanted: wasmtime.ImportType) -> wasmtime.Memory | wasmtime.Global:
        """The module is a shared library, so its host says where its stack and constants lie."""
        if isinstance(kind := wanted.type, wasmtime.GlobalType):
            return wasmtime.Global(self._store, kind, wasmtime.Val.i32(STACK_END))
        return self._memory


def per_thread(file: Path, symbol: str, size: int) -> Callable[[], NativeMachine]:
    """Translate the module to machine code, and return what gives a thread its instance.

    The entry `symbol` says where the buffer of `size` bytes lies. Threads that ask at the same time
    get the same answer, or else one would change its instance in the middle of a search.
    """
    with _translating:
        return _translated(file, symbol, size)


@cache
def _translated(file: Path, symbol: str, size: int) -> Callable[[], NativeMachine]:
    config = wasmtime.Config()
    config.memory_may_move = False  # Python holds views of it
    engine, local = wasmtime.Engine(config), threading.local()
    module = wasmtime.Module(engine, file.read_bytes())

    def machine() -> NativeMachine:
        present: NativeMachine | None = getattr(local, "machine", None)
        if present is None or present.is_retired:
            present = local.machine = NativeMachine(engine, module, symbol, size)
        return present

    @atexit.register
    def close() -> None:
        """Any later, wasmtime's own modules may be gone, and it would print errors."""
        for each in filter(None, [getattr(local, "machine", None), module, engine]):
            each.close()

    return machine
