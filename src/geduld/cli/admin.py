"""`geduld admin`: the operator's commands. They work while the server runs."""

import sys
from contextlib import closing
from getpass import getpass
from io import BufferedIOBase
from pathlib import Path
from typing import TYPE_CHECKING, cast

import click

from geduld.cli.language import chosen_words
from geduld.cli.notices import mention_repair
from geduld.cli.parsing import Subcommands
from geduld.cli.values import PATH
from geduld.engine.errors import Refusal
from geduld.engine.spelling import excerpt
from geduld.texts.words import Words

if TYPE_CHECKING:
    from geduld.store import Store
    from geduld.store.players import PlayerRow


@click.command(cls=Subcommands, invoke_without_command=True)
@click.pass_context
def admin(ctx: click.Context) -> None:
    """Accounts and backups of a server."""
    if ctx.invoked_subcommand is None:
        print(ctx.get_help(), file=sys.stderr)
        ctx.exit(2)


@admin.command()
@click.argument("name")
def add(name: str) -> None:
    """Make an account. The password is asked for, or read from a pipe."""
    from geduld.server.accounts import changes, passwords

    words = chosen_words()
    passwords.hasher()
    with _store(may_create=True) as store:
        name = changes.free_name(store, name)
        changes.add(store, name, passwords.hashed(_password(name, words)))
    print(words("operator.added", name=name))


@admin.command()
@click.argument("name")
def password(name: str) -> None:
    """Give an account a new password, and sign it out everywhere."""
    from geduld.server.accounts import changes, passwords

    words = chosen_words()
    passwords.hasher()
    with _store() as store:
        player = _player(store, name)
        changes.set_password(store, player.id, passwords.hashed(_password(player.name, words)))
    print(words("operator.reset", name=player.name))


@admin.command()
@click.argument("name")
def ban(name: str) -> None:
    """Lock someone out. Their games are kept."""
    _set_banned(name, chosen_words(), banned=True)


@admin.command()
@click.argument("name")
def unban(name: str) -> None:
    """Let someone in again."""
    _set_banned(name, chosen_words(), banned=False)


@admin.command()
@click.argument("file", type=PATH)
def backup(file: Path) -> None:
    """Copy the server's database to a new file."""
    from geduld.store.database import back_up

    back_up(_existing_file(), file)
    print(chosen_words()("operator.backed_up", path=file))


def _store(*, may_create: bool = False) -> "closing[Store]":
    from geduld.store import Store

    if not may_create:
        _existing_file()
    store = Store.for_operator()
    mention_repair(store.repair, "server_repair_advice")
    return closing(store)


def _existing_file() -> Path:
    from geduld.store import server_file

    if not server_file().exists():
        raise Refusal("no_server_data", path=str(server_file().parent))
    return server_file()


def _player(store: "Store", name: str) -> "PlayerRow":
    if (player := store.players.named(excerpt(name))) is None:
        raise Refusal("no_such_account", word=excerpt(name))
    return player


def _set_banned(name: str, words: Words, *, banned: bool) -> None:
    from geduld.server.accounts import changes

    with _store() as store:
        player = _player(store, name)
        changes.set_banned(store, player.id, banned)
    print(words("operator.banned" if banned else "operator.unbanned", name=player.name))


def _password(name: str, words: Words) -> str:
    if not sys.stdin.isatty():
        from geduld.console.pipe import lines_of

        return next(lines_of(cast(BufferedIOBase, sys.stdin.buffer)), "")
    typed = getpass(words("operator.password", name=name) + ": ")
    if getpass(words("login.repeat")) != typed:
        raise Refusal("passwords_differ")
    return typed
