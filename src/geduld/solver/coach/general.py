"""The planner for any variant: the best ways to a new card race on samples of that card."""

import math
from random import Random
from typing import NamedTuple

from geduld.engine.cards import UNSEEN
from geduld.engine.moves import DRAW
from geduld.engine.seen import looks_for_free
from geduld.solver.coach.families import general_family
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.race import Terms, race
from geduld.solver.coach.samples import batches, samples
from geduld.solver.kernels.advice.foresight import GLANCE_CAPACITY, new_trial, try_samples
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
from geduld.solver.kernels.board.moves import ONE_DRAW
from geduld.solver.kernels.network import Weights
from geduld.solver.results import Plan
from geduld.solver.runtime.arrays import Array, float64, int64

CAPACITY = 1 << 15
HOPELESS = 0.06
"""A way is not tried if it looks this much less likely to win than the best."""
CERTAIN = 0.99
"""If the best way looks this likely to win, it is taken untried."""
ROUNDS = 2

Line = tuple[int, ...]


class Effort(NamedTuple):
    """How hard a plan is tried. Limits in positions make the advice the same everywhere."""

    nodes: int
    candidates: int = 1
    samples: int = 0
    """For each candidate in each round."""
    glance: int = 0
    """The nodes that are searched after a sample's cards have shown."""
    trust: float = 0.0
    """How much a candidate's own score counts, if the samples of all rounds together count 1."""


STOCK_SEEN = Effort(nodes=1500, candidates=6, samples=24, glance=80, trust=0.25)
FIRST_PASS = Effort(nodes=400, candidates=4, samples=16, glance=30, trust=0.5)
DEALT = Effort(nodes=3000, candidates=4, samples=16, glance=80, trust=1.0)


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
    best, *others = candidates = _candidates(out, found, effort.candidates)
    if others:
        best = _best_of(candidates, known, start, codes, out.network.weights, effort)
    return decode(rules, position, best)


def _candidates(out: Outlook, found: int, most: int) -> dict[Line, float]:
    """The lines of the best ways with their chances, the best first."""
    ways, room = out.ways[:found], Array.empty(int64, LONGEST_WAY)
    scores = ways.column(SCORE)
    lines: dict[Line, float] = {}
    for way in sorted(range(found), key=scores.__getitem__, reverse=True):
        chance, best = chance_of(scores[way]), max(lines.values(), default=0)
        if len(lines) == most or best > min(CERTAIN, chance + HOPELESS):
            break
        length = trace(out, ways[way, LAST_NODE], ways[way, LAST_MOVE], room)
        lines.setdefault(tuple(room[:length].tolist()), chance)
    return lines


def _best_of(
    priors: dict[Line, float],
    known: Knowledge,
    start: Encoded,
    codes: list[int],
    weights: Weights,
    effort: Effort,
) -> Line:
    unshown, setup = _unshown(known), start.setups[0]
    width = max(min(setup.cards_turned or setup.piles, unshown), 1)
    size = min(effort.samples, len(codes))
    rounds = 1 if width == 1 and size == len(codes) else ROUNDS  # one round may try every card
    trial, chances = new_trial(weights), Array.empty(float64, size)

    def run(line: Line, batch: tuple[Array, Array]) -> tuple[list[float], int]:
        cards, moves = batch[line[-1] == ONE_DRAW], Array.of(int64, line)
        try_samples(*start, unshown, moves, cards, trial, effort.glance, chances)
        return chances.tolist(), size

    guesses = batches(samples(known, codes, width, Random(0)), size)
    return race(priors, guesses, run, Terms(effort.trust * size * rounds, rounds))
