"""Decodes a file in whichever encoding a text editor may have used."""

import math

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def encoding_of(data: bytes) -> str | None:
    """UTF-8, UTF-16, or Latin-1 with Windows' additions. None if the bytes are none of these."""
    from charset_normalizer import from_bytes  # most starts read no file

    # Notation looks like noise to the library, so no text is rejected for its looks.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    return next((each.encoding for each in readings if _is_ours(each.alphabets)), None)


def _is_ours(alphabets: list[str]) -> bool:
    """A short text may also make sense as Chinese in UTF-16."""
    return "Basic Latin" in alphabets or alphabets in ([], ["Control character"])


def decode(data: bytes) -> str | None:
    """A whole file's text, without a byte order mark."""
    encoding = encoding_of(data)
    return data.decode(encoding).removeprefix("\ufeff") if encoding else None
