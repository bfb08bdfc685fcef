"""The deal of the day: playing one, the calendar of earlier ones, and the streak."""

from datetime import date

from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.games import rules_for
from geduld.engine.variant import find_game
from geduld.play import days
from geduld.play.actions import laying, ranked
from geduld.play.actions.access import table_to_deal_on
from geduld.play.events import Calendar
from geduld.play.session import Session
from geduld.solver.questions import DailyDeal

FIRST_DAY = date(2026, 1, 1)


async def start_daily(session: Session, name: str | None = None, day: date | None = None) -> None:
    """Start a deal of the day, by default today's of the table's game, or go on with it."""
    table, today = table_to_deal_on(session), session.services.clock.today()
    name, day = find_game(name or laying.game_to_deal(session)), day or today
    if day != today and not FIRST_DAY <= day < today:
        raise Refusal("no_such_day", first=FIRST_DAY, last=today)
    if row := session.store.games.open_daily(session.player.id, name, day.isoformat()):
        await laying.pick_up(session, row)
        return
    with table.searching():
        is_ranked = session.services.policy.ranks_daily_deals
        contest = await ranked.contest_of(session, name, day) if is_ranked else None
        number = contest.deal if contest else await session.ask(DailyDeal(name, day))
    entered = contest.id if contest and contest.is_open(session.services.clock.now()) else None
    game = Game.deal(name, number, None)
    await laying.begin(session, game, "daily", day.isoformat(), contest=entered)


def offer(session: Session) -> None:
    """Mention today's deal, unless the player has begun one in any patience."""
    today = session.services.clock.today().isoformat()
    if not any(session.store.games.of_days(session.player.id, today, today)):
        session.notify("daily_waits")


async def calendar(session: Session, name: str | None = None, month: date | None = None) -> None:
    """How the player did on each day of a month, by default the present one, and today."""
    name, today = find_game(name or session.game_name), session.services.clock.today()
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
    session.tell(Calendar(name, level, month, first, today, await streak(session), results))


async def streak(session: Session) -> int:
    """On how many days in a row, up to today or yesterday, a deal of the day was won."""
    today = session.services.clock.today()
    found = days.findings(session.store.games, session.player.id, "", today.isoformat())
    return sum(await session.services.slicer.collect(days.streak_days(found, today)))
