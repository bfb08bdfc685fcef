"""Takes a deal's row off the list of games.

Its games stay in the store and go on counting. So removing mends no statistics and no streak, and
the deal earns no EP a second time.
"""

from geduld.engine.errors import Refusal
from geduld.play.actions import ranked
from geduld.play.events import Notice
from geduld.play.results import deal_of, is_listed
from geduld.play.saved_game import SavedGame
from geduld.play.session import NeedsConfirmation, Session
from geduld.store.games import GameRow


async def remove(session: Session, game_id: int, *, confirmed: bool = False) -> None:
    """Remove the row that has this game. Its unfinished games are given up."""
    store, player = session.store, session.player
    row = store.games.get(game_id)
    if row is None or row.player != player.id or row.exercise or not is_listed(row):
        raise Refusal("no_such_game", id=game_id)
    unfinished = await _unfinished(session, row)
    if not confirmed:
        if any(each.revision for each in unfinished):
            raise NeedsConfirmation("confirm_remove_begun")
        raise NeedsConfirmation("confirm_remove_open" if unfinished else "confirm_remove")
    loaded = {each.id: await SavedGame.load(session.services, each) for each in unfinished}
    if table := session.host.table_of(player):
        table.catch_up()
    if not (table and table.running and loaded.pop(table.running.row.id, None)):
        table = None
    with table.changing() if table else store.database.transaction():
        if table and table.running:
            table.running.give_up()
            table.lay(player, None)
        for saved in loaded.values():
            _give_up_aside(session, saved)
        store.games.remove_from_list(row)
    if table:
        for seat in table.seats:
            if seat.player.id != player.id:
                seat.tell(Notice("gave_up", {"name": player.name}))
        table.announce("clear")
    for each in unfinished:
        ranked.conclude(session, store.games.get(each.id) or each)
    session.notify("removed")


async def _unfinished(session: Session, row: GameRow) -> list[GameRow]:
    found = await session.services.slicer.collect(
        each if each.outcome is None and is_listed(each) and deal_of(each) == deal_of(row) else None
        for each in session.store.games.of_cards(row.player, row.cards)
    )
    return [*filter(None, found)]


def _give_up_aside(session: Session, saved: SavedGame) -> None:
    saved.refresh()
    if saved.open:
        saved.give_up()
    if session.store.players.current_game(saved.row.player) == saved.row.id:
        session.store.players.set_current_game(saved.row.player, None)
