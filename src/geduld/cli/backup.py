"""`geduld backup` and `geduld restore`: all private games and settings in one file."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from geduld.cli.language import chosen_words
from geduld.cli.notices import mention_repair, say
from geduld.cli.parsing import Subcommand
from geduld.console import stdio
from geduld.engine.errors import Refusal

if TYPE_CHECKING:
    from geduld.store import Store

_FILE = click.Path(readable=False, allow_dash=True)


@click.command(cls=Subcommand)
@click.argument("file", type=_FILE)
def backup(file: str) -> None:
    """Save all of your games, results and settings in a new file."""
    from geduld.play.backups import Saving

    with _store() as store:
        saving = Saving(store)
        if file == "-":
            sys.stdout.writelines(saving.lines())
            sys.stdout.flush()
        else:
            _write_new(Path(file), saving.lines())
            code = "backup.saved_others" if saving.complaint else "backup.saved"
            stdio.say([chosen_words()(code, path=file)])
    if saving.complaint:
        say(saving.complaint, sys.stderr)


@click.command(cls=Subcommand)
@click.argument("file", type=_FILE)
def restore(file: str) -> None:
    """Add the games and settings of a backup to your own."""
    from geduld.play import backups
    from geduld.store.backup_file import Backup

    with closing(Backup()) as found:
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
                found.read_at_once(stream)
        except OSError as error:
            raise Refusal("unreadable_file", path=file, cause=error.strerror) from None
        with _store() as store:
            say(backups.restore(store, found), sys.stdout)


@contextmanager
def _store() -> Iterator["Store"]:
    from geduld.store import Store

    with closing(Store.local()) as store:
        mention_repair(store.repair, "repair_advice")
        yield store


def _write_new(path: Path, lines: Iterable[str]) -> None:
    from geduld.store.files import whole_file

    try:
        if path.exists():
            raise Refusal("file_exists", path=str(path))
        with whole_file(path) as scratch, scratch.open("w", encoding="ascii", newline="") as stream:
            stream.writelines(lines)
    except OSError as error:
        raise Refusal("backup_not_written", path=str(path), cause=error.strerror) from None
