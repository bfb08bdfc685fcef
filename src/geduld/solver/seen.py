"""What a player with a perfect memory knows. The coach is handed this and nothing else."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from geduld.engine.cards import Card
from geduld.engine.game import Game
from geduld.engine.moves import Move
from geduld.engine.position import Cards, Pile, Position
from geduld.engine.rules import Rules

UNSEEN = Card(0, 0)
"""Stands in a position for a face-down card that the player cannot name."""


@dataclass(frozen=True)
class Seen:
    """A position in which every card that the player cannot name is UNSEEN.

    `unseen` lists those cards in sorted order. `shuffled` are the ones among them that are known
    to lie somewhere in the big pile. `anchor` is the position just after a new card last showed,
    and `trail` holds the moves from there to `position`.
    """

    rules: Rules
    position: Position
    unseen: Cards
    shuffled: Cards
    anchor: Position
    trail: tuple[Move, ...]

    @classmethod
    def of(cls, game: Game) -> "Seen":
        """Forget whatever the moves of `game` have not shown."""
        moves, positions = game.moves, game.positions
        placed = set(positions[0].stock.up)  # cards whose place in the big pile is known
        ever = set(placed)
        since = 0
        for played, move in enumerate(moves, 1):
            before, after = positions[played - 1], positions[played]
            if move.kind == "shuffle":
                placed = set()
            if _turned_or_dealt(game.rules, before, after) or not placed.issuperset(after.stock.up):
                since = played
            placed.update(after.stock.up)
            ever |= placed
        now = positions[-1]
        masked = _mask(now, placed)
        unseen = _face_down(now) - _face_down(masked)
        return cls(
            game.rules,
            masked,
            tuple(sorted(unseen.elements())),
            tuple(sorted(card for card in now.stock.down if card in ever - placed)),
            _mask(positions[since], placed),
            moves[since:],
        )


def _turned_or_dealt(rules: Rules, before: Position, after: Position) -> bool:
    first = 1 if rules.layout.big_pile else 0
    pairs = zip(before.piles[first:], after.piles[first:], strict=True)
    return any(len(old.down) != len(new.down) for old, new in pairs)


def _face_down(position: Position) -> Counter[Card]:
    return Counter(card for pile in position.piles for card in pile.down)


def _mask(position: Position, placed: set[Card]) -> Position:
    def hide(cards: Iterable[Card], known: set[Card]) -> Cards:
        return tuple(card if card in known else UNSEEN for card in cards)

    stock, *piles = position.piles
    masked = [Pile(hide(stock.down, placed), stock.up)]
    masked += [Pile(hide(down, set()), up) for down, up in piles]
    return Position(tuple(masked), position.foundations)
