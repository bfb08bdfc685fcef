"""Tells a person on the command line why the first search takes long."""

import sys

from geduld.solver import compilation
from geduld.texts.words import Words


def announce_and_compile(name: str, words: Words) -> None:
    """Get a game's solver ready, with a note on standard error if it has to be compiled."""
    if not compilation.is_compiled(name):
        print(words("notice.compiling"), file=sys.stderr, flush=True)
    compilation.warm_up(name)
