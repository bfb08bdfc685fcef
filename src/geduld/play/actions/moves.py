"""Actions on a running game: moves, undo and redo."""

import random
from collections.abc import Sequence

from geduld.engine import autoplay, unknown_cards
from geduld.engine.cards import Card
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.moves import Move
from geduld.play import racing, scoring
from geduld.play.actions import ranked
from geduld.play.actions.access import own_game
from geduld.play.card_questions import NeedsCards
from geduld.play.events import Notice
from geduld.play.saved_game import SavedGame
from geduld.play.session import NeedsConfirmation, Session
from geduld.play.table import Table


def play(session: Session, move: Move, revision: str | None = None) -> None:
    """Make a move."""
    table, saved = own_game(session, revision)
    if move.kind == "shuffle":
        raise Refusal("shuffle_is_random")
    _make(session, table, saved, [move])


def play_all(session: Session, moves: Sequence[Move]) -> None:
    """Make several moves as one step. None of them is a shuffle."""
    _make(session, *own_game(session), moves)


def play_showing(
    session: Session, moves: Sequence[Move], cards: Sequence[Card], revision: str | None
) -> None:
    """At a real table, make the moves that `NeedsCards` has held back. They show these cards."""
    table, saved = own_game(session, revision)
    if not saved.game.unknown or not moves or any(move.kind == "shuffle" for move in moves):
        raise Refusal("nothing_asked")
    _make(session, table, saved, moves, cards)


def put_up_rest(session: Session, revision: str | None = None) -> None:
    """Put cards up until none fits, or finish a game that is certain."""
    table, saved = own_game(session, revision)
    if not (moves := autoplay.the_rest(saved.game.rules, saved.game.position)):
        raise Refusal("nothing_goes_up")
    _make(session, table, saved, moves)


def shuffle(session: Session, revision: str | None = None, *, confirmed: bool = False) -> None:
    """Shuffle the big pile. Between games there is nothing to do: every start shuffles anew."""
    if not (session.table and session.table.running):
        session.notify("pack_shuffled")
        return
    table, saved = own_game(session, revision)
    racing.refuse_shuffle(session.services, saved.row)
    move = shuffle_of(saved.game)  # a refusal comes before the question
    now, then = scoring.stake(saved.row), scoring.stake(saved.row._replace(shuffled=True))
    if then.points < now.points and not confirmed:
        raise NeedsConfirmation("confirm_shuffle", now=now.points, then=then.points)
    is_unaided = scoring.is_rewarded(saved.row) and not (saved.row.helped or saved.row.shuffled)
    if saved.row.reward == "ranking" and is_unaided and not confirmed:
        raise NeedsConfirmation("confirm_shuffle_ranked")
    _make(session, table, saved, [move])


def shuffle_of(game: Game) -> Move:
    """A random shuffle. Raises IllegalMove if there can be none."""
    cards = [*game.position.stock.down, *game.position.stock.up]
    random.SystemRandom().shuffle(cards)
    game.rules.apply(game.position, move := Move("shuffle", cards=tuple(cards)))
    return move


def undo(session: Session, steps: int = 1, revision: str | None = None) -> None:
    """Take back up to `steps` commands, each with the moves that auto-play added to it."""
    table, saved = own_game(session, revision)
    history = saved.game.history
    if history.steps <= saved.row.given_moves:
        raise Refusal("before_exercise" if saved.row.exercise else "nothing_to_undo")
    racing.refuse_undo(session.services, saved.row, saved.game, steps)
    taken_back = saved.changes_since(history.last_step_start) if steps == 1 else ()
    before = saved.row
    with table.changing():
        saved.go_to_step(history.steps - steps)
    table.announce("undo", taken_back)
    table.tell_price(before, "undo")


def redo(session: Session, steps: int = 1, revision: str | None = None) -> None:
    """Play up to `steps` undone commands, or moves of the solution, again."""
    table, saved = own_game(session, revision)
    history = saved.game.history
    if not history.undone:
        raise Refusal("nothing_to_redo")
    before = history.move_count
    with table.changing():
        saved.go_to_step(history.steps + steps)
    table.announce("redo", saved.changes_since(before))
    _announce_new_rank(table, saved)
    ranked.conclude(session, saved.row)


async def go_back_to(session: Session, move_count: int, *, helped: bool = False) -> None:
    """Undo until exactly that many moves are in force. The later ones wait for redo."""
    table, saved = own_game(session)
    if move_count < saved.row.given_moves:
        raise Refusal("before_exercise")
    if move_count == saved.game.move_count:
        session.tell(table.state(session.player, "resume"))
        return
    racing.refuse_way_back(session.services, saved.row, saved.game, move_count)
    revision, game = table.revision, saved.game.copy()
    game.history.go_to_move(move_count)
    first = max(game.history.steps - 1, 0)  # this step may have been cut in two
    steps = await session.services.slicer.collect(game.history.written_steps(first))
    table, saved = own_game(session, revision)
    before = saved.row
    with table.changing():
        if helped:
            saved.mark_helped()
        saved.take_over(game, first, steps)
    table.announce("undo")
    table.tell_price(before, "help" if helped else "undo")


def _make(
    session: Session,
    table: Table,
    saved: SavedGame,
    moves: Sequence[Move],
    cards: Sequence[Card] | None = None,
) -> None:
    game, before = saved.game, saved.game.move_count
    moves, wanted = unknown_cards.up_to_unknown(game, moves) if game.unknown else (moves, [])
    if wanted and cards is None:
        kind = "uncovered" if moves[-1].kind != "draw" else game.rules.patience.stock
        raise NeedsCards(kind, game.rules.patience, (w.pile for w in wanted), game.unknown, moves)
    with table.changing():
        if cards is not None:
            saved.name_cards(unknown_cards.named(game, wanted, cards))
        saved.play(moves, auto_play=session.player.setting("autoplay") == "on")
    table.announce("move", saved.changes_since(before))
    _announce_new_rank(table, saved)
    ranked.conclude(session, saved.row)


def _announce_new_rank(table: Table, saved: SavedGame) -> None:
    if saved.row.points:
        total = table.services.store.rankings.points(saved.row.player)
        if (rank := scoring.rank(total)) > scoring.rank(total - saved.row.points):
            for seat in table.owners_seats():
                seat.tell(Notice("rank_reached", {"rank": rank, "points": total}))
