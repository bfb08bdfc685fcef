"""Takes in a file that the player hands over, be it a record, a backup or a link."""

from collections.abc import Callable, Coroutine
from typing import IO, Any

from geduld.engine import links, records
from geduld.engine.errors import BadRecord
from geduld.play.actions import backup, deals, friends
from geduld.play.searches import Solver, read_record
from geduld.play.session import Session
from geduld.play.slicer import Slicer
from geduld.store.backup_file import is_backup

Action = Callable[[Session], Coroutine[Any, Any, None]]


async def action_for(file: IO[bytes], solver: Solver, slicer: Slicer) -> Action:
    """What restores a backup, lays out a record or follows a link. The file must stay open."""
    start = file.read(records.MAX_BYTES + 1)
    if is_backup(start):
        file.seek(0)
        return lambda session: backup.restore(session, file)
    try:
        game = await read_record(start, solver, slicer)
    except BadRecord as why:
        if (text := links.in_place_of_record(start, why)) is None:
            raise
        return lambda session: friends.open_link(session, text)
    return lambda session: deals.load(session, game)
