"""The answer to `why`: the coach's plan, set against the move that a hasty player would make."""

from collections.abc import Iterator

from geduld.engine.changes import foreseen
from geduld.engine.moves import DRAW, Move
from geduld.engine.position import Position
from geduld.engine.rules import Rules
from geduld.engine.seen import Seen
from geduld.solver.explain.achievements import achievement
from geduld.solver.explain.advice import advise
from geduld.solver.explain.ways import Way, traced
from geduld.solver.results import Reasoning
from geduld.solver.review.comparison import compare


def reasoning(seen: Seen) -> Reasoning:
    """The other move is the most tempting one that is not merely a part of the plan."""
    rules, position, advice = seen.rules, seen.position, advise(seen)
    if not advice.moves:
        return Reasoning(advice)
    achieved, start = achievement(rules, position, advice.moves), traced(position)
    planned = Way(rules, start, advice.moves)
    for move in _tempting(rules, position):
        if move != advice.moves[0] and not planned.allows(Way(rules, start, (move,)), 1):
            tempting = foreseen(rules, position, move), compare(seen, (move,))
            return Reasoning(advice, achieved, tempting)
    return Reasoning(advice, achieved)


def _tempting(rules: Rules, position: Position) -> Iterator[Move]:
    """Cards that go up, builds that gain something at once, and last a draw."""

    def gains(move: Move) -> bool:
        (down, up), onto = position.piles[move.source], position.piles[move.target].up
        if left := up[: -move.count]:
            return not (move.source and rules.fits(up[-move.count], left[-1]))
        return bool(down or onto or not move.source)

    yield from rules.up_moves(position)
    builds = filter(gains, rules.build_moves(position))
    yield from sorted(
        builds, key=lambda move: (not position.piles[move.target].up, not move.source)
    )
    yield from [DRAW] if rules.can_draw(position) else []
