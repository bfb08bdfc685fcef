"""Actions on a running game: moves, undo and redo."""

import random
from collections.abc import Sequence

from geduld.engine import sweeps
from geduld.engine.errors import Refusal
from geduld.engine.moves import Move
from geduld.table import scoring
from geduld.table.access import at_table, own_game
from geduld.table.match import Match
from geduld.table.people import NeedsConfirmation, Visitor
from geduld.table.table import Table


def play(visitor: Visitor, move: Move, revision: str | None = None) -> None:
    """Make a move."""
    table, match = own_game(visitor, revision)
    if move.kind == "shuffle":
        raise Refusal("shuffle_is_random")
    _make(visitor, table, match, [move])


def put_up_rest(visitor: Visitor, revision: str | None = None) -> None:
    """Put cards up until none fits, or finish a game that is certain."""
    table, match = own_game(visitor, revision)
    if not (moves := sweeps.the_rest(match.game.rules, match.game.position)):
        raise Refusal("nothing_goes_up")
    _make(visitor, table, match, moves)


def shuffle(visitor: Visitor, revision: str | None = None, *, confirmed: bool = False) -> None:
    """Shuffle the big pile. Between games there is nothing to do: every start shuffles anew."""
    if not (visitor.table and visitor.table.running):
        visitor.notify("pack_shuffled")
        return
    table, match = own_game(visitor, revision)
    game, stock = match.game, match.game.position.stock
    cards = [*stock.down, *stock.up]
    random.SystemRandom().shuffle(cards)
    move = Move("shuffle", cards=tuple(cards))
    game.rules.apply(game.position, move)  # a refusal comes before the question
    now, then = scoring.stake(match.row), scoring.stake(match.row._replace(shuffled=True))
    if then.points < now.points and not confirmed:
        raise NeedsConfirmation("confirm_shuffle", now=now.points, then=then.points)
    _make(visitor, table, match, [move])


def undo(visitor: Visitor, steps: int = 1, revision: str | None = None) -> None:
    """Take back up to `steps` commands, each with all that it set off."""
    table, match = own_game(visitor, revision)
    if not match.game.steps:
        raise Refusal("nothing_to_undo")
    taken_back = match.game.last_changes() if steps == 1 else ()
    with table.changing():
        match.undo(min(steps, match.game.steps))
    table.announce("undo", taken_back)


def go_back_to(visitor: Visitor, move_count: int) -> None:
    """Undo until no more than `move_count` moves are in force."""
    table, match = own_game(visitor)
    game, steps = match.game.copy(), 0
    while game.move_count > move_count:
        game.undo()
        steps += 1
    if steps:
        undo(visitor, steps)
    else:
        visitor.tell(table.state("resume"))


def redo(visitor: Visitor, steps: int = 1, revision: str | None = None) -> None:
    """Play up to `steps` undone commands, or moves of the solution, again."""
    table, match = own_game(visitor, revision)
    if not match.game.undone:
        raise Refusal("nothing_to_redo")
    with table.changing():
        moves = match.redo(min(steps, match.game.undone))
    table.announce("redo", match.game.last_changes(moves))
    _celebrate(visitor, table, match)


def set_present(visitor: Visitor, present: bool) -> None:
    """A browser tab was hidden or shown: the clock follows."""
    visitor.present = present
    if (table := visitor.table) and visitor.plays:
        table.wind_clock()
        table.tell(table.state())


def look(visitor: Visitor) -> Table:
    """The visitor's table, up to date."""
    table = at_table(visitor)
    table.catch_up()
    return table


def _make(visitor: Visitor, table: Table, match: Match, moves: Sequence[Move]) -> None:
    with table.changing():
        made = match.play(moves, auto_play=visitor.player.setting("autoplay") == "on")
    table.announce("move", match.game.last_changes(made))
    _celebrate(visitor, table, match)


def _celebrate(visitor: Visitor, table: Table, match: Match) -> None:
    if match.row.points:
        total = visitor.hall.store.results.points(visitor.player.id)
        if (rank := scoring.rank(total)) > scoring.rank(total - match.row.points):
            for reader in table.owners_visitors():
                reader.notify("rank_reached", rank=rank, points=total)
