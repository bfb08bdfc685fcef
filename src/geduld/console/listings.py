"""Statistics, games, exercises and tables as lines of text.

A listing stands in columns if they fit the screen. Otherwise, and always for a screen reader,
each of its rows is a sentence.
"""

import time
from collections.abc import Sequence
from datetime import date
from itertools import groupby

from geduld.console.displays import Screen
from geduld.console.wrapping import wrap
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.games import rules_for
from geduld.engine.patience import Patience
from geduld.play.events import GameList, ListedDeal, Stats
from geduld.play.patiences import typed_name
from geduld.play.results import Tally
from geduld.play.room import TableLine, Tables
from geduld.texts import own_rules
from geduld.texts.narration import clock, duration
from geduld.texts.sentences import Figures, listing_note, variant
from geduld.texts.words import Words


def stats(event: Stats, screen: Screen) -> list[str]:
    """Results per game and level, EP and rank."""
    words = screen.words
    rows = [
        (
            variant(tally.variant, words),
            *(tally.played, tally.won, tally.streak, tally.best_streak),
            "-" if tally.best_seconds is None else clock(tally.best_seconds),
            tally.points,
        )
        for tally in event.tallies
    ]
    lines = (
        columns("listing.stats", rows, "<>>>>>>", screen)
        or spoken([_tally(tally, words) for tally in event.tallies], screen)
        or [words("listing.no_results")]
    )
    lines += ["", words("listing.points", points=event.points, title=words(f"rank.{event.rank}"))]
    if event.next_points:
        missing, title = event.next_points - event.points, words(f"rank.{event.rank + 1}")
        lines[-1] += " " + words("listing.next_rank", missing=missing, title=title)
    if event.daily_streak:
        lines.append(words("listing.daily_streak", count=event.daily_streak))
    return lines


def games(event: GameList, screen: Screen, figures: Figures) -> list[str]:
    """A page of a player's deals, each with why it counts as it does."""
    words = screen.words
    if not event.rows:
        return [words("listing.no_games")]
    cells = [
        (
            row.game.id,
            time.strftime(words("listing.date"), time.localtime(row.when)),
            variant(row.variant, words),
            row.deal or "-",
            words(f"listing.{row.game.state}"),
        )
        for row in event.rows
    ]
    if table := columns("listing.games", cells, "><<<<", screen):
        lines, indent = table[:1], " " * (table[0].index("  ", 2) + 2)
        for line, row in zip(table[1:], event.rows, strict=True):
            remarks = _remarks(row, clock(row.game.seconds), figures, words)
            lines += [line, *(indent + part for part in wrap(remarks, screen.width - len(indent)))]
    else:
        lines = spoken([_deal(row, figures, words) for row in event.rows], screen)
    if event.more or event.page:
        key = "listing.more_games" if event.more else "listing.last_page"
        lines.append(words(key, page=event.page + 1, following=event.page + 2))
    return [*lines, words("listing.games_help")]


def exercises(rows: Sequence[tuple[str, str, str, str]], screen: Screen) -> list[str]:
    """Groups of exercises: the title, the command, their numbers and the solved ones' numbers."""
    words, cells = screen.words, [(*row[:3], row[3] or "-") for row in rows]
    sentences = [
        words("exercise.list.row", title=title, command=command, numbers=numbers)
        + (" " + words("exercise.list.solved", numbers=solved) if solved else "")
        for title, command, numbers, solved in rows
    ]
    return columns("exercise.list.columns", cells, "<<<<", screen) or spoken(sentences, screen)


def spans(numbers: Sequence[int]) -> str:
    """Rising numbers in the form `1-3, 7`."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def tables(event: Tables, screen: Screen) -> list[str]:
    """The tables of a server."""
    words = screen.words
    if not event.tables:
        return [words("listing.no_tables")]
    rows = [
        (
            table.number,
            _title(table.game),
            table.player if table.running else words("listing.free"),
            table.moves if table.running else "",
            ", ".join(table.present),
        )
        for table in event.tables
    ]
    lines = columns("listing.tables", rows, "><<><", screen)
    lines = lines or spoken([_table(table, words) for table in event.tables], screen)
    return [*lines, words("listing.tables_help")]


def _tally(tally: Tally, words: Words) -> str:
    game = variant(tally.variant, words)
    parts = [
        words("spoken.tally", game=game, won=tally.won, count=tally.played, points=tally.points)
    ]
    if tally.won:
        parts.append(words("spoken.streaks", streak=tally.streak, best=tally.best_streak))
    if tally.best_seconds is not None:
        parts.append(words("spoken.best_time", time=duration(tally.best_seconds, words)))
    return " ".join(parts)


def _deal(row: ListedDeal, figures: Figures, words: Words) -> str:
    game, parts = row.game, [variant(row.variant, words)]
    if row.deal:
        parts.append(words("status.deal", deal=row.deal))
    facts = {"id": game.id, "game": parts, "day": date.fromtimestamp(row.when)}
    sentence = words("spoken.game", **facts, state=words(f"spoken.state.{game.state}"))
    return f"{sentence} {_remarks(row, duration(game.seconds, words), figures, words)}"


def _remarks(row: ListedDeal, time_taken: str, figures: Figures, words: Words) -> str:
    """A game's length, how it counts, and other attempts. Figures may be hidden while it's open."""
    game, is_over = row.game, row.game.counting is not None
    parts = [words("status.daily", day=date.fromisoformat(row.daily))] if row.daily else []
    parts += [words("status.moves", count=game.moves), *[time_taken] * (is_over or figures.clock)]
    notes = [listing_note(game, words)] * (is_over or figures.points)
    if row.others:
        others = [f"{each.id} ({words(f'listing.{each.state}')})" for each in row.others]
        notes.append(words("listing.attempts", count=row.attempts, others=others))
    return " ".join([words.sentence("spoken.facts", facts=parts), *notes])


def _table(table: TableLine, words: Words) -> str:
    facts = {"table": table.number, "game": _title(table.game), "name": table.player}
    moves = words("status.moves", count=table.moves)
    line = words("spoken.table" if table.running else "spoken.free_table", **facts, moves=moves)
    return f"{line} {words('spoken.present', names=table.present)}" if table.present else line


def patiences(own: list[Patience], words: Words) -> list[str]:
    """The name to type for each game, with a sentence."""
    lines = [f"{name}: {words(f'game.{name}.about')}" for name in CATALOGUE]
    for patience in own:
        name, sentence = typed_name(patience), own_rules.about(patience, words)
        lines.append(words("reply.own_game", name=name, game=patience.title, text=sentence))
    return [*lines, words("reply.games")]


def _title(game: str) -> str:
    return rules_for(game).patience.title


def spoken(sentences: list[str], screen: Screen) -> list[str]:
    """Rows as sentences. For the eye, only the first line of each starts at the left edge."""
    if screen.mode == "linear":
        return sentences
    return [part for line in sentences for part in wrap(line, screen.width, hanging="  ")]


def columns(key: str, rows: Sequence[Sequence[object]], sides: str, screen: Screen) -> list[str]:
    """The rows under the titles that the text `key` lists, or no lines if columns will not do."""
    if screen.mode == "linear" or not rows:
        return []
    words = screen.words
    cells = [words(key).split("|"), *([words.fit(str(cell)) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = [
        "  ".join(
            f"{cell:{side}{width or ''}}"
            for cell, side, width in zip(row, sides, widths, strict=True)
        ).rstrip()
        for row in cells
    ]
    return lines if max(map(len, lines)) <= screen.width else []
