"""A server's ranked deal of the day, which is drawn in secret when it is first asked for."""

from datetime import UTC, date, datetime, time, timedelta

from geduld.engine.errors import Refusal
from geduld.engine.variant import Variant
from geduld.play import secrecy
from geduld.play.session import Session
from geduld.solver.questions import RankedDeal
from geduld.store.contests import Contest
from geduld.store.games import GameRow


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
        RankedDeal(variant, services.policy.last_deal, services.limits.winnable_deal)
    )
    starts = datetime.combine(day, time(), UTC)
    span = starts.timestamp(), (starts + timedelta(1)).timestamp()
    with session.store.database.transaction():  # somebody else may have been quicker
        return contests.of_day(name, day.isoformat()) or contests.add(
            Contest(0, name, variant.level, variant.rules, number, day.isoformat(), *span)
        )


def veiled_patience(session: Session) -> str | None:
    """The patience of today's deal, if the session is at a table on which that is veiled."""
    saved = session.table.saved if session.table else None
    is_veiled = saved and secrecy.veil(session.services, saved.row, session.player.id) == "daily"
    return saved.row.game if saved and is_veiled else None


def conclude(session: Session, row: GameRow) -> None:
    """If a change has ended the player's attempt, lift their veils and tell them their place."""
    if not (row.is_attempt and row.outcome and row.contest):
        return
    is_open = secrecy.open_contest(session.services, row)
    for each in session.host.sessions_of(row.player) if is_open else ():
        table = each.table
        if table and table.saved and not each.plays and table.saved.row.contest == row.contest:
            each.tell(table.state(each.player, "resume"))
    if not row.daily or not (own := session.store.standings.own_attempt(row.contest, row.player)):
        return
    if own.place:
        count = session.store.standings.count_attempts(row.contest)
        session.notify("placed" if count > 1 else "placed_alone", place=own.place, count=count)
    elif own.result == "late":
        session.notify("too_late")
    elif is_open:
        session.notify("unplaced")
