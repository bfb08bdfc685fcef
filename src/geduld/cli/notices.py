"""Tells the notices of `play` on the command line."""

import sys
from typing import TYPE_CHECKING, TextIO

from geduld.cli.language import chosen_words
from geduld.console import stdio

if TYPE_CHECKING:
    from geduld.play.events import Notice
    from geduld.store.repair import Repair


def say(notice: "Notice", stream: TextIO) -> None:
    """In the chosen language."""
    from geduld.texts import sentences

    stdio.say([sentences.notice(notice, chosen_words())], stream)


def mention_repair(repair: "Repair | None", advice: str) -> None:
    """Tell of a repair that opening a database has made. `advice` is the last sentence's code."""
    if repair:
        from geduld.play import damage

        say(damage.report(repair, advice), sys.stderr)
