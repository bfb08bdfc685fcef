"""Backup and restore at a private table, and handing out damaged databases."""

from collections.abc import Iterator
from contextlib import closing
from typing import IO
from weakref import WeakKeyDictionary

from geduld.engine.errors import Refusal
from geduld.play import backups
from geduld.play.events import BackedUp, DamagedFile, DamagedFiles, SettingChanged
from geduld.play.private import PrivateHost
from geduld.play.session import Session
from geduld.store import repair
from geduld.store.backup_file import Backup
from geduld.store.failures import explaining

PIECE_BYTES = 500_000
_under_way: WeakKeyDictionary[Session, tuple[backups.Saving, Iterator[str]]] = WeakKeyDictionary()


async def back_up(session: Session, piece: int | None = None) -> None:
    """Hand over all games and settings as one file, or its next piece. Piece 0 begins a file."""
    _private_host(session)
    if not piece:
        saving = backups.Saving(session.store)
        _under_way[session] = saving, saving.lines()
    elif session not in _under_way:
        raise Refusal("backup_broke_off")
    saving, lines = _under_way.pop(session)
    text = "".join(await session.services.slicer.collect(lines if piece is None else _piece(lines)))
    if more := piece is not None and len(text) >= PIECE_BYTES:
        _under_way[session] = saving, lines
    filename = f"geduld-{session.services.clock.today()}.geduld-backup"
    session.tell(BackedUp(filename, text, more, None if more else saving.complaint))


async def restore(session: Session, stream: IO[bytes]) -> None:
    """Merge a backup file into the player's games and settings, and show every session the result.

    Nothing is written before all of the file's games have been replayed.
    """
    host, players = _private_host(session, "no_restore_on_server"), session.store.players
    with closing(Backup()) as backup:
        await session.services.slicer.collect(backup.read(stream))
        running, current = host.table.running, players.current_game(host.player.id)
        notice = backups.restore(session.store, backup, running.row.id if running else None)
    before, host.player.settings = host.player.settings, players.settings(host.player.id)
    changed = [name for name, value in host.player.settings.items() if before.get(name) != value]
    for name in changed:
        for each in host.sessions:
            each.tell(SettingChanged(name))
    is_new = players.current_game(host.player.id) != current
    if not host.table.catch_up(follow=is_new) and "live" in changed:
        host.table.restart_live_sign()
    for each in host.sessions:
        each.tell(notice)


def list_damaged_files(session: Session) -> None:
    """Name the databases that repairs have set aside."""
    _private_host(session)
    files = repair.damaged_files(session.store.database.path)
    session.tell(DamagedFiles([file.name for file in files]))


def hand_out_damaged_file(session: Session, name: str, piece: int) -> None:
    """Hand over one piece of such a file, counted from 0."""
    _private_host(session)
    files = {file.name: file for file in repair.damaged_files(session.store.database.path)}
    if name not in files:
        raise Refusal("no_damaged_file")
    with explaining(files[name]), files[name].open("rb") as stream:
        stream.seek(min(piece * PIECE_BYTES, files[name].stat().st_size))
        content = stream.read(PIECE_BYTES)
    session.tell(DamagedFile(content, len(content) == PIECE_BYTES))


def _piece(lines: Iterator[str]) -> Iterator[str]:
    size = 0
    while size < PIECE_BYTES and (line := next(lines, "")):
        yield line
        size += len(line)


def _private_host(session: Session, refusal: str = "no_backup_on_server") -> PrivateHost:
    if not isinstance(session.host, PrivateHost):
        raise Refusal(refusal)
    return session.host
