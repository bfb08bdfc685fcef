"""Actions that only tell: the record, the statistics and the list of games."""

import asyncio
from contextlib import suppress
from itertools import starmap

from geduld.engine.errors import Refusal
from geduld.play import costs, results, rivals, scoring
from geduld.play.actions import daily
from geduld.play.actions.access import changing, readable_game
from geduld.play.actions.verdicts import ask_before_revealing
from geduld.play.events import (
    Costs,
    Exported,
    GameList,
    ListedDeal,
    ListedGame,
    ListedState,
    Stats,
    Weaknesses,
)
from geduld.play.listing import Attempt, Listing, Row
from geduld.play.searches import record_of
from geduld.play.secrecy import is_secret, refuse_if_secret
from geduld.play.session import Session
from geduld.solver.questions import Solve

_STATES: dict[str, ListedState] = {"won": "won", "dictated": "dictated", "lost": "lost"}
GAMES_PER_PAGE = 20
DEALS_JUDGED_AT_ONCE = 50
COSTING_SECONDS = 30.0


async def record(session: Session, game_id: int | None = None, *, confirmed: bool = False) -> None:
    """Hand over a game's record. It shows the hidden cards, so an open game loses its EP."""
    saved = await readable_game(session, game_id)
    row = saved.row
    refuse_if_secret(session.services, row)
    if ask_before_revealing(saved, "record", confirmed):
        with changing(session, saved) as latest:
            if scoring.is_rewarded(latest.row):
                latest.reveal("record")
    game = saved.game.copy()
    game.player, game.seconds = row.played_by, (row.played_by and row.seconds) or None
    text = await record_of(game, session.services.slicer)
    session.tell(Exported(f"{game.name}-{row.deal or 'cards'}.geduld", text))


async def stats(session: Session, costing_seconds: float = 0.0) -> None:
    """The player's results, streaks, best times and EP, and the costs known after that long."""
    await _judge_lost_deals(session)
    session.costing.start()
    await session.wait_for_costs(costing_seconds)
    found, history = results.Statistics(), session.store.games.history(session.player.id)
    await session.services.slicer.collect(starmap(found.add, results.counted(history)))
    points = session.store.rankings.points(session.player.id)
    rank = scoring.rank(points)
    following, streak = next(iter(scoring.RANKS[rank + 1 :]), None), await daily.streak(session)
    counts = found.tallies, [*found.recent], found.uncounted
    session.tell(Stats(points, rank, following, streak, *counts, _costs(session)))


async def more_costs(session: Session) -> None:
    """The costs once more, when another of the games that the statistics lacked is worked out."""
    await session.wait_for_costs(COSTING_SECONDS, games=1)
    session.tell(_costs(session))


async def weaknesses(session: Session, costing_seconds: float = 0.0) -> None:
    """The player's costliest themes, as far as they are known after that long."""
    session.costing.start()
    await session.wait_for_costs(costing_seconds)
    session.tell(Weaknesses(_costs(session)))


async def games(
    session: Session,
    page: int = 0,
    per_page: int = GAMES_PER_PAGE,
    *,
    only_unfinished: bool = False,
) -> None:
    """One page of the player's games, a row for each deal, the one last played first."""
    await _judge_lost_deals(session)
    here = session.table.running if session.table else None
    running = here.row.id if here else None
    found = Listing(session.store.games, session.player.id, running)
    reading = found.read(page * per_page, per_page, only_unfinished=only_unfinished)
    await session.services.slicer.collect(reading)
    if page and not found.rows:
        raise Refusal("no_more_games")
    rows = [_listed_deal(session, row, running) for row in found.rows]
    session.tell(GameList(rows, page, found.more, only_unfinished, found.unfinished))


def _costs(session: Session) -> Costs:
    store, player = session.store, session.player.id
    solved = store.exercises.count_solved(player)
    return Costs(
        costs.trends(store, player),
        costs.weaknesses(store, player),
        session.costing.waiting,
        solved,
    )


async def _judge_lost_deals(session: Session) -> None:
    """Ask the solver which lost games could not have been won, for those do not count."""
    store, limits = session.store, session.services.limits
    rows = store.games.unjudged_losses(session.player.id, DEALS_JUDGED_AT_ONCE)
    with suppress(Refusal, TimeoutError):  # without a verdict, a loss counts for the time being
        async with asyncio.timeout(limits.report_seconds):
            for row in rows:
                deal = store.steps.opening(row)
                question = Solve(deal.rules, deal.position, limits.lost_deal)
                verdict = "unknown" if deal.unknown else (await session.ask(question)).verdict
                store.games.update(row, row._replace(deal_verdict=verdict))


def _listed_deal(session: Session, row: Row, running: int | None) -> ListedDeal:
    first = row.attempts[0].row
    number = None if is_secret(session.services, first) else first.deal
    game, *others = (_listed(attempt, running) for attempt in row.attempts)
    return ListedDeal(first.variant, number, row.daily, row.when, game, others, row.total)


def _listed(attempt: Attempt, running: int | None) -> ListedGame:
    row, counting = attempt
    state: ListedState = "running" if row.id == running else "aside"
    if counting:
        state = _STATES.get(str(row.outcome) if counting == "entered" else counting, "uncounted")
    facts = scoring.stake(row), row.moves, row.seconds, row.points, row.touched, row.played_by
    return ListedGame(row.id, state, counting, *facts, rivals.is_result(row))
