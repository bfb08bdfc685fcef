"""`geduld survey`: many deals, one JSON line each."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from geduld.cli.language import chosen_words
from geduld.cli.options import complete_game, level_option
from geduld.cli.parsing import Subcommand
from geduld.cli.values import COUNT, PATH, Seconds, WholeNumber
from geduld.console import stdio
from geduld.engine.errors import Refusal
from geduld.texts.words import Words

if TYPE_CHECKING:
    from geduld.survey.counts import VerdictCounts
    from geduld.survey.ledger import Ledger
    from geduld.survey.questions import Question
    from geduld.survey.running import Workers

_PLAYERS = "solver", "coach", "advice"


def _complete_player(ctx: click.Context, param: click.Parameter, begun: str) -> list[str]:
    return [player for player in _PLAYERS if player.startswith(begun)]


@click.command(cls=Subcommand)
@click.argument("game", shell_complete=complete_game)
@click.option("--deals", metavar="A-B", required=True)
@click.option("--out", type=PATH, metavar="FILE", required=True)
@level_option
@click.option("--rules", metavar="RULES", default="")
@click.option("--player", metavar="PLAYER", default="solver", shell_complete=_complete_player)
@click.option("--seconds", type=Seconds())
@click.option("--positions", type=WholeNumber())
@click.option("--workers", type=COUNT)
@click.option("--scheduler", metavar="ADDRESS")
def survey(
    game: str,
    deals: str,
    out: Path,
    level: int | None,
    rules: str,
    player: str,
    seconds: float | None,
    positions: int | None,
    workers: int | None,
    scheduler: str | None,
) -> None:
    """Find out how many deals can be won, or how many the coach or a policy wins."""
    from geduld.survey.cluster import cluster_workers
    from geduld.survey.ledger import Ledger
    from geduld.survey.local import local_workers, usable_cores
    from geduld.survey.questions import Question, read_range

    words = chosen_words()
    numbers = read_range(deals)
    if scheduler is not None and workers is not None:
        raise Refusal("workers_and_scheduler")
    question = Question.checked(game, level, player, seconds, positions, rules)
    with Ledger.open(out, question, numbers) as ledger:
        if done := ledger.counts.deals:
            _note(words("survey.resuming", done=done, total=len(numbers)))
        if ledger.retried:
            _note(words("survey.retrying", unknown=ledger.retried))
        try:
            if ledger.missing():
                if scheduler is None:
                    team = local_workers(question, workers or usable_cores())
                else:
                    team = cluster_workers(question, scheduler)
                with team as started:
                    if scheduler is not None:
                        _note(words("survey.connected"))
                    _run(ledger, started, len(numbers), words)
        except KeyboardInterrupt:
            done = ledger.counts.deals
            _note(words("survey.interrupted", done=done, total=len(numbers)))
            raise
    stdio.say(_summary(question, ledger.counts, words).splitlines())
    if ledger.from_other_build:
        stdio.say([words("survey.other_build")])


def _note(text: str) -> None:
    stdio.say([text], sys.stderr)


def _run(ledger: "Ledger", workers: "Workers", total: int, words: Words) -> None:
    """Show a bar on a terminal, and elsewhere a line for each tenth."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from geduld.survey.running import complete

    console = Console(stderr=True)
    has_bar = console.is_terminal and not stdio.is_dumb()
    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    tenths = 10 * ledger.counts.deals // total
    with Progress(*columns, console=console, disable=not has_bar) as bar:
        task = bar.add_task(words("survey.deals"), total=total, completed=ledger.counts.deals)

        def show() -> None:
            nonlocal tenths
            done = ledger.counts.deals
            bar.update(task, completed=done)
            if not has_bar and 10 * done // total > tenths:
                tenths = 10 * done // total
                _note(words("survey.progress", done=done, total=total))

        complete(ledger, workers, show)


def _summary(question: "Question", counts: "VerdictCounts", words: Words) -> str:
    from geduld.engine.policies import MOST_IDLE_MOVES
    from geduld.survey.counts import wilson

    def percent(share: float) -> str:
        return words.decimal(100 * share, 2)

    kind = question.player if question.player in _PLAYERS else "policy"
    low, high = counts.interval() if kind == "solver" else wilson(counts.winnable, counts.deals)
    summary = words(
        f"survey.{kind}_summary",
        player=question.player,
        deals=counts.deals,
        winnable=counts.winnable,
        lost=counts.lost,
        unknown=counts.unknown,
        share=percent(counts.winnable / counts.deals),
        low=percent(low),
        high=percent(high),
    )
    endless = words("survey.endless", endless=counts.endless, moves=MOST_IDLE_MOVES)
    return f"{summary}\n{endless}" if counts.endless else summary
