"""Asks the solver about the player's way in an exercise."""

from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.play.exercises import attempt
from geduld.play.exercises.attempt import Judgement
from geduld.play.searches import Solver, record_of
from geduld.play.services import Services
from geduld.solver.explain.achievements import advantage
from geduld.solver.explain.ways import Way, traced
from geduld.solver.questions import DecisionWith, Solve
from geduld.solver.results import Decision, Reason
from geduld.store.games import GameRow

LONGEST_COMPARED = 1000
"""Two ways are compared on the event loop, so only in games of at most this many moves."""


async def judge(row: GameRow, game: Game, solver: Solver, services: Services) -> Judgement | None:
    """The judgement on the moves so far, or None while the exercise goes on.

    A decision is judged as the review judges it. With all cards in sight, a way fails once it is
    proved lost.
    """
    line = attempt.way(row, game)
    if not line or row.revealed or attempt.guide_of(row):
        return None
    if attempt.is_decided(row, game):
        record = await record_of(game, services.slicer)
        try:
            decision = await solver.ask(DecisionWith(record, row.given_moves))
        except Refusal as obstacle:
            return Judgement(line, "unjudged", obstacle=obstacle)
        if not decision.mistake:
            return Judgement(line, "solved", decision.cost)
        return Judgement(line, "failed", decision.cost, lacking=_lacking(game, decision))
    if not attempt.all_in_sight(game, row.given_moves):
        return None
    try:
        found = await solver.ask(Solve(game.rules, game.position, services.limits.exercise))
    except Refusal:
        return None  # a lost way still ends when it gets stuck
    return Judgement(line, "failed") if found.verdict == "lost" else None


def _lacking(game: Game, decision: Decision) -> Reason | None:
    if game.move_count > LONGEST_COMPARED:
        return None
    seen, played = (
        game.beginning(decision.start).seen(),
        game.moves[decision.start : decision.end],
    )
    return advantage(
        *(Way(game.rules, traced(seen.position), way) for way in (decision.better, played))
    )
