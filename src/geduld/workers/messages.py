"""A message to or from a worker is one line, so that a cancelled read never splits one."""

import pickle
from base64 import b64decode, b64encode

Value = bytes | float | None


def packed(number: int, value: Value) -> bytes:
    """The line about the question with this number."""
    return b64encode(pickle.dumps((number, value))) + b"\n"


def read(line: bytes) -> tuple[int, Value]:
    """What `packed` was given."""
    number, value = pickle.loads(b64decode(line))
    return number, value
