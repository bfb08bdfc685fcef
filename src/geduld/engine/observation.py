"""What a player with a perfect memory knows. A policy is handed this and nothing else."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from functools import cached_property
from random import Random
from typing import Any, ClassVar, NamedTuple

from geduld.engine import frames, picture
from geduld.engine.cards import UNSEEN, Card
from geduld.engine.errors import require
from geduld.engine.frames import Frame
from geduld.engine.history import History
from geduld.engine.moves import Move
from geduld.engine.position import Cards
from geduld.engine.records import MAX_MOVES
from geduld.engine.rules import Rules
from geduld.engine.seen import Seen, masked, named
from geduld.engine.view import View


class SeenPile(NamedTuple):
    """A pile's face-down and face-up cards, each from the bottom. An unseen card is None."""

    down: tuple[Card | None, ...]
    up: Cards


class _Shuffle(NamedTuple):
    played: int
    """How many moves came before it."""
    known: Cards
    """The cards of the big pile whose places were known just before it."""


class Observation(Seen):
    """A game without the cards that its player has not seen. Make one with `Game.observe`,
    or with `loads`.

    Two observations are equal if they have the same rules and the same is known of every place,
    whichever moves led there. Members that docs/developing/python.md does not list are internal.
    """

    game_class: ClassVar[Any]
    """`Game`, which enters itself here because it imports this module."""

    def __init__(
        self, rules: Rules, cards: Cards, frame: Frame | None, history: History, unknown: Cards
    ) -> None:
        super().__init__(rules, history, unknown)
        self._frame = frame
        self._told: Cards = ()
        """Face-down cards that a position names, but that the coach treats as unseen."""
        self._moves = list(history.moves)
        self._shuffles: list[_Shuffle] = []
        unshown = self.position.stock.down.count(UNSEEN)
        for played in reversed(range(len(self._moves))):
            if self._moves[played].kind == "shuffle":
                order = self._moves[played].cards
                self._moves[played] = _shuffle(order[: len(order) - unshown] + (UNSEEN,) * unshown)
                down, up = masked(history, played).stock
                self._shuffles.insert(0, _Shuffle(played, named(down + up)))
                unshown = down.count(UNSEEN)
        hidden = set(self._hidden_places(unshown))
        self._cards = tuple(UNSEEN if place in hidden else card for place, card in enumerate(cards))

    @classmethod
    def loads(cls, record: str | bytes) -> "Observation":
        """Read a position, or a record with or without unknown cards. Raises BadRecord.

        Each face-down card that a position names counts as seen.

        >>> len(Observation.loads("game: kontraer\\ncards: JH KD QS 7S JD 7C AD QC").unseen)
        28
        """
        game = cls.game_class.read(record)
        seen: Observation = game.observe()
        if game.frame:
            pairs = zip(seen._cards, game.cards, strict=True)
            seen._told = named(card for hidden, card in pairs if hidden == UNSEEN)
            seen._cards, seen.unseen = game.cards, game.unknown
        return seen

    def seen(self) -> Seen:
        """What the coach makes of it. It cannot use single cards that are known but face down."""
        if not self._told:
            return self
        forgetful = copy(self)
        forgetful.unseen, forgetful._told = tuple(sorted(self.unseen + self._told)), ()
        return forgetful

    @cached_property
    def piles(self) -> tuple[SeenPile, ...]:
        """The stock, whose last face-down card comes next, and then the piles by their numbers."""
        position = self.position
        if self._told:
            opening = frames.lay_out(self.rules, self._cards, self._frame)
            position = position.with_names_from(opening)
        return tuple(
            SeenPile(tuple(None if card == UNSEEN else card for card in down), up)
            for down, up in position.piles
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
        unseen_in_stock = self.piles[0].down.count(None)
        others = unseen_in_stock - len(self.shuffled)
        in_piles, in_stock = anywhere[others:], [*self.shuffled, *anywhere[:others]]
        rng.shuffle(in_stock)
        moves = self._moves[:]
        for played, known in reversed(self._shuffles):
            moves[played] = _shuffle((*named(moves[played].cards), *in_stock))
            in_stock = _without(moves[played].cards, known, rng)
        cards = list(self._cards)
        told_in_stock = self.position.stock.down.count(UNSEEN) - unseen_in_stock
        places = self._hidden_places(len(in_stock) + told_in_stock)
        gaps = [place for place in places if cards[place] == UNSEEN]
        for place, card in zip(gaps, in_stock + in_piles, strict=True):
            cards[place] = card
        game = self.game_class(self.rules, tuple(cards), frame=self._frame)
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
        return self.rules.variant, self.piles, self.position[1:], self.shuffled

    def _hidden_places(self, in_stock: int) -> Iterator[int]:
        """The places in `cards` of the stock's last cards, and of the piles' face-down cards."""
        stock, *piles = frames.numbered(self.rules, self._frame).piles
        yield from (card.rank for card in stock.down[:in_stock])
        for first, now in zip(piles, self.position.piles[1:], strict=True):
            yield from (card.rank for card in first.down[: len(now.down)])


def _shuffle(cards: Cards) -> Move:
    return Move("shuffle", cards=cards)


def _without(cards: Cards, others: Cards, rng: Random) -> list[Card]:
    """The cards that are left when the others are taken out, in random order."""
    left = list((Counter(cards) - Counter(others)).elements())
    rng.shuffle(left)
    return left
