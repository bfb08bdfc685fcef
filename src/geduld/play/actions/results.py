"""Finds the finished game that a player wants to share or to compare."""

from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.play import rivals
from geduld.play.actions import giving_up, laying
from geduld.play.actions.access import readable_game
from geduld.play.saved_game import SavedGame
from geduld.play.session import Session


async def finished_game(session: Session, game_id: int | None, *, confirmed: bool) -> SavedGame:
    """The player's game with this id, or else the last one. A stuck game is given up for this."""
    if session.table:
        session.table.catch_up()
    running = laying.running_game(session)
    if running and game_id in (None, running.row.id) and (game_id or _is_meant(session, running)):
        if running.game.status != "stuck" or not (session.plays and running.row.revision):
            raise Refusal("not_finished")
        giving_up.give_up(session, confirmed=confirmed)
        game_id = running.row.id
    saved = await readable_game(session, _last(session) if game_id is None else game_id)
    if saved.row.player != session.player.id:
        raise Refusal("no_such_game", id=saved.row.id)
    if not rivals.is_result(saved.row):
        raise Refusal("not_finished" if saved.open else "not_own_result")
    return saved


def own_part(saved: SavedGame) -> Game:
    """A copy of the game without a name, and without the moves of a solution that was shown."""
    game, own = saved.game, saved.row.own_moves
    part = game.beginning(game.move_count if own is None else min(own, game.move_count))
    part.player = part.seconds = None
    return part


def _is_meant(session: Session, running: SavedGame) -> bool:
    """Someone who has only just dealt anew means the game before."""
    row = running.row
    if row.exercise or row.revision:
        return not row.exercise
    is_played = rivals.first_result(session.store, row.player, row.cards, row.variant)
    return row.is_attempt or (bool(running.rivals) and not is_played)


def _last(session: Session) -> int:
    table = session.table
    here = table.saved or table.given_up if table else None
    if here and here.row.player == session.player.id and here.row.outcome and not here.row.exercise:
        return here.row.id
    for row in session.store.games.past_games(session.player.id, 1):
        return row.id
    raise Refusal("no_result")
