"""Fits the calibration of the win chance for a game's family of weights, and writes it.

    python -m scripts.fit_coach.chance GAME [--games N] [--seed S] [--keep FILE]

Run it whenever a coach's weights or search have changed. The packs are shuffled from the seed, so
no numbered deal is tuned on. `python -m benchmarks.chance` checks the result on numbered deals.
"""

import argparse
import json
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from geduld.engine.catalogue import CATALOGUE
from geduld.engine.game import Game
from geduld.engine.games import rules_of
from geduld.engine.house_rules import VALUES
from geduld.engine.variant import Variant, find_game
from geduld.solver.coach import calibration
from geduld.solver.coach.calibration import family_of, log_odds, terms
from geduld.solver.coach.chance import appraisal, glance, mean_glance
from geduld.solver.coach.knowledge import Knowledge
from scripts.fit_coach.playouts import Stop, playouts

GAMES = 400
OTHER_RULES = 0.4
"""The share of games that have other rules or levels, or are other games of the family."""
LATER_STOPS = 3
"""About so many of a playout's later positions join its first one in the fit of the mean."""
RIDGE = 2.0
"""How firmly the weights are held to those that change nothing."""


def shuffled_game(own: Variant, seed: int, number: int) -> Game:
    """A game of this variant, or of another one with the same weights."""
    rng, variant = Random(f"fit {seed} {number}"), own
    if rng.random() < OTHER_RULES:
        while family_of(variant := _any_variant(rng)) != family_of(own):
            pass
    rules = rules_of(variant)
    return Game(rules, tuple(rng.sample(rules.pack, len(rules.pack))))


def _any_variant(rng: Random) -> Variant:
    patience = rng.choice(list(CATALOGUE.values()))
    rules = [rule for rule in patience.own_rules.values if rng.random() < 0.5]
    changes = " ".join(f"{rule}={rng.choice(VALUES[rule])}" for rule in rules)
    return Variant.of(patience.name, rng.choice(patience.levels or [None]), changes)


def fit(stops: list[Stop], odds_of: Callable[[Knowledge], float]) -> list[float]:
    """Logistic regression of the results on the terms, by Newton's method."""
    judged = [(stop, odds_of(stop.known)) for stop in stops]
    judged = [(stop, odds) for stop, odds in judged if odds > -math.inf]
    rows = np.array([terms(stop.known, odds) for stop, odds in judged])
    won, luck = np.array([(stop.won, stop.luck) for stop, _ in judged]).T
    surprise = won - 1 / (1 + np.exp(-rows[:, 0]))
    results = won - luck * (surprise @ luck) / (luck @ luck)  # as much as cancels the most noise
    identity = np.eye(rows.shape[1])
    weights = np.zeros(rows.shape[1])
    for _ in range(60):
        chances = 1 / (1 + np.exp(-rows @ weights))
        slope = rows.T @ (results - chances) - RIDGE * (weights - identity[0])
        curve = (rows.T * chances * (1 - chances)) @ rows + RIDGE * identity
        weights += np.linalg.solve(curve, slope) / 2
    return [round(float(weight), 3) for weight in weights]


def main() -> None:
    """Play the games, fit the glance, and then the mean of the fitted glances."""
    parser = argparse.ArgumentParser("python -m scripts.fit_coach.chance", description=__doc__)
    parser.add_argument("game", type=find_game)
    parser.add_argument("--games", type=int, default=GAMES, help="how many playouts to fit to")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a file that keeps the playouts for another run")
    options = parser.parse_args()
    variant, rng = Variant.of(options.game), Random(options.seed)
    games = playouts(partial(shuffled_game, variant, options.seed), options.games, options.keep)
    later = [stop for stops in games for stop in stops[1:]]
    chosen = [stops[0] for stops in games]
    chosen += rng.sample(later, min(len(later), LATER_STOPS * len(games)))
    weights = calibration.fitted()[family_of(variant)]
    weights["glance"] = fit(chosen, appraisal)
    glance.cache_clear()
    weights["mean"] = fit(chosen, lambda known: log_odds(mean_glance(known)))
    families = json.loads(calibration.FILE.read_text("utf-8")) | {family_of(variant): weights}
    lines = [f"  {json.dumps(name)}: {json.dumps(steps)}" for name, steps in families.items()]
    calibration.FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    print(family_of(variant), weights)


if __name__ == "__main__":
    main()
