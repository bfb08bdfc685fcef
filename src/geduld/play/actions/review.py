"""Actions that look back on a game."""

from contextlib import nullcontext
from dataclasses import replace

from geduld.engine.changes import Change, foreseen
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.view import View
from geduld.play import costs, racing, scoring
from geduld.play.actions.access import at_table, changing, is_aside, readable_game
from geduld.play.events import Compared, PastPosition, Progress, Reviewed, Subject
from geduld.play.forks import Fork, Sight, Way
from geduld.play.saved_game import SavedGame
from geduld.play.searches import record_of
from geduld.play.secrecy import is_secret
from geduld.play.session import NeedsConfirmation, Session
from geduld.solver.questions import ChanceCurve, Conclude, Lessons, TurningPoint
from geduld.solver.results import OwnMoves, Review, turning_moves
from geduld.solver.review.commentary import Commentary, Lesson, curve_of
from geduld.store.games import GameRow

SHARE_OF_DECISIONS = 0.6
"""About this much of a review's time goes into its decisions, and the rest into its proofs."""


async def review(session: Session, game_id: int | None = None, *, confirmed: bool = False) -> None:
    """Tell a game's commentary, stage by stage. On an open game that counts as help."""
    saved = await readable_game(session, game_id)
    row, game, was_open = saved.row, saved.game.copy(), saved.open
    aside = is_aside(session, saved)
    racing.refuse_help(session.services, row)
    if scoring.is_rewarded(row) and not (row.helped or confirmed):
        _ask_first(row, aside=aside)

    def tell(commentary: Commentary) -> Commentary:
        if aside:
            with changing(session, saved) as latest:
                if latest.open:
                    latest.mark_helped()
        elif was_open:
            at_table(session).mark_helped()
        session.keep_review(row.id, commentary)
        subject = subject_of(session, saved)
        session.tell(Reviewed(subject, commentary, *turning_moves(game, commentary.review)))
        return commentary

    if (known := session.commentary_on(row.id)) and known.complete:
        tell(known)
        return
    with at_table(session).searching() if was_open and not aside else nullcontext():
        record = await record_of(game, session.services.slicer)
        own = OwnMoves(row.given_moves, row.own_moves)
        curve = await session.ask(ChanceCurve(record, own))
        commentary = tell(Commentary(Review(0, game.move_count, None, None), curve, own=own))
        if game.move_count:
            commentary = tell(await _with_mistakes(session, record, commentary))
        costs.keep(session.store, row, commentary.review.decisions)
        tell(await _with_proofs(session, record, commentary, is_over=not was_open))


async def show_past(
    session: Session, game_id: int | None, after: int, plan: int | None = None, way: Way = "better"
) -> None:
    """Show a game's table after some of its moves, or on a way from the lesson numbered `plan`.

    The moves of a better plan or a guess count on from the move at which it leaves the game.
    """
    saved = await readable_game(session, game_id)
    game, commentary = saved.game, session.commentary_on(saved.row.id)
    lesson = None if plan is None else _lesson(commentary, plan)
    sight = _sight(game, lesson, way, after) if lesson else None
    if sight and way != "played":
        is_first = way == "better" and not sight.done
        view, played, better = sight.view, game.change(after) if is_first else None, sight.following
    else:
        view, played, better, plan = *_in_the_game(game, after, commentary), None
    session.shown_position, session.shown_plan = after, plan
    subject = subject_of(session, saved)
    session.tell(PastPosition(subject, after, view, played, better, plan, commentary, sight))


async def compare(session: Session, number: int) -> None:
    """Tell a lesson's two lines move by move, and show the table on which they part."""
    saved = await readable_game(session, session.reviewed)
    game, lesson = saved.game, _lesson(session.commentary_on(saved.row.id), number)
    fork = Fork.of_lesson(game, lesson)
    await show_past(
        session, saved.row.id, lesson.start, number, "played" if fork.shared else "better"
    )
    _step_into_plan(session, lesson, number, is_shown=not fork.shared)
    played = game.changes(lesson.start, lesson.end)
    session.tell(Compared(subject_of(session, saved), lesson, played, fork.changes("better")))


async def show_end(session: Session, number: int, way: Way) -> None:
    """Show the last table of a lesson's better plan or of its guess."""
    lesson = _lesson(session.commentary_on(session.reviewed or 0), number)
    if way == "better":
        await show_past(session, session.reviewed, lesson.last_better, number)
    elif example := lesson.explanation.example:
        await show_past(session, session.reviewed, lesson.start + len(example.moves), number, way)
        _step_into_plan(session, lesson, number, is_shown=False)
    else:
        raise Refusal("no_example")


