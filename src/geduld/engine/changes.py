"""Describes a move by what can be seen of it, so that no hidden card is given away."""

from typing import NamedTuple

from geduld.engine.cards import Card
from geduld.engine.moves import Move
from geduld.engine.position import Cards, Position
from geduld.engine.rules import Rules


class Change(NamedTuple):
    """The visible effect of one move.

    `move` has the number of its foundation filled in, and lacks the order that a shuffle produced.
    `cards` are the cards that left their pile, and `onto` is the card that they landed on. `shown`
    are the cards that the move dealt or turned over.
    """

    move: Move
    cards: Cards
    onto: Card | None
    shown: Cards = ()


def foreseen(rules: Rules, position: Position, move: Move) -> Change:
    """The change that a legal move will make, without the cards that it will show."""
    if move.kind in ("draw", "shuffle"):
        return Change(Move(move.kind), (), None)
    cards = rules.carried(position, move)
    if move.kind == "up":
        target = move.target or rules.foundations_for(position, cards[0])[0]
        return Change(Move("up", move.source, target), cards, None)
    under = position.piles[move.target].up
    return Change(move, cards, under[-1] if under else None)


def observed(rules: Rules, before: Position, move: Move, after: Position) -> Change:
    """A move that was made, with the cards that it showed."""
    if move.kind == "back":
        return foreseen(rules, before, move)
    old, new = before.piles[move.source], after.piles[move.source]
    if move.kind == "shuffle":
        shown = new.up
    elif move.kind != "draw":
        shown = new.up if len(new.down) < len(old.down) else ()
    elif rules.patience.big_pile:
        shown = new.up[len(old.up) :] if old.down else new.up
    else:
        shown = old.down[len(new.down) :][::-1]
    change = foreseen(rules, before, move)
    return Change(change.move, change.cards, change.onto, shown)
