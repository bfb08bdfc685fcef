"""What the coach is told of a game: no card that the player has not seen.

Knowledge belongs to places, not to card values: a card is known if its place has been shown. So
with two packs, seeing one card says nothing about where its twin lies.
"""

from collections.abc import Iterable
from functools import reduce

from geduld.engine.cards import UNSEEN, Card
from geduld.engine.history import History
from geduld.engine.moves import Move
from geduld.engine.position import Cards, Pile, Position
from geduld.engine.rules import Rules

LONGEST_TRAIL = 1024


class Seen:
    """The part of an observation that the coach needs. Its size does not grow with the game.

    `unknown` are the cards that the history's positions have no name for.
    """

    def __init__(self, rules: Rules, history: History, unknown: Cards = ()) -> None:
        self.rules = rules
        self.position = masked(history, history.move_count)
        """The present position, with UNSEEN for every card that the player cannot name."""
        start = history.move_count - (history.move_count - history.last_reveal) % LONGEST_TRAIL
        self.anchor = masked(history, start)
        """The position just after a new card last showed, or after a full trail since then."""
        self.trail = history.line(start, history.move_count)
        """The moves from there."""
        pairs = zip(history.position.piles, self.position.piles, strict=True)
        hidden = [card for real, seen in pairs if UNSEEN in seen.down for card in real.down]
        self.unseen: Cards = tuple(sorted([*named(hidden), *unknown]))
        """The cards whose places are not known, in sorted order."""
        self.shuffled = history.shuffled
        """Those of them that are known to lie somewhere in the big pile."""

    def seen(self) -> "Seen":
        """Itself, so that whoever asks the coach need not tell it from a game."""
        return self

    def after(self, moves: tuple[Move, ...]) -> "Seen":
        """What is known after legal moves that show no new card."""
        later = Seen.__new__(Seen)
        later.rules, later.anchor, later.trail = self.rules, self.anchor, (*self.trail, *moves)
        later.unseen, later.shuffled = self.unseen, self.shuffled
        later.position = reduce(self.rules.apply, moves, self.position)
        return later


def looks_for_free(rules: Rules, position: Position) -> bool:
    """Whether a draw shows new cards, and every card now in reach comes by again in each pass."""
    step, (down, up) = rules.variant.cards_turned, position.stock
    return bool(step and not rules.variant.passes and UNSEEN in down and len(up) % step == 0)


def masked(history: History, played: int) -> Position:
    """The position after that many moves, with UNSEEN for what the player had not seen."""
    position = history.position_after(played)
    piles = [Pile((UNSEEN,) * len(down), up) for down, up in position.piles]
    if not history.stock_is_new(played):
        piles[0] = position.stock
    return position._replace(piles=tuple(piles))


def named(cards: Iterable[Card]) -> Cards:
    """The cards that are not UNSEEN."""
    return tuple(card for card in cards if card != UNSEEN)
