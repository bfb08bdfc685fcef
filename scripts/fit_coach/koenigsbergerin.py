"""Fits the linear score of the coach for Königsbergerin's own rules.

The score of a position that is about to be dealt to estimates the log-odds of winning from it.
Each round plays games with a small search that does not see the talon, then fits each score to
the best one after the deal (temporal-difference learning). Each deal is also tried on a rival
position from the same search, because fitting only chosen positions teaches what goes along with
winning, not which of two moves is better.
"""

from math import prod
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from geduld.engine.games import rules_for
from geduld.engine.variant import Variant
from geduld.solver.compiler.lowering import dtype_of
from geduld.solver.kernels.board.cards import NO_NODE, Board, Boards
from geduld.solver.kernels.board.encoding import encode
from geduld.solver.kernels.board.moves import ONE_DRAW, play
from geduld.solver.kernels.koenigsbergerin import features
from geduld.solver.kernels.koenigsbergerin.features import FEATURES, list_features
from geduld.solver.kernels.koenigsbergerin.tree import SCORE, Style, Tree, grow, new_tree
from geduld.solver.kernels.koenigsbergerin.weights import SCALE, WEIGHTS_FILE
from geduld.solver.runtime.arrays import Array, int32
from scripts.fit_coach.compiling import allocating
from scripts.fit_coach.learning import Numbers, Options

DEALS = 11
GAMES, GAMES_PER_ROUND = 150_000, 7500
STYLE = Style(move_cost=3, max_idle=8)
CAPACITY = 300
LAST_CAPACITY = 4000
RIVALS = 16
"""A rival is the best of up to this many random nodes."""
STRAYING = 0.12
"""How often the rival is played on, so that many games get into danger."""
TRACE = 0.7
"""The share of a position's own target that comes from later deals, and in the end the result."""
CHOSEN, RIVAL, OUTCOME = range(3)
CONTRAST = 10
"""How much more the difference between a choice and its rival counts than the choice itself."""
RIDGE = 30
SMOOTHING = 300
DAMPING = 0.02
"""Keeps Newton's steps small where the chance of winning is near 0 or 1."""


class Samples(NamedTuple):
    """Pairs of a chosen position and its rival, and their chances after the same deal.

    A third target, for the chosen position alone, looks further ahead.
    """

    nodes: Numbers
    targets: Numbers


def basis() -> Numbers:
    """Per number of deals left, how much each row of parameters counts: a smooth curve."""
    late = 1 - np.log(np.arange(DEALS + 1).clip(1)) / np.log(DEALS) * 2
    return np.column_stack(
        [np.ones(DEALS + 1), 0.7 * late, 0.4 * (2 * late**2 - 1), 0.25 * (4 * late**3 - 3 * late)]
    )


def prior() -> Numbers:
    """Weights to start from: cards left are bad, and so are breaks, above all on lower cards."""
    weights = np.zeros(FEATURES)
    weights[features.CARD : features.BURIED] = -0.04
    link = weights[features.LINK : features.COVERED].reshape(14, 14)
    link[:] = np.where(np.tri(14, k=-1), -0.4, -0.3)
    link[:, 0] = -0.1
    link[13, 0] = 0
    return weights


def penalty() -> Numbers:
    """A quadratic form that keeps weights near the prior and neighbours in a table alike."""
    form, start = RIDGE * np.eye(FEATURES), 0
    for shape in features.TABLES.values():
        cells = start + np.arange(prod(shape)).reshape(shape)
        start += cells.size
        for axis, size in enumerate(shape):
            lined_up = np.moveaxis(cells, axis, 0)
            one, other = lined_up[:-1].ravel(), lined_up[1:].ravel()
            strength = SMOOTHING * size / 14
            form[one, one] += strength
            form[other, other] += strength
            form[one, other] = form[other, one] = -strength
    return form


def whole_weights(parameters: Numbers) -> Numbers:
    """The table that the search uses. With no deal left, the prior leads it to the win."""
    weights = basis() @ parameters
    weights[0] = prior()
    return np.asarray(np.round(weights * SCALE), np.int32)


@allocating
def look_ahead(tree: Tree, style: Style, start: Boards) -> float:
    """Deal to `start[0]`, search on, and return the chance of winning that this promises."""
    play(tree.setups[0], start[0], ONE_DRAW)
    capacity = CAPACITY if start[0].left else LAST_CAPACITY
    grow(tree, start, style, capacity)
    progress = tree.progress[0]
    if start[0].left == 0:
        return 0.0 if progress.won == NO_NODE else 1.0
    return float(1 / (1 + np.exp(-tree.ratings[progress.best, SCORE] / SCALE)))


@allocating
def play_game(tree: Tree, style: Style, start: Boards, dice: Numbers, game: Samples) -> bool:
    """Play one game. At each deal, try the same cards on a rival position from the same search."""
    progress, strays = tree.progress[0], dice[:, 0] < STRAYING
    grow(tree, start, style, CAPACITY)
    for stage in range(DEALS - 1, -1, -1):
        pair = game.nodes[stage]
        pair[0] = tree.nodes[progress.best]
        pair[1] = tree.nodes[pick_rival(tree, dice[stage, 1:])]
        if strays[stage]:
            pair[:] = pair[::-1].copy()
        for side in (RIVAL, CHOSEN):
            start[0] = pair[side]
            game.targets[stage, side] = look_ahead(tree, style, start)
    for stage in range(DEALS):
        soon = game.targets[stage, CHOSEN]
        later = game.targets[stage - 1, OUTCOME] if stage and not strays[stage - 1] else soon
        game.targets[stage, OUTCOME] = TRACE * later + (1 - TRACE) * soon
    return bool(progress.won != NO_NODE)


