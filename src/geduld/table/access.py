"""Who may do what to which game."""

from geduld.engine.errors import Refusal
from geduld.store.games import GameRow
from geduld.table.hall import Hall
from geduld.table.limits import LONG_GAME, charge
from geduld.table.match import Match
from geduld.table.people import Visitor
from geduld.table.table import Table


def shared_hall(visitor: Visitor) -> Hall:
    """The visitor's hall, for an action that only a server offers."""
    if not visitor.hall.shared:
        raise Refusal("only_on_server")
    return visitor.hall


def at_table(visitor: Visitor) -> Table:
    """The visitor's table."""
    if visitor.table is None:
        raise Refusal("not_at_table")
    return visitor.table


def own_game(visitor: Visitor, revision: str | None = None) -> tuple[Table, Match]:
    """The visitor's running game, provided it is still at `revision`."""
    table = at_table(visitor)
    if table.catch_up() or revision not in (None, table.revision):
        raise Refusal("stale")
    if not table.running:
        raise Refusal("game_over" if table.match else "no_game")
    refuse_watcher(visitor, table)
    return table, table.running


def dealers_table(visitor: Visitor) -> Table | None:
    """The table on which the visitor may lay a game; None if that will be a free one.

    Someone in the lobby whose game is still running on a table goes back there.
    """
    if visitor.table is None and (own := visitor.hall.table_of(visitor.player)):
        visitor.hall.move(visitor, own)
    if table := visitor.table:
        table.catch_up()
        refuse_watcher(visitor, table)
    return table


def free_table(visitor: Visitor) -> Table:
    """Like `dealers_table`, but takes that free table, on which a game must be laid at once."""
    if dealers_table(visitor) is None:
        visitor.hall.sit_down(visitor, visitor.hall.table())
    return at_table(visitor)


def refuse_watcher(visitor: Visitor, table: Table) -> None:
    """Only its owner may touch a running game, or get help on it."""
    if table.running and table.owner and not visitor.plays:
        raise Refusal("not_your_game", name=table.owner.name)


def readable_game(visitor: Visitor, game_id: int | None = None) -> Match:
    """A game that the visitor may look into: by its id, or the one on the table, or their last.

    An open game qualifies only on its owner's table, where help can be marked on it.
    """
    table, games = visitor.table, visitor.hall.store.games
    if table:
        table.catch_up()
        if table.match and game_id in (None, table.match.row.id):
            refuse_watcher(visitor, table)
            ration(visitor, table.match.row)
            return table.match
    if game_id is None:
        row = next(iter(games.latest(visitor.player.id, 1)), None)
        if row is None:
            raise Refusal("no_game")
    elif (row := games.get(game_id)) is None or row.player != visitor.player.id:
        raise Refusal("no_such_game", id=game_id)
    if row.outcome is None:
        raise Refusal("game_is_aside", id=row.id)
    ration(visitor, row)
    return Match(games, row)


def ration(visitor: Visitor, row: GameRow) -> None:
    """On a server, nobody may have a very long game replayed or written out again and again."""
    if visitor.hall.shared and max(row.moves, row.revision) > LONG_GAME:
        charge(visitor.hall.long_games[visitor.person])
