"""What a player's way leaves undone, of all that the coach's way does before the next new card."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from geduld.engine.cards import Card
from geduld.solver.explain.ways import Way, is_buried, named, origin
from geduld.solver.results import Fact, Reason
from geduld.solver.themes import Theme

MISFIT, GAP, KING, CARD_UP = 10, 14, 14, 3
"""What one of each weighs before a deal. A king's weight includes the card that it blocks."""


class Fault(NamedTuple):
    """A theme, the sentences on it, and the traced cards that they name, the suffering one last."""

    theme: Theme
    reason: Reason
    cards: tuple[Card, ...]

    def with_more(self, more: "Fault") -> "Fault":
        """With another sentence."""
        told = Reason("fault.told", {"sentences": (self.reason, more.reason)})
        return Fault(self.theme, told, self.cards + more.cards)


def fault(
    theme: Theme,
    code: str,
    pile: int | None = None,
    count: int | None = None,
    **cards: Card | Reason,
) -> Fault:
    """One sentence, in which each card is named with the place where both ways found it.

    A card that is passed as `plain` has been named before, and goes without its place.
    """
    facts: dict[str, Fact] = {
        name: named(card) if isinstance(card, Card) else card for name, card in cards.items()
    }
    if isinstance(plain := cards.get("plain"), Card):
        facts["plain"] = Card(*plain)
    facts |= {name: n for name, n in (("pile", pile), ("count", count)) if n is not None}
    traced = tuple(card for card in cards.values() if isinstance(card, Card))
    return Fault(theme, Reason(f"fault.{code}", facts), traced)


def omissions(played: Way, better: Way) -> Iterator[Fault]:
    """The weightiest first."""
    if better.turned and better.turned != played.turned:
        yield _unturned(played, better)
    if played.has_big_pile:
        yield from _before_drawing(played, better)
    elif played.draws and better.draws:
        weighed = sorted(_before_dealing(played, better), key=lambda pair: -pair[0])
        yield from (found for _, found in weighed)


def _unturned(played: Way, better: Way) -> Fault:
    pile, card = better.turned, better.steps[-1].card
    if played.turned:
        return fault("choice", "turns_elsewhere", pile, card=card)
    return fault("turn", "unturned", pile, len(better.start.piles[pile].down), card=card)


def _before_drawing(played: Way, better: Way) -> Iterator[Fault]:
    yield from _gap_not_made(played, better)
    for card in better.taken:
        if not played.moves_card(card):
            yield fault("look", "passed_over", card=card)
    for card in _left_down(played, better):
        yield fault("choice", "left_down", card=card)


def _before_dealing(played: Way, better: Way) -> Iterator[tuple[int, Fault]]:
    left = {(origin(upper), origin(lower)) for upper, lower in better.misfits()}
    tangles = [pair for pair in played.misfits() if tuple(map(origin, pair)) not in left]
    waits = _waits(played)
    tangles.sort(key=lambda pair: (is_buried(played.rules, pair[1], better.end), waits[pair[1]]))
    fewer, highest = len(played.misfits()) - len(better.misfits()), played.rules.pile_ranks[-1]
    kings = [pair for pair in tangles if pair[0].rank == highest and not better.puts_up(pair[0])]
    if kings:
        yield KING * len(kings), fault("king", "king_blocks", card=kings[0][0], other=kings[0][1])
    if others := [pair for pair in tangles if pair[0].rank != highest]:
        # A card that only had to go up is no matter of order.
        others.sort(key=lambda pair: better.puts_up(pair[0]))
        built = sum(not better.puts_up(upper) for upper, _ in others)
        weight = MISFIT * min(built, fewer - len(kings))
        yield weight, fault("order", "tangled", card=others[0][0], other=others[0][1])
    for found in _gap_not_made(played, better):
        yield GAP * (len(better.gaps) - len(played.gaps)), found
    if down := _left_down(played, better):
        freeing = sum(better.puts_up(upper) for upper, _ in tangles)
        weight = CARD_UP * (len(better.gone_up) - len(played.gone_up)) + MISFIT * freeing // 2
        yield weight, fault("up", "left_down", card=down[0])


def _gap_not_made(played: Way, better: Way) -> Iterator[Fault]:
    if len(better.gaps) > len(played.gaps):
        pile = next(pile for pile in better.gaps if pile not in played.gaps)
        yield fault("space", "gap_not_made", pile)


def _left_down(played: Way, better: Way) -> list[Card]:
    """The cards that only the coach's way puts up. A twin that goes up instead makes up for one."""
    more = Counter(better.gone_up) - Counter(played.gone_up)
    return [card for card in better.gone_up if more[card] and not played.puts_up(card)]


def covered(played: Way, better: Way) -> Iterator[Fault]:
    """The cards that only the coach's way leaves free."""
    free = [up[-1] for _, up in played.end.piles[1:] if up]
    down = [card for _, up in played.end.piles[1:] for card in up]
    for _, up in better.end.piles[1:]:
        if up and up[-1] not in free and any(card is up[-1] for card in down) and origin(up[-1]):
            yield fault("choice", "not_free", card=up[-1])


def _waits(way: Way) -> Counter[Card]:
    """For each card, how many others have to go up before it at the way's end."""
    lacking, waits = Counter(way.rules.not_up(way.end.foundations)), Counter[Card]()
    for cards in way.rules.full_foundations[:4]:
        for n, card in enumerate(cards):
            waits[card] = sum(lacking[lower] >= lacking[card] for lower in cards[:n])
    return waits
