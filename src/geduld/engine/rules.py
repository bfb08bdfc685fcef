"""Which moves a variant allows, and what they do."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise

from geduld.engine import stock
from geduld.engine.cards import RANKS, SUITS, Card
from geduld.engine.errors import IllegalMove
from geduld.engine.moves import DRAW, Move
from geduld.engine.position import Cards, Pile, Position
from geduld.engine.variant import Variant

_KINDS = {
    card: 2 * card.rank + card.red
    for card in (Card(rank, suit) for rank in range(len(RANKS)) for suit in range(len(SUITS)))
}
"""A number for each card's rank and colour, which are all that count in a pile."""
_move = cache(Move)
"""There are few different moves, and looking one up is quicker than making it."""


class Rules:
    """The move generator of one variant. `games.rules_of` keeps one per variant."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.patience = patience = variant.patience
        self.level = variant.level
        self.pack = patience.pack
        self.pile_ranks = patience.pile_ranks
        self.any_run_moves = variant.any_run_moves
        ranks, suits = patience.foundation_ranks, patience.foundations
        self.full_foundations = [tuple(Card(rank, suit) for rank in ranks) for suit in suits]
        self._below = {high: low for low, high in pairwise(self.pile_ranks)}
        self._takes = {
            onto: 2 * self._below[onto.rank] + (not onto.red)
            for onto in self.pack
            if onto.rank in self._below
        }
        """The kind of card that may lie on each card: one rank lower, in the other colour."""
        self._height = {rank: n for n, rank in enumerate(ranks)}
        self._of_suit = [
            [number for number, its_suit in enumerate(suits, 1) if its_suit == suit]
            for suit in range(len(SUITS))
        ]
        """Per suit, the numbers of its foundations."""

    def lay_out(self, cards: Cards) -> Position:
        """The opening position for the pack in this order."""
        patience, piles = self.patience, []
        for size in patience.pile_sizes:
            hidden = max(size - 1, 0) * patience.face_down
            piles.append(Pile(cards[:hidden], cards[hidden:size]))
            cards = cards[size:]
        rest = Pile(cards[patience.first_turned :][::-1], cards[: patience.first_turned])
        position = Position((rest, *piles), (int(patience.aces_up),) * len(patience.foundations))
        for _ in range(int(self.variant.house.rows or 0)):
            position = self.draw(position)
        return position

    def draw(self, position: Position) -> Position:
        """Deal or turn from the stock, where `can_draw` allows it."""
        return stock.draw(self.variant, position)

    def can_draw(self, position: Position) -> bool:
        """Whether the stock can be dealt or turned."""
        return stock.can_draw(self.variant, position)

    def counts(self, up: Cards) -> Sequence[int]:
        """How many of a numbered pile's face-up cards may move together, in rising order."""
        if self.any_run_moves:
            return range(1, self.run_length(up) + 1)
        return (1, len(up)) if 1 < len(up) == self.run_length(up) else (1,) * len(up[:1])

    def fits_empty(self, card: Card) -> bool:
        """Whether cards headed by `card` may go into an empty pile."""
        return card.rank == self.pile_ranks[-1] or not self.variant.only_highest_into_empty

    def goes_up_unasked(self, position: Position, source: int) -> bool:
        """Whether auto-play takes this pile's free card, given that a foundation fits it.

        It does so only if every card that could lie on it is up and its twin can follow. Such a
        card is of no use below, so any winning line still wins with its moves left out. Where
        cards may come back, one of those could return to it in order to carry a card of the next
        lower rank, so those must be up as well.
        """
        if source == 0 and self.variant.cards_turned != 1:
            return False  # taking a card changes which cards later passes bring to the top
        card = position.piles[source].up[-1]
        below = self._below.get(card.rank)
        second_below = self._below.get(below or 0) if self.variant.cards_come_back else None
        return self.has_room_for_twins(position, card) and all(
            rank is None or height > self._height[rank]
            for suit, height in zip(self.patience.foundations, position.foundations, strict=True)
            for rank in [second_below if (suit < 2) == card.red else below]
        )

    def fits(self, card: Card, onto: Card) -> bool:
        """Whether `card` may lie on `onto` in a pile."""
        return self._takes.get(onto) == _KINDS[card]

    def run_length(self, up: Cards) -> int:
        """How many cards the run has that ends at the free card."""
        length, most, takes = 1, len(up), self._takes.get
        while length < most and takes(up[-length - 1]) == _KINDS[up[-length]]:
            length += 1
        return length if up else 0

    @lru_cache(maxsize=4096)  # noqa: B019 (rules are kept for good anyway)
    def wanted_up(self, heights: tuple[int, ...]) -> Mapping[Card, tuple[int, ...]]:
        """The cards that foundations of these heights take next, with the foundations' numbers."""
        wanted: dict[Card, tuple[int, ...]] = {}
        for number, (cards, height) in enumerate(
            zip(self.full_foundations, heights, strict=True), 1
        ):
            for card in cards[height : height + 1]:
                wanted[card] = (*wanted.get(card, ()), number)
        return wanted

    def not_up(self, heights: tuple[int, ...]) -> Iterator[Card]:
        """Each card that foundations of these heights still lack."""
        for cards, height in zip(self.full_foundations, heights, strict=True):
            yield from cards[height:]

    def foundations_for(self, position: Position, card: Card) -> list[int]:
        """The numbers, from 1, of the foundations that `card` fits."""
        height, heights = self._height.get(card.rank), position.foundations
        return [number for number in self._of_suit[card.suit] if heights[number - 1] == height]

    def has_place_for(self, position: Position) -> Callable[[Card], bool]:
        """Tells of a card whether a foundation or a numbered pile would take it."""
        wanted, tops = self.wanted_up(position.foundations), [up for _, up in position.piles[1:]]
        kinds, has_empty = {self._takes.get(up[-1]) for up in tops if up}, () in tops
        return lambda card: (
            card in wanted or _KINDS[card] in kinds or (has_empty and self.fits_empty(card))
        )

    def has_room_for_twins(self, position: Position, card: Card) -> bool:
        """Whether every foundation of the card's suit has reached the rank below it."""
        return min(self._heights(position, card.suit)) >= self._height[card.rank]

    def up_moves(self, position: Position) -> list[Move]:
        """The legal moves to the foundations."""
        wanted = self.wanted_up(position.foundations)
        return [
            _move("up", source)
            for source, (_, up) in enumerate(position.piles)
            if up and up[-1] in wanted
        ]

    def build_moves(self, position: Position) -> list[Move]:
        """The legal moves onto the numbered piles."""
        empty: list[int] = []
        takers: dict[int | None, list[int]] = {}  # by the kind of card that fits
        for n, (_, up) in enumerate(position.piles[1:], 1):
            if up:
                takers.setdefault(self._takes.get(up[-1]), []).append(n)
            else:
                empty.append(n)
        moves = []
        for source, (_, up) in enumerate(position.piles):
            for count in self.counts(up) if source and len(up) > 1 else (1,) if up else ():
                card = up[-count]
                targets = takers.get(_KINDS[card], [])
                if empty and self.fits_empty(card):
                    targets = targets + empty
                for target in targets:
                    if target != source:
                        moves.append(_move("build", source, target, count))
        return moves

    def back_moves(self, position: Position) -> list[Move]:
        """The legal moves from the foundations back onto the piles."""
        if not self.variant.cards_come_back:
            return []
        return [
            _move("back", foundation, target)
            for foundation, height in enumerate(position.foundations, 1)
            if height > self.patience.aces_up
            for card in [self.full_foundations[foundation - 1][height - 1]]
            for target, (_, up) in enumerate(position.piles[1:], 1)
            if (self.fits(card, up[-1]) if up else self.fits_empty(card))
        ]

    def legal_moves(self, position: Position) -> list[Move]:
        """Every legal move except shuffles.

        Each empty pile is listed as a target of its own. A move to the foundations is listed once,
        without a foundation's number.
        """
        moves = self.up_moves(position) + self.build_moves(position) + self.back_moves(position)
        return [*moves, DRAW] if self.can_draw(position) else moves

    def apply(self, position: Position, move: Move) -> Position:
        """The position after `move`. Raises IllegalMove with the reason."""
        if move.kind == "build":
            cards = self._taken(position, move.source, move.count)
            if move.target == move.source != 0:
                raise IllegalMove("same_pile", pile=move.source)
            return self._laid(position.lift(move.source, move.count), cards, move.target)
        if move.kind == "up":
            return self._put_up(position, move)
        if move.kind == "back":
            return self._take_back(position, move)
        return stock.apply(self.variant, position, move)

    def carried(self, position: Position, move: Move) -> Cards:
        """The cards that a legal move takes from their pile or foundation, highest first."""
        if move.kind == "back":
            height = position.foundations[move.source - 1]
            return self.full_foundations[move.source - 1][height - 1 : height]
        return position.piles[move.source].up[-move.count :] if move.kind in ("build", "up") else ()

    def normalise(self, position: Position, move: Move) -> Move:
        """A legal move as records write it, with a foundation's number only if it is needed."""
        if move.kind == "up" and move.target:
            card = position.piles[move.source].up[-1]
            if self.foundations_for(position, card)[0] == move.target:
                return Move("up", move.source)
        return move

    def _heights(self, position: Position, suit: int) -> list[int]:
        return [position.foundations[number - 1] for number in self._of_suit[suit]]

    def _taken(self, position: Position, source: int, count: int) -> Cards:
        """The cards that a move takes, if they may leave their pile together."""
        if source == 0 and not self.patience.big_pile:
            raise IllegalMove("talon_not_playable")
        if not 0 <= source < len(position.piles):
            raise IllegalMove("no_such_pile", pile=source, last=self.patience.piles)
        up = position.piles[source].up
        if not up:
            raise IllegalMove("pile_empty" if source else "nothing_turned", pile=source)
        if source == 0 and count != 1:
            raise IllegalMove("only_top_of_big_pile", card=up[-1])
        if not 1 <= count <= len(up):
            raise IllegalMove("too_few_cards", pile=source, count=count, there=len(up))
        if count > 1 and count not in self.counts(up):
            if count > (run := self.run_length(up)):
                raise IllegalMove("not_a_run", card=up[-run], onto=up[-run - 1])
            raise IllegalMove("top_or_all", pile=source)
        return up[-count:]

    def _laid(self, position: Position, cards: Cards, target: int) -> Position:
        """The position with these cards added to a pile, if they fit there."""
        if target == 0 and self.patience.big_pile:
            raise IllegalMove("onto_big_pile")
        if not 1 <= target < len(position.piles):
            raise IllegalMove("no_such_pile", pile=target, last=self.patience.piles)
        down, up = position.piles[target]
        if not up and not self.fits_empty(cards[0]):
            code = "only_ace_into_empty" if self.patience.ace_high else "only_king_into_empty"
            raise IllegalMove(code, card=cards[0])
        if up and not self.fits(cards[0], up[-1]):
            raise self._misfit(cards[0], up[-1])
        return position.with_pile(target, Pile(down, up + cards))

    def _take_back(self, position: Position, move: Move) -> Position:
        if not self.variant.cards_come_back:
            raise IllegalMove("cards_stay_up")
        if not 1 <= move.source <= len(position.foundations):
            last = len(position.foundations)
            raise IllegalMove("no_such_foundation", foundation=move.source, last=last)
        if (height := position.foundations[move.source - 1]) <= self.patience.aces_up:
            code = "aces_stay_up" if height else "foundation_empty"
            raise IllegalMove(code, foundation=move.source)
        cards = self.carried(position, move)
        return self._laid(position.with_height(move.source, -1), cards, move.target)

    def _misfit(self, card: Card, onto: Card) -> IllegalMove:
        below = self._below.get(onto.rank)
        if below is None:
            return IllegalMove("nothing_fits", card=card, onto=onto)
        if below == card.rank:
            return IllegalMove("both_red" if card.red else "both_black", card=card, onto=onto)
        wanted = sorted({other for other in self.pack if self.fits(other, onto)})
        return IllegalMove("wrong_rank", card=card, onto=onto, first=wanted[0], second=wanted[1])

    def _put_up(self, position: Position, move: Move) -> Position:
        (card,) = self._taken(position, move.source, 1)
        fitting = self.foundations_for(position, card)
        if not fitting:
            needed = self._height[card.rank]
            height = max(h for h in self._heights(position, card.suit) if h < needed)
            missing = Card(self.patience.foundation_ranks[height], card.suit)
            raise IllegalMove("foundation_not_ready", card=card, missing=missing)
        number = move.target or fitting[0]
        if number not in fitting:
            raise IllegalMove("wrong_foundation", card=card, foundation=number)
        return position.lift(move.source, 1).with_height(number, 1)
