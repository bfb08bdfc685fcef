"""Checks and hashes passwords."""

import unicodedata
from functools import cache
from typing import TYPE_CHECKING

from geduld.engine.errors import Refusal

if TYPE_CHECKING:
    from argon2 import PasswordHasher

SHORTEST_PASSWORD, LONGEST_PASSWORD = 6, 200


@cache
def hasher() -> "PasswordHasher":
    """The Argon2 hasher. Refuses on a computer without that library, where all else still works."""
    try:
        from argon2 import PasswordHasher
    except ImportError:
        raise Refusal("no_argon2") from None
    return PasswordHasher(parallelism=1)  # the other cores belong to the tables


def check_password(password: str) -> None:
    """Refuse a password that is too short or too long."""
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise Refusal("bad_password", least=SHORTEST_PASSWORD, most=LONGEST_PASSWORD)


def hashed(password: str) -> str:
    """An Argon2id hash. Slow on purpose."""
    check_password(password)
    return hasher().hash(_bytes(password))


def matches(stored: str, password: str) -> bool:
    """Whether `password` is the one behind a hash. Slow on purpose."""
    from argon2.exceptions import InvalidHashError, VerificationError

    try:
        return hasher().verify(stored, _bytes(password))
    except (VerificationError, InvalidHashError):
        return False


def _bytes(password: str) -> bytes:
    return unicodedata.normalize("NFC", password).encode("utf-8", "replace")
