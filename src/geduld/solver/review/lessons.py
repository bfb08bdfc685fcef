"""Turns a review's mistakes into something to learn from, and adds what the hidden cards prove."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from geduld.engine.changes import foreseen
from geduld.engine.game import Game
from geduld.solver.budget import Limit
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.plans import plan
from geduld.solver.explain.blocking import blocking
from geduld.solver.explain.reasons import explain
from geduld.solver.results import Decision, Plan, Review, Verdict
from geduld.solver.review.commentary import Blocked, Commentary, Lesson, WayOn, curve_of
from geduld.solver.review.comparison import compare
from geduld.solver.review.pricing import counting
from geduld.solver.verdict.solving import solve_position

PLAN_POSITIONS = 150_000
"""The solver's limit for the end of one plan."""


def commentary_on(game: Game, found: Review) -> Commentary:
    """All stages of a review at once, for a game whose hidden cards may be named."""
    mistakes = lessons(game, found.decisions)
    commentary = Commentary(found, curve_of(found.decisions, mistakes), mistakes)
    return concluded(game, commentary, is_over=True)


def lessons(game: Game, decisions: Iterable[Decision]) -> tuple[Lesson, ...]:
    """A lesson for each of the game's decisions that was a mistake. No hidden card is used."""
    return tuple(_lesson(game, each) for each in decisions if each.mistake)


def concluded(
    game: Game,
    commentary: Commentary,
    *,
    is_over: bool,
    nodes: int | None = None,
    cancelled: Callable[[], bool] | None = None,
) -> Commentary:
    """A commentary whose turning point is known, with the proofs that follow from there."""
    if game.unknown:
        return replace(commentary, complete=True)
    found, shown = commentary.review, commentary.lessons
    limit = Limit(PLAN_POSITIONS, nodes=nodes)

    def verdict_after(start: int, moves: Plan) -> Verdict:
        if start == found.blamed and found.blamed_verdict:
            return found.blamed_verdict
        if found.first_lost is not None and start >= found.first_lost:
            return "lost"
        there = game.beginning(start)
        there.play_all(moves)
        return solve_position(game.rules, there.position, limit, cancelled).verdict

    mistakes = tuple(
        replace(each, verdict=verdict_after(each.start, each.better)) if each in shown else each
        for each in commentary.mistakes
    )
    why = None if found.first_lost is None else blocked(game, found.first_lost, is_over=is_over)
    commentary = replace(commentary, mistakes=mistakes, blocked=why, complete=True)
    if not (is_over and 0 < game.move_count == found.last_winnable) or game.position.won:
        return commentary
    moves = plan(seen := game.seen())
    if not moves or verdict_after(game.move_count, moves) != "winnable":
        line = solve_position(game.rules, game.position, limit, cancelled).moves
        moves = counting(Knowledge.of(seen), line)
    if not moves:
        return commentary
    aim = explain(game.rules, seen.position, moves).aims[0]
    return replace(commentary, way_on=WayOn(foreseen(game.rules, game.position, moves[0]), aim))


def blocked(game: Game, first_lost: int, *, is_over: bool) -> Blocked | None:
    """The cards that block each other in the first lost position, or else in the last.

    Until the game is over, only the cards that had been seen are used.
    """
    for after in sorted({first_lost, game.move_count}):
        there = game.beginning(after)
        if found := blocking(game.rules, there.position if is_over else there.seen().position):
            return Blocked(after, found.reason, found.places)
    return None


def _lesson(game: Game, decision: Decision) -> Lesson:
    moves = game.history.line(decision.start, decision.end)
    why = compare(game.beginning(decision.start).seen(), moves).explanation
    assert why, "a mistake has a cost"
    there = game.beginning(start := decision.start + why.harmless)
    there.play_all(why.better)
    lasts = _before_new_card(game.beginning(decision.end)), _before_new_card(there)
    return Lesson(decision, start, start + max(1, why.own), *lasts, why)


def _before_new_card(game: Game) -> int:
    """The game's length, without its last move if that showed a new card."""
    return game.move_count - (game.history.last_reveal == game.move_count)
