"""The deal of the day: playing one, the calendar of earlier ones, and the streak."""

from contextlib import suppress
from datetime import date, timedelta

from geduld.engine.catalogue import CATALOGUE, find_patience
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.games import rules_for
from geduld.engine.variant import Variant
from geduld.play import days
from geduld.play.actions import laying, ranked
from geduld.play.actions.access import own_table, table_to_deal_on
from geduld.play.events import Calendar
from geduld.play.session import Session
from geduld.solver.questions import DailyDeal
from geduld.solver.verdict.daily_candidates import candidates, refuse_own

FIRST_DAY = date(2026, 1, 1)


async def start_daily(session: Session, name: str | None = None, day: date | None = None) -> None:
    """Start a deal of the day, by default today's of the table's game, or go on with it."""
    if not (watched := ranked.veiled_patience(session)):
        table_to_deal_on(session)
    name = session.patience(name or watched or laying.game_to_deal(session)).key
    today = session.services.clock.today()
    await _play(session, name, day or today, today)


async def follow_link(session: Session, name: str, day: date) -> None:
    """Like `start_daily`, for a day that a friend has named. A watcher gets another table."""
    await _play(session, name, day, _last_linked_day(session))


async def day_of(session: Session, game: Game, named: date | None = None) -> date | None:
    """The day whose deal this is, if that is the `named` one, or today anywhere in the world."""
    today, last = session.services.clock.today(), _last_linked_day(session)
    if game.number and game.name in CATALOGUE and game.variant == Variant.of(game.name):
        for day in dict.fromkeys([today, named or today, today - timedelta(1), last]):
            if (day == today or FIRST_DAY <= day <= last) and await _is_of(session, game, day):
                return day
    return None


def offer(session: Session) -> None:
    """Mention today's deal, unless the player is a guest or has begun one in any patience."""
    if session.player.row.kind == "guest":
        return
    today = session.services.clock.today().isoformat()
    if not any(session.store.games.of_days(session.player.id, today, today)):
        session.notify("daily_waits")


async def calendar(session: Session, name: str | None = None, month: date | None = None) -> None:
    """How the player did on each day of a month, by default the present one, and today."""
    name, today = session.built_in_game(name), session.services.clock.today()
    month = (month or today).replace(day=1)
    prefix = month.isoformat()[:-2]
    stretches = (f"{prefix}01", f"{prefix}31"), (today.isoformat(), today.isoformat())
    found = await session.services.slicer.collect(
        finding
        for stretch in stretches
        for finding in days.findings(session.store.games, session.player.id, *stretch)
    )
    results = days.results(found, name)
    first, level = min(FIRST_DAY, today), rules_for(name).level
    last = today - timedelta(session.player.row.kind == "guest")
    session.tell(Calendar(name, level, month, first, today, await streak(session), results, last))


async def streak(session: Session) -> int:
    """On how many days in a row, up to today or yesterday, a deal of the day was won."""
    today = session.services.clock.today()
    found = days.findings(session.store.games, session.player.id, "", today.isoformat())
    return sum(await session.services.slicer.collect(days.streak_days(found, today)))


def _last_linked_day(session: Session) -> date:
    """For a friend further east it may be tomorrow. A server's day is the same for everyone."""
    services = session.services
    return services.clock.today() + timedelta(not services.policy.ranks_daily_deals)


async def _is_of(session: Session, game: Game, day: date) -> bool:
    if session.services.policy.ranks_daily_deals:
        contest = session.store.contests.of_day(game.name, day.isoformat())
        if contest or day == session.services.clock.today():
            return contest is not None and contest.deal == game.number
    if game.number in candidates(game.name, day):
        with suppress(Refusal):  # without a solver, it is a deal like any other
            return await session.ask(DailyDeal(game.name, day)) == game.number
    return False


async def _play(session: Session, name: str, day: date, last: date) -> None:
    refuse_own(find_patience(name))
    table, today = own_table(session), session.services.clock.today()
    if day != today and not FIRST_DAY <= day <= last:
        raise Refusal("no_such_day", first=FIRST_DAY, last=today)
    if row := session.store.games.open_daily(session.player.id, name, day.isoformat()):
        await laying.pick_up(session, row)
        return
    with table.searching():
        is_ranked = session.services.policy.ranks_daily_deals
        contest = await ranked.contest_of(session, name, day) if is_ranked else None
        number = contest.deal if contest else await session.ask(DailyDeal(name, day))
    entered = contest.id if contest and contest.is_open(session.services.clock.now()) else None
    game = Game.of(Variant.of(name), number)
    await laying.begin(session, game, "daily", day.isoformat(), contest=entered)
