"""The planner for Königsbergerin's own rules: the best positions to deal from race on samples."""

from random import Random

from geduld.engine.moves import DRAW
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.race import Heat, Terms, race, winner_of
from geduld.solver.coach.samples import batches, samples
from geduld.solver.kernels.board.encoding import Encoded, decode, encode_seen
from geduld.solver.kernels.board.lines import line_to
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
from geduld.solver.kernels.proof.endings import new_ending
from geduld.solver.results import Plan
from geduld.solver.runtime.arrays import Array, float64
from geduld.solver.verdict.attempts import hasty_style

STYLE = Style(move_cost=2, max_idle=3)
NODES = 10_000
USUAL = (
    Heat(8, 0.35, depth=1, glance=120, samples=16, terms=Terms(20, 4, 30_000, 4e-8), doubt=0.018),
    Heat(3, 0.15, depth=2, glance=120, samples=16, terms=Terms(40, 14, 60_000, 4e-8), doubt=0.06),
)
LAST_DEAL = (Heat(16, 2.0, depth=1, glance=0, samples=10, terms=Terms(3, 8, 60_000), doubt=0.018),)
"""After the last deal a rollout plays to the end, which says far more than the score does."""


def plan(known: Knowledge) -> Plan:
    """The moves up to the next deal."""
    tree, start, codes = _searched(known, NODES)
    heats = USUAL if len(codes) > COLUMNS else LAST_DEAL
    ending = new_ending(hasty_style(known.rules.variant))

    def raced(priors: dict[int, float], heat: Heat) -> dict[int, float]:
        trial = new_tree(heat.glance, start.setups.copy(), tree.weights)
        chances = Array.empty(float64, heat.samples)

        def run(node: int, batch: tuple[Array, Array]) -> tuple[list[float], int]:
            boards = tree.nodes[node:]
            work = try_deals(trial, ending, STYLE, heat.glance, boards, batch[1], chances)
            return chances.tolist(), work

        rows = samples(known, codes, heat.depth * COLUMNS, Random(heat.depth))
        return race(priors, batches(rows, heat.samples), run, heat.terms)

    best = winner_of(_candidates(tree, heats[0]), heats, raced)
    line = line_to(tree.nodes, best, start, short=True)
    return (*decode(known.rules, known.position, line), DRAW)


def quick_plan(known: Knowledge, nodes: int) -> Plan:
    """The moves to the position with the best score, and the deal."""
    tree, start, _ = _searched(known, nodes)
    line = line_to(tree.nodes, tree.progress[0].best, start, short=False)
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


def _candidates(tree: Tree, heat: Heat) -> dict[int, float]:
    """The best nodes with their chances. They tend to be alike, so half differ in foundations."""
    ratings, best = tree.ratings[: tree.progress[0].size], tree.progress[0].best
    if logistic((top := ratings[best, MERIT]) / SCALE) >= 1 - heat.doubt:
        return {best: 1.0}
    merits, heights = ratings.column(MERIT), ratings.column(HEIGHTS)
    close = [node for node, merit in enumerate(merits) if merit >= top - heat.margin * SCALE]
    close.sort(key=merits.__getitem__, reverse=True)
    first_with: dict[int, int] = {}
    for node in close:
        first_with.setdefault(heights[node], node)
        if len(first_with) == heat.ways // 2:
            break
    chosen = list(dict.fromkeys([*first_with.values(), *close[: heat.ways]]))
    return {node: logistic(merits[node] / SCALE) for node in chosen[: heat.ways]}
