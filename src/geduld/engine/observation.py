"""What a player with a perfect memory knows. A policy is handed this and nothing else.

Knowledge belongs to places, not to card values: a card is known if its place has been shown. So
with two packs, seeing one card says nothing about where its twin lies.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, cached_property, reduce
from random import Random
from typing import Any, NamedTuple

from geduld.engine import picture
from geduld.engine.cards import Card
from geduld.engine.errors import require
from geduld.engine.history import History
from geduld.engine.moves import Move
from geduld.engine.position import Cards, Pile, Position
from geduld.engine.records import MAX_MOVES
from geduld.engine.rules import Rules
from geduld.engine.view import View

UNSEEN = Card(0, 0)
"""Stands in a position for a face-down card that the player cannot name."""
LONGEST_TRAIL = 1024


class SeenPile(NamedTuple):
    """A pile's face-down and face-up cards, each from the bottom. An unseen card is None."""

    down: tuple[Card | None, ...]
    up: Cards


class _Shuffle(NamedTuple):
    played: int
    """How many moves came before it."""
    known: Cards
    """The cards of the big pile whose places were known just before it."""


class Seen:
    """The part of an observation that the coach needs. Its size does not grow with the game."""

    def __init__(self, rules: Rules, history: History) -> None:
        self.rules = rules
        self.position = _masked(history, history.move_count)
        """The present position, with UNSEEN for every card that the player cannot name."""
        start = history.move_count - (history.move_count - history.last_reveal) % LONGEST_TRAIL
        self.anchor = _masked(history, start)
        """The position just after a new card last showed, or after a full trail since then."""
        self.trail = history.line(start, history.move_count)
        """The moves from there."""
        pairs = zip(history.position.piles, self.position.piles, strict=True)
        self.unseen: Cards = tuple(
            sorted(card for real, seen in pairs if UNSEEN in seen.down for card in real.down)
        )
        """The cards whose places are not known, in sorted order."""
        self.shuffled = history.shuffled
        """Those of them that are known to lie somewhere in the big pile."""

    def after(self, moves: tuple[Move, ...]) -> "Seen":
        """What is known after legal moves that show no new card."""
        later = Seen.__new__(Seen)
        later.rules, later.anchor, later.trail = self.rules, self.anchor, (*self.trail, *moves)
        later.unseen, later.shuffled = self.unseen, self.shuffled
        later.position = reduce(self.rules.apply, moves, self.position)
        return later


class Observation(Seen):
    """A game without the cards that its player has not seen. Make one with `Game.observe`.

    Two observations are equal if they have the same rules and the same is known of every place,
    whichever moves led there. Members that docs/developing/python.md does not list are internal.
    """

    def __init__(
        self, rules: Rules, cards: Cards, history: History, new_game: Callable[[Rules, Cards], Any]
    ) -> None:
        super().__init__(rules, history)
        self._new_game = new_game
        self._moves = list(history.moves)
        self._shuffles: list[_Shuffle] = []
        unshown = self.position.stock.down.count(UNSEEN)
        for played in reversed(range(len(self._moves))):
            if self._moves[played].kind == "shuffle":
                order = self._moves[played].cards
                self._moves[played] = _shuffle(order[: len(order) - unshown] + (UNSEEN,) * unshown)
                down, up = _masked(history, played).stock
                self._shuffles.insert(0, _Shuffle(played, _named(down + up)))
                unshown = down.count(UNSEEN)
        hidden = set(_hidden_places(rules, self.position, unshown))
        self._cards = tuple(UNSEEN if place in hidden else card for place, card in enumerate(cards))

    @cached_property
    def piles(self) -> tuple[SeenPile, ...]:
        """The stock, whose last face-down card comes next, and then the piles by their numbers."""
        return tuple(
            SeenPile(tuple(None if card == UNSEEN else card for card in down), up)
            for down, up in self.position.piles
        )

    @property
    def foundations(self) -> tuple[Cards, ...]:
        """The cards on each foundation, from the bottom."""
        heights = zip(self.rules.full_foundations, self.position.foundations, strict=True)
        return tuple(cards[:height] for cards, height in heights)

    def legal_moves(self) -> list[Move]:
        """The moves that can be played now, apart from shuffles and numbered foundations."""
        return [] if len(self._moves) >= MAX_MOVES else self.rules.legal_moves(self.position)

    def sample(self, rng: Random) -> Any:
        """A `Game` that agrees with all that was seen. Each such game is equally likely.

        It has made the same moves, and its unseen cards are placed by `rng`.
        """
        require(rng, Random, "a random.Random")
        anywhere = _without(self.unseen, self.shuffled, rng)
        others = self.position.stock.down.count(UNSEEN) - len(self.shuffled)
        in_piles, in_stock = anywhere[others:], [*self.shuffled, *anywhere[:others]]
        rng.shuffle(in_stock)
        moves = self._moves[:]
        for played, known in reversed(self._shuffles):
            moves[played] = _shuffle((*_named(moves[played].cards), *in_stock))
            in_stock = _without(moves[played].cards, known, rng)
        cards = list(self._cards)
        places = _hidden_places(self.rules, self.position, len(in_stock))
        for place, card in zip(places, in_stock + in_piles, strict=True):
            cards[place] = card
        game = self._new_game(self.rules, tuple(cards))
        game.play_all(moves)
        return game.beginning(len(moves))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Observation) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self._content())

    def __repr__(self) -> str:
        return f"<Observation {self.rules.variant} unseen={len(self.unseen)}>"

    def __str__(self) -> str:
        return picture.text(View.of(self.rules, self.position))

    def _content(self) -> tuple[object, ...]:
        return self.rules.variant, self.position, self.shuffled


def looks_for_free(rules: Rules, position: Position) -> bool:
    """Whether a draw shows new cards, and every card now in reach comes by again in each pass."""
    step, (down, up) = rules.variant.cards_turned, position.stock
    return bool(step and not rules.variant.passes and UNSEEN in down and len(up) % step == 0)


def _masked(history: History, played: int) -> Position:
    position = history.position_after(played)
    piles = [Pile((UNSEEN,) * len(down), up) for down, up in position.piles]
    if not history.stock_is_new(played):
        piles[0] = position.stock
    return position._replace(piles=tuple(piles))


def _hidden_places(rules: Rules, position: Position, in_stock: int) -> Iterator[int]:
    """The places in the pack of the stock's last cards, and of the piles' face-down cards."""
    stock, *piles = _places(rules)
    yield from stock[:in_stock]
    for places, pile in zip(piles, position.piles[1:], strict=True):
        yield from places[: len(pile.down)]


@cache
def _places(rules: Rules) -> list[list[int]]:
    """For each pile of the opening position, the places in the pack of its face-down cards."""
    numbered = tuple(Card(place, 0) for place in range(len(rules.pack)))
    return [[card.rank for card in pile.down] for pile in rules.lay_out(numbered).piles]


def _named(cards: Cards) -> Cards:
    return tuple(card for card in cards if card != UNSEEN)


def _shuffle(cards: Cards) -> Move:
    return Move("shuffle", cards=cards)


def _without(cards: Cards, others: Cards, rng: Random) -> list[Card]:
    """The cards that are left when the others are taken out, in random order."""
    left = list((Counter(cards) - Counter(others)).elements())
    rng.shuffle(left)
    return left
