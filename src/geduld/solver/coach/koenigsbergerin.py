"""The planner for Königsbergerin's own rules: the best positions to deal from race on samples."""

from random import Random
from typing import NamedTuple

from geduld.engine.moves import DRAW
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.race import Terms, race
from geduld.solver.coach.samples import batches, samples
from geduld.solver.kernels.board.encoding import Encoded, decode, encode_seen
from geduld.solver.kernels.board.lines import line_to, shorten
from geduld.solver.kernels.koenigsbergerin.features import COLUMNS
from geduld.solver.kernels.koenigsbergerin.foresight import try_deals
from geduld.solver.kernels.koenigsbergerin.tree import (
    HEIGHTS,
    MERIT,
    SCORE,
    Style,
    Tree,
    grow,
    new_tree,
)
from geduld.solver.kernels.koenigsbergerin.weights import SCALE, shipped_weights
from geduld.solver.kernels.odds import logistic
from geduld.solver.results import Plan
from geduld.solver.runtime.arrays import Array, float64

STYLE = Style(move_cost=2, max_idle=3)
NODES = 10_000
SAFE_SCORE = 4 * SCALE
"""Above this the game is all but won, and the score alone decides."""


class Effort(NamedTuple):
    """The limits for choosing among the candidate positions. Work is counted in rollouts."""

    candidates: int
    margin: int
    """How far behind the best score a candidate may be."""
    samples: int
    """For each candidate in each round."""
    glance: int
    """How many nodes one rollout may use."""
    terms: Terms


USUAL = Effort(8, SCALE // 4, samples=16, glance=120, terms=Terms(30, 9, most_work=400, price=2e-6))
LAST_DEAL = Effort(16, 2 * SCALE, samples=10, glance=500, terms=Terms(3, 6, most_work=240))
"""After the last deal a rollout plays to the end, which says far more than the score does."""


def plan(known: Knowledge) -> Plan:
    """The moves up to the next deal."""
    tree, start, codes = _searched(known, NODES)
    effort = USUAL if len(codes) > COLUMNS else LAST_DEAL
    trial = new_tree(effort.glance, start.setups.copy(), tree.weights)
    chances = Array.empty(float64, effort.samples)

    def run(node: int, batch: tuple[Array, Array]) -> tuple[list[float], int]:
        try_deals(trial, STYLE, effort.glance, tree.nodes[node:], batch[1], chances)
        return chances.tolist(), effort.samples

    deals = batches(samples(known, codes, COLUMNS, Random(0)), effort.samples)
    line = line_to(tree.nodes, race(_candidates(tree, effort), deals, run, effort.terms), start)
    return (*decode(known.rules, known.position, shorten(line, start)), DRAW)


def quick_plan(known: Knowledge, nodes: int) -> Plan:
    """The moves to the position with the best score, and the deal."""
    tree, start, _ = _searched(known, nodes)
    line = line_to(tree.nodes, tree.progress[0].best, start)
    return (*decode(known.rules, known.position, line), DRAW)


def appraise(known: Knowledge, nodes: int) -> float:
    """That position's score, as log odds."""
    tree = _searched(known, nodes)[0]
    return int(tree.ratings[tree.progress[0].best, SCORE]) / SCALE


def _searched(known: Knowledge, nodes: int) -> tuple[Tree, Encoded, list[int]]:
    """A grown tree, its start, and the codes of the unseen cards."""
    start, codes = encode_seen(known.rules, known.position, known.unseen)
    weights = shipped_weights()
    grow(tree := new_tree(nodes, start.setups, weights), start.boards, STYLE, nodes)
    return tree, start, codes


def _candidates(tree: Tree, effort: Effort) -> dict[int, float]:
    """The best nodes with their chances. They tend to be alike, so half differ in foundations."""
    ratings, best = tree.ratings[: tree.progress[0].size], tree.progress[0].best
    if (top := ratings[best, MERIT]) > SAFE_SCORE:
        return {best: 1.0}
    merits, heights = ratings.column(MERIT), ratings.column(HEIGHTS)
    close = [node for node, merit in enumerate(merits) if merit >= top - effort.margin]
    close.sort(key=merits.__getitem__, reverse=True)
    first_with: dict[int, int] = {}
    for node in close:
        first_with.setdefault(heights[node], node)
        if len(first_with) == effort.candidates // 2:
            break
    chosen = list(dict.fromkeys([*first_with.values(), *close[: effort.candidates]]))
    return {node: logistic(merits[node] / SCALE) for node in chosen[: effort.candidates]}
