"""Actions that try moves on the seen cards. Only `keep` changes the game."""

from collections.abc import Iterable

from geduld.engine.errors import IllegalMove, Refusal
from geduld.engine.moves import Move
from geduld.engine.seen import Seen
from geduld.engine.trying import tried
from geduld.play import racing
from geduld.play.actions import moves as real
from geduld.play.actions.access import game_to_advise_on, own_game
from geduld.play.forks import Fork, Way
from geduld.play.session import Session
from geduld.play.trials import Trial, Tried, Weighed
from geduld.solver.questions import Compare
from geduld.solver.results import Plan


def show(session: Session, notation: str, revision: str) -> None:
    """Show the table after some moves. That tells nothing new, so it is no help."""
    seen = _seen(session, revision)
    moves, trial = _on_the_table(seen, notation), _judged(session)
    fork = trial.fork if trial and trial.moves == moves else _unjudged(seen, moves)
    done = len(fork.played) - fork.stops_before_draw()
    session.tell(Tried(moves, fork.sight("played", done)))


async def why_not(session: Session, given: Iterable[Move | str]) -> None:
    """Say what the moves would cost against the coach's way, and why."""
    table, saved = game_to_advise_on(session)
    racing.refuse_help(session.services, saved.row)
    moves, were_more = tried(seen := saved.game.seen(), given)
    if not moves:
        raise Refusal("nothing_tried")
    if not ((trial := _judged(session)) and trial.moves == moves):
        with table.searching():
            found = await session.ask(Compare(seen, moves))
        table.mark_helped()
        session.trial = trial = Trial.of(table.revision, seen, moves, found)
    session.tell(Weighed(trial, _unjudged(seen, moves).changes("played"), were_more))


def follow(session: Session, way: Way, done: int | None, revision: str | None = None) -> None:
    """Show a table on a way of the trial that was judged last; by default the way's end."""
    own_game(session, revision)
    if not (trial := _judged(session)):
        raise Refusal("nothing_tried")
    if not (reach := trial.fork.reach(way)):
        raise Refusal("no_example" if way == "guess" else "no_such_step")
    if done is not None and done not in reach:
        raise Refusal("no_such_step")
    session.tell(Tried(trial.moves, trial.fork.sight(way, reach[-1] if done is None else done)))


def keep(session: Session, notation: str, revision: str) -> None:
    """Make the moves of a trial in the game, as one step."""
    if not (moves := _on_the_table(_seen(session, revision), notation)):
        raise Refusal("nothing_tried")
    real.play_all(session, moves)


def _seen(session: Session, revision: str) -> Seen:
    own_game(session, revision)
    return game_to_advise_on(session)[1].game.seen()


def _judged(session: Session) -> Trial | None:
    trial, table = session.trial, session.table
    return trial if trial and table and trial.revision == table.revision else None


def _unjudged(seen: Seen, moves: Plan) -> Fork:
    return Fork(seen.rules, seen.position, moves, (), None)


def _on_the_table(seen: Seen, notation: str) -> Plan:
    """Someone who moves cards by hand needs the cause of a refusal, but no number or notation."""
    try:
        return tried(seen, notation)[0]
    except IllegalMove as refusal:
        raise refusal.details.get("why", refusal) from None
