"""Shows samples of the unseen cards to a way and plays on, to correct the network's estimate.

The unseen cards come in a given order, wherever a way turns one up. So two ways that uncover
different piles still meet the same cards.
"""

from typing import NamedTuple

from geduld.solver.kernels.kontraer.board import (
    CARDS,
    FOUNDATION,
    STOCK,
    STOCK_PLACES,
    Deal,
    turned,
)
from geduld.solver.kernels.kontraer.lookahead import (
    GLANCE_BREADTH,
    LAST_STEP,
    Outlook,
    Workspace,
    best_way,
    glance,
    take_way,
)
from geduld.solver.kernels.kontraer.moves import ONE_DRAW, parts
from geduld.solver.kernels.kontraer.tree import ROOT
from geduld.solver.runtime.arrays import Grid, Integers, Reals
from geduld.solver.runtime.calls import entry, kernel

TURNS = 4
"""How often a rollout shows new cards."""
BREADTH = 4
SETTLED = 0.04
"""A rollout ends early once its chance is this near to 0 or to 1."""


class Orders(NamedTuple):
    """One row for each sample: the cards that piles turn up, and those that draws show."""

    turned: Grid
    drawn: Grid


@entry
def chance_after(
    deal: Deal, scratch: Deal, outlook: Outlook, way: int, room: Workspace, orders: Orders
) -> float:
    """The mean chance of winning after a way's new card."""
    chances = 0.0
    for sample in range(len(orders.drawn)):
        _copy_cards(deal, scratch)
        take_sampled_way(scratch, outlook, way, room.state, orders, sample, 0)
        chances += glance(scratch, room, GLANCE_BREADTH)[0]
    return chances / len(orders.drawn)


@entry
def roll_out(
    deal: Deal,
    scratch: Deal,
    outlook: Outlook,
    way: int,
    room: Workspace,
    orders: Orders,
    changes: Reals,
) -> int:
    """For each sample, note how the chance changes after its first card. Returns the turns played.

    The first card's own effect is left out, because the caller knows its mean exactly.
    """
    played = 0
    for sample in range(len(orders.drawn)):
        _copy_cards(deal, scratch)
        shown = take_sampled_way(scratch, outlook, way, room.state, orders, sample, 0)
        first, found = glance(scratch, room, BREADTH)
        chance, turns = first, 1
        while turns < TURNS and found and SETTLED < chance < 1 - SETTLED:
            best = best_way(room.outlook, found)
            shown = take_sampled_way(scratch, room.outlook, best, room.state, orders, sample, shown)
            chance, found = glance(scratch, room, BREADTH)
            turns += 1
        changes[sample] = chance - first
        played += turns
    return played


@entry
def take_sampled_way(
    deal: Deal, outlook: Outlook, way: int, state: Integers, orders: Orders, sample: int, shown: int
) -> int:
    """Take a way so that it shows the sample's next cards. Returns `shown` with those added."""
    start, last = outlook.tree.states[ROOT], outlook.ways[way, LAST_STEP]
    if last == ONE_DRAW:
        depth = -turned(start[STOCK])
        for place in range(STOCK_PLACES):
            if start[STOCK] >> place & 1:
                if 0 <= depth < deal.level:
                    deal.cards[STOCK, place] = card = _next_card(orders.drawn[sample], shown)
                    shown |= card
                depth += 1
    else:
        pile, card = parts(last)[0], _next_card(orders.turned[sample], shown)
        deal.cards[pile, (start[pile] >> CARDS) - 1] = card
        shown |= card
    take_way(deal, outlook, way, state)
    return shown


@kernel
def _next_card(order: Integers, shown: int) -> int:
    place = 0
    while order[place] & shown:
        place += 1
    return int(order[place])


@kernel
def _copy_cards(deal: Deal, scratch: Deal) -> None:
    for pile in range(FOUNDATION):
        for place in range(STOCK_PLACES):
            scratch.cards[pile, place] = deal.cards[pile, place]
