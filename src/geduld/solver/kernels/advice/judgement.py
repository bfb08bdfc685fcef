"""The general coach's opinion of a position: a rule of thumb, which the network corrects."""

from pathlib import Path
from typing import Annotated, NamedTuple

from geduld.solver.kernels.advice.facts import TABLE_ROWS, Sketch, describe
from geduld.solver.kernels.board.cards import (
    NO_CARD,
    Board,
    Setup,
    free_card,
    head_of,
    lies_on_face_down,
    rank_of,
    under,
)
from geduld.solver.kernels.network import Sums, Weights, estimate, new_sums, read_weights
from geduld.solver.runtime.arrays import Array
from geduld.solver.runtime.calls import kernel
from geduld.solver.runtime.machine import kept


class Network(NamedTuple):
    """What one search needs to judge positions."""

    weights: Weights
    sums: Sums
    sketch: Annotated[Array, Sketch]


def weights_file(family: str) -> Path:
    """Games that play alike share their weights, so a new game has some from the start."""
    return Path(__file__).with_name(f"weights-{family}.npy")


@kept
def weights_for(family: str) -> Weights:
    """The fitted weights."""
    return read_weights(weights_file(family), TABLE_ROWS)


def new_network(weights: Weights) -> Network:
    """A network with room of its own."""
    return Network(weights, new_sums(), Array.zeros(Sketch, 1))


@kernel
def judge(setup: Setup, board: Board, bare: int, unshown: int, network: Network) -> float:
    """The log odds of a win, when the top card of pile `bare` is about to show, or else a draw."""
    sketch = network.sketch[0]
    items = describe(setup, board, bare, unshown, sketch)
    learnt = estimate(network.weights, network.sums, sketch.facts, items)
    return rule_of_thumb(setup, board, bare, unshown) + learnt


@kernel
def rule_of_thumb(setup: Setup, board: Board, bare: int, unshown: int) -> float:
    """Cards that are up are good. Seen cards in the stock are bad, and so are breaks in a pile."""
    score = 100 - 15 * (board.left - unshown)
    for suit in range(4):
        score += 2 * (board.low[suit] + board.high[suit] - setup.ranks)
    for pile in range(1, setup.piles + 1):
        card = NO_CARD if pile == bare else free_card(board, pile)
        while card != NO_CARD:
            head = head_of(board, card)
            card = under(board, head)
            if card == NO_CARD:
                score -= 5 * (rank_of(head) != setup.ranks)
            elif lies_on_face_down(board, head):
                score, card = score - 15, NO_CARD
            else:
                score -= 20 if rank_of(head) > rank_of(card) else 15
    return score / 100
