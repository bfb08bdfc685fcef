"""`rangliste`: reads which ranking is meant, and prints it in columns or as sentences."""

import re
from datetime import timedelta

from geduld.console import dates
from geduld.console.displays import Screen
from geduld.console.listings import columns, spoken
from geduld.console.request import Request
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.errors import Refusal
from geduld.play.rankings import DayBoard, Ranking, RankingWish, WeekBoard
from geduld.play.scoring import rank
from geduld.store.rankings import Leader
from geduld.store.standings import Attempt, WeekTotal
from geduld.texts import rankings
from geduld.texts.narration import clock, duration
from geduld.texts.words import Words

_PAGE = re.compile(r"[ ,]*\b(?:seite|page) *([0-9]{1,6})$")
_WEEK = re.compile(
    r"(?:(?P<last>letzte|vorige|last) +|(?:diese|this) +)?(?:woche|week)\b *(?:ab )?"
)


async def ranking(request: Request) -> None:
    """`rangliste [gestern|DATUM|woche [DATUM]|letzte woche] [seite N]`."""
    text, page, today = request.rest, 1, request.session.services.clock.today()
    if found := _PAGE.search(text):
        text, page = text[: found.start()], int(found[1])
    if week := _WEEK.match(text):
        text = text[week.end() :]
    if page == 0 or (week and week["last"] and text):
        raise request.misused()
    try:
        day = dates.read_day(text, today) if text else None
    except Refusal as refusal:
        has_digits = any(map(str.isdecimal, text))
        raise refusal if has_digits and not text.isdecimal() else request.misused() from None
    day = today - timedelta(7) if week and week["last"] else day
    await request.reader.room.ranking(request.session, RankingWish(day, bool(week), page - 1))


def lines(event: Ranking, screen: Screen) -> list[str]:
    """The ranking by EP if it was asked for, and that of each patience."""
    words, parts = screen.words, []
    if event.overall is not None:
        parts.append(_leaders(event.overall, screen) or [words("listing.no_ranking")])
    elif not event.boards:
        parts.append([rankings.nobody(event, words)])
    for board in event.boards:
        body = _day(board, screen) if isinstance(board, DayBoard) else _week(board, screen)
        parts.append([_heading(event, board, words), *body])
    if notes := _notes(event, words):
        parts.append(notes)
    return [line for part in parts for line in ("", *part)][1:]


def _heading(event: Ranking, board: DayBoard | WeekBoard, words: Words) -> str:
    title = CATALOGUE[board.game].title
    if event.week:
        return words("ranking.typed.week", period=rankings.period(event, words), title=title)
    key = "listing.daily" if event.first == event.today else "ranking.typed.day"
    return words(key, day=event.first, title=title)


def _notes(event: Ranking, words: Words) -> list[str]:
    notes = [words("ranking.rule.week")] if event.week and event.boards else []
    if rankings.has_veil(event):
        notes.append(words("ranking.veiled"))
    if event.pages > 1:
        notes.append(_turning(event, words))
    if event.overall is not None and (event.boards or event.earlier):
        notes.append(words("ranking.typed.more"))
    return notes


def _turning(event: Ranking, words: Words) -> str:
    page, is_current = event.page + 1, event.last >= event.today
    if page == event.pages:
        return words("listing.last_page", page=page)
    which = [words("typed.week")] * event.week + [words.short_date(event.first)] * (not is_current)
    which += [words("typed.page"), str(page + 1)]
    return words("ranking.typed.next_page", page=page, pages=event.pages, which=" ".join(which))


def _leaders(leaders: list[Leader], screen: Screen) -> list[str]:
    words = screen.words
    rows = [
        (each.place, _name(each, words), each.points, words(f"rank.{rank(each.points)}"))
        for each in leaders
    ]
    sentences = [
        words("spoken.leader", place=place, name=name, points=points, title=title)
        for place, name, points, title in rows
    ]
    return columns("listing.ranking", rows, "><><", screen) or spoken(sentences, screen)


def _day(board: DayBoard, screen: Screen) -> list[str]:
    words = screen.words
    rows = [
        (
            *(line.place or "-", _name(line, words)),
            "-" if line.seconds is None else clock(line.seconds),
            "-" if line.moves is None else line.moves,
            rankings.remark(line, words),
        )
        for line in board.lines
    ]
    table = columns("listing.daily_ranking", rows, "><>><", screen)
    table = table or spoken([_attempt(line, words) for line in board.lines], screen)
    return table + [words("ranking.typed.compare", id=board.own_game)] * rankings.can_compare(board)


def _attempt(line: Attempt, words: Words) -> str:
    facts = [] if line.seconds is None else [duration(line.seconds, words)]
    facts += [] if line.moves is None else [words("status.moves", count=line.moves)]
    facts += filter(None, [rankings.remark(line, words)])
    return _sentence(line, facts, words)


def _week(board: WeekBoard, screen: Screen) -> list[str]:
    words = screen.words
    rows = [
        (
            *(line.place or "-", _name(line, words), line.points, f"{line.wins}/{line.tried}"),
            clock(line.seconds) if line.wins else "-",
        )
        for line in board.lines
    ]
    table = columns("ranking.week_columns", rows, "><>>>", screen)
    return table or spoken([_total(line, words) for line in board.lines], screen)


def _total(line: WeekTotal, words: Words) -> str:
    facts = [words("ranking.points", count=line.points), rankings.days_won(line, words)]
    return _sentence(line, facts + [duration(line.seconds, words)] * bool(line.wins), words)


def _sentence(line: Attempt | WeekTotal, facts: list[str], words: Words) -> str:
    key = "spoken.daily_win" if line.place else "ranking.typed.no_place"
    return words(key, place=line.place, name=_name(line, words), facts=facts)


def _name(row: Leader | Attempt | WeekTotal, words: Words) -> str:
    return words("listing.own", name=row.name) if row.own else row.name
