"""The arguments with which several commands name a game, and the game that they describe."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click
from click.shell_completion import CompletionItem

import geduld
from geduld.cli.values import WholeNumber
from geduld.engine import challenges, definition_files, links, records
from geduld.engine.catalogue import CATALOGUE, find_patience
from geduld.engine.errors import BadRecord, Refusal
from geduld.engine.game import Game, patience_named
from geduld.engine.spelling import excerpt
from geduld.engine.variant import Variant

if TYPE_CHECKING:
    from geduld.play.actions.drawing import Wish

_Function = TypeVar("_Function", bound=Callable[..., None])
_WISHES: dict[str, "Wish"] = {
    "winnable": "winnable",
    "easy": "easy",
    "leicht": "easy",
    "medium": "medium",
    "mittel": "medium",
    "hard": "hard",
    "schwer": "hard",
}

level_option = click.option("--level", type=WholeNumber(), metavar="LEVEL")
rules_option = click.option("--rules", metavar="RULES")
json_option = click.option("--json", "as_json", is_flag=True)


def source_arguments(*, required: bool = True) -> Callable[[_Function], _Function]:
    """Adds SOURCE, `--deal`, `--level` and `--rules` to a command."""
    source = click.argument("source", required=required, shell_complete=complete_source)
    deal = click.option("--deal", metavar="N")
    return lambda function: source(deal(level_option(rules_option(function))))


def complete_game(ctx: click.Context, param: click.Parameter, begun: str) -> list[CompletionItem]:
    """The games whose names begin like this, for the shell."""
    return [CompletionItem(name) for name in CATALOGUE if name.startswith(begun)]


def complete_source(ctx: click.Context, param: click.Parameter, begun: str) -> list[CompletionItem]:
    """The games or else the files whose names begin like this, for the shell."""
    return complete_game(ctx, param, begun) or [CompletionItem(begun, type="file")]


def game_name(source: str) -> str | None:
    """The key of the game that SOURCE names or defines, if it is not a record."""
    if definition_files.is_file_name(source) and "://" not in source:
        return patience_named(source).key
    try:
        return find_patience(source).key
    except Refusal:
        return None


def load(source: str, deal: str | None, level: int | None, rules: str | None) -> Game:
    """The game that SOURCE, `--deal`, `--level` and `--rules` describe."""
    if name := game_name(source):
        return _dealt(Variant.of(name, level, rules or ""), deal)
    found = record_or_link(source, deal, level, rules)
    return found if isinstance(found, Game) else _linked(found)


def record_or_link(source: str, *options: object) -> Game | str:
    """The game of the record that SOURCE names, or else the text that holds its link."""
    is_link = "://" in source or challenges.OPENING in source
    if source == "-":
        data = sys.stdin.buffer.read(records.MAX_BYTES + 1)
    else:
        data = b"" if is_link else _read(source)
    if any(option is not None for option in options):
        raise Refusal("options_need_game")
    if definition_files.is_definition(data):
        raise Refusal("definition.needs_suffix")
    try:
        return source if is_link else Game.read(data)
    except BadRecord as why:
        if (text := links.in_place_of_record(data, why)) is None:
            raise
        return text


def _linked(text: str) -> Game:
    """A link's deal, or the friend's whole game if it is a challenge."""
    if (link := links.find(text)) is None:
        raise Refusal("no_link")
    if isinstance(link, str):
        return [*challenges.reading(link)][-1].game
    if link.day:
        return geduld.daily_deal(link.variant.key, link.day)
    return Game.of(link.variant, link.number)


def _dealt(variant: Variant, deal: str | None) -> Game:
    wish = wish_for(deal)
    if deal != "daily" and not wish:
        return Game.of(variant, None if deal is None else records.read_number(deal))
    check_daily(variant, deal)
    if deal == "daily":
        return geduld.daily_deal(variant.key)
    wanted = None if wish == "winnable" else wish
    return geduld.winnable_deal(variant.key, variant.level, variant.rules, difficulty=wanted)


def wish_for(deal: str | None) -> "Wish | None":
    """The kind of random deal that `--deal` asks for, if it does."""
    return _WISHES.get((deal or "").lower())


def check_daily(variant: Variant, deal: str | None) -> None:
    """The deal of the day is proved winnable only at the default level and under the own rules."""
    usual = Variant.of(variant.key)
    if deal == "daily" and variant.level != usual.level:
        raise Refusal("daily_level", level=usual.level)
    if deal == "daily" and variant != usual:
        raise Refusal("daily_rules")


def _read(source: str) -> bytes:
    try:
        with Path(source).open("rb") as file:
            return file.read(records.MAX_BYTES + 1)
    except FileNotFoundError:
        raise Refusal("no_such_source", word=excerpt(source, 200), games=list(CATALOGUE)) from None
    except OSError as error:
        raise Refusal("unreadable_file", path=excerpt(source, 200), cause=error.strerror) from None
