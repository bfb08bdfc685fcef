"""`geduld survey`: many deals, for one game and player or for several side by side."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from geduld.cli.language import chosen_words
from geduld.cli.options import complete_game, json_option
from geduld.cli.parsing import Subcommand
from geduld.cli.values import COUNT, PATH, Seconds, WholeNumber
from geduld.console import stdio
from geduld.engine.errors import Refusal
from geduld.engine.game import patience_named
from geduld.engine.spelling import excerpt
from geduld.engine.variant import Variant
from geduld.texts.words import Words

if TYPE_CHECKING:
    from geduld.survey.ledger import Ledger
    from geduld.survey.running import Workers

_PLAYERS = "solver", "coach", "advice", "casual"
_STANDARD_OUTPUT = Path("-")


def _complete_player(ctx: click.Context, param: click.Parameter, begun: str) -> list[str]:
    return [player for player in _PLAYERS if player.startswith(begun)]


@click.command(cls=Subcommand)
@click.argument("games", nargs=-1, required=True, metavar="GAME", shell_complete=complete_game)
@click.option("--deals", metavar="A-B", required=True)
@click.option("--out", type=PATH, metavar="FILE", required=True)
@click.option("--level", "levels", type=WholeNumber(), metavar="LEVEL", multiple=True)
@click.option("--rules", metavar="RULES", multiple=True)
@click.option(
    "--player", "players", metavar="PLAYER", multiple=True, shell_complete=_complete_player
)
@click.option("--moves", is_flag=True)
@click.option("--csv", type=PATH, metavar="FILE")
@json_option
@click.option("--seconds", type=Seconds())
@click.option("--positions", type=WholeNumber())
@click.option("--workers", type=COUNT)
@click.option("--scheduler", metavar="ADDRESS")
def survey(
    games: tuple[str, ...],
    deals: str,
    out: Path,
    levels: tuple[int, ...],
    rules: tuple[str, ...],
    players: tuple[str, ...],
    moves: bool,
    csv: Path | None,
    as_json: bool,
    seconds: float | None,
    positions: int | None,
    workers: int | None,
    scheduler: str | None,
) -> None:
    """Find out how many deals can be won or are won, and compare rules, games and players."""
    from geduld.cli import survey_report
    from geduld.survey import spreadsheet
    from geduld.survey.combinations import combinations
    from geduld.survey.ledger import Ledger
    from geduld.survey.questions import Question, read_range
    from geduld.survey.rows import rows_of
    from geduld.survey.versions import new_run

    words, numbers, run = chosen_words(), read_range(deals), new_run()
    if scheduler is not None and workers is not None:
        raise Refusal("workers_and_scheduler")
    if as_json and csv == _STANDARD_OUTPUT:
        raise Refusal("csv_and_json")
    keys = [patience_named(word).key for word in games]
    wanted = combinations(keys, levels or [None], players or ["solver"], rules or [""])
    questions = [
        Question.checked(game.key, game.level, player, seconds, positions, game.rules, moves, run)
        for game, player, _ in wanted
    ]
    if csv and csv != _STANDARD_OUTPUT:
        spreadsheet.check_target(csv, out)
    with Ledger.open(out, questions, numbers) as ledger:
        _fill(ledger, workers, scheduler, words)
    rows = rows_of(ledger.tallies, [each.baseline for each in wanted], _titles(keys, games))
    notes = [words("survey.other_build")] * ledger.from_other_build
    table = spreadsheet.as_csv(rows, words("number.decimal_mark"))
    if csv and csv != _STANDARD_OUTPUT:
        spreadsheet.save(csv, table)
    if as_json:
        found = {"first_deal": numbers[0], "last_deal": numbers[-1]}
        stdio.write([json.dumps(found | {"rows": [row._asdict() for row in rows]})])
    elif csv == _STANDARD_OUTPUT:
        stdio.write(table.splitlines())
    elif len(rows) == 1:
        stdio.say(survey_report.summary(rows[0], words))
    else:
        stdio.write(survey_report.comparison(rows, numbers, stdio.screen(words)))
    stdio.say(notes, sys.stderr if as_json or csv == _STANDARD_OUTPUT else None)


def _titles(keys: list[str], arguments: tuple[str, ...]) -> dict[str, str]:
    """Each game's title. Games that share one are told apart by the words that named them."""
    titles = {key: Variant.of(key).patience.title for key in keys}
    taken, named = list(titles.values()), dict(zip(keys, arguments, strict=True))
    return {
        key: excerpt(title if taken.count(title) == 1 else f"{title} ({named[key]})", 300)
        for key, title in titles.items()
    }


def _fill(ledger: "Ledger", workers: int | None, scheduler: str | None, words: Words) -> None:
    """Get the answers that the file lacks."""
    from geduld.survey.cluster import cluster_workers
    from geduld.survey.local import local_workers, usable_cores

    if ledger.done:
        _note(words("survey.resuming", done=ledger.done, total=ledger.total))
    for lack, lines in ledger.retried.items():
        _note(words(f"survey.retrying.{lack}", lines=lines))
    if ledger.done == ledger.total:
        return
    try:
        if scheduler is None:
            team = local_workers(workers or usable_cores())
        else:
            team = cluster_workers(scheduler)
        with team as started:
            if scheduler is not None:
                _note(words("survey.connected"))
            _run(ledger, started, words)
    except KeyboardInterrupt:
        _note(words("survey.interrupted", done=ledger.done, total=ledger.total))
        raise


def _note(text: str) -> None:
    stdio.say([text], sys.stderr)


def _run(ledger: "Ledger", workers: "Workers", words: Words) -> None:
    """Show a bar on a terminal, and elsewhere a line for each tenth."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from geduld.survey.running import complete

    console = Console(stderr=True)
    has_bar = console.is_terminal and not stdio.is_dumb()
    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    total = ledger.total
    tenths = 10 * ledger.done // total
    with Progress(*columns, console=console, disable=not has_bar) as bar:
        task = bar.add_task(words("survey.deals"), total=total, completed=ledger.done)

        def show() -> None:
            nonlocal tenths
            done = ledger.done
            bar.update(task, completed=done)
            if not has_bar and 10 * done // total > tenths:
                tenths = 10 * done // total
                _note(words("survey.progress", done=done, total=total))

        complete(ledger, workers, show)
