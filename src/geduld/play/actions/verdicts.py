"""Actions that ask the solver. Help marks the game just before it is given."""

from geduld.engine.errors import Refusal
from geduld.play import racing, scoring
from geduld.play.actions import exercises, moves
from geduld.play.actions.access import at_table, own_game
from geduld.play.events import Estimated, Judged, Solved
from geduld.play.saved_game import SavedGame
from geduld.play.searches import record_of
from geduld.play.session import NeedsConfirmation, Session
from geduld.play.table import Table
from geduld.solver.questions import LastWinnable, Solve, WinChance
from geduld.solver.results import Solution


async def winnable(session: Session) -> None:
    """Say whether the game can still be won."""
    _give_verdict(session, await _solve(session))


async def chance(session: Session) -> None:
    """Say how often the coach wins from here, by the cards that have been seen."""
    table, saved = _game_to_judge(session)
    with table.searching():
        found = await session.ask(WinChance(saved.game.seen()))
    if table.catch_up():
        raise Refusal("stale")
    table.mark_helped()
    session.tell(Estimated(found))


async def solution(session: Session, *, confirmed: bool = False) -> None:
    """Lay a winning line out as redo steps. The game then earns nothing."""
    table, saved = _game_to_solve(session)
    ask_before_revealing(saved, "solution", confirmed)
    if saved.row.exercise:
        game, winning = await exercises.solution(session)
    elif (found := await _solve(session)).verdict == "winnable":
        game, winning = saved.game.copy(), found.moves
    else:
        _give_verdict(session, found)
        return
    first = game.history.steps
    with table.searching():
        await session.services.slicer.collect(map(game.play, winning))
    game.history.go_to_step(first)
    line = tuple(map(str, winning))
    went_back = game.move_count != saved.game.move_count
    with table.changing():
        saved.mark_helped()
        saved.reveal("solution")
        saved.disown_moves(game.move_count)
        saved.take_over(game, first, line)
    table.announce("undo" if went_back else "sync")
    session.tell(Solved(game.move_count, line))


async def rescue(session: Session) -> None:
    """Go back to the last position that is known to be winnable."""
    table, saved = _game_to_solve(session)
    with table.searching():
        record = await record_of(saved.game, session.services.slicer)
        last = await session.ask(LastWinnable(record, session.services.limits.rescue))
    if last is None:
        raise Refusal("no_winnable_position")
    if last == saved.game.move_count:
        table.mark_helped()
        session.tell(Judged("winnable"))
    else:
        await moves.go_back_to(session, last, helped=True)
        session.notify("rescued", count=last)


def ask_before_revealing(saved: SavedGame, what: str, confirmed: bool) -> bool:
    """Whether showing hidden cards costs this game anything. Unless `confirmed`, ask first."""
    costs = scoring.is_rewarded(saved.row)
    if costs and saved.row.reward == "ranking" and not confirmed:
        raise NeedsConfirmation("confirm_daily")
    if what == "solution" and saved.row.daily and saved.row.revealed != what and not confirmed:
        raise NeedsConfirmation("confirm_solution_of_day")
    if costs and not confirmed:
        raise NeedsConfirmation(f"confirm_{what}", points=scoring.stake(saved.row).points)
    return costs


def _game_to_judge(session: Session) -> tuple[Table, SavedGame]:
    table, saved = own_game(session)
    racing.refuse_help(session.services, saved.row)
    return table, saved


def _game_to_solve(session: Session) -> tuple[Table, SavedGame]:
    table, saved = _game_to_judge(session)
    if saved.game.unknown:
        raise Refusal("winnable_on_unknown_cards")
    return table, saved


async def _solve(session: Session) -> Solution:
    table, saved = _game_to_solve(session)
    game, limit = saved.game, session.services.limits.verdict
    with table.searching():
        found = await session.ask(Solve(game.rules, game.position, limit, polish=True))
    if table.catch_up():
        raise Refusal("stale")
    return found


def _give_verdict(session: Session, found: Solution) -> None:
    if found.verdict != "unknown":
        at_table(session).mark_helped()
    session.tell(Judged(found.verdict))
