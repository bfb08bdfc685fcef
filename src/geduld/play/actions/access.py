"""Who may do what to which game."""

from collections.abc import Iterator
from contextlib import contextmanager

from geduld.engine.errors import Refusal
from geduld.play.exercises import attempt
from geduld.play.saved_game import SavedGame
from geduld.play.secrecy import refuse_if_veiled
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

    An open game qualifies only for its owner. Help on it is marked inside `changing`.
    """
    if table := session.table:
        table.catch_up()
        if table.saved and game_id in (None, table.saved.row.id):
            refuse_watcher(session, table)
            refuse_if_veiled(session.services, table.saved.row, session.player.id)
            return table.saved
    row = _stored_game(session, game_id)
    if not (session.past_game and session.past_game.row == row):
        session.past_game = await SavedGame.load(session.services, row)
    return session.past_game


def is_aside(session: Session, saved: SavedGame) -> bool:
    """Whether a readable game is open, but not on the session's table."""
    return saved.open and not (session.table and session.table.saved is saved)


@contextmanager
def changing(session: Session, saved: SavedGame) -> Iterator[SavedGame]:
    """A transaction on the latest state of one of the player's games, on a table or put aside."""
    table = session.host.table_of(session.player)
    if table and table.running and table.running.row.id == saved.row.id:
        with table.changing():
            yield table.running
        table.show()
    else:
        with saved.restored_on_failure(), session.store.database.transaction():
            saved.refresh()
            yield saved


def _stored_game(session: Session, game_id: int | None) -> GameRow:
    games = session.store.games
    if game_id is None:
        for last in games.past_games(session.player.id, 1):
            return last
        raise Refusal("no_game")
    row = games.get(game_id)
    if row is None or row.player != session.player.id or (row.exercise and not row.outcome):
        raise Refusal("no_such_game", id=game_id)
    return row