@allocating
def pick_rival(tree: Tree, dice: Numbers) -> int:
    """The best of a few random nodes, other than the best of all if there is a choice."""
    progress = tree.progress[0]
    rival = progress.best
    for die in dice[1 : 2 + int(dice[0] ** 2 * (len(dice) - 1))]:
        index = int(die * progress.size)
        if index != progress.best and (
            rival == progress.best or tree.ratings[index, SCORE] > tree.ratings[rival, SCORE]
        ):
            rival = index
    return int(rival)


def self_play(weights: Numbers, chance: np.random.Generator) -> tuple[Samples, float]:
    """One round's samples, and the share of its games that were won."""
    rules = rules_for("koenigsbergerin")
    shape = GAMES_PER_ROUND, DEALS
    nodes, targets = np.empty((*shape, 2), dtype_of(Board)), np.empty((*shape, 3))
    tree = new_tree(LAST_CAPACITY, Array.empty(int32, 0), Array.of_rows(int32, weights.tolist()))
    wins = 0
    for game in map(Samples, nodes, targets):
        cards = tuple(rules.pack[index] for index in chance.permutation(len(rules.pack)))
        setups, start = encode(rules, rules.lay_out(cards))
        dice = chance.random((DEALS, RIVALS + 2))
        wins += play_game(tree._replace(setups=setups), STYLE, start, dice, game)
    return Samples(nodes, targets), wins / GAMES_PER_ROUND


@allocating
def add_row(gram: Numbers, moment: Numbers, row: Numbers, response: float, weight: float) -> None:
    """Add one weighted observation to the normal equations."""
    present = np.flatnonzero(row)
    for one in present:
        factor = weight * row[one]
        moment[one] += factor * response
        for other in present:
            gram[one, other] += factor * row[other]


@allocating
def add_samples(
    gram: Numbers, moment: Numbers, weights: Numbers, samples: Samples, notes: Any
) -> None:
    """Add one stage's samples to the normal equations of a Newton step."""
    for index in range(len(samples.nodes)):
        counts, scores = np.zeros((2, FEATURES), np.float32), np.zeros(2)
        for side in range(2):
            for feature in notes.features[: list_features(samples.nodes[index, side], notes)]:
                counts[side, feature] += 1
                scores[side] += weights[feature]
        chances = 1 / (1 + np.exp(-scores))
        slope = (chances * (1 - chances)).mean() + DAMPING
        responses = scores + (samples.targets[index, :OUTCOME] - chances) / slope
        outcome = scores[0] + (samples.targets[index, OUTCOME] - chances[0]) / slope
        add_row(gram, moment, counts[0], outcome, slope)
        add_row(gram, moment, counts[0] - counts[1], responses[0] - responses[1], CONTRAST * slope)


class Learner:
    """Logistic regression by Newton's method, on samples that fade, held close to the prior."""

    def __init__(self) -> None:
        self.parameters: Numbers = np.zeros((basis().shape[1], FEATURES))
        self.parameters[0] = prior()
        self.parameters[0, features.FEWEST :] = 8
        self._prior = self.parameters.copy()
        self._penalty = penalty()
        self._grams = np.zeros((DEALS + 1, FEATURES, FEATURES), np.float32)
        self._moments = np.zeros((DEALS + 1, FEATURES))

    def learn(self, samples: Samples, memory: float) -> None:
        """Let earlier samples count for `memory` of what they did, and take in these."""
        mixture, notes = basis(), np.empty(1, dtype_of(features.Notes))[0]
        self._grams *= memory
        self._moments *= memory
        weights = mixture @ self.parameters
        for deals in range(1, DEALS + 1):
            stage = Samples(samples.nodes[:, deals - 1], samples.targets[:, deals - 1])
            add_samples(self._grams[deals], self._moments[deals], weights[deals], stage, notes)
        blocks = [
            [np.tensordot((one * other).astype(np.float32), self._grams, 1) for other in mixture.T]
            for one in mixture.T
        ]
        system = np.block(blocks) + np.kron(np.eye(len(self.parameters)), self._penalty)
        wanted = mixture.T @ self._moments + self._prior @ self._penalty
        self.parameters = np.linalg.solve(system, wanted.ravel()).reshape(wanted.shape)


def fit(rounds: int, seed: int) -> Numbers:
    """Alternate between playing and learning, with a memory that grows."""
    chance, learner = np.random.default_rng(seed), Learner()
    for number in range(1, rounds + 1):
        samples, wins = self_play(whole_weights(learner.parameters), chance)
        learner.learn(samples, memory=number / (number + 3))
        print(f"round {number} of {rounds}: {wins:.1%} won", flush=True)
    return whole_weights(learner.parameters)


def write(weights: Numbers, path: Path) -> None:
    """One line per feature, one column per number of deals left, under each table's name."""
    lines = ["# Written by scripts/fit_coach. Columns: 0 to 11 deals left."]
    rows = iter(weights.T)
    for name, shape in features.TABLES.items():
        lines.append(f"# {name} {' x '.join(map(str, shape))}")
        lines += [" ".join(map(str, next(rows))) for _ in np.ndindex(shape)]
    path.write_text("\n".join(lines) + "\n", encoding="ascii")


def run(variant: Variant, options: Options) -> None:
    """Fit and write."""
    if options.resume:
        raise SystemExit("This fit cannot be resumed, because its samples are not kept.")
    rounds = -(-(options.games or GAMES) // GAMES_PER_ROUND)
    write(fit(rounds, options.seed), options.out or WEIGHTS_FILE)
