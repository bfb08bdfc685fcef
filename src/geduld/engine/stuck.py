"""Decides whether any sequence of moves can still make progress."""

from geduld.engine.moves import Move
from geduld.engine.position import Pile, Position
from geduld.engine.rules import Rules

MAX_POSITIONS = 400
"""The search runs after every move, so it stays small and gives the benefit of the doubt."""


def is_stuck(rules: Rules, position: Position) -> bool:
    """True only if no card can ever go up, be turned over, leave the big pile or be dealt."""
    if position.stock.down and not rules.layout.big_pile:
        return False
    waiting, known = [position], set[tuple[Pile, ...]]()
    while waiting:
        here = waiting.pop()
        if (shape := _shape(here)) in known:
            continue
        known.add(shape)
        moves = rules.legal_moves(here)
        if len(known) > MAX_POSITIONS or any(_is_progress(here, move) for move in moves):
            return False
        waiting += [rules.apply(here, move) for move in moves]
    return True


def _is_progress(position: Position, move: Move) -> bool:
    if move.kind != "build":
        return move.kind == "up"
    down, up = position.piles[move.source]
    return move.source == 0 or (bool(down) and move.count == len(up))


def _shape(position: Position) -> tuple[Pile, ...]:
    """With nothing left to deal onto them, the order of the piles makes no difference."""
    return (position.stock, *sorted(position.piles[1:]))
