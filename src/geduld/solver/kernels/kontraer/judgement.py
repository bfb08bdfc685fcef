"""The network's opinion of a position of Konträr."""

from pathlib import Path
from typing import NamedTuple

from geduld.solver.kernels.kontraer.board import STATE_WORDS, STOCK, STOCK_PLACES, Deal
from geduld.solver.kernels.kontraer.features import TABLE_ROWS, Sketch, describe, new_sketch
from geduld.solver.kernels.kontraer.tree import scramble
from geduld.solver.kernels.network import Sums, Weights, estimate, new_sums, read_weights
from geduld.solver.runtime.arrays import Array, Integers, Reals, float64, int64
from geduld.solver.runtime.calls import entry

WEIGHTS_FILE = Path(__file__).with_name("weights.npy")


class Network(NamedTuple):
    """What one search needs to judge positions."""

    weights: Weights
    sums: Sums
    sketch: Sketch
    keys: Integers
    odds: Reals
    """Recent estimates under their `keys`. Rollouts come to the same positions again and again."""


def new_network(weights: Weights | None = None, remembered: int = 1) -> Network:
    """A network with room of its own, by default with the fitted weights.

    It keeps `remembered` estimates, which is a power of two.
    """
    weights = weights or read_weights(WEIGHTS_FILE, TABLE_ROWS)
    return Network(
        weights,
        new_sums(),
        new_sketch(),
        Array.zeros(int64, remembered),
        Array.empty(float64, remembered),
    )


@entry
def judge(deal: Deal, state: Integers, network: Network) -> float:
    """The log odds of winning from a state in which a new card is about to show."""
    weights, sums, sketch, keys, odds = network
    key = deal.level
    for word in range(STATE_WORDS):
        key = scramble(key + state[word])
    for place in range(STOCK_PLACES):
        key = scramble(key + deal.cards[STOCK, place])
    slot = key & len(keys) - 1
    if keys[slot] != key:
        items = describe(deal, state, sketch)
        keys[slot], odds[slot] = key, estimate(weights, sums, sketch.facts, items)
    return float(odds[slot])
