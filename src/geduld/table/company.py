"""Actions that only make sense among others: choosing a table, and talking."""

import unicodedata

from geduld.engine.errors import Refusal
from geduld.table.access import at_table, shared_hall
from geduld.table.events import Said
from geduld.table.limits import MAX_SAID
from geduld.table.people import Visitor


def tables(visitor: Visitor) -> None:
    """List the tables."""
    visitor.tell(shared_hall(visitor).overview())


def who(visitor: Visitor) -> None:
    """Name the people at this table and on the whole server."""
    hall = shared_hall(visitor)
    if visitor.table:
        visitor.notify("at_table", table=visitor.table.number, names=visitor.table.line().present)
    names = sorted({other.player.name for other in hall.visitors}, key=str.casefold)
    visitor.notify("online", count=len(names), names=names)


def sit(visitor: Visitor, number: int | None = None) -> None:
    """Go to a table, or to a free one."""
    hall = shared_hall(visitor)
    hall.move(visitor, hall.table(number))


def stand_up(visitor: Visitor) -> None:
    """Go to the lobby. One's game stays on its table."""
    hall = shared_hall(visitor)
    at_table(visitor)
    hall.move(visitor, None)


def say(visitor: Visitor, text: str) -> None:
    """Talk to the table, or to the lobby."""
    hall = shared_hall(visitor)
    if len(text) > MAX_SAID:
        raise Refusal("said_too_long", limit=MAX_SAID)
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    if not (said := "".join(filter(str.isprintable, spaced)).strip()):
        raise Refusal("nothing_said")
    if not hall.talk[visitor.player.id].take():
        raise Refusal("talking_too_fast")
    for reader in list(visitor.table.visitors) if visitor.table else hall.lobby():
        reader.tell(Said(visitor.player.name, said))
