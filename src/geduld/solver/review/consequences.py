"""What follows from a mistake: both ways are played on into the same guesses at the unseen cards.

Of several things that may go wrong, the one is told that most often happens after the player's way
alone. It must be so far beyond chance that other guesses show it too.
"""

import math
from collections.abc import Callable, Iterator
from itertools import accumulate, islice
from random import Random
from typing import NamedTuple

from geduld.engine.cards import Card
from geduld.engine.moves import Move
from geduld.engine.position import Position
from geduld.solver.coach.chance import glance, glance_plan
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.samples import Sample, samples
from geduld.solver.explain.blocking import blocking
from geduld.solver.explain.ways import Way, is_buried, named, place_of, untraced
from geduld.solver.results import Example, Fact, Place, Reason
from geduld.solver.review.pricing import SEED

GUESSES = 20
DEALS, NEW_CARDS = 2, 5
"""How often new cards show in a guess, where they are dealt and where they are turned."""
CLEAR, CLEAR_OF_MANY = 2.6, 3.1
"""By so many standard errors it must go wrong more often after the player's way: for what the fault
names, and for the likeliest of all other cards and piles, which may be so by luck."""
WORTH_SHOWING = 3
"""If it goes wrong in so many more guesses, one is shown as an example, even without figures."""


class Future(NamedTuple):
    """A way played on into one guess. Without `way_on`, the coach then finds nothing to do."""

    moves: tuple[Move, ...]
    positions: tuple[Position, ...]
    way_on: bool


class Trouble(NamedTuple):
    """Something that may go wrong: its text, whether it does, and the card that shows it."""

    code: str
    facts: dict[str, Fact]
    happens: Callable[[Future], bool]
    card: Card | None = None


class _Tally(NamedTuple):
    """How often a trouble follows the player's way. The first three members rank it."""

    is_clear: bool
    is_clear_and_named: bool
    more: int
    times: int
    trouble: Trouble


def consequence(
    known: Knowledge, played: Way, better: Way, suspects: tuple[Card, ...]
) -> tuple[Reason | None, Example | None]:
    """What goes wrong after `played`, and one guess that shows it. `suspects` are traced cards."""
    span = _span_of(known)
    guesses = list(islice(_guesses_at(known, Random(SEED)), GUESSES))
    pairs = [[_future(known, way, guess, span) for way in (played, better)] for guess in guesses]

    def tally(trouble: Trouble) -> _Tally:
        results = [(trouble.happens(own), trouble.happens(other)) for own, other in pairs]
        count, other = map(sum, zip(*results, strict=True))
        error = math.sqrt(sum(one != another for one, another in results))  # as in a sign test
        is_named = trouble.card is None or any(trouble.card is card for card in suspects)
        is_clear = count - other > error * (CLEAR if is_named else CLEAR_OF_MANY)
        return _Tally(is_clear, is_clear and is_named, count - other, count, trouble)

    is_clear, _, more, count, trouble = max(
        map(tally, _troubles(played, span)), key=lambda t: t[:3]
    )
    if more < WORTH_SHOWING:
        return None, None
    telling = [own for own, other in pairs if trouble.happens(own) > trouble.happens(other)]
    typical = sorted(telling, key=lambda each: len(each.moves))[len(telling) // 2]
    facts = {**trouble.facts, "guesses": GUESSES, "count": count, "other": count - more}
    told = Reason(f"consequence.{trouble.code}", facts) if is_clear else None
    return told, _example(played, typical, trouble)


def _guesses_at(known: Knowledge, rng: Random) -> Iterator[Sample[Card]]:
    """Endless guesses at the order in which all unseen cards show."""
    return samples(known, known.unseen, len(known.unseen), rng)


def _future(known: Knowledge, way: Way, guess: Sample[Card], span: int) -> Future:
    """The way, and quick plans after it until new cards have shown `span` times and are tidied."""
    turned = iter(guess.turned)
    drawn = iter(guess.drawn) if known.shuffled else turned
    moves, positions = list(way.moves), way.positions[:]
    plan: tuple[Move, ...] = ()
    for _ in range(span):
        moves += plan
        positions += islice(accumulate(plan, way.rules.apply, initial=positions[-1]), 1, None)
        known = known._replace(position=positions[-1])
        if not known.showing:
            return Future(tuple(moves), tuple(positions), way_on=False)
        known = known.shown(turned, drawn)
        positions[-1] = known.position
        if not known.unseen:
            return Future(tuple(moves), tuple(positions), way_on=glance(known) == 1)
        plan = glance_plan(known)
    moves += plan[:-1]
    positions += islice(accumulate(plan[:-1], way.rules.apply, initial=positions[-1]), 1, None)
    return Future(tuple(moves), tuple(positions), way_on=bool(plan))


def _troubles(played: Way, span: int) -> Iterator[Trouble]:
    """All that is looked for at the end of a future."""
    rules, start, patience = played.rules, played.start, played.rules.patience
    only_deals = not (patience.big_pile or patience.face_down)
    if only_deals and len(start.stock.down) <= patience.piles:
        yield Trouble("no_win", {}, lambda future: not future.way_on)
        return
    when = Reason("span.deals" if only_deals else "span.cards", {"count": span})
    yield Trouble("stuck", {"when": when}, lambda future: not future.way_on)

    def buried(card: Card) -> Trouble:
        facts: dict[str, Fact] = {"card": named(card), "when": when}
        return Trouble("buried", facts, lambda f: is_buried(rules, card, f.positions[-1]), card)

    def unturned(pile: int, card: Card) -> Trouble:
        down, facts = start.piles[pile].down, dict[str, Fact](pile=pile, when=when)
        return Trouble("unturned", facts, lambda f: f.positions[-1].piles[pile].down == down, card)

    for pile, (down, up) in enumerate(start.piles[1:], 1):
        if down:
            yield unturned(pile, up[0])
        if not played.has_big_pile:  # the highest cards go up last, so they lose nothing below
            yield from (buried(card) for card in up if card.rank != rules.pile_ranks[-1])


def _span_of(known: Knowledge) -> int:
    """A dealt game is played on only up to its last deal, unless that is the next one."""
    patience = known.rules.patience
    if patience.big_pile or patience.face_down:
        return NEW_CARDS
    return max(1, min(DEALS, -(-len(known.position.stock.down) // patience.piles) - 1))


def _example(played: Way, shown: Future, trouble: Trouble) -> Example:
    end = shown.positions[-1]
    places: tuple[Place, ...] = ()
    facts = {name: fact for name, fact in trouble.facts.items() if name != "when"}
    outcome = Reason(f"example.{trouble.code}", facts)
    if trouble.card and (place := place_of(trouble.card, end)):
        places = (place,)
        if "card" in facts:
            outcome = Reason(outcome.code, {"card": Card(*trouble.card)})
    elif blockade := blocking(played.rules, end):
        outcome = Reason("fault.told", {"sentences": (outcome, blockade.gist)})
        places = blockade.places
    return Example(shown.moves, tuple(map(untraced, shown.positions)), 0, outcome, places)
