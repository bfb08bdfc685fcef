"""Giving a game up, and whether its player has to be asked first."""

from geduld.engine.errors import Refusal
from geduld.play import racing, scoring
from geduld.play.actions import ranked
from geduld.play.actions.access import refuse_watcher
from geduld.play.events import Notice
from geduld.play.saved_game import SavedGame
from geduld.play.session import NeedsConfirmation, Session
from geduld.store.games import GameRow


class WouldGiveUp(NeedsConfirmation):
    """The action would end the running game, which has the id `game_id`."""

    game_id: int


def ask_first(saved: SavedGame, confirmed: bool) -> None:
    """Unless `confirmed`, ask before a game ends in which the player has something to lose."""
    if not confirmed and (loss := _loss(saved.row)):
        title, moves = saved.game.rules.patience.title, saved.game.move_count
        question = WouldGiveUp(f"confirm_giving_up.{loss}", game=title, count=moves)
        question.game_id = saved.row.id
        raise question


def is_plain(session: Session) -> bool:
    """Whether a typed command that says "give up" can be taken at its word.

    That is so if the player is looking at their running game, and it is neither ranked nor raced.
    """
    saved = session.table.running if session.table and session.plays else None
    if saved is None or session.reviewed not in (None, saved.row.id):
        return False
    return _loss(saved.row) != "ranked" and not racing.is_raced(session.services, saved.row)


def give_up(session: Session, *, confirmed: bool = False) -> None:
    """End the player's own game, and clear its table. From the lobby, go to that table."""
    table = session.table or session.host.table_of(session.player)
    if table is None:
        raise Refusal("not_at_table")
    if table.catch_up():
        raise Refusal("stale")
    if not (saved := table.running):
        raise Refusal("no_game")
    refuse_watcher(session, table)
    ask_first(saved, confirmed)
    session.host.take_table(session, table)
    with table.changing():
        saved.give_up()
        table.lay(session.player, None)
    table.given_up = saved
    for seat in {*table.seats, *session.host.sessions_of(session.player.id)}:
        own = seat.player.id == session.player.id
        seat.tell(Notice("gave_up_own" if own else "gave_up", {"name": session.player.name}))
    table.announce("clear")
    ranked.conclude(session, saved.row)


def _loss(row: GameRow) -> str | None:
    """What giving up would cost, as a key under `confirm_giving_up`, or None if nothing."""
    if row.exercise:
        return None
    if row.is_attempt and not row.daily:
        return "race_lost" if row.revision else "race"
    if row.daily and scoring.is_rewarded(row):
        return "ranked" if row.reward == "ranking" else "lost" if row.revision else "daily"
    if row.revision:
        # A deal that was won before no longer counts, nor does an entered one.
        return "over" if row.origin == "repeated" or row.was_entered else "lost"
    return "imported" if row.was_brought else None
