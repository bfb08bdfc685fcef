"""`geduld compare`: games of one deal side by side."""

import json
from pathlib import Path

import click

from geduld.cli.language import chosen_words
from geduld.cli.options import complete_source, json_option, load
from geduld.cli.parsing import Subcommand
from geduld.console import stdio
from geduld.engine.challenges import OPENING
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.spelling import excerpt, plain_name

MOST_GAMES = 26
"""Each game has a letter on the chart."""


@click.command(cls=Subcommand)
@click.argument("sources", nargs=-1, required=True, shell_complete=complete_source)
@json_option
def compare(sources: tuple[str, ...], as_json: bool) -> None:
    """Set games of one deal side by side: their chances, cost and luck, and where they part."""
    from geduld.console import friend_pages
    from geduld.play.courses import Course
    from geduld.play.friends import Entry
    from geduld.play.rivals import Feat
    from geduld.solver.review.decisions import decisions
    from geduld.solver.review.parting import parting
    from geduld.texts.sentences import deal_name

    games = _of_one_deal(sources)
    entries = [
        Entry(
            "",
            game.player or _label(source),
            Feat(game.position.won, False, False, game.seconds or 0, game.move_count),
            game.cards_up(),
            Course.of(decisions(game)),
            parting(games[0], game),
        )
        for source, game in zip(sources, games, strict=True)
    ]
    if as_json:
        found = [
            {"player": game.player, "seconds": game.seconds, "status": game.status}
            | {"moves": [*map(str, game.moves)], "cost": course.cost, "luck": course.luck}
            | {"chances": course.curve, "parts_after": entry.parting and entry.parting.after}
            for game, entry in zip(games, entries, strict=True)
            if (course := entry.course) is not None
        ]
        stdio.write([json.dumps({"games": found})])
        return
    patience = games[0].rules.patience
    screen = stdio.screen(words := chosen_words().about(patience))
    heading = deal_name(games[0].variant, games[0].number, None, words)
    lines = [*friend_pages.games(entries, screen, timed=False), words("compare.legend")]
    lines += friend_pages.partings(entries, patience, screen)
    stdio.say([words.fit(line) for line in (words("compare.title", heading=heading), *lines)])


def _label(source: str) -> str:
    """A file's name stands for a player who is not named. A link has none."""
    return "" if source == "-" or OPENING in source else plain_name(Path(source).stem)


def _of_one_deal(sources: tuple[str, ...]) -> list[Game]:
    if not 2 <= len(sources) <= MOST_GAMES:
        raise Refusal("compare_how_many", limit=MOST_GAMES)
    games = [_loaded(source) for source in sources]
    for source, game in zip(sources, games, strict=True):
        names = {"first": excerpt(sources[0], 100), "second": excerpt(source, 100)}
        if (game.name, game.cards_in_one_line) != (games[0].name, games[0].cards_in_one_line):
            raise Refusal("compare_other_deal", **names)
        if game.variant != games[0].variant:
            raise Refusal("compare_other_rules", **names)
    return games


def _loaded(source: str) -> Game:
    try:
        return load(source, None, None, None)
    except Refusal as why:
        raise Refusal("in_source", word=excerpt(source, 100), why=why) from None
