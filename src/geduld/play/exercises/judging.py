"""Asks the solver about the player's way in an exercise."""

from contextlib import suppress

from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.play.exercises import attempt, tasks
from geduld.play.exercises.attempt import Judgement
from geduld.play.searches import Solver
from geduld.play.services import Services
from geduld.solver.questions import Compare, Solve
from geduld.solver.results import Plan
from geduld.solver.task_questions import GetsPast
from geduld.store.games import GameRow


async def judge(row: GameRow, game: Game, solver: Solver, services: Services) -> Judgement | None:
    """The judgement on the moves so far, or None while the exercise goes on.

    A way to a new card is judged as the review judges it. With all cards in sight, a way fails once
    it is proved lost.
    """
    line, task = attempt.way(row, game), tasks.of_exercise(row)
    if not line or row.revealed or attempt.guide_of(row):
        return None
    wrong = task.wrong if task else ()
    if attempt.is_decided(row, game):
        return await _to_new_card(row, game, wrong, solver)
    if not attempt.all_in_sight(game, row.given_moves):
        return None
    with suppress(Refusal):  # a lost way still ends when it gets stuck
        if wrong:
            return await _past_losing_move(row, game, wrong, solver)
        found = await solver.ask(Solve(game.rules, game.position, services.limits.exercise))
        return Judgement(line, "failed") if found.verdict == "lost" else None
    return None


async def _to_new_card(row: GameRow, game: Game, wrong: Plan, solver: Solver) -> Judgement:
    line, seen = attempt.way(row, game), game.beginning(row.given_moves).seen()
    try:
        own = await solver.ask(Compare(seen, line))
    except Refusal as obstacle:
        return Judgement(line, "unjudged", obstacle=obstacle)
    if own.mistake:
        return Judgement(line, "failed", own)
    with suppress(Refusal):  # it is solved all the same
        if wrong and (avoided := await solver.ask(Compare(seen, wrong))).mistake:
            return Judgement(line, "solved", avoided)
    return Judgement(line, "solved")


async def _past_losing_move(
    row: GameRow, game: Game, wrong: Plan, solver: Solver
) -> Judgement | None:
    line, seen = attempt.way(row, game), game.beginning(row.given_moves).seen()
    passage = await solver.ask(GetsPast(seen, wrong, line))
    if passage == "open":
        return None
    if passage == "lost":
        return Judgement(line, "failed", await solver.ask(Compare(seen, line)))
    return Judgement(line, "solved", await solver.ask(Compare(seen, wrong)))
