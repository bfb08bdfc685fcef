"""Fits the weights of the Königsbergerin score by self-play, and writes weights.txt.

The score of a position that is about to be dealt to estimates the log-odds of winning from it.
Each round plays games with a small search that does not see the talon, then moves each score
towards what followed it (temporal-difference learning). The packs are shuffled here from a seed,
so no numbered deal is trained on.
"""

import argparse
from pathlib import Path
from typing import Any, NamedTuple

import numba
import numpy as np

from geduld.engine.games import rules_for
from geduld.solver.koenigsbergerin import features
from geduld.solver.koenigsbergerin.board import DEAL, DEALS, Numbers, play
from geduld.solver.koenigsbergerin.encoding import encode
from geduld.solver.koenigsbergerin.features import FEATURES, list_features
from geduld.solver.koenigsbergerin.planning import STYLE
from geduld.solver.koenigsbergerin.tree import NO_NODE, NODE, Style, Tree, grow, new_tree, plant
from geduld.solver.koenigsbergerin.weights import SCALE, WEIGHTS_FILE

GAMES_PER_ROUND = 2000
ROUNDS_KEPT = 10
CAPACITY = 600
EXPLORATION = 0.15
TRACE = 0.3
BATCH = 256
KNOTS = (1, 2, 4, 7, DEALS)
"""A weight is a shared part plus a part that is interpolated between these numbers of deals."""


class Samples(NamedTuple):
    """Positions just before a deal, and the chance of winning that followed each."""

    nodes: Numbers
    targets: Numbers


def basis() -> Numbers:
    """Per number of deals left, how much each row of parameters counts."""
    hats = [np.interp(range(DEALS + 1), KNOTS, unit) for unit in np.eye(len(KNOTS))]
    return np.column_stack([np.ones(DEALS + 1), *(0.6 * hat for hat in hats)])


def prior() -> Numbers:
    """Weights to start from: cards left are bad, and so are breaks, above all on lower cards."""
    weights = np.zeros(FEATURES)
    link = weights[features.LINK : features.BURIED].reshape(14, 14)
    link[:] = np.where(np.tri(14, k=-1), -0.4, -0.3)
    link[:, :2] = -0.04
    link[:13, 0] = -0.12
    return weights


def whole_weights(parameters: Numbers) -> Numbers:
    """The table that the search uses. With no deal left, the prior draws it towards the win."""
    weights = basis() @ parameters
    weights[0] += prior()
    return np.round(weights * SCALE).astype(np.int32)


@numba.njit
def play_game(tree: Tree, style: Style, start: Numbers, straying: Numbers, game: Samples) -> bool:
    """Play one game and note a sample per deal. `straying` picks a random node where it is < 1."""
    progress = tree.progress[0]
    chances = np.zeros(DEALS + 1)
    for deals in range(DEALS, 0, -1):
        plant(tree, style, start)
        grow(tree, style, CAPACITY, CAPACITY)
        chances[deals] = 1 / (1 + np.exp(-tree.nodes[progress.best].score / SCALE))
        strays = straying[deals] < 1
        start[0] = tree.nodes[int(straying[deals] * progress.size) if strays else progress.best]
        game.nodes[deals - 1] = start[0]
        play(start[0], DEAL, tree.talon)
    plant(tree, style, start)
    grow(tree, style, 5 * CAPACITY, 5 * CAPACITY)
    game.targets[0] = progress.won != NO_NODE
    for deals in range(1, DEALS):
        trace = 0.0 if straying[deals] < 1 else TRACE
        game.targets[deals] = trace * game.targets[deals - 1] + (1 - trace) * chances[deals]
    return bool(progress.won != NO_NODE)


def self_play(weights: Numbers, chance: np.random.Generator) -> tuple[Samples, float]:
    """One round's samples, and the share of its games that were won."""
    rules = rules_for("koenigsbergerin")
    shape = GAMES_PER_ROUND, DEALS
    nodes, targets = np.empty(shape, NODE), np.empty(shape)
    tree = new_tree(5 * CAPACITY, np.empty(0), weights)
    wins = 0
    for game in map(Samples, nodes, targets):
        cards = tuple(rules.pack[index] for index in chance.permutation(len(rules.pack)))
        start, talon = encode(rules.lay_out(cards))
        straying = chance.random(DEALS + 1) / EXPLORATION
        wins += play_game(tree._replace(talon=talon), STYLE, start, straying, game)
    return Samples(nodes.ravel(), targets.ravel()), wins / GAMES_PER_ROUND


@numba.njit
def gradient(weights: Numbers, samples: Samples, batch: Numbers, notes: Any) -> Numbers:
    """The gradient of the cross-entropy on a batch, per number of deals left and feature."""
    total = np.zeros_like(weights)
    for index in batch:
        node = samples.nodes[index]
        listed = notes.features[: list_features(node, notes)]
        score = 0.0
        for feature in listed:
            score += weights[node.deals, feature]
        error = 1 / (1 + np.exp(-score)) - samples.targets[index]
        for feature in listed:
            total[node.deals, feature] += error
    return total


class Learner:
    """Gradient descent with momentum, and a step size per parameter (Adam)."""

    def __init__(self) -> None:
        self.parameters = np.zeros((len(KNOTS) + 1, FEATURES))
        self.parameters[0] = prior()
        self.parameters[0, features.ROOM :] = 8
        self._momentum = np.zeros_like(self.parameters)
        self._squares = np.ones_like(self.parameters)

    def learn(self, samples: Samples, batches: Numbers, rate: float) -> None:
        """Take one step per batch of indices."""
        notes, mixture = np.empty(1, features.NOTES)[0], basis()
        for batch in batches:
            slope = mixture.T @ gradient(mixture @ self.parameters, samples, batch, notes)
            self._momentum += 0.1 * (slope - self._momentum)
            self._squares += 0.005 * (slope**2 - self._squares)
            self.parameters -= rate * self._momentum / (np.sqrt(self._squares) + 0.1)


def fit(rounds: int, seed: int) -> Numbers:
    """Alternate between playing and learning, with a falling learning rate."""
    chance, learner = np.random.default_rng(seed), Learner()
    kept: list[Samples] = []
    for number in range(rounds):
        fresh, wins = self_play(whole_weights(learner.parameters), chance)
        kept = [*kept[1 - ROUNDS_KEPT :], fresh]
        samples = Samples(*map(np.concatenate, zip(*kept, strict=True)))
        batches = chance.integers(len(samples.nodes), size=(300, BATCH))
        learner.learn(samples, batches, 0.004 * (1 - number / rounds) ** 2 + 0.0001)
        print(f"round {number + 1} of {rounds}: {wins:.1%} won", flush=True)
    return whole_weights(learner.parameters)


def write(weights: Numbers, path: Path) -> None:
    """One line per feature, one column per number of deals left, under each table's name."""
    lines = ["# Written by scripts/fit_koenigsbergerin.py. Columns: 0 to 11 deals left."]
    rows = iter(weights.T)
    for name, shape in features.TABLES.items():
        lines.append(f"# {name} {' x '.join(map(str, shape))}")
        lines += [" ".join(map(str, next(rows))) for _ in np.ndindex(shape)]
    path.write_text("\n".join(lines) + "\n", encoding="ascii")


def main() -> None:
    """Read the arguments, fit and write."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    arguments = parser.parse_args()
    write(fit(arguments.rounds, arguments.seed), arguments.out)


if __name__ == "__main__":
    main()
