"""Actions that change which game lies on a table."""

from collections.abc import Iterable
from datetime import date

from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.variant import Variant
from geduld.play.actions import daily, drawing, exercises, giving_up, laying, moves
from geduld.play.actions.access import is_aside, own_table, readable_game, table_to_deal_on
from geduld.play.saved_game import SavedGame
from geduld.play.session import Session
from geduld.store.games import GameRow

_MOST_SEARCHED = 100
"""Among so many open games of a patience, a link without a number looks for one of its rules."""


async def start(
    session: Session,
    level: int | None = None,
    name: str | None = None,
    *,
    rules: str | None = None,
    difficulty: str | None = None,
    give_up: bool = False,
    confirmed: bool = False,
) -> None:
    """Deal at random, by default in the table's game and with the player's rules and difficulty.

    A running game of another patience is put aside. One of the same patience is in the way, unless
    it is stuck or `give_up` is set.
    """
    variant = session.next_variant(name or laying.game_to_deal(session), level, rules)
    wish = drawing.wish_of(session.player, difficulty)
    meant = _game_to_replace(session, variant.key, give_up, confirmed)
    game, rating = await drawing.draw(session, variant, wish)
    replaced = _game_to_replace(session, variant.key, give_up, confirmed)
    if replaced not in (None, meant):
        raise Refusal("stale")
    await laying.begin(session, game, "random", difficulty=rating, giving_up=replaced)


async def start_wished(session: Session, name: str, level: int | None, wish: drawing.Wish) -> None:
    """Start a random deal of that kind, and put a running game aside."""
    await _start_beside(session, session.next_variant(name, level), wish)


async def start_deal(session: Session, name: str, number: int, level: int | None = None) -> None:
    """Start a deal by its number, and put a running game aside."""
    table_to_deal_on(session)
    await _begin_chosen(session, Game.of(session.next_variant(name, level), number))


async def follow_link(session: Session, variant: Variant, number: int | None) -> None:
    """Play under the link's own rules, in its deal or else in a random one.

    Opened again, a link leads to the same game for as long as that is unfinished.
    """
    session.patience(variant.key)
    if number is not None:
        await go_to_deal(session, Game.of(variant, number))
        return
    rows = session.store.games.open_games(session.player.id, _MOST_SEARCHED, name=variant.key)
    if not await _resume_one(session, rows, variant):
        await _start_beside(session, variant, drawing.wish_of(session.player))


async def go_to_deal(session: Session, game: Game, day: date | None = None) -> None:
    """Go on with an unfinished game of this deal, or begin one. It may be that `day`'s deal."""
    rows = session.store.games.of_cards(session.player.id, game.cards_in_one_line)
    if not await _resume_one(session, rows, game.variant):
        await _begin_chosen(session, game, day)


async def load(session: Session, game: Game) -> None:
    """Go on with a game from a record, and put a running game aside."""
    table_to_deal_on(session)
    await laying.begin(session, game, "loaded")


async def again(
    session: Session,
    game_id: int | None = None,
    after: int | None = None,
    *,
    confirmed: bool = False,
) -> None:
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
    if is_aside(session, saved):
        if after is None:
            raise Refusal("game_is_aside", id=saved.row.id)
        await laying.pick_up(session, saved.row)
    if saved.open and after is not None:
        await moves.go_back_to(session, after)
        return
    if saved.open:
        giving_up.ask_first(saved, confirmed)
    at_the_win = after == game.move_count and game.position.won
    beginning = game.beginning((after or 0) - at_the_win)
    day, rating, own = saved.row.daily, saved.row.difficulty, saved.row.own_moves
    own = own if own is not None and own < beginning.move_count else None
    await laying.begin(
        session, beginning, "repeated", day, difficulty=rating, giving_up=saved, own_moves=own
    )
    if at_the_win:
        session.notify("before_last_move")


async def switch(session: Session, name: str) -> None:
    """Change to another game, and go on with one of that kind that was put aside."""
    patience, table, store = session.patience(name), table_to_deal_on(session), session.store
    name = patience.key
    if table.running and table.patience == patience and not table.running.row.exercise:
        await laying.pick_up(session, table.running.row)
    elif waiting := store.games.open_games(session.player.id, 1, name=name):
        await laying.pick_up(session, waiting[0])
    else:
        with laying.replacing(session, table):
            table.lay(session.player, None)
            table.patience = patience
            store.players.set(session.player.id, "game", name)
        table.announce("clear")


async def resume(session: Session, game_id: int | None = None) -> None:
    """Pick up a game that was put aside: the one with this id, or else the last one."""
    games, player = session.store.games, session.player.id
    if game_id is None:
        here = session.table.running if session.table and session.plays else None
        current = None if here else session.store.players.current_game(player)
        first = [games.get(current) if current else None, exercises.interrupted_game(session)]
        rows = [*(row for row in first if row and not row.outcome), *games.open_games(player, 2)]
        row = next((row for row in rows if not here or row.id != here.row.id), None)
        if row is None:
            raise Refusal("nothing_aside")
    elif (row := games.get(game_id)) is None or row.player != player or row.outcome:
        raise Refusal("not_aside", id=game_id)
    await laying.pick_up(session, row)


async def _resume_one(session: Session, rows: Iterable[GameRow], variant: Variant) -> bool:
    """Pick up the latest of the player's own open games of that variant, if there is one."""
    own_table(session)
    alike = await session.services.slicer.collect(
        row if row.outcome is None and row.variant == variant and not row.played_by else None
        for row in rows
    )
    if unfinished := [*filter(None, alike)]:
        current = session.store.players.current_game(session.player.id)
        latest = max(unfinished, key=lambda row: (row.id == current, row.shelved, row.id))
        await laying.pick_up(session, latest)
    return bool(unfinished)


async def _begin_chosen(session: Session, game: Game, named: date | None = None) -> None:
    """A deal of the day counts as that, however it was chosen."""
    if day := await daily.day_of(session, game, named):
        await daily.follow_link(session, game.name, day)
    else:
        await laying.begin(session, game, "chosen")


async def _start_beside(session: Session, variant: Variant, wish: drawing.Wish) -> None:
    game, rating = await drawing.draw(session, variant, wish)
    await laying.begin(session, game, "random", difficulty=rating)


def _game_to_replace(
    session: Session, name: str, give_up: bool, confirmed: bool
) -> SavedGame | None:
    table = table_to_deal_on(session)
    saved, is_in_sight = table.running, table is session.table
    if saved is None or saved.row.game != name or saved.row.exercise:
        return None
    if not give_up and saved.game.status != "stuck":
        raise Refusal("already_running" if is_in_sight else "running_elsewhere")
    giving_up.ask_first(saved, confirmed)
    return saved
