"""Arguments that several commands share."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import geduld
from geduld.console import stdio
from geduld.engine import records
from geduld.engine.errors import Refusal, excerpt
from geduld.engine.game import Game
from geduld.engine.games import GAMES, find_game, rules_for
from geduld.texts.words import Words, system_language, words_in


class Lang(StrEnum):
    """The values of `--lang`."""

    de = "de"
    en = "en"


def _sources(incomplete: str) -> list[str]:
    return [name for name in GAMES if name.startswith(incomplete)]


_SOURCE = typer.Argument(
    help=f"{', '.join(GAMES)}, a record file, or - for a record on standard input.",
    autocompletion=_sources,
)

Language = Annotated[
    Lang | None, typer.Option("--lang", case_sensitive=False, help="By default the locale's.")
]
Source = Annotated[str, _SOURCE]
OptionalSource = Annotated[str | None, _SOURCE]
Deal = Annotated[str | None, typer.Option(metavar="N", help="A deal number, daily or winnable.")]
Level = Annotated[int | None, typer.Option(metavar="L", help="Konträr's level, 3 by default.")]
Json = Annotated[bool, typer.Option("--json", help="Answer with one JSON object.")]

_chosen: list[str] = []


def words_for(lang: str | None) -> Words:
    """The words for `--lang`. An error that ends the program is given in the same language."""
    if lang:
        _chosen[:] = [str(lang)]
    return chosen_words()


def chosen_language() -> str | None:
    """The language given with `--lang`, before or after the command's name."""
    return _chosen[0] if _chosen else None


def chosen_words() -> Words:
    """The words of the language that this run has settled on."""
    return words_in(chosen_language() or system_language(), not stdio.speaks_utf8())


def game_name(source: str) -> str | None:
    """The game that SOURCE names, if it is not a file."""
    try:
        return find_game(source)
    except Refusal:
        return None


def load(source: str, deal: str | None, level: int | None) -> Game:
    """The game that SOURCE, `--deal` and `--level` describe."""
    if name := game_name(source):
        return _dealt(name, deal, rules_for(name, level).level)
    data = sys.stdin.buffer.read(records.MAX_BYTES + 1) if source == "-" else _read(source)
    if deal is not None or level is not None:
        raise Refusal("options_need_game")
    return Game.loads(data)


def _dealt(name: str, deal: str | None, level: int | None) -> Game:
    if deal not in ("daily", "winnable"):
        return Game.deal(name, None if deal is None else records.read_number(deal.strip()), level)
    from geduld.cli.compiling import announce_and_compile

    refuse_daily_level(name, deal, level)
    announce_and_compile(name, chosen_words())
    return geduld.daily_deal(name) if deal == "daily" else geduld.winnable_deal(name, level)


def refuse_daily_level(name: str, deal: str | None, level: int | None) -> None:
    """The deal of the day is proved winnable at the default level only."""
    if deal == "daily" and rules_for(name, level) != rules_for(name):
        raise Refusal("daily_level", level=rules_for(name).level)


def _read(source: str) -> bytes:
    try:
        with Path(source).open("rb") as file:
            return file.read(records.MAX_BYTES + 1)
    except FileNotFoundError:
        raise Refusal("no_such_source", word=excerpt(source, 200), games=list(GAMES)) from None
    except OSError as error:
        raise Refusal("unreadable_file", path=excerpt(source, 200), cause=error.strerror) from None
