"""What standard output can show."""

import codecs
import os
import sys


def speaks_utf8() -> bool:
    """Whether standard output takes UTF-8."""
    if os.environ.get("LC_ALL") in ("C", "POSIX"):  # Python itself switches to UTF-8 there
        return False
    return codecs.lookup(sys.stdout.encoding or "ascii").name == "utf-8"


def forbids_colour() -> bool:
    """`NO_COLOR` and pipes switch colour off."""
    return bool(os.environ.get("NO_COLOR")) or not sys.stdout.isatty()


def has_colour() -> bool:
    """Whether standard output shows colour."""
    return not forbids_colour() and os.environ.get("TERM") != "dumb"


def write(lines: list[str]) -> None:
    """Write and flush."""
    sys.stdout.write("".join(f"{line}\n" for line in lines))
    sys.stdout.flush()
