"""Fits the general coach's network, by temporal-difference learning on recent turns.

Most games are of the variant that was named. The others are of every variant that shares its
weights, so that the coach knows its way under any house rules.
"""

import random

from geduld.engine.games import rules_of
from geduld.engine.variant import Variant
from geduld.solver.coach.families import general_family
from geduld.solver.kernels.advice.facts import FACT_ROWS, MOST_ITEMS, TABLE_ROWS
from geduld.solver.kernels.advice.foresight import new_trial
from geduld.solver.kernels.advice.judgement import WIDTH, weights_file
from geduld.solver.kernels.advice.ways import LONGEST_WAY, new_outlook
from geduld.solver.kernels.board.cards import MOST_PILES
from geduld.solver.kernels.board.encoding import Encoded, encode
from geduld.solver.kernels.network import Weights
from geduld.solver.runtime.arrays import Array, int64
from scripts.fit_coach.learning import GAMES_PER_ROUND, Numbers, Options, Recipe, fit
from scripts.fit_coach.self_play import play_game
from scripts.variants import every_variant

GAMES = 100_000
RECIPE = Recipe(TABLE_ROWS, FACT_ROWS, MOST_ITEMS, WIDTH, rate=7e-4, contrast=2.0)
OTHER_VARIANTS = 0.2
NODES, CAPACITY = 40, 1 << 11
UNLOOKED = 0.03
"""The share of games in which a look through the stock is left out although it would be free."""


def run(variant: Variant, options: Options) -> None:
    """Fit and write."""
    rng, file = random.Random(options.seed), weights_file(general_family(variant))
    family = [
        other for other in every_variant() if general_family(other) == general_family(variant)
    ]
    line, shown = Array.empty(int64, LONGEST_WAY), Array.zeros(int64, 1, MOST_PILES)

    def play_round(weights: Weights, turns: Numbers) -> tuple[int, float]:
        out, trial, noted, wins = new_outlook(CAPACITY, weights), new_trial(weights), 0, 0.0
        for _ in range(GAMES_PER_ROUND):
            playing = rng.choice(family) if rng.random() < OTHER_VARIANTS else variant
            start, unshown = _shuffled_game(playing, rng)
            count, won = play_game(*start, unshown, out, trial, NODES, line, shown, turns[noted:])
            noted, wins = noted + count, wins + won
        return noted, wins

    fit(RECIPE, play_round, file, GAMES, options)


def _shuffled_game(variant: Variant, rng: random.Random) -> tuple[Encoded, int]:
    """An opening position, and how many cards of its stock the player has yet to see."""
    rules = rules_of(variant)
    position = rules.lay_out(tuple(rng.sample(rules.pack, len(rules.pack))))
    step, (down, up) = variant.cards_turned, position.stock
    looks = step and not variant.passes and len(up) % step == 0 and rng.random() > UNLOOKED
    return encode(rules, position), 0 if looks else len(down)
