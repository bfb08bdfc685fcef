"""Names the cards that block each other in a lost position. `anchors.py` has the proof."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from geduld.engine.cards import UNSEEN, Card
from geduld.engine.position import Position
from geduld.engine.rules import Rules
from geduld.solver.explain.anchors import Anchors, find_anchors
from geduld.solver.explain.course import card_in
from geduld.solver.results import Blockade, Fact, Reason

LONGEST_RING = 3
"""More cards than this are not told as blocking each other."""


def blocking(rules: Rules, position: Position) -> Blockade | None:
    """The cards that make the position a lost one, or None where that cannot be shown.

    In an observation's position, only cards that were seen are used and named. The true position
    of a finished game gives an answer more often. Like a verdict, it assumes no further shuffle.
    """
    anchors = find_anchors(rules, position)
    return _Table(rules, position, anchors).blockade() if anchors else None


class _Spot(NamedTuple):
    pile: int
    height: int
    """Counted from 0, with the face-down cards."""


class _Table:
    """A lost position. A card is *fixed* if it is one of the anchors' heads or lies under one."""

    def __init__(self, rules: Rules, position: Position, anchors: Anchors) -> None:
        self.rules = rules
        self.anchors = anchors
        self.cards = [down + up for down, up in position.piles]
        self.up = [
            card
            for cards, height in zip(rules.full_foundations, position.foundations, strict=True)
            for card in cards[:height]
        ]
        self.spots: dict[Card, list[_Spot]] = {card: [] for card in (*rules.pack, UNSEEN)}
        for pile, cards in enumerate(self.cards):
            for height, card in enumerate(cards):
                self.spots[card].append(_Spot(pile, height))
        self.lacks = {pile: self._lacks(pile) for pile in anchors.heads}

    def blockade(self) -> Blockade:
        ring = self._ring()
        piles = ring or tuple(sorted(self.lacks, key=lambda pile: not self.lacks[pile])[:1])
        sentences, spots = [], [self._top(pile) for pile in piles]
        if len(piles) > 1 or (piles and not ring):
            sentences += [Reason("blocked.ring" if ring else "blocked.fixed", self._named(piles))]
        for pile in piles:
            lacking = max(self.lacks[pile], key=lambda spot: spot.pile in piles, default=None)
            sentences += self._why_fixed(pile, lacking)
            spots += [lacking] if lacking and lacking.pile else []
        sentences += [Reason("blocked.no_gap", {"count": len(piles)})] if piles else []
        if alike := [pile for pile in self.lacks if pile not in piles and self._ring_of(pile)]:
            facts = {**self._named(alike[:LONGEST_RING]), "count": len(alike[:LONGEST_RING])}
            sentences += [Reason("blocked.likewise", facts)]
            spots += map(self._top, alike[:LONGEST_RING])
        if self.anchors.big_pile and not ring:
            sentences += [Reason("blocked.big_pile")]
        places = tuple(dict.fromkeys((spot.pile, spot.height) for spot in spots))
        return Blockade(Reason("blocked.told", {"sentences": tuple(sentences)}), places)

    def _ring(self) -> tuple[int, ...]:
        """The fewest piles whose heads wait for each other, which may be one pile or none."""
        lengths = range(1, LONGEST_RING + 1)
        rings = (ring for length in lengths for ring in permutations(self.lacks, length))
        return next((ring for ring in rings if self._ring_of(*ring)), ())

    def _ring_of(self, *piles: int) -> bool:
        return all(
            any(spot.pile == pile for spot in self.lacks[piles[n - 1]])
            for n, pile in enumerate(piles)
        )

    def _named(self, piles: Sequence[int]) -> dict[str, Fact]:
        return {"cards": tuple(card_in(self._head(pile), pile) for pile in piles)}

    def _top(self, pile: int) -> _Spot:
        return _Spot(pile, self.anchors.heads[pile])

    def _head(self, pile: int) -> Card:
        return self.cards[pile][self.anchors.heads[pile]]

    def _is_fixed(self, spot: _Spot) -> bool:
        if not spot.pile:
            return self.anchors.big_pile
        return spot.height <= self.anchors.heads.get(spot.pile, -1)

    def _lacks(self, pile: int) -> list[_Spot]:
        """The fixed cards without which a pile's head cannot go up, the lowest first."""
        head, lacking = self._head(pile), []
        cards = self.rules.full_foundations[head.suit]
        for card in cards[: cards.index(head)]:
            spots = self.spots.get(card, [])
            fixed = [spot for spot in spots if self._is_fixed(spot)]
            if self.rules.patience.packs - len(fixed) <= self.up.count(head):
                lacking += fixed
        return lacking

    def _why_fixed(self, pile: int, lacking: _Spot | None) -> list[Reason]:
        head = self._head(pile)
        facts: dict[str, Fact] = {"card": head, "below": self._no_base(head, pile)}
        if lacking is None:
            return [Reason("blocked.card", facts)]
        first = self.cards[lacking.pile][lacking.height]
        if lacking.pile == pile:
            buries = Reason("blocked.buries", {"card": card_in(head, pile), "other": first})
            return [buries, Reason("blocked.card", facts)]
        return [Reason("blocked.card_waits", {**facts, "other": self._told(lacking, pile)})]

    def _no_base(self, head: Card, pile: int) -> Reason:
        """The seen cards on which a head would fit. With one pack, also what has become of them."""
        bases = [card for card in dict.fromkeys(self.rules.pack) if self.rules.fits(head, card)]
        if not bases:
            return Reason("blocked.highest")
        if not (bases := [card for card in bases if self.spots[card] or card in self.up]):
            return Reason("blocked.bases_unseen")
        if self.rules.patience.twins:
            return Reason("blocked.bases", {"choices": tuple(bases)})
        told = (
            self._told(self.spots[card][0], pile)
            if self.spots[card]
            else Reason("blocked.is_up", {"card": card})
            for card in bases
        )
        return Reason("blocked.bases", {"choices": tuple(told)})

    def _told(self, spot: _Spot, pile: int) -> Reason:
        """A card that the head of `pile` needs, with what is in its way."""
        card = self.cards[spot.pile][spot.height]
        if not self._is_fixed(spot):
            return card_in(card, spot.pile)
        if not spot.pile:
            return Reason("blocked.in_big_pile", {"card": card})
        if spot == self._top(spot.pile):
            return Reason("blocked.stuck", {"card": card})
        if spot.pile == pile:
            return Reason("blocked.beneath", {"card": card})
        return Reason("blocked.under", {"card": card, "other": self._head(spot.pile)})
