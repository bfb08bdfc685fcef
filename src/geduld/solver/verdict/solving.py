"""Whether a position can be won, with all cards known."""

import time
from collections.abc import Callable, Iterable
from numbers import Integral, Real

from geduld.engine.errors import IllegalMove, Refusal
from geduld.engine.frames import is_whole
from geduld.engine.game import Game
from geduld.engine.moves import Move
from geduld.engine.position import Position
from geduld.engine.rules import Rules
from geduld.engine.spelling import excerpt
from geduld.solver.budget import Budget, Limit
from geduld.solver.results import Solution
from geduld.solver.runtime import machine
from geduld.solver.verdict.search import search


def solve(
    game: Game,
    seconds: float | None = None,
    positions: int | None = None,
    cancelled: Callable[[], bool] | None = None,
) -> Solution:
    """The verdict on the game's present position, assuming no further shuffle.

    The answer is `unknown` once a limit is reached or `cancelled` returns true. A limit in
    positions gives the same answer every time. Loading the solver counts against no limit.
    """
    check_limits(seconds, positions)
    return solve_position(game.rules, game.position, Limit(positions, seconds), cancelled)


def solve_position(
    rules: Rules, position: Position, limit: Limit, cancelled: Callable[[], bool] | None = None
) -> Solution:
    """Like `solve`, for any position of a game."""
    if not is_whole(position):
        raise Refusal("verdict_on_unknown_cards")
    if position.won:
        return Solution("winnable", (), 0.0, 0)
    host = machine.current()
    started = time.perf_counter()
    budget = Budget(limit, cancelled)
    try:
        verdict, line = search(rules, position, budget)
    finally:
        host.give_back_memory()
    moves = _replayed(rules, position, line) if verdict == "winnable" else ()
    return Solution(verdict, moves, time.perf_counter() - started, budget.spent)


def check_limits(seconds: object = None, positions: object = None) -> None:
    """Refuse a limit that is negative or not a number. None means no limit."""
    for limit, kind in (seconds, Real), (positions, Integral):
        if limit is not None and not (isinstance(limit, kind) and _is_amount(limit)):
            raise Refusal("bad_limit", word=excerpt(limit))


def _is_amount(limit: Real) -> bool:
    return not (
        isinstance(limit, bool) or limit < 0 or limit != limit
    )  # only NaN differs from itself


def _replayed(rules: Rules, position: Position, line: Iterable[Move]) -> tuple[Move, ...]:
    """The line as records write it, once the engine has confirmed that it wins."""
    moves = []
    for move in line:
        try:
            after = rules.apply(position, move)
        except IllegalMove as why:
            raise RuntimeError(f"the solver's line has the illegal move {move}") from why
        moves.append(rules.normalise(position, move))
        position = after
    if not position.won:
        raise RuntimeError("the solver's line does not win")
    return tuple(moves)
