"""Finds the cards that can never leave their places, by playing an easier game.

A numbered pile is a stack of *layers*: its face-down cards one by one, and its face-up runs. The
highest card of the top layer is the pile's *head*. It and the cards below it are *held*; all others
are *loose*. A run that lies on the bare table and could go back there is loose as a whole.

A real move either leaves all heads where they are, or moves one. Straight after such a move, before
the card below it counts, every loose card has a place: on a foundation, on a base, or in a pile
with no held card. The easier game lets a head move whenever a generous count finds such places, so
a head that never moves here never moves in the real game. The big pile is held until one of the
cards that drawing brings to its top has a place, and from then on all of it is within reach.

`search/relaxation.py` counts in the same way to prune the solver's search. This one needs no
compiler, works on a position with UNSEEN cards too, and tells which cards are to blame.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from geduld.engine.cards import UNSEEN, Card
from geduld.engine.position import Cards, Position
from geduld.engine.rules import Rules
from geduld.engine.stuck import big_pile_tops

MOST_STATES = 500
"""A search that meets more gives no answer."""

_State = tuple[int, ...]
"""For each pile, how many of its layers are left. The big pile has one while it is held."""


class Anchors(NamedTuple):
    """The cards that never move."""

    heads: dict[int, int]
    """For a numbered pile, the index of the last such card, counting the face-down ones too."""
    big_pile: bool
    """Whether no card ever leaves the big pile."""


def find_anchors(rules: Rules, position: Position) -> Anchors | None:
    """None unless some card is certain never to move, so that the position is lost."""
    if position.stock.down and (not rules.patience.big_pile or UNSEEN in position.stock.down):
        return None
    game = _EasierGame(rules, position)
    fewest = start = (int(any(position.stock)), *map(len, game.layers[1:]))
    known = {start}
    path = [game.moves(start, known)]
    while path:
        for pile, after in path[-1]:
            fewest = tuple(map(min, fewest, after))
            if not any(fewest) or len(known) > MOST_STATES or game.shows_unseen(after, pile):
                return None
            known.add(after)
            path.append(game.moves(after, known))
            break
        else:
            path.pop()
    heads = {pile: game.layers[pile][n - 1] for pile, n in enumerate(fewest) if pile and n}
    return Anchors(heads, bool(fewest[0])) if any(fewest) else None


class _EasierGame:
    def __init__(self, rules: Rules, position: Position) -> None:
        self.rules = rules
        self.cards = [down + up for down, up in position.piles]
        self.layers = [[], *(self._heads(down, up) for down, up in position.piles[1:])]
        """For each pile, the index of the highest card of each layer, from the bottom."""
        self.ladders = [
            [
                (Card(rank, suit), Card(rank, suit + 1))
                for step, rank in enumerate(rules.pile_ranks, start)
                for suit in [2 * (step % 2)]
            ]
            for start in (0, 1)
        ]
        """The two orders in which cards go on each other, with both suits of each step."""
        self.tops = set(big_pile_tops(rules, position))
        self.up: Counter[Card] = Counter()
        for cards, height in zip(rules.full_foundations, position.foundations, strict=True):
            self.up.update(cards[:height])

    def _heads(self, down: Cards, up: Cards) -> list[int]:
        breaks = [n for n in range(len(up)) if not (n and self.rules.fits(up[n], up[n - 1]))]
        heads = [*range(len(down)), *(len(down) + n for n in breaks)]
        first = (down + up)[:1]
        is_loose = first and first != (UNSEEN,) and self.rules.fits_empty(first[0])
        return heads[1:] if is_loose else heads

    def shows_unseen(self, state: _State, pile: int) -> bool:
        """Whether the pile's head is a card that the player cannot name."""
        return bool(pile and state[pile]) and self._head(state, pile) == UNSEEN

    def _head(self, state: _State, pile: int) -> Card:
        return self.cards[pile][self.layers[pile][state[pile] - 1]]

    def moves(self, state: _State, known: set[_State]) -> Iterator[tuple[int, _State]]:
        """Each pile whose head can move, with the state after that, unless it is known."""
        heads = {pile: self._head(state, pile) for pile, n in enumerate(state) if pile and n}
        loose: Counter[Card] = Counter()
        for pile, cards in enumerate(self.cards[1:], 1):
            loose.update(cards[self.layers[pile][state[pile] - 1] + 1 :] if state[pile] else cards)
        spare = Counter(() if state[0] else self.cards[0])
        bases, gaps = Counter(heads.values()), len(state) - 1 - len(heads)
        for pile, left in enumerate(state):
            if not left or (after := (*state[:pile], left - 1, *state[pile + 1 :])) in known:
                continue
            for card in [heads[pile]] if pile else self.tops:
                moved = Counter([card])
                others = bases - moved if pile else bases
                if self._gaps_needed(loose + moved, spare, others) <= gaps:
                    yield pile, after
                    break

    def _gaps_needed(self, loose: Counter[Card], spare: Counter[Card], bases: Counter[Card]) -> int:
        """At least how many piles the loose cards need for themselves.

        `spare` cards may stay in the big pile, and `bases` are the heads. From the lowest rank up,
        a card that lacks a base gets one wherever there is one, since that needs at most the one
        place that the card would have needed. It is not counted that a base cannot be up as well.
        """
        rules, staying = self.rules, {}
        for cards in rules.full_foundations[:4]:
            room = rules.patience.packs
            for card in cards:
                room = min(room, self.up[card] + loose[card] + spare[card])
                staying[card] = max(loose[card] + self.up[card] - room, 0)
        needed = 0
        for ladder in self.ladders:
            wanting = 0
            for one, other in ladder:
                at_hand = loose[one] + spare[one] + loose[other] + spare[other]
                at_hand += rules.variant.cards_come_back * (self.up[one] + self.up[other])
                wanting -= bases[one] + bases[other]
                if wanting > at_hand:
                    if rules.variant.only_highest_into_empty:
                        return len(self.cards)
                    needed += wanting - at_hand
                wanting = max(staying[one] + staying[other], min(wanting, at_hand))
            needed += wanting
        return needed
