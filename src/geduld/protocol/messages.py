"""Reads the page's JSON messages. A field's type is checked when an action asks for the field."""

import json
from datetime import date
from typing import TypeVar

from geduld.engine.errors import Refusal
from geduld.engine.spelling import excerpt

MAX_MESSAGE_BYTES = 4096
Value = TypeVar("Value", str, int, bool)
_KINDS = {str: "a string", int: "a whole number from 0 to 2^53 - 1", bool: "true or false"}


class Message:
    """A JSON object. Its refusals name the field that is wrong, and repeat no value."""

    def __init__(self, data: str | bytes) -> None:
        data = data.encode("utf-8", "replace") if isinstance(data, str) else data
        if len(data) > MAX_MESSAGE_BYTES:
            raise Refusal("message_too_large", limit=MAX_MESSAGE_BYTES)
        try:
            self._fields = json.loads(data)
        except (ValueError, RecursionError):
            raise _bad("not JSON") from None
        if not isinstance(self._fields, dict):
            raise _bad("not an object")

    def optional(self, name: str, kind: type[Value]) -> Value | None:
        """A field's value, or None if it is missing or null."""
        value = self._fields.get(name)
        if value is None:
            return None
        if type(value) is not kind or not _is_sound(value):
            raise _bad(f"{name}: must be {_KINDS[kind]}")
        checked: Value = value
        return checked

    def required(self, name: str, kind: type[Value]) -> Value:
        """A field that the action cannot do without."""
        if (value := self.optional(name, kind)) is None:
            raise _bad(f"{name}: missing")
        return value

    def flag(self, name: str) -> bool:
        """A field that is false unless it is given."""
        return bool(self.optional(name, bool))

    def day(self, name: str) -> date | None:
        """An ISO date, if the field is given. A month stands for its first day."""
        text = self.optional(name, str)
        try:
            return None if text is None else date.fromisoformat(f"{text}-01"[:10])
        except ValueError:
            raise _bad(f"{name}: must be a date") from None


def _is_sound(value: object) -> bool:
    """JSON can spell half of a surrogate pair, which no other part of Geduld could store."""
    if isinstance(value, str):
        return value.isascii() or not any("\ud800" <= char <= "\udfff" for char in value)
    return isinstance(value, int) and 0 <= value < 2**53


def _bad(cause: str) -> Refusal:
    return Refusal("bad_message", cause=excerpt(cause, 100))
