"""Splits a game into its decisions, and says of each what it cost and what luck then did."""

from collections.abc import Callable
from itertools import pairwise

from geduld.engine.game import Game
from geduld.solver.coach.chance import DIGITS, chance, chance_of
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.plans import plan
from geduld.solver.results import ALL_MOVES, Decision, OwnMoves
from geduld.solver.review.comparison import theme_of
from geduld.solver.review.pricing import cost_of

MOST_DECISIONS = 200
"""Only shuffling makes a game have more. The earlier ones are then left out."""
MOST_REREAD = 20_000
"""Each decision's observation reads all shuffles before it. So many may be read in all."""


def decisions(
    game: Game,
    progress: Callable[[float], None] | None = None,
    cancelled: Callable[[], bool] | None = None,
    own: OwnMoves = ALL_MOVES,
) -> tuple[Decision, ...]:
    """The player's own decisions in the order of play; none if the work is cancelled."""
    reveals, found = game.history.moves_at_reveals(), []
    spans = list(pairwise(sorted({*_starts(game, reveals, own), own.end(game)})))
    for start, end in spans:
        if cancelled and cancelled():
            return ()
        found.append(_judged(game, start, end, finished=end in reveals))
        if progress:
            progress(len(found) / len(spans))
    return tuple(found)


def decision_with(game: Game, index: int, own: OwnMoves = ALL_MOVES) -> Decision:
    """The decision that the move with this index is part of."""
    reveals = game.history.moves_at_reveals()
    start = max(own.given, *(played for played in reveals if played <= index))
    end = min([own.end(game), *(played for played in reveals if played > index)])
    return _judged(game, start, end, finished=end in reveals)


def chances(
    game: Game, cancelled: Callable[[], bool] | None = None, own: OwnMoves = ALL_MOVES
) -> tuple[tuple[int, float], ...]:
    """The moves played and the win chance, at the start and whenever new cards showed."""
    found = []
    for played in _starts(game, game.history.moves_at_reveals(), own):
        if cancelled and cancelled():
            return ()
        found.append((played, chance(game.beginning(played).seen())))
    return tuple(found)


def _starts(game: Game, reveals: list[int], own: OwnMoves) -> list[int]:
    """Where the player's latest decisions begin."""
    first, last = min(own.given, own.end(game)), own.end(game)
    starts = [first, *(played for played in reveals if first < played <= last)]
    shuffles = sum(move.kind == "shuffle" for move in game.moves)
    return starts[-min(MOST_DECISIONS, 2 + MOST_REREAD // (1 + shuffles)) :]


def _judged(game: Game, start: int, end: int, *, finished: bool) -> Decision:
    """A decision that has not yet shown a new card has had no luck."""
    seen, ahead = game.beginning(start).seen(), game.beginning(end)
    known, better = Knowledge.of(seen), plan(seen)
    moves = game.history.line(start, end)
    before, cost = chance_of(known), cost_of(known, moves, better)
    after = chance(ahead.seen()) if finished or ahead.position.won else before - cost.amount
    luck = round(after - before + cost.amount, DIGITS) + 0.0  # never minus zero
    theme = theme_of(seen, moves, better)
    return Decision(start, end, before, cost.amount, luck, better, cost.is_mistake, theme)
