"""Decides whether any sequence of moves can still make progress."""

from geduld.engine.position import Pile, Position
from geduld.engine.rules import Rules

MAX_POSITIONS = 400
"""The search runs after every move, so it stays small and gives the benefit of the doubt."""


def is_stuck(rules: Rules, position: Position) -> bool:
    """True only if no card can ever go up, be turned over, leave the big pile or be dealt."""
    if position.stock.down and not rules.layout.big_pile:
        return False
    waiting, known = [position], {_shape(position)}
    while waiting:
        here = waiting.pop()
        if rules.up_moves(here):
            return False
        for move in rules.legal_moves(here):
            down, up = here.piles[move.source]
            if move.kind == "build" and (move.source == 0 or (down and move.count == len(up))):
                return False
            after = rules.apply(here, move)
            if (shape := _shape(after)) not in known:
                if len(known) == MAX_POSITIONS:
                    return False
                known.add(shape)
                waiting.append(after)
    return True


def _shape(position: Position) -> tuple[Pile, ...]:
    """With nothing left to deal onto them, the order of the piles makes no difference."""
    return (position.stock, *sorted(position.piles[1:]))
