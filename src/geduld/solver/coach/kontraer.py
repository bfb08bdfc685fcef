"""The planner for Konträr's own rules: the best ways meet each next card, and close ones race."""

import math
from random import Random

from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.race import Terms, race
from geduld.solver.coach.samples import batches, samples
from geduld.solver.kernels.kontraer.board import Deal, bit, encode
from geduld.solver.kernels.kontraer.judgement import new_network
from geduld.solver.kernels.kontraer.lookahead import (
    GLANCE_BREADTH,
    GLANCE_NODES,
    POINTS,
    SCORE,
    Outlook,
    Workspace,
    chance_of,
    explore,
    new_outlook,
    new_room,
    steps_of,
    take_way,
)
from geduld.solver.kernels.kontraer.moves import decode
from geduld.solver.kernels.kontraer.rollouts import TURNS, Orders, chance_after, roll_out
from geduld.solver.results import Plan
from geduld.solver.runtime.arrays import Array, Integers, float64

BREADTH = 100
NODES = 1 << 15
SHORTLIST = 6
LOOKED_AT = 40
"""The shortlist is made from this many of the best ways."""
MARGIN = 0.4
"""A way is dropped if its log odds are this far below the best."""
CERTAIN = 0.985
"""If the best way's estimated chance is this high, it is taken at once."""
TRUST = 0.15
"""How much a way's own estimate counts, if the mean over its new cards counts 1.

It comes from a wider search than that mean, and errs in other ways.
"""
CLOSE = 0.14
"""Ways whose log odds are this near the best one's go on to a race of rollouts."""
IN_DOUBT = 0.06
"""There is no race if the best chance is this near to 0 or to 1."""
RACERS, ROUND = 3, 16
RACE = Terms(trust=45, rounds=14, most_work=2500, price=5e-6)
"""Work is counted in the turns that rollouts play."""


def plan(known: Knowledge) -> Plan:
    """The moves up to the next new card; none if there is no way on."""
    deal, state = encode(known.position, known.rules.level or 1)
    room, outlook = new_room(new_network(remembered=NODES)), new_outlook(NODES)
    if not (found := explore(deal, outlook, state, room.network, GLANCE_BREADTH)):
        return ()
    if chance_of(max(outlook.ways[:found].column(SCORE))) <= CERTAIN:
        found = explore(deal, outlook, state, room.network, BREADTH)
    best, *others = ways = _shortlist(deal, outlook, found, room.state)
    if others:
        best = _best_of(ways, known, deal, outlook, room)
    return decode(steps_of(deal, outlook, best))


def quick_plan(known: Knowledge, nodes: int) -> Plan:
    """The way that the network likes best, without rollouts."""
    deal, outlook, scores = _searched(known, nodes)
    return decode(steps_of(deal, outlook, scores.index(max(scores)))) if scores else ()


def appraise(known: Knowledge, nodes: int) -> float:
    """The network's log odds for the best way to a new card; minus infinity if there is none."""
    return max(_searched(known, nodes)[2], default=-math.inf) / POINTS


def _searched(known: Knowledge, nodes: int) -> tuple[Deal, Outlook, list[int]]:
    """The ways and their scores. The larger tree is used only if the smaller one holds no way."""
    (deal, state), network = encode(known.position, known.rules.level or 1), new_network()
    for capacity in GLANCE_NODES, NODES:
        outlook = new_outlook(capacity)
        found = explore(deal, outlook, state, network, nodes)
        if found or outlook.tree.unused[0] < capacity // 2:
            break
    return deal, outlook, outlook.ways[:found].column(SCORE)


def _best_of(
    ways: list[int], known: Knowledge, deal: Deal, outlook: Outlook, room: Workspace
) -> int:
    cards, scratch = [*map(bit, known.unseen)], Deal(deal.cards.copy(), deal.level)
    each_card = Orders(*next(batches(samples(known, cards, deal.level, Random(0)), len(cards))))
    chances, changes = dict[int, float](), Array.empty(float64, ROUND)
    for way in ways:
        tried = chance_after(deal, scratch, outlook, way, room, each_card)
        chances[way] = (tried + TRUST * chance_of(outlook.ways[way, SCORE])) / (1 + TRUST)
    best, *others = sorted(ways, key=chances.__getitem__, reverse=True)
    if (doubt := chances[best] * (1 - chances[best])) < IN_DOUBT:
        return best
    close = [way for way in others if chances[way] > chances[best] - CLOSE * doubt]

    def run(way: int, batch: tuple[Array, Array]) -> tuple[list[float], int]:
        turns = roll_out(deal, scratch, outlook, way, room, Orders(*batch), changes)
        return [chances[way] + change for change in changes.tolist()], turns

    orders = batches(samples(known, cards, TURNS * deal.level, Random(0)), ROUND)
    racers = {way: chances[way] for way in [best, *close][:RACERS]}
    return next(iter(race(racers, orders, run, RACE)))


def _shortlist(deal: Deal, outlook: Outlook, found: int, state: Integers) -> list[int]:
    """The best ways. Those that differ only in steps that can wait count as one."""
    scores = outlook.ways[:found].column(SCORE)
    ranked = sorted(range(found), key=scores.__getitem__, reverse=True)
    top = scores[ranked[0]]
    if chance_of(top) > CERTAIN:
        return ranked[:1]
    first_to: dict[tuple[int, ...], int] = {}
    for way in ranked[:LOOKED_AT]:
        if len(first_to) == SHORTLIST or scores[way] < top - MARGIN * POINTS:
            break
        take_way(deal, outlook, way, state)
        first_to.setdefault(tuple(state.tolist()), way)
    return list(first_to.values())
