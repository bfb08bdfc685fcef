"""The attempts that the solver makes, one after another: how large a tree, grown in which style.

Most deals need only the first. Where that fails, the search has usually entered a vast dead end,
which another order avoids. So it starts again with other weights. Most attempts are streamlined:
they skip moves back from a foundation, and idle splits before a deal.
"""

from collections.abc import Iterator
from functools import lru_cache

from geduld.engine.variant import Variant
from geduld.solver.kernels.proof.evaluation import FOR_A_BIG_PILE, FOR_A_TALON, Weights
from geduld.solver.kernels.proof.tree import Style

Attempt = tuple[int, Style]

FIRST_CAPACITY = 3_000
MAX_CAPACITY = 840_000
"""Nodes in a tree. With its table and its heaps, the largest takes about 170 MB."""
NOISE = 10
VISIT = 200
SPLIT_COST = 30
BACK_COST = 60

_RESTARTS = (4_000,) * 9 + (10_000,) * 3
_LATE_RESTARTS = (8_000,) * 30 + (100_000,) * 10
_WIDENING = (4_000, 10_000, 12_000, 25_000, 60_000, 150_000, 50_000, 330_000)
_THOROUGH_WIDTHS = (12_000, 50_000)

# After the first attempt, any win counts for more than a short one.
_RETRIES_WITH_A_TALON = (
    Weights(
        move=2,
        face_down=17,
        covered=1,
        blocked=2,
        next_buried=9,
        misfit=56,
        high_head=16,
        occupied=-7,
        mixed=20,
        low_bottom=-6,
        lead=-2,
        spread=23,
        hiding=25,
        whim=20,
    ),
    FOR_A_TALON._replace(
        move=4,
        face_down=8,
        covered=3,
        blocked=12,
        next_buried=4,
        misfit=30,
        high_head=13,
        spread=20,
        whim=6,
    ),
)
_RETRIES_WITH_A_BIG_PILE = (
    FOR_A_BIG_PILE._replace(move=2, draw=0, passed_over=40, in_stock=30, face_down=40, whim=300),
    FOR_A_BIG_PILE._replace(move=2, draw=0, passed_over=60, in_stock=50, face_down=20, whim=100),
    FOR_A_BIG_PILE._replace(move=2, draw=0, passed_over=80, whim=200),
)


def attempts_for(variant: Variant, deals: int) -> Iterator[Attempt]:
    """The attempts at a position that has this many deals to come.

    With deals to come, a larger tree is a wider beam, which helps wins and proofs alike. Some wins
    need a skipped move there, so thorough attempts come in between. Otherwise a proof gains nothing
    from a tree that is too small, so it gets the largest at once.
    """
    yield FIRST_CAPACITY, _first_style(variant)
    retries, early = _retries(variant), _WIDENING if deals else _RESTARTS
    for number, capacity in enumerate((*early, MAX_CAPACITY, *_LATE_RESTARTS), 1):
        weights = seeded(retries[number % len(retries)], number)
        style = Style(weights, noise=NOISE, finds_knots=not variant.patience.twins)
        if deals:
            style = style._replace(visit=VISIT)
        is_thorough = number > len(early) or (deals and capacity in _THOROUGH_WIDTHS)
        yield capacity, thorough(style) if is_thorough else style


def _retries(variant: Variant) -> tuple[Weights, ...]:
    return _RETRIES_WITH_A_BIG_PILE if variant.cards_turned else _RETRIES_WITH_A_TALON


@lru_cache(maxsize=256)
def _first_style(variant: Variant) -> Style:
    """Looking for knots pays at once only where they are common."""
    if not variant.cards_turned:
        return Style(FOR_A_TALON, visit=100)
    is_knotty = variant.only_highest_into_empty and not variant.patience.twins
    return Style(FOR_A_BIG_PILE, finds_knots=is_knotty)


def hasty_style(variant: Variant) -> Style:
    """The style of a small search for any win at all."""
    return Style(_retries(variant)[1]._replace(whim=0))


def seeded(weights: Weights, number: int) -> Weights:
    """The weights with whims of their own for each number."""
    return weights._replace(seed=number * 2654435761 % 2**31)


def thorough(style: Style) -> Style:
    """The same style with no move skipped. That finds most wins later, but can prove a loss."""
    return style._replace(split_cost=SPLIT_COST, back_cost=BACK_COST, finds_knots=True)
