"""A server's ranked deal of the day, which is drawn in secret when it is first asked for."""

from datetime import UTC, date, datetime, time, timedelta

from geduld.engine.errors import Refusal
from geduld.engine.variant import Variant
from geduld.play.session import Session
from geduld.solver.questions import WinnableDeal
from geduld.store.contests import Contest


async def contest_of(session: Session, name: str, day: date) -> Contest | None:
    """The day's ranked deal. None for an earlier day on which nobody asked for it."""
    services, contests = session.services, session.store.contests
    is_today = day == services.clock.today()
    if is_today and session.player.row.kind == "guest":
        raise Refusal("day_is_for_accounts")
    if (contest := contests.of_day(name, day.isoformat())) or not is_today:
        return contest
    variant = Variant.of(name)
    number = await session.ask(
        WinnableDeal(variant, services.policy.last_deal, services.limits.winnable_deal)
    )
    starts = datetime.combine(day, time(), UTC)
    span = starts.timestamp(), (starts + timedelta(1)).timestamp()
    with session.store.database.transaction():  # somebody else may have been quicker
        return contests.of_day(name, day.isoformat()) or contests.add(
            Contest(0, name, variant.level, variant.rules, number, day.isoformat(), *span)
        )
