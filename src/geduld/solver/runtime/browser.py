"""Runs the module inside Pyodide, as a shared library that uses Python's own memory."""

import ctypes
from collections.abc import Hashable
from pathlib import Path
from typing import Any

_allocate = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.c_size_t)(
    ("PyMem_RawMalloc", ctypes.pythonapi)
)
_release = ctypes.PYFUNCTYPE(None, ctypes.c_void_p)(("PyMem_RawFree", ctypes.pythonapi))
_view = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_ssize_t, ctypes.c_int)(
    ("PyMemoryView_FromMemory", ctypes.pythonapi)
)
_WRITABLE = 0x200


class _Block:
    def __init__(self, machine: "BrowserMachine", size: int) -> None:
        self.machine = machine
        self.address: int = _allocate(size)
        if not self.address:
            raise MemoryError
        self.bytes: memoryview = _view(self.address, size, _WRITABLE)

    def __del__(self) -> None:
        _release(self.address)


class BrowserMachine:
    """The entry `symbol` says where the buffer of `size` bytes lies."""

    def __init__(self, file: Path, symbol: str, size: int) -> None:
        self.kept: dict[Hashable, Any] = {}
        self._library = ctypes.CDLL(str(file))
        self.buffer: memoryview = _view(self._library[symbol](), size, _WRITABLE)

    def allocate(self, size: int) -> _Block:
        """Room on Python's heap."""
        return _Block(self, size)

    def run(self, symbol: str) -> None:
        """Call an entry."""
        function = getattr(self._library, symbol)
        function.restype = None
        function()

    def give_back_memory(self) -> None:
        """Nothing can be done here. The page replaces a worker that has grown large."""
