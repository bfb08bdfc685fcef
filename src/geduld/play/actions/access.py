"""Who may do what to which game."""

from geduld.engine.errors import Refusal
from geduld.play.exercises import attempt
from geduld.play.saved_game import SavedGame
from geduld.play.session import Session
from geduld.play.table import Table
from geduld.store.games import GameRow


def at_table(session: Session) -> Table:
    """The session's table."""
    if session.table is None:
        raise Refusal("not_at_table")
    return session.table


def own_game(session: Session, revision: str | None = None) -> tuple[Table, SavedGame]:
    """The session's running game, provided it is still at `revision`."""
    table = at_table(session)
    if table.catch_up() or revision not in (None, table.revision):
        raise Refusal("stale")
    if not table.running:
        raise Refusal("game_over" if table.saved else "no_game")
    refuse_watcher(session, table)
    return table, table.running


def game_to_advise_on(session: Session) -> tuple[Table, SavedGame]:
    """The session's running game, unless it is an exercise that allows no further move."""
    table, saved = own_game(session)
    attempt.refuse_if_decided(saved.row, saved.game)
    return table, saved


def table_to_deal_on(session: Session) -> Table:
    """The table for the session's next game, unless it is watching somebody play."""
    if session.table:
        refuse_watcher(session, session.table)
    return own_table(session)


def own_table(session: Session) -> Table:
    """The table on which the session may lay a game. It need not be sitting there yet."""
    table = session.host.table_for(session)
    table.catch_up()
    return table


def refuse_watcher(session: Session, table: Table) -> None:
    """Only its owner may touch a running game, or get help on it."""
    if table.running and table.owner and not table.belongs_to(session.player):
        raise Refusal("not_your_game", name=table.owner.name)


async def readable_game(session: Session, game_id: int | None = None) -> SavedGame:
    """A game that the session may look into: by its id, or the one on the table, or the last.

    An open game qualifies only on its owner's table, where help can be marked on it.
    """
    if table := session.table:
        table.catch_up()
        if table.saved and game_id in (None, table.saved.row.id):
            refuse_watcher(session, table)
            return table.saved
    row = _past_game(session, game_id)
    if not (session.past_game and session.past_game.row == row):
        session.past_game = await SavedGame.load(session.services, row)
    return session.past_game


def _past_game(session: Session, game_id: int | None) -> GameRow:
    games = session.store.games
    if game_id is None:
        for last in games.past_games(session.player.id, 1):
            return last
        raise Refusal("no_game")
    row = games.get(game_id)
    if row is None or row.player != session.player.id:
        raise Refusal("no_such_game", id=game_id)
    if row.outcome is None:
        raise Refusal("game_is_aside", id=row.id)
    return row
