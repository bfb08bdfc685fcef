"""Guesses at the unseen cards. Every rollout and every estimate takes its guesses from here."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Generic, NamedTuple, TypeVar

from geduld.engine.cards import UNSEEN
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.runtime.arrays import Array, int64

Name = TypeVar("Name")


class Sample(NamedTuple, Generic[Name]):
    """The order in which unseen cards show, on the numbered piles and from the stock.

    Unless the stock has been shuffled, both orders are the same, so that ways which uncover
    different places still meet the same cards. A card that has shown is then skipped in both.
    """

    turned: tuple[Name, ...]
    drawn: tuple[Name, ...]


def samples(
    known: Knowledge, names: Sequence[Name], length: int, rng: Random, *, apart: bool = False
) -> Iterator[Sample[Name]]:
    """Endless samples of the next `length` cards, in the `names` given for `known.unseen`.

    Cards that were seen in the big pile before a shuffle stay there. Otherwise, in each cycle of as
    many samples as there are unseen cards, every card comes to every place once. That takes much
    luck out of comparing two ways. With `apart`, the piles and an unseen stock get orders of their
    own, so that long rollouts meet the same draws however many cards they turn in between.
    """
    anywhere, in_stock, lost = [], [], list(known.shuffled)
    for card, name in zip(known.unseen, names, strict=True):
        if card in lost:
            lost.remove(card)
            in_stock.append(name)
        else:
            anywhere.append(name)
    if not in_stock and apart and UNSEEN in known.position.stock.down:
        orders = _orders(anywhere, 2 * length, rng)
        return (Sample(order[::-1], order) for order in orders)
    if not in_stock:
        return (Sample(order, order) for order in _orders(anywhere, length, rng))
    on_piles = sum((down + up).count(UNSEEN) for down, up in known.position.piles[1:])

    def split(order: tuple[Name, ...]) -> Sample[Name]:
        stock = [*in_stock, *order[on_piles:]]
        drawn = rng.sample(stock, min(length, len(stock)))
        return Sample(order[: min(length, on_piles)], tuple(drawn))

    return map(split, _orders(anywhere, len(anywhere), rng))


def outcomes(known: Knowledge, rng: Random) -> Iterator[Knowledge]:
    """Endless samples of what is known once the cards that are about to show have shown."""
    for turned, drawn in samples(known, known.unseen, known.showing, rng):
        from_piles = iter(turned)
        yield known.shown(from_piles, iter(drawn) if known.shuffled else from_piles)


def batches(stream: Iterator[Sample[int]], size: int) -> Iterator[tuple[Array, Array]]:
    """So many samples at a time, for a kernel: a row of `turned` cards for each, and of `drawn`."""
    while True:
        turned, drawn = zip(*islice(stream, size), strict=True)
        rows = Array.of_rows(int64, turned)
        yield rows, rows if drawn == turned else Array.of_rows(int64, drawn)


def _orders(cards: list[Name], length: int, rng: Random) -> Iterator[tuple[Name, ...]]:
    while True:
        rng.shuffle(cards)
        steps = rng.sample(range(len(cards)), len(cards))[:length]
        yield from (
            zip(*(cards[step:] + cards[:step] for step in steps), strict=True) if steps else [()]
        )
