"""Whether a position can be won, with all cards known."""

import time
from collections.abc import Callable, Iterable
from functools import reduce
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
    limit = Limit(positions, seconds)
    return solve_position(game.rules, game.position, limit, cancelled, polish=True)


def solve_position(
    rules: Rules,
    position: Position,
    limit: Limit,
    cancelled: Callable[[], bool] | None = None,
    *,
    polish: bool = False,
) -> Solution:
    """Like `solve`, for any position. To `polish` is slower, and for a line that a player sees."""
    if not is_whole(position):
        raise Refusal("verdict_on_unknown_cards")
    if position.won:
        return Solution("winnable", (), 0.0, 0)
    host = machine.current()
    started = time.perf_counter()
    budget = Budget(limit, cancelled)
    try:
        verdict, line = search(rules, position, budget, polish=polish)
    finally:
        host.give_back_memory()
    if verdict == "winnable":
        _replay(rules, position, line)
    return Solution(verdict, line, time.perf_counter() - started, budget.spent)


def check_limits(seconds: object = None, positions: object = None) -> None:
    """Refuse a limit that is negative or not a number. None means no limit."""
    for limit, kind in (seconds, Real), (positions, Integral):
        if limit is not None and not (isinstance(limit, kind) and _is_amount(limit)):
            raise Refusal("bad_limit", word=excerpt(limit))


def _is_amount(limit: Real) -> bool:
    return not (
        isinstance(limit, bool) or limit < 0 or limit != limit
    )  # only NaN differs from itself


def _replay(rules: Rules, position: Position, line: Iterable[Move]) -> None:
    """Have the engine confirm that a line wins."""
    try:
        is_won = reduce(rules.apply, line, position).won
    except IllegalMove as why:
        raise RuntimeError("the solver's line has an illegal move") from why
    if not is_won:
        raise RuntimeError("the solver's line does not win")
