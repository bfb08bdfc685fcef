"""Shows a server's rankings: by EP, for a day's deals, and for a week."""

from collections.abc import Iterator
from datetime import date, timedelta

from geduld.engine.catalogue import CATALOGUE
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.play import rivals, secrecy
from geduld.play.rankings import DayBoard, Ranking, RankingWish, WeekBoard
from geduld.play.session import Session
from geduld.store.contests import Contest
from geduld.store.standings import Attempt

LINES_PER_PAGE = 20


async def show(session: Session, wish: RankingWish) -> None:
    """A page of each patience that somebody has tried. The plain wish adds the ranking by EP."""
    store, today = session.store, session.services.clock.today()
    if wish.day and wish.day > today:
        raise Refusal("no_ranking_yet", last=today)
    first, last = _span(wish.day or today, week=wish.week)
    reading = (_week if wish.week else _day)(session, first, wish.page * LINES_PER_PAGE)
    boards = [*filter(None, await session.services.slicer.collect(reading))]
    pages = max((-(-board.total // LINES_PER_PAGE) for board in boards), default=1)
    if wish.page >= pages:
        raise Refusal("no_such_ranking_page", count=pages)
    earlier = store.contests.day_before(first.isoformat())
    later = min(store.contests.day_after(last.isoformat()) or today, today)
    is_plain = wish == RankingWish()
    session.tell(
        Ranking(
            overall=store.rankings.leaders(LINES_PER_PAGE, session.player.id) if is_plain else None,
            week=wish.week,
            first=first,
            last=last,
            today=today,
            earlier=earlier,
            later=later if last < today else None,
            page=wish.page,
            pages=pages,
            boards=[board for board in boards if board.lines],
        )
    )


def _span(day: date, *, week: bool) -> tuple[date, date]:
    first = day - timedelta(day.weekday()) if week else day
    return first, first + timedelta(6 * week)


def _day(session: Session, day: date, skip: int) -> Iterator[DayBoard | None]:
    """This yields after each query, because those take longer the more players there are."""
    store, reader = session.store, session.player.id
    for name in CATALOGUE:
        contest = store.contests.of_day(name, day.isoformat())
        if contest and (total := store.standings.count_attempts(contest.id)):
            yield None
            lines = store.standings.attempts(contest.id, skip, LINES_PER_PAGE, reader)
            yield None
            if lines and not any(line.own for line in lines):
                lines += filter(None, [store.standings.own_attempt(contest.id, reader)])
            yield _day_board(session, contest, total, lines)


def _day_board(session: Session, contest: Contest, total: int, lines: list[Attempt]) -> DayBoard:
    """How many moves a win took, or after how few others gave up, says something of the deal."""
    is_open = contest.is_open(session.services.clock.now())
    if is_open and not secrecy.is_through(session.services, contest, session.player.id):
        lines = [line if line.own else line._replace(moves=None) for line in lines]
        return DayBoard(contest.game, total, lines, veiled=True, own_game=None)
    return DayBoard(contest.game, total, lines, veiled=False, own_game=_own_game(session, contest))


def _own_game(session: Session, contest: Contest) -> int | None:
    """The reader's first finished game of the deal, be it ranked or made up later."""
    cards = Game.of(contest.variant, contest.deal).cards_in_one_line
    row = rivals.first_result(session.store, session.player.id, cards, contest.variant)
    return row.id if row and row.daily == contest.day else None


def _week(session: Session, monday: date, skip: int) -> Iterator[WeekBoard | None]:
    standings, reader, week = session.store.standings, session.player.id, monday.isoformat()
    for name in CATALOGUE:
        if total := standings.count_totals(week, name):
            yield None
            lines = standings.totals(week, name, skip, LINES_PER_PAGE, reader)
            yield None
            if lines and not any(line.own for line in lines):
                lines += filter(None, [standings.own_total(week, name, reader)])
            yield WeekBoard(name, total, lines)
