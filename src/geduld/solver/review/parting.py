"""Finds the first decision at which two games of one deal went different ways."""

from itertools import pairwise, takewhile, zip_longest

from geduld.engine.changes import Change, foreseen
from geduld.engine.game import Game
from geduld.solver.results import Parting


def parting(first: Game, second: Game) -> Parting | None:
    """None if they came to the same table with every new card, and ended alike.

    Moves that lead to the same table in another order, or by a detour, are the same decision.
    """
    for one, other in zip_longest(_decisions(first), _decisions(second)):
        one, other = one or (first.move_count,) * 2, other or (second.move_count,) * 2
        if _table(first, one[1]) != _table(second, other[1]):
            pairs = zip(first.history.line(*one), second.history.line(*other), strict=False)
            alike = len([*takewhile(lambda pair: pair[0] == pair[1], pairs)])
            after = one[0] + alike, other[0] + alike
            return Parting(after, (_next(first, after[0]), _next(second, after[1])))
    return None


def _decisions(game: Game) -> list[tuple[int, int]]:
    return [*pairwise(sorted({*game.history.moves_at_reveals(), game.move_count}))]


def _table(game: Game, after: int) -> object:
    """Where nothing is dealt onto the piles, it does not matter which empty one was taken."""
    stock, *piles = game.history.position_after(after).piles
    return stock, sorted(piles) if game.rules.patience.big_pile else piles


def _next(game: Game, after: int) -> Change | None:
    moves = game.history.line(after, min(after + 1, game.move_count))
    return foreseen(game.rules, game.history.position_after(after), moves[0]) if moves else None
