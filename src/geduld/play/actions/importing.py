"""Takes in a file that the player hands over, be it a record, a backup, a definition or a link."""

from collections.abc import Callable, Coroutine
from typing import IO, Any

from geduld.engine import definition_files, links, records
from geduld.engine.catalogue import entered
from geduld.engine.errors import BadRecord
from geduld.engine.patience import Patience
from geduld.play.actions import backup, deals, friends, laying, own_patiences
from geduld.play.searches import Solver, read_record
from geduld.play.session import Session
from geduld.play.slicer import Slicer
from geduld.store.backup_file import is_backup

Action = Callable[[Session], Coroutine[Any, Any, None]]


async def action_for(file: IO[bytes], name: str, solver: Solver, slicer: Slicer) -> Action:
    """What is to be done with a file of this name, which may be empty. It must stay open."""
    start = file.read(records.MAX_BYTES + 1)
    if is_backup(start):
        file.seek(0)
        return lambda session: backup.restore(session, file)
    if definition_files.is_definition(start, name):
        patience = entered(definition_files.read(start, name))
        return lambda session: _change_to(session, patience)
    try:
        game = await read_record(start, solver, slicer)
    except BadRecord as why:
        if (text := links.in_place_of_record(start, why)) is None:
            raise
        return lambda session: friends.open_link(session, text)
    return lambda session: deals.load(session, game)


async def _change_to(session: Session, patience: Patience) -> None:
    own_patiences.check_room(session, patience)
    await deals.switch(session, patience.key)
    if not laying.running_game(session):
        await deals.start(session, difficulty="any")
    own_patiences.take_in(session, patience)  # last, so that its news stays on the screen
