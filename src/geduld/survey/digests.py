"""Tells versions of a file apart."""

import hashlib
import time


def digest(content: bytes) -> str:
    """A short name for this content, which is the same with the line ends of Windows."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:12]


def is_after(modified: float, moment: float) -> bool:
    """Whether a file was written since then. A time in the future only shows a wrong clock."""
    return moment < modified <= time.time()