def _ask_first(row: GameRow, *, aside: bool) -> None:
    """A game that is put aside would lose its EP out of sight."""
    if aside and row.reward == "ranking":
        raise NeedsConfirmation("confirm_review_ranked")
    if aside:
        now, then = (scoring.stake(row._replace(helped=helped)).points for helped in (False, True))
        raise NeedsConfirmation("confirm_review_aside", now=now, then=then)
    if not row.revision:  # someone who has just dealt anew may well mean the game before
        raise NeedsConfirmation("confirm_review")


def _step_into_plan(session: Session, lesson: Lesson, number: int, *, is_shown: bool) -> None:
    """Have the next step go on from the plan's first table, or to it if that was not shown."""
    first = lesson.start + lesson.explanation.shared
    session.shown_position, session.shown_plan = first - (not is_shown), number


async def _with_mistakes(session: Session, record: str, commentary: Commentary) -> Commentary:
    def on_progress(share: float) -> None:
        session.tell(Progress(share * SHARE_OF_DECISIONS))

    decisions, mistakes = await session.ask(Lessons(record, commentary.own), on_progress)
    found = replace(commentary.review, decisions=decisions)
    curve = curve_of(decisions, mistakes) or commentary.curve
    return replace(commentary, review=found, curve=curve, mistakes=mistakes)


async def _with_proofs(
    session: Session, record: str, commentary: Commentary, *, is_over: bool
) -> Commentary:
    def on_progress(share: float) -> None:
        session.tell(Progress(SHARE_OF_DECISIONS + share * (1 - SHARE_OF_DECISIONS)))

    limit = session.services.limits.turning_point
    found = await session.ask(TurningPoint(record, limit, commentary.own), on_progress)
    found = replace(found, decisions=commentary.review.decisions)
    return await session.ask(
        Conclude(record, replace(commentary, review=found), is_over, limit.nodes)
    )


def _lesson(commentary: Commentary | None, number: int) -> Lesson:
    if commentary is None:
        raise Refusal("no_review")
    if not 1 <= number <= len(commentary.lessons):
        raise Refusal("no_such_lesson", count=len(commentary.lessons))
    return commentary.lessons[number - 1]


_Table = tuple[View, Change | None, Change | None]
"""A table, the move that was played on it, and a better one."""


def _in_the_game(game: Game, after: int, commentary: Commentary | None) -> _Table:
    if not 0 <= after <= game.move_count:
        raise Refusal("no_such_move", count=game.move_count)
    played = game.change(after) if after < game.move_count else None
    lessons = commentary.lessons if commentary else ()
    moves = {each.start: each.better[0] for each in lessons if not each.explanation.shared}
    found = commentary.review if commentary else None
    # Unless the loss is pinned to one move, the solver's move is worth less than a lesson's.
    if found and found.better and (found.cause or not found.mistakes):
        moves[found.last_winnable or 0] = found.better
    if commentary and commentary.way_on:
        moves[game.move_count] = commentary.way_on.change.move
    position = game.history.position_after(after)
    better = foreseen(game.rules, position, moves[after]) if after in moves else None
    return game.view(after), played, better


def _sight(game: Game, lesson: Lesson, way: Way, after: int) -> Sight | None:
    """On a plan, the move that would show a new card is only pointed at, never made."""
    fork, done = Fork.of_lesson(game, lesson), after - lesson.start
    if way == "played":
        return fork.sight(way, done) if 0 <= done <= len(fork.played) else None
    if not (reach := fork.reach(way)):
        raise Refusal("no_example")
    if done not in reach:
        raise Refusal("not_on_plan", first=lesson.start + reach[0], last=lesson.start + reach[-1])
    return fork.sight(way, done)


def subject_of(session: Session, saved: SavedGame) -> Subject:
    """A readable game as a report about it names it."""
    row = saved.row
    return Subject(
        id=row.id,
        variant=row.variant,
        deal=None if is_secret(session.services, row) else row.deal,
        daily=row.daily,
        length=saved.game.move_count,
        running=saved.open and not is_aside(session, saved),
        can_retry=row.player == session.player.id,
        aside=is_aside(session, saved),
        played_by=row.played_by,
        was_entered=row.was_entered,
    )
