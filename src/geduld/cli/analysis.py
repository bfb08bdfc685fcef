"""`geduld show`, `solve`, `hint` and `review`: one question about one game."""

import json
import sys

import click

from geduld.cli.language import chosen_words
from geduld.cli.options import json_option, load, source_arguments
from geduld.cli.parsing import Subcommand
from geduld.cli.values import OneOf, Seconds, WholeNumber
from geduld.console import displays, stdio
from geduld.console.commands import VALUES
from geduld.console.wrapping import flow
from geduld.engine.changes import foreseen
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.solver.results import turning_moves
from geduld.texts import chances, narration, reviews
from geduld.texts.words import Words


@click.command(cls=Subcommand)
@source_arguments()
@click.option(
    "--mode", type=OneOf(("short", "long", "linear"), also=tuple(VALUES["mode"])), default="short"
)
@click.option("--position", is_flag=True)
@click.option("--seen", is_flag=True)
@json_option
def show(
    source: str,
    deal: str | None,
    level: int | None,
    rules: str | None,
    mode: str,
    position: bool,
    seen: bool,
    as_json: bool,
) -> None:
    """Replay a game and print its table."""
    from geduld.texts.sentences import variant

    words, game = chosen_words(), load(source, deal, level, rules)
    written = game.dumps_position(only_seen=seen)
    if as_json:
        cards = None if game.frame else game.cards
        facts = {"game": game.name, "level": game.level, "deal": game.number, "cards": cards}
        state = {"moves": game.moves, "status": game.status, "legal": game.legal_moves()}
        more = {"position": written} if position or seen or game.frame else {}
        _print_json(**facts, rules=game.house_rules or None, **state, **more)
        return
    if position or seen:
        stdio.write(written.splitlines())
        return
    heading = [variant(game.variant, words)]
    heading += [words("status.deal", deal=game.number)] if game.number else []
    heading += [words("status.played_by", name=game.player)] if game.player else []
    heading += [words("status.moves", count=game.move_count)]
    ending = {"playing": [], "stuck": [words("told.stuck")], "won": [words("cli.won")]}
    table = displays.draw(game.view(), stdio.screen(words, VALUES["mode"][mode]))
    stdio.say([", ".join(heading), *table, *ending[game.status]])


@click.command(cls=Subcommand)
@source_arguments()
@click.option("--seconds", type=Seconds())
@click.option("--positions", type=WholeNumber())
@json_option
def solve(
    source: str,
    deal: str | None,
    level: int | None,
    rules: str | None,
    seconds: float | None,
    positions: int | None,
    as_json: bool,
) -> None:
    """Say whether a game can be won, knowing all cards, and how."""
    import geduld

    game, words = _loaded(source, deal, level, rules)
    found = geduld.solve(game, seconds, positions=positions)
    if as_json:
        moves = found.moves if found.verdict == "winnable" else None
        facts = {"seconds": round(found.seconds, 6), "positions": found.positions}
        _print_json(verdict=found.verdict, moves=moves, **facts, deal=game.number)
        return
    lines = [words(f"verdict.{found.verdict}")]
    if found.moves:
        lines += [words("solution.found", count=len(found.moves))]
        lines += flow(map(str, found.moves), stdio.screen(words).width)
    effort = words(
        "cli.searched", positions=found.positions, seconds=words.decimal(found.seconds, 3)
    )
    stdio.say([*lines, effort])


@click.command(cls=Subcommand)
@source_arguments()
@click.option("--try", "tried", metavar="MOVES")
@json_option
def hint(
    source: str,
    deal: str | None,
    level: int | None,
    rules: str | None,
    tried: str | None,
    as_json: bool,
) -> None:
    """Ask the coach, who knows only the cards that the player has seen."""
    import geduld

    game, words = _loaded(source, deal, level, rules)
    if tried is not None:
        _judge(game, tried, words, as_json=as_json)
        return
    advice = geduld.hint(game, words.language)
    if as_json:
        more = {"chance": geduld.chance(game)} if game.unknown else {}
        _print_json(moves=advice.moves, reason=advice.reason, aim=advice.aim, **more)
    elif advice.aim:
        first = foreseen(game.rules, game.position, advice.moves[0])
        what = narration.move_phrase(first, game.rules.patience, words)
        plan = words("cli.plan", moves=" ".join(map(str, advice.moves)))
        move = words.sentence("hint.move", what=what, why=advice.reason)
        stdio.say([words.fit(advice.aim), words.fit(move), plan])
    else:
        stdio.say([words.fit(advice.reason)])
    if game.unknown and not as_json:
        stdio.say([chances.sentence(geduld.chance(game), words, briefly=False)])


@click.command(cls=Subcommand)
@source_arguments()
@click.option("--seconds", type=Seconds(), default=4)
@json_option
def review(
    source: str,
    deal: str | None,
    level: int | None,
    rules: str | None,
    seconds: float,
    as_json: bool,
) -> None:
    """Chart a game's win chance, and find its costly decisions and the move that lost it."""
    from rich.console import Console
    from rich.progress import Progress

    from geduld.console import review_page
    from geduld.solver.review import turning_point as reviewing
    from geduld.solver.review.lessons import commentary_on

    game, words = _loaded(source, deal, level, rules)
    quiet = not sys.stderr.isatty() or stdio.is_dumb()
    with Progress(console=Console(stderr=True), transient=True, disable=quiet) as bar:
        task = bar.add_task("", total=1)
        found = reviewing.review(game, seconds, lambda share: bar.update(task, completed=share))
    losing, better = turning_moves(game, found)
    lines = reviews.turning_point(found, losing, better, game.rules.patience, words)
    if as_json:
        facts = {**vars(found), "better": found.better and str(found.better)}
        facts["decisions"] = [
            {**vars(decision), "better": [*map(str, decision.better)]}
            for decision in found.decisions
        ]
        sums = {"cost": found.cost, "luck": found.luck}
        _print_json(**facts, **sums, timeline=found.timeline, text=" ".join(lines))
    else:
        commentary = commentary_on(game, found)
        stdio.say(review_page.report(game, commentary, stdio.screen(words)))


def _judge(game: Game, moves: str, words: Words, *, as_json: bool) -> None:
    import geduld

    if not moves.split():
        raise Refusal("no_moves_to_try")
    found = geduld.judge(game, moves, words.language)
    if as_json:
        _print_json(**vars(found))
        return
    lines = [words.fit(found.reason)]
    if found.mistake:
        lines.append(words("trial.theme", theme=words(f"theme.{found.theme}.name")))
    stdio.say(lines)


def _loaded(
    source: str, deal: str | None, level: int | None, rules: str | None
) -> tuple[Game, Words]:
    words, game = chosen_words(), load(source, deal, level, rules)
    return game, words.about(game.rules.patience)


def _print_json(**facts: object) -> None:
    """Sequences of cards and moves become lists of strings."""
    plain = {k: [*map(_plain, v)] if isinstance(v, list | tuple) else v for k, v in facts.items()}
    stdio.write([json.dumps(plain)])


def _plain(item: object) -> object:
    return item if isinstance(item, dict) else str(item)
