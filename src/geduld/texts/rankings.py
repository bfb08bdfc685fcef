"""The rankings and a veiled table in sentences, for typed play and for the page."""

from datetime import timedelta

from geduld.play.events import State
from geduld.play.rankings import DayBoard, Ranking, WeekBoard
from geduld.store.standings import Attempt, WeekTotal
from geduld.texts.words import Words


def period(event: Ranking, words: Words) -> str:
    """`Heute`, `Montag, 11. Januar 2027` or `Woche ab 11. Januar 2027`."""
    first, today = event.first, event.today
    if event.week:
        return words("ranking.this_week" if event.last >= today else "ranking.week_of", day=first)
    if today - first <= timedelta(1):
        return words("ranking.today" if first == today else "ranking.yesterday")
    return words("ranking.day", weekday=words(f"date.weekday.{first.isoweekday()}"), day=first)


def nobody(event: Ranking, words: Words) -> str:
    """That a day or a week has no attempts."""
    span, is_over = "week" if event.week else "day", event.last < event.today
    return words(f"ranking.nobody.{span}{'_over' * is_over}")


def remark(line: Attempt, words: Words) -> str:
    """What became of an attempt. A win without help needs no word."""
    if line.result == "won":
        return words("listing.helped") * line.helped
    return words(f"ranking.result.{line.result}")


def days_won(line: WeekTotal, words: Words) -> str:
    """`3 von 5 gewonnen`."""
    return words("ranking.days_won", wins=line.wins, tried=line.tried)


def can_compare(board: DayBoard | WeekBoard) -> bool:
    """Whether both the reader and somebody on this page have finished the deal."""
    if not (isinstance(board, DayBoard) and board.own_game):
        return False
    return any(line.ended and not line.own for line in board.lines)


def has_veil(event: Ranking) -> bool:
    """Whether something is kept back until the reader's own attempt has ended."""
    return any(isinstance(board, DayBoard) and board.veiled for board in event.boards)


def veil(state: State, words: Words) -> list[str]:
    """Who plays what at a veiled table, why it is not shown, and what the watcher can do."""
    assert state.behind_veil
    won, way = state.behind_veil
    who = f"veil.{state.veil}.{'won' if won else 'plays'}"
    return [
        words(who, name=state.player, title=state.patience.title),
        words(f"veil.why.{way}"),
        words(f"veil.how.{way}"),
    ]
