"""Actions that change which game lies on a table."""

from geduld.engine.catalogue import CATALOGUE
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.variant import Variant, find_game
from geduld.play.actions import drawing, exercises, laying, moves
from geduld.play.actions.access import own_game, readable_game, table_to_deal_on
from geduld.play.events import Notice
from geduld.play.saved_game import SavedGame
from geduld.play.session import Session


async def start(
    session: Session,
    level: int | None = None,
    name: str | None = None,
    *,
    difficulty: str | None = None,
    give_up: bool = False,
) -> None:
    """Deal at random, by default in the table's game and at the player's difficulty.

    A running game of another patience is put aside. One of the same patience is in the way, unless
    it is stuck or `give_up` is set.
    """
    variant = session.next_variant(name or table_to_deal_on(session).patience.name, level)
    _game_to_replace(session, variant.name, give_up)
    game, rating = await drawing.draw(session, variant, drawing.wish_of(session.player, difficulty))
    replaced = _game_to_replace(session, variant.name, give_up)
    await laying.begin(session, game, "random", difficulty=rating, giving_up=replaced)


async def start_wished(session: Session, name: str, level: int | None, wish: drawing.Wish) -> None:
    """Start a random deal of that kind, and put a running game aside."""
    game, rating = await drawing.draw(session, session.next_variant(name, level), wish)
    await laying.begin(session, game, "random", difficulty=rating)


async def start_deal(session: Session, name: str, number: int, level: int | None = None) -> None:
    """Start a deal by its number, and put a running game aside."""
    await laying.begin(session, Game.of(session.next_variant(name, level), number), "chosen")


async def follow_link(session: Session, variant: Variant, number: int) -> None:
    """Start a deal under the link's own rules. Opened twice, a link leads to the same game."""
    saved = table_to_deal_on(session).running
    if saved and (saved.row.variant, saved.row.deal) == (variant, number):
        await laying.pick_up(session, saved.row)
    else:
        await laying.begin(session, Game.of(variant, number), "chosen")


async def load(session: Session, game: Game) -> None:
    """Go on with a game from a record, and put a running game aside."""
    await laying.begin(session, game, "loaded")


async def again(session: Session, game_id: int | None = None, after: int | None = None) -> None:
    """The same deal from its start, or once more from the position `after` that many moves."""
    saved = await readable_game(session, game_id)
    if saved.row.exercise and not (saved.open and after is not None):
        await exercises.try_again(session, saved)
        return
    if saved.row.player != session.player.id and after:
        raise Refusal("no_such_game", id=saved.row.id)
    game = saved.game
    if after is not None and not 0 <= after <= game.move_count:
        raise Refusal("no_such_move", count=game.move_count)
    if saved.open and after is not None:
        await moves.go_back_to(session, after)
        return
    at_the_win = after == game.move_count and game.position.won
    beginning = game.beginning((after or 0) - at_the_win)
    daily, rating, own = saved.row.daily, saved.row.difficulty, saved.row.own_moves
    own = own if own is not None and own < beginning.move_count else None
    await laying.begin(
        session, beginning, "repeated", daily, difficulty=rating, giving_up=saved, own_moves=own
    )
    if at_the_win:
        session.notify("before_last_move")


def give_up(session: Session) -> None:
    """End the player's own game, and clear the table."""
    if session.table is None and (elsewhere := session.host.table_of(session.player)):
        session.host.take_table(session, elsewhere)
    if session.table and not session.table.running:
        raise Refusal("no_game")
    table, saved = own_game(session)
    with table.changing():
        saved.give_up()
        table.lay(session.player, None)
    for seat in {*table.seats, *session.host.sessions_of(session.player.id)}:
        own = seat.player.id == session.player.id
        seat.tell(Notice("gave_up_own" if own else "gave_up", {"name": session.player.name}))
    table.announce("clear")


async def switch(session: Session, name: str) -> None:
    """Change to another game, and go on with one of that kind that was put aside."""
    name, table, store = find_game(name), table_to_deal_on(session), session.store
    if table.running and table.patience.name == name and not table.running.row.exercise:
        await laying.pick_up(session, table.running.row)
    elif waiting := store.games.open_games(session.player.id, 1, name=name):
        await laying.pick_up(session, waiting[0])
    else:
        with laying.replacing(session, table):
            table.lay(session.player, None)
            table.patience = CATALOGUE[name]
            store.players.set(session.player.id, "game", name)
        table.announce("clear")


async def resume(session: Session, game_id: int | None = None) -> None:
    """Pick up a game that was put aside: the one with this id, or else the last one."""
    games, player = session.store.games, session.player.id
    if game_id is None:
        here = session.table.running if session.table else None
        elsewhere = [s.row for s in [laying.running_game(session)] if s]
        rows = [
            *elsewhere,
            *filter(None, [exercises.interrupted_game(session)]),
            *games.open_games(player, 2),
        ]
        row = next((row for row in rows if not here or row.id != here.row.id), None)
        if row is None:
            raise Refusal("nothing_aside")
    elif (row := games.get(game_id)) is None or row.player != player or row.outcome:
        raise Refusal("not_aside", id=game_id)
    await laying.pick_up(session, row)


def _game_to_replace(session: Session, name: str, give_up: bool) -> SavedGame | None:
    saved = table_to_deal_on(session).running
    if saved is None or saved.row.game != name or saved.row.exercise:
        return None
    if not give_up and saved.game.status != "stuck":
        raise Refusal("already_running" if session.table else "running_elsewhere")
    return saved
