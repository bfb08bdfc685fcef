"""The rankings and a veiled table as the page gets them."""

from datetime import date

from geduld.play.events import State
from geduld.play.rankings import DayBoard, Ranking, RankingWish, WeekBoard
from geduld.play.scoring import rank
from geduld.protocol.messages import Message
from geduld.protocol.shapes import Json
from geduld.store.rankings import Leader
from geduld.texts import rankings
from geduld.texts.words import Words


def wish_in(message: Message) -> RankingWish:
    """The ranking that a message asks for."""
    return RankingWish(message.day("day"), message.flag("week"), message.optional("page", int) or 0)


def ranking(event: Ranking, words: Words) -> Json:
    """The host words all that it can, which keeps the page's own texts few."""
    span = "week" if event.week else "day"
    return {
        "type": "ranking",
        "overall": event.overall and [_leader(leader, words) for leader in event.overall],
        "week": event.week,
        "day": _iso(min(event.last, event.today)),
        "earlier": _iso(event.earlier),
        "later": _iso(event.later),
        "page": event.page,
        "pages": event.pages,
        "period": rankings.period(event, words),
        "labels": {
            **{way: words(f"ranking.label.{span}.{way}") for way in ("earlier", "later")},
            **{way: words(f"ranking.label.{way}") for way in ("previous", "next")},
            "page": words("ranking.label.page", page=event.page + 1, pages=event.pages),
        },
        "days": [_day(board, words) for board in event.boards if isinstance(board, DayBoard)],
        "weeks": [_week(board, words) for board in event.boards if isinstance(board, WeekBoard)],
        "notes": _notes(event, span, words),
    }


def behind_veil(state: State, words: Words) -> Json | None:
    """What a watcher is told in place of a game."""
    if not state.behind_veil:
        return None
    who, why, _ = rankings.veil(state, words)
    return {**state.behind_veil._asdict(), "who": who, "why": why}


def _notes(event: Ranking, span: str, words: Words) -> list[str]:
    if not event.boards:
        return [rankings.nobody(event, words)]
    notes = [words("ranking.choose_name")] * any(map(rankings.can_compare, event.boards))
    notes += [words("ranking.veiled")] * rankings.has_veil(event)
    return [*notes, words(f"ranking.rule.{span}")]


def _leader(leader: Leader, words: Words) -> Json:
    return {**leader._asdict(), "title": words(f"rank.{rank(leader.points)}")}


def _day(board: DayBoard, words: Words) -> Json:
    lines = [{**line._asdict(), "remark": rankings.remark(line, words)} for line in board.lines]
    return {**_board(board, words), "lines": lines, "own_game": board.own_game}


def _week(board: WeekBoard, words: Words) -> Json:
    lines = [{**line._asdict(), "remark": rankings.days_won(line, words)} for line in board.lines]
    return {**_board(board, words), "lines": lines}


def _board(board: DayBoard | WeekBoard, words: Words) -> Json:
    return {"game": board.game, "players": words("ranking.players", count=board.total)}


def _iso(day: date | None) -> str | None:
    return day.isoformat() if day else None
