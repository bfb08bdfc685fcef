"""The planner for any variant: the best ways to a new card race on samples of that card."""

import heapq
import math
from functools import partial
from random import Random
from typing import NamedTuple

from geduld.engine.cards import UNSEEN
from geduld.engine.moves import DRAW
from geduld.engine.seen import looks_for_free
from geduld.solver.coach.families import general_family
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.race import Heat, Terms, race, winner_of
from geduld.solver.coach.samples import batches, samples
from geduld.solver.kernels.advice.foresight import GLANCE_CAPACITY, Rollouts, new_trial, try_samples
from geduld.solver.kernels.advice.judgement import weights_for
from geduld.solver.kernels.advice.ways import (
    LAST_MOVE,
    LAST_NODE,
    LONGEST_WAY,
    POINTS,
    SCORE,
    Outlook,
    chance_of,
    explore,
    new_outlook,
    trace,
)
from geduld.solver.kernels.board.encoding import Encoded, decode, encode_seen
from geduld.solver.results import Plan
from geduld.solver.runtime.arrays import Array, float64, int64
from geduld.solver.verdict.attempts import hasty_style

CAPACITY = 1 << 15
TRACED = 4
"""So many ways are looked at for each candidate, since several may come to the same moves."""

Line = tuple[int, ...]


class Effort(NamedTuple):
    """How hard a plan is tried. Limits in positions make the advice the same everywhere."""

    nodes: int
    heats: tuple[Heat, ...] = ()


STOCK_SEEN = Effort(
    3000,
    (
        Heat(8, 0.6, depth=1, glance=50, samples=24, terms=Terms(4, 1)),
        Heat(5, 0.4, depth=5, glance=40, samples=21, terms=Terms(12, 12, 55_000, 1e-7)),
    ),
)
FIRST_PASS = Effort(
    3000,
    (
        Heat(6, 0.35, depth=1, glance=50, samples=16, terms=Terms(12, 2)),
        Heat(3, 0.1, depth=4, glance=30, samples=16, terms=Terms(30, 6, 30_000, 3e-7), doubt=0.04),
    ),
)
DEALT = Effort(
    6000,
    (
        Heat(8, 0.35, depth=1, glance=100, samples=16, terms=Terms(16, 3, 25_000)),
        Heat(4, 0.2, depth=3, glance=100, samples=16, terms=Terms(20, 8, 60_000, 1e-7), doubt=0.03),
    ),
)


def plan(known: Knowledge) -> Plan:
    """The moves up to the next new card; none if there is no way on."""
    if not known.rules.variant.cards_turned:
        return _plan_with(known, DEALT)
    return _plan_with(known, FIRST_PASS if _unshown(known) else STOCK_SEEN)


def quick_plan(known: Knowledge, nodes: int) -> Plan:
    """The way that the network likes best, without rollouts."""
    return _plan_with(known, Effort(nodes))


def appraise(known: Knowledge, nodes: int) -> float:
    """The network's log odds for the best way to a new card; minus infinity if there is none."""
    start, _ = encode_seen(known.rules, known.position, known.unseen)
    for capacity in GLANCE_CAPACITY, 8 * GLANCE_CAPACITY:
        out = _outlook(known, capacity)
        if explore(*start, _unshown(known), out, nodes, 0):
            return int(out.ways[out.tally[0].best, SCORE]) / POINTS
        if not out.waiting[0]:
            break
    return -math.inf


def _unshown(known: Knowledge) -> int:
    return known.position.stock.down.count(UNSEEN)


def _outlook(known: Knowledge, capacity: int) -> Outlook:
    return new_outlook(capacity, weights_for(general_family(known.rules.variant)))


def _plan_with(known: Knowledge, effort: Effort) -> Plan:
    rules, position, unseen, _ = known
    if looks_for_free(rules, position):
        return (DRAW,)
    (start, codes), unshown = encode_seen(rules, position, unseen), _unshown(known)
    out = _outlook(known, CAPACITY)
    found = explore(*start, unshown, out, effort.nodes, 0)
    found = found or explore(*start, unshown, out, effort.nodes, 1)
    if not found:
        return ()
    ranked = _candidates(out, found, max((heat.ways for heat in effort.heats), default=1))
    best = winner_of(ranked, effort.heats, partial(_raced, known, start, codes))
    return decode(rules, position, best)


def _candidates(out: Outlook, found: int, most: int) -> dict[Line, float]:
    """The lines of the best ways with their chances, the best first."""
    ways, room = out.ways[:found], Array.empty(int64, LONGEST_WAY)
    scores = ways.column(SCORE)
    lines: dict[Line, float] = {}
    for way in heapq.nlargest(TRACED * most, range(found), key=scores.__getitem__):
        length = trace(out, ways[way, LAST_NODE], ways[way, LAST_MOVE], room)
        lines.setdefault(tuple(room[:length].tolist()), chance_of(scores[way]))
        if len(lines) == most:
            break
    return lines


def _raced(
    known: Knowledge, start: Encoded, codes: list[int], priors: dict[Line, float], heat: Heat
) -> dict[Line, float]:
    """The ways with their chances after the race, the best first."""
    variant, unshown, setup = known.rules.variant, _unshown(known), start.setups[0]
    length = heat.depth * max(min(setup.cards_turned or setup.piles, unshown), 1)
    size, terms = heat.samples, heat.terms
    if len(codes) <= size and length == 1:  # one round tries every card
        size, terms = len(codes), terms._replace(rounds=1)
    elif len(codes) <= size:
        size -= size % len(codes)
    trial = new_trial(weights_for(general_family(variant)), hasty_style(variant))
    chances = Array.empty(float64, size)

    def run(line: Line, batch: tuple[Array, Array]) -> tuple[list[float], int]:
        rollouts = Rollouts(*batch, heat.glance, heat.depth)
        work = try_samples(start, unshown, Array.of(int64, line), rollouts, trial, chances)
        return chances.tolist(), work

    guesses = batches(samples(known, codes, length, Random(heat.depth), apart=heat.depth > 1), size)
    return race(priors, guesses, run, terms)
