"""Tells on standard error of a repair that opening a database has made."""

import sys
from typing import TYPE_CHECKING

from geduld.cli.language import chosen_words
from geduld.console import stdio

if TYPE_CHECKING:
    from geduld.store.repair import Repair


def mention(repair: "Repair | None", advice: str) -> None:
    """`advice` is the code of the last sentence."""
    if repair:
        from geduld.play import damage
        from geduld.texts import sentences

        stdio.say([sentences.notice(damage.report(repair, advice), chosen_words())], sys.stderr)
