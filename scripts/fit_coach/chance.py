"""Fits the calibration of the win chance for a game's family of weights, and writes it.

    python -m scripts.fit_coach.chance GAME [--games N] [--seed S] [--keep FILE]

Run it whenever a coach's weights or search have changed. The packs are shuffled from the seed, so
no numbered deal is tuned on. `python -m benchmarks.chance` checks the result on numbered deals.

A position is fitted to the chances that follow it and in the end to the result, less the luck of
the cards in between. That has the result's mean and far less noise, so few games are enough.
"""

import argparse
import json
import re
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from geduld.engine.catalogue import find_patience
from geduld.engine.variant import Variant
from geduld.solver.coach import calibration
from geduld.solver.coach.calibration import STAGES, Step, family_of, log_odds, stages, terms
from scripts.fit_coach.evidence import Evidence, Opinions, evidence
from scripts.fit_coach.playouts import collect

Floats = NDArray[np.float64]

GAMES = 800
ROUNDS = 12
TRACE = 0.7
"""How much of a position's target is the next position's target, and not its chance."""
UNCHANGED = np.tile([1.0, 1, 0, 0, 0, 0, 0, 0, 0, 0], (len(STAGES), 1))
RIDGE = 0.1
"""How firmly the weights are held to those that change nothing."""
STIFFNESS = np.array([10.0, 10, 100, 2, 30, 30, 30, 30, 30, 2])
"""How firmly each term's weight is held to that of the next stage."""


class Table:
    """Many opinions, laid out so that a calibration is quickly applied to all."""

    def __init__(self, opinions: list[Opinions]) -> None:
        self._sizes = np.array([len(values) for _, values in opinions])
        values = np.array([value for _, values in opinions for value in values])
        is_open = np.repeat([bool(known.unseen) for known, _ in opinions], self._sizes)
        self.depends = is_open & (values > -np.inf)
        """Which values a calibration changes."""
        self._settled = np.maximum(values, 0)
        self._terms = np.array([terms(known, one) for known, all_ in opinions for one in all_])
        shares = [[stages(known).get(n, 0) for n in range(len(STAGES))] for known, _ in opinions]
        self._shares = np.repeat(shares, self._sizes, axis=0)

    def chances(self, weights: Floats) -> Floats:
        """The mean chance of each entry."""
        odds = ((self._shares @ weights) * self._terms).sum(axis=1)
        each = np.where(self.depends, _logistic(odds), self._settled)
        means: Floats = np.add.reduceat(each, self._sizes.cumsum() - self._sizes) / self._sizes
        return means

    def fit(self, targets: Floats, weights: Floats) -> Floats:
        """Logistic regression of a target for each value, by Newton's method from these weights."""
        rows = (self._shares[:, :, None] * self._terms[:, None, :]).reshape(len(targets), -1)
        rows, targets, flat = rows[self.depends], targets[self.depends], weights.flatten()
        steps = np.diff(np.eye(len(STAGES)), axis=0)
        hold = np.kron(steps.T @ steps, np.diag(STIFFNESS)) + RIDGE * np.eye(len(flat))
        for _ in range(6):
            chances = _logistic(rows @ flat)
            slope = rows.T @ (targets - chances) - hold @ (flat - UNCHANGED.flatten())
            curve = (rows.T * chances * (1 - chances)) @ rows + hold
            flat += np.linalg.solve(curve, slope) / 2
        return flat.reshape(weights.shape)


def _logistic(odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-odds))
    return chances


def fit(games: list[Evidence]) -> dict[Step, Floats]:
    """Both curves. Each round takes its targets from the curves of the round before."""
    stops = [opinions for game in games for opinions in game.here[:-1]]
    here, shown = Table(stops), Table([one for game in games for one in game.here[1:]])
    prospects = Table([one for game in games for one in game.prospects])
    alternatives = Table([one for game in games for one in game.alternatives])
    glance = mean = UNCHANGED

    def mean_glances() -> Table:
        pairs = zip(stops, prospects.chances(glance).tolist(), strict=True)
        return Table([Opinions(stop.example, [log_odds(chance)]) for stop, chance in pairs])

    means = mean_glances()
    for done in range(ROUNDS):
        luck = shown.chances(glance) - alternatives.chances(glance)
        targets = _targets(games, means.chances(mean), luck, TRACE if done > 1 else 1.0)
        glance = here.fit(targets, glance)
        means = mean_glances()
        mean = means.fit(targets, mean)
    return {"glance": glance, "mean": mean}


def _targets(games: list[Evidence], chances: Floats, luck: Floats, trace: float) -> Floats:
    """What each stop's chance should have been, judged by what followed."""
    last = np.cumsum([len(game.prospects) for game in games]) - 1
    following = np.roll(chances, -1)
    following[last] = [game.won for game in games]
    luck = luck * ((following - chances) @ luck) / (luck @ luck)  # as cancels the most noise
    targets = following - luck
    for stop in np.setdiff1d(np.arange(len(chances)), last)[::-1]:
        targets[stop] += trace * (targets[stop + 1] - chances[stop + 1])
    return targets


def main() -> None:
    """Play the games, fit both curves, and write them beside the other families'."""
    parser = argparse.ArgumentParser("python -m scripts.fit_coach.chance", description=__doc__)
    parser.add_argument("game", type=lambda word: find_patience(word).key)
    parser.add_argument("--games", type=int, default=GAMES, help="how many playouts to fit to")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a file that keeps the playouts for another run")
    options = parser.parse_args()
    variant = Variant.of(options.game)
    games = collect(partial(evidence, variant, options.seed), options.games, options.keep)
    weights = {step: (table.round(3) + 0.0).tolist() for step, table in fit(games).items()}
    families = json.loads(calibration.FILE.read_text("utf-8")) | {family_of(variant): weights}
    text = re.sub(r"(?<=\d),\s+", ", ", json.dumps(families, indent=2))  # a line for each stage
    text = re.sub(r"(?<=\[)\s+(?=[-\d])|(?<=\d)\s+(?=\])", "", text)
    calibration.FILE.write_text(text + "\n", "utf-8")
    print(f"{family_of(variant)}: fitted to {len(games)} playouts")


if __name__ == "__main__":
    main()
