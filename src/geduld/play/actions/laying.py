"""Lays a game on a table, new or stored. The actions in `deals` and `daily` end here.

A watcher who gets this far leaves the table for one of their own.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.spelling import fold
from geduld.play.actions import own_patiences, ranked
from geduld.play.actions.access import own_table, table_to_deal_on
from geduld.play.exercises import choice, shipped
from geduld.play.saved_game import SavedGame
from geduld.play.session import Session
from geduld.play.table import Table
from geduld.solver.results import Difficulty
from geduld.store.games import GameRow, Origin, Reward

LAST_EXERCISE = "last_exercise"
"""The stored setting with the name of the exercise that was laid out last."""


async def begin(
    session: Session,
    game: Game,
    origin: Origin,
    daily: str | None = None,
    *,
    difficulty: Difficulty | None = None,
    giving_up: SavedGame | None = None,
    own_moves: int | None = None,
    contest: int | None = None,
) -> None:
    """Store a new game and lay it out. The running one is put aside, unless it is `giving_up`."""
    patience = session.patience(game.variant.key)
    steps = await session.services.slicer.collect(game.history.written_steps())
    table, store = own_table(session), session.store
    giving_up = giving_up if giving_up is table.running else None
    with replacing(session, table):
        if giving_up:
            giving_up.give_up()
        _make_room(session)
        row = _new_row(session, game, origin, daily)
        row = store.games.add(
            row._replace(
                difficulty=difficulty,
                own_moves=own_moves,
                contest=contest or store.games.contest_of(row.player, row.cards),
            )
        )
        store.steps.write(row.id, 0, steps)
        spoils_another = store.games.reveal_copies(row)
        table.lay(session.player, SavedGame(session.services, row, game))
    table.announce("start")
    if origin in ("loaded", "chosen", "table"):
        own_patiences.meet(session, patience)
    if giving_up:
        ranked.conclude(session, giving_up.row)
    if spoils_another:
        session.notify("price_of_copy")
    if giving_up and giving_up.rivals and giving_up.row.outcome == "lost":
        session.notify("comparison_waits")
    session.costing.start_when_quiet()


async def pick_up(session: Session, row: GameRow) -> None:
    """Go on with one of the player's open games."""
    own_table(session)
    if not (saved := _if_running(session, row)):
        loaded = await SavedGame.load(session.services, row)
        saved = _if_running(session, row) or loaded  # another tab may have been quicker
    if not saved.open:
        raise Refusal("not_aside", id=row.id)
    table = own_table(session)
    with replacing(session, table), saved.restored_on_failure():
        saved.refresh()
        table.lay(session.player, saved)
    table.announce("resume")


@contextmanager
def replacing(session: Session, table: Table) -> Iterator[None]:
    """A transaction that changes the table's game. Afterwards the session sits at that table."""
    before = running_game(session)
    with table.changing():
        yield
    session.host.take_table(session, table)
    if before and before.open and before.row.shelved and before is not running_game(session):
        session.notify("put_aside", game=before.game.rules.patience.title)


def running_game(session: Session) -> SavedGame | None:
    """The player's running game, on whichever table."""
    table = session.host.table_of(session.player)
    return table.running if table else None


def game_to_deal(session: Session) -> str:
    """The patience that is meant if none is named: that of the game in sight, or of the own one."""
    table = table_to_deal_on(session)
    return (session.table or table).patience.key


def _if_running(session: Session, row: GameRow) -> SavedGame | None:
    saved = running_game(session)
    return saved if saved and saved.row.id == row.id else None


def _new_row(session: Session, game: Game, origin: Origin, daily: str | None) -> GameRow:
    cards, now = game.cards_in_one_line, session.services.clock.now()
    origin = "table" if game.unknown else origin
    is_brought = origin in ("loaded", "table")
    was_dealt = not is_brought and session.store.games.was_dealt(session.player.id, cards)
    if was_dealt or (origin == "chosen" and _was_an_exercise(session, game)):
        origin = "repeated"
    return GameRow(
        id=0,
        uid=secrets.token_hex(16),
        player=session.player.id,
        game=game.variant.key,
        level=game.level,
        deal=game.number,
        cards=cards,
        origin=origin,
        reward=_reward(session, origin, daily),
        daily=daily,
        began=now,
        outcome="uncounted" if game.position.won else None,
        shuffled=any(move.kind == "shuffle" for move in game.moves),
        steps=game.history.steps,
        moves=game.move_count,
        touched=now,
        house_rules=game.house_rules,
        seconds=(game.seconds or 0.0) if origin == "loaded" else 0.0,
        played_by=_other_player(session, game) if origin == "loaded" else None,
    )


def _other_player(session: Session, game: Game) -> str | None:
    """Whose game a record says it is, unless that is the player."""
    own = session.player.name, session.player.name_for_friends
    return game.player if game.player and fold(game.player) not in map(fold, own) else None


def _was_an_exercise(session: Session, game: Game) -> bool:
    """Whether the player has met a drill or an endgame of this deal, whose record has its cards."""
    store, player = session.store, session.player.id
    last = store.players.settings(player).get(LAST_EXERCISE)
    return not game.rules.patience.is_own and any(
        offer.name == last or any(store.exercises.acquaintance(player, offer.name))
        for offer in choice.offers(store, player, game.name)
        if isinstance(offer.source, shipped.Puzzle) and offer.source.deal == game.number
    )


def _reward(session: Session, origin: Origin, daily: str | None) -> Reward | None:
    services = session.services
    is_open_choice = origin == "chosen" and not services.policy.guards_points
    if not (origin in ("random", "daily") or is_open_choice) or session.player.row.kind == "guest":
        return None
    if daily and services.policy.ranks_daily_deals:
        return "ranking" if daily == services.clock.today().isoformat() else None
    return "points"


def _make_room(session: Session) -> None:
    """At the limit of open games, close the oldest one in which nothing was done, or refuse."""
    games, player = session.store.games, session.player.id
    limit, running = session.services.policy.most_open_games, running_game(session)
    if limit is None or games.count_open(player, limit) < limit:
        return
    for row in reversed(games.open_games(player, limit)):
        if not (row.shelved or row.revision or (running and running.row.id == row.id)):
            games.update(row, row._replace(outcome="untouched"))
            return
    raise Refusal("too_many_open_games", limit=limit)
