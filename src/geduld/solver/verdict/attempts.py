"""The attempts that the solver makes, one after another: how large a tree, grown in which style.

Most deals need only the first. Where that fails, the search has usually entered a vast dead end,
which another order avoids. So it starts again with other weights. The early attempts are
streamlined: they skip moves back from a foundation, and idle splits before a deal.
"""

from collections.abc import Iterator

from geduld.engine.variant import Variant
from geduld.solver.kernels.proof.evaluation import FOR_A_BIG_PILE, FOR_A_TALON
from geduld.solver.kernels.proof.tree import Style

Attempt = tuple[int, Style]

FIRST_CAPACITY = 3_000
MAX_CAPACITY = 900_000
"""Nodes in a tree. With its table and its heaps, the largest takes about 165 MB."""
NOISE = 10
SPLIT_COST = 30
BACK_COST = 60

_RESTARTS = (4_000,) * 9 + (10_000,) * 3
_LATE_RESTARTS = (8_000,) * 30 + (100_000,) * 10
_WIDENING = (6_000, 12_000, 25_000, 50_000, 120_000, 350_000, MAX_CAPACITY)

# After the first attempt, any win counts for more than a short one.
_RETRY_WITH_A_TALON = FOR_A_TALON._replace(
    move=4,
    face_down=8,
    covered=3,
    blocked=12,
    next_buried=4,
    misfit=30,
    high_head=13,
    spread=20,
    whim=6,
)
_RETRIES_WITH_A_BIG_PILE = (
    FOR_A_BIG_PILE._replace(move=2, draw=0, passed_over=40, in_stock=30, face_down=40, whim=300),
    FOR_A_BIG_PILE._replace(move=2, draw=0, passed_over=60, in_stock=50, face_down=20, whim=100),
    FOR_A_BIG_PILE._replace(move=2, draw=0, passed_over=80, whim=200),
)


def attempts_for(variant: Variant, deals: int) -> Iterator[Attempt]:
    """The attempts at a position that has this many deals to come.

    With deals to come, a larger tree is a wider beam, which helps wins and proofs alike. Otherwise
    a proof gains nothing from a tree that is too small, so it gets the largest at once.
    """
    first = FOR_A_BIG_PILE if variant.cards_turned else FOR_A_TALON
    retries = _RETRIES_WITH_A_BIG_PILE if variant.cards_turned else (_RETRY_WITH_A_TALON,)
    streamlined = _WIDENING if deals else _RESTARTS
    yield FIRST_CAPACITY, Style(first)
    for number, capacity in enumerate((*streamlined, MAX_CAPACITY, *_LATE_RESTARTS), 1):
        weights = retries[number % len(retries)]._replace(seed=number * 2654435761 % 2**31)
        style = Style(weights, noise=NOISE, finds_knots=not variant.patience.twins)
        yield capacity, style if number <= len(streamlined) else thorough(style)


def thorough(style: Style) -> Style:
    """The same style with no move skipped. That finds most wins later, but can prove a loss."""
    return style._replace(split_cost=SPLIT_COST, back_cost=BACK_COST, finds_knots=True)
