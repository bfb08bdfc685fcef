"""Actions that only tell: the record, the statistics and the list of games."""

import asyncio
from contextlib import suppress
from itertools import starmap
from typing import Literal

from geduld.engine.errors import Refusal
from geduld.play import costs, results, scoring
from geduld.play.actions import daily
from geduld.play.actions.access import at_table, readable_game
from geduld.play.actions.verdicts import ask_before_revealing
from geduld.play.events import Costs, Exported, GameList, ListedGame, Stats, Weaknesses
from geduld.play.results import Counting
from geduld.play.searches import record_of
from geduld.play.session import Session
from geduld.play.table import is_secret
from geduld.solver.questions import Solve
from geduld.store.games import GameRow

_STATES: dict[Counting, Literal["won", "lost"]] = {"won": "won", "dictated": "won", "lost": "lost"}
GAMES_PER_PAGE = 20
DEALS_JUDGED_AT_ONCE = 50
COSTING_SECONDS = 30.0


async def record(session: Session, game_id: int | None = None, *, confirmed: bool = False) -> None:
    """Hand over a game's record. It shows the hidden cards, so a running game loses its EP."""
    saved = await readable_game(session, game_id)
    row = saved.row
    if is_secret(session.services, row):
        raise Refusal("record_is_secret")
    if ask_before_revealing(saved, "record", confirmed):
        with (table := at_table(session)).changing():
            saved.reveal("record")
        table.show()
    text = await record_of(saved.game, session.services.slicer)
    session.tell(Exported(f"{row.game}-{row.deal or 'cards'}.geduld", text))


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


async def games(session: Session, page: int = 0, per_page: int = GAMES_PER_PAGE) -> None:
    """One page of the player's games: the open ones, then the finished ones, latest first."""
    await _judge_lost_deals(session)
    stored, player = session.store.games, session.player.id
    skip, wanted = page * per_page, per_page + 1
    rows = stored.open_games(player, wanted, skip)
    if len(rows) < wanted:
        skip_past = max(0, skip - stored.count_open(player, skip))
        rows += stored.past_games(player, wanted - len(rows), skip_past)
    if page and not rows:
        raise Refusal("no_more_games")
    counting = await _counting(session, rows)
    listed = [_listed(session, row, counting.get(row.id)) for row in rows[:per_page]]
    listed.sort(key=lambda game: game.state != "running")
    session.tell(GameList(listed, page, more=len(rows) > per_page))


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
                found = await session.ask(Solve(deal.rules, deal.position, limits.lost_deal))
                store.games.update(row, row._replace(deal_verdict=found.verdict))


def _listed(session: Session, row: GameRow, counting: Counting | None) -> ListedGame:
    here = session.table.running if session.table else None
    state: Literal["running", "aside", "won", "lost", "uncounted"]
    if counting is None:
        state = "running" if here and here.row.id == row.id else "aside"
    else:
        state = _STATES.get(counting, "uncounted")
    deal = None if is_secret(session.services, row) else row.deal
    facts = scoring.stake(row), row.moves, row.seconds, row.points, row.touched
    return ListedGame(row.id, row.variant, deal, row.daily, state, counting, *facts)


async def _counting(session: Session, rows: list[GameRow]) -> dict[int, Counting | None]:
    """How these games count, by id. Only games of the same cards have a bearing on that."""
    games, wanted = session.store.games, {row.id for row in rows}
    found = await session.services.slicer.collect(
        (other.id, counting) if other.id in wanted else None
        for cards in {row.cards for row in rows if row.outcome}
        for other, counting in results.counted(games.history(session.player.id, cards))
    )
    return dict(filter(None, found))
