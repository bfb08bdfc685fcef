"""The stored key that lets a phone stay in over a restart, and the passes that it signs."""

import hmac
import secrets
import time
from pathlib import Path

from geduld.store.failures import explaining
from geduld.store.files import make_private, whole_file
from geduld.store.folder import data_folder

PASS_SECONDS = 30 * 86400
_KEY_BYTES = 32


def key_file() -> Path:
    """Where the key lies. It is no part of a backup."""
    return data_folder() / "phone-key"


def stored_key() -> bytes | None:
    """The key, unless it is missing, damaged or cannot be read."""
    try:
        key = key_file().read_bytes()
    except OSError:
        return None
    return key if len(key) == _KEY_BYTES else None


def lasting_key() -> bytes:
    """The stored key, or else a new one, in a file that only this user can read."""
    make_private(path := key_file())
    if key := stored_key():
        return key
    key = secrets.token_bytes(_KEY_BYTES)
    with explaining(path), whole_file(path) as scratch:
        scratch.write_bytes(key)
    return key


def forget_phones() -> None:
    """Make every pass worthless. A table that is running notices it."""
    with explaining(path := key_file()):
        path.unlink(missing_ok=True)


def new_pass(key: bytes, host: str) -> str:
    """What a phone shows to be let in. It holds for one address of the computer, on any port."""
    return _signed(key, host, str(int(time.time()) + PASS_SECONDS))


def is_valid(shown: str, key: bytes, host: str) -> bool:
    """Whether this key has signed the pass for this address, and its time is not over."""
    until = shown.partition(".")[0]
    is_signed = shown.isascii() and hmac.compare_digest(shown, _signed(key, host, until))
    return is_signed and time.time() < int(until)


def _signed(key: bytes, host: str, until: str) -> str:
    return f"{until}.{hmac.digest(key, f'{host} {until}'.encode(), 'sha256').hex()}"
