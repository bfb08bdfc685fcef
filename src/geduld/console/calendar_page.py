"""A month of deals of the day as lines of text: a grid, or sentences for a screen reader."""

import calendar
from datetime import date

from geduld.console.displays import Screen
from geduld.console.wrapping import flow, padded
from geduld.engine.games import rules_for
from geduld.play.events import Calendar
from geduld.texts.sentences import variant
from geduld.texts.words import Words

_MARKS = {"won": "+", "lost": "x", "open": "~"}
_CELL = 5


def lines(event: Calendar, screen: Screen) -> list[str]:
    """The month, the streak, and how to play one of its days."""
    words, first = screen.words, event.month
    game = variant(rules_for(event.game, event.level).variant, words)
    month = words(f"date.month.{first.month}")
    title = words("calendar.title", game=game, month=month, year=first.year)
    is_drawn = screen.mode != "linear" and screen.width >= 7 * _CELL
    body = _grid(event, screen) if is_drawn else _sentences(event, words)
    streak = [words("listing.daily_streak", count=event.streak)] if event.streak else []
    missed = [day for day in _on_offer(event) if event.days.get(day.isoformat()) != "won"]
    how = [words("calendar.how", day=words.short_date(day)) for day in missed[-1:]]
    is_withheld = event.last < event.today and first == event.today.replace(day=1)
    return [title, *body, *streak, *how, *[words("refused.day_is_for_accounts")] * is_withheld]


def _on_offer(event: Calendar) -> list[date]:
    days = calendar.Calendar().itermonthdates(event.month.year, event.month.month)
    return [
        day for day in days if day.month == event.month.month and event.first <= day <= event.last
    ]


def _grid(event: Calendar, screen: Screen) -> list[str]:
    words, on_offer = screen.words, _on_offer(event)

    def cell(day: date) -> str:
        if day not in on_offer:
            return screen.paint("  .", "faint") if day.month == event.month.month else ""
        result = event.days.get(day.isoformat())
        text = f"{day.day}{_MARKS[result] if result else ''}"
        text = f"[{text}]" if day == event.today else f" {text}"
        return " " * (day.day < 10) + (screen.paint(text, "heading") if result == "won" else text)

    weeks = calendar.Calendar().monthdatescalendar(event.month.year, event.month.month)
    rows = [[" " + words(f"date.weekday.{number}")[:2] for number in range(1, 8)]]
    rows += [[cell(day) for day in week] for week in weeks]
    key = [f"{mark} {words(f'calendar.key.{result}')}" for result, mark in _MARKS.items()]
    key += [f"[ ] {words('calendar.key.today')}"] * (event.today in on_offer)
    grid = ["".join(padded(text, _CELL) for text in row).rstrip() for row in rows]
    return [*grid, *flow(key, screen.width, gap="   ")]


def _sentences(event: Calendar, words: Words) -> list[str]:
    days = _on_offer(event)
    results = {day: event.days.get(day.isoformat(), "unplayed") for day in days}
    return [
        words(f"calendar.{result}", days=_stretches(numbers, words))
        for result in (*_MARKS, "unplayed")
        if (numbers := [day.day for day in days if results[day] == result])
    ]


def _stretches(days: list[int], words: Words) -> list[str]:
    """Days of the month. Three or more in a row are named as `3. bis 9.`."""
    starts = [day for day in days if day - 1 not in days]
    ends = [day for day in days if day + 1 not in days]
    parts = []
    for first, last in zip(starts, ends, strict=True):
        if last - first > 1:
            parts.append(words("calendar.days", first=first, last=last))
        else:
            parts += [words("calendar.day", day=day) for day in range(first, last + 1)]
    return parts
