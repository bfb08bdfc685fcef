"""Takes in a file that the player hands over, whether it is a record or a backup."""

from collections.abc import Callable, Coroutine
from typing import IO, Any

from geduld.engine import records
from geduld.play.actions import backup, deals
from geduld.play.searches import Solver, read_record
from geduld.play.session import Session
from geduld.play.slicer import Slicer
from geduld.store.backup_file import is_backup

Action = Callable[[Session], Coroutine[Any, Any, None]]


async def action_for(file: IO[bytes], solver: Solver, slicer: Slicer) -> Action:
    """What restores a backup, or lays out a record's game. The file must stay open for it."""
    start = file.read(records.MAX_BYTES + 1)
    if is_backup(start):
        file.seek(0)
        return lambda session: backup.restore(session, file)
    game = await read_record(start, solver, slicer)
    return lambda session: deals.load(session, game)
