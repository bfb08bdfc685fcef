"""Uses the faster libraries of the extra `server` where they are installed."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any


def _optional(name: str) -> Any:
    with suppress(ImportError):
        return import_module(name)
    return None


_orjson = _optional("orjson")


def json_text(message: object) -> str:
    """A message as compact JSON."""
    if _orjson:
        try:
            return str(_orjson.dumps(message), "utf-8")
        except TypeError:  # it takes no named tuple, no number as a key and no lone surrogate
            pass
    return json.dumps(message, separators=(",", ":"))


def fast_loop() -> Callable[[], asyncio.AbstractEventLoop] | None:
    """What makes uvloop's event loop."""
    return getattr(_optional("uvloop"), "new_event_loop", None)
