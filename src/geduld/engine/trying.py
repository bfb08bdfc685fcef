"""Tries moves on what the player has seen, so that neither result nor refusal betrays a card."""

from collections.abc import Iterable

from geduld.engine.errors import IllegalMove
from geduld.engine.moves import Move
from geduld.engine.seen import Seen
from geduld.engine.spelling import excerpt

MOST_TRIED = 200


def tried(seen: Seen, moves: Iterable[Move | str]) -> tuple[tuple[Move, ...], bool]:
    """The moves up to the first that shows a new card, and whether more followed.

    Raises IllegalMove, which names the move's number and the cause.
    """
    position, made = seen.position, list[Move]()
    for number, given in enumerate(moves.split() if isinstance(moves, str) else moves, 1):
        if position.shows_unseen:
            return tuple(made), True
        if number > MOST_TRIED:
            raise IllegalMove("too_many_tried", most=MOST_TRIED)
        try:
            move = given if isinstance(given, Move) else Move.parse(str(given))
            if move.kind == "shuffle":
                raise IllegalMove("shuffle_not_tried")
            before, position = position, seen.rules.apply(position, move)
        except IllegalMove as why:
            facts = {"number": number, "move": excerpt(str(given)), "why": why}
            raise IllegalMove("illegal_move", **facts) from None
        made.append(seen.rules.normalise(before, move))
    return tuple(made), False
