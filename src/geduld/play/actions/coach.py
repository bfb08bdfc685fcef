"""Actions that ask the coach. Help marks the game just before it is given."""

from itertools import accumulate

from geduld.engine.changes import foreseen
from geduld.play.actions.access import game_to_advise_on
from geduld.play.events import Advised, Explained, Planned
from geduld.play.exercises import attempt
from geduld.play.saved_game import SavedGame
from geduld.play.session import Session
from geduld.solver.explain import achievements
from geduld.solver.questions import Advise
from geduld.solver.results import Advice


async def hint(session: Session) -> None:
    """The first hint on a position gives the aim and where to look; the next gives the move."""
    if not (answer := await _consult(session)):
        return
    saved, advice = answer
    asked_before, saved.hinted = saved.hinted == saved.row.revision, saved.row.revision
    if not advice.moves:
        session.tell(_no_move(advice))
        return
    move, aim = advice.moves[0], advice.aims[0]
    pile = move.target if move.kind == "back" else move.source
    if asked_before:
        change = foreseen(saved.game.rules, saved.game.position, move)
        session.tell(Advised(2, pile, change, advice.reasons[0], aim))
    else:
        session.tell(Advised(1, pile, None, None, aim))


async def why(session: Session) -> None:
    """Say what the coach is after, what its whole plan achieves, and what it leaves undone."""
    if not (answer := await _consult(session)):
        return
    saved, advice = answer
    if not advice.moves:
        session.tell(Explained(None, tuple(filter(None, [*advice.reasons, advice.blockade]))))
        return
    line = saved.game.rules, saved.game.seen().position, advice.moves
    achieved = achievements.achievement(*line)
    remarks = achieved, achievements.held_back(*line), achievements.lesson(achieved)
    session.tell(Explained(advice.aims[0], tuple(filter(None, remarks))))


async def plan(session: Session) -> None:
    """Give the coach's whole plan, in stages."""
    if not (answer := await _consult(session)):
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


async def _consult(session: Session) -> tuple[SavedGame, Advice] | None:
    table, saved = game_to_advise_on(session)
    if attempt.guide_of(saved.row):  # its own step is the hint
        session.tell(table.state(session.player, "resume"))
        return None
    with table.searching():
        advice = await session.ask(Advise(saved.game.seen()))
    table.mark_helped()
    return saved, advice


def _no_move(advice: Advice) -> Advised:
    return Advised(2, None, None, advice.reasons[0], None, advice.blockade is not None)
