"""Actions that ask the coach. Help marks the game just before it is given."""

from collections.abc import Callable
from itertools import accumulate

from geduld.engine.changes import foreseen
from geduld.engine.seen import Seen
from geduld.play import racing
from geduld.play.actions.access import game_to_advise_on
from geduld.play.events import Advised, Explained, Planned
from geduld.play.exercises import attempt
from geduld.play.saved_game import SavedGame
from geduld.play.session import Session
from geduld.solver.explain import achievements
from geduld.solver.questions import Advise, Answer, Question, Why
from geduld.solver.results import Advice


async def hint(session: Session) -> None:
    """The first hint on a position gives the aim and where to look; the next gives the move.

    A draw leaves nothing to find out, so it is given at once.
    """
    if not (answer := await _consult(session, Advise)):
        return
    saved, advice = answer
    asked_before, saved.hinted = saved.hinted == saved.row.revision, saved.row.revision
    if not advice.moves:
        session.tell(_no_move(advice))
        return
    move, aim = advice.moves[0], advice.aims[0]
    pile = move.target if move.kind == "back" else move.source
    if asked_before or move.kind == "draw":
        change = foreseen(saved.game.rules, saved.game.position, move)
        session.tell(Advised(2, pile, change, advice.reasons[0], aim, draws=advice.draws))
    else:
        session.tell(Advised(1, pile, None, None, aim))


async def why(session: Session) -> None:
    """Say what the coach is after, what its plan achieves, and why not the tempting move."""
    if not (answer := await _consult(session, Why)):
        return
    found = answer[1]
    advice = found.advice
    if advice.moves:
        remarks = (found.achieved or advice.reasons[0],)
        session.tell(Explained(advice.aims[0], remarks, found.tempting))
    else:
        session.tell(Explained(None, tuple(filter(None, [*advice.reasons, advice.blockade]))))


async def plan(session: Session) -> None:
    """Give the coach's whole plan, in stages."""
    if not (answer := await _consult(session, Advise)):
        return
    saved, advice = answer
    if not advice.moves:
        session.tell(_no_move(advice))
        return
    rules, start = saved.game.rules, saved.game.seen().position
    positions = accumulate(advice.moves, rules.apply, initial=start)
    changes = [foreseen(rules, *pair) for pair in zip(positions, advice.moves, strict=False)]
    stages = tuple((aim, tuple(changes[n] for n in moves)) for aim, moves in advice.stages())
    session.tell(Planned(achievements.achievement(rules, start, advice.moves), stages))


async def _consult(
    session: Session, question: Callable[[Seen], Question[Answer]]
) -> tuple[SavedGame, Answer] | None:
    table, saved = game_to_advise_on(session)
    racing.refuse_help(session.services, saved.row)
    if attempt.guide_of(saved.row):  # its own step is the hint
        session.tell(table.state(session.player, "resume"))
        return None
    with table.searching():
        answer = await session.ask(question(saved.game.seen()))
    table.mark_helped()
    return saved, answer


def _no_move(advice: Advice) -> Advised:
    return Advised(2, None, None, advice.reasons[0], None, advice.blockade is not None)
