"""Fits the general coach's network, by temporal-difference learning on recent turns.

Most games are of the variant that was named. The others are of every variant that shares its
weights, so that the coach knows its way under any house rules.
"""

import random
from typing import NamedTuple

from geduld.engine.games import rules_of
from geduld.engine.variant import Variant
from geduld.solver.coach.families import general_family
from geduld.solver.kernels.advice.facts import FACT_ROWS, MOST_ITEMS, TABLE_ROWS
from geduld.solver.kernels.advice.foresight import GLANCE_CAPACITY, new_trial
from geduld.solver.kernels.advice.judgement import weights_file
from geduld.solver.kernels.advice.ways import LONGEST_WAY, new_outlook
from geduld.solver.kernels.board.cards import MOST_PILES
from geduld.solver.kernels.board.encoding import Encoded, encode
from geduld.solver.kernels.network import Weights
from geduld.solver.runtime.arrays import Array, int64
from geduld.solver.verdict.attempts import hasty_style
from scripts.fit_coach.compiling import as_numpy
from scripts.fit_coach.learning import GAMES_PER_ROUND, Numbers, Options, Recipe, fit
from scripts.fit_coach.self_play import Player, Room, play_game
from scripts.variants import every_variant


class Course(NamedTuple):
    """How a family's network learns."""

    games: int
    nodes: int
    """The size of a search. With two packs, a small one plays far below the real coach."""
    passes: int
    careless: int
    """The most careless turns with which a game begins."""


COURSES = {
    "one-pack": Course(games=800_000, nodes=60, passes=2, careless=6),
    "two-packs": Course(games=200_000, nodes=200, passes=3, careless=30),
    "dealt": Course(games=300_000, nodes=200, passes=4, careless=12),
}
RECIPE = Recipe(TABLE_ROWS, FACT_ROWS, MOST_ITEMS, rate=7e-4, contrast=2.0)
OTHER_VARIANTS = 0.15
CARELESS = 0.15
"""The share of games that begin carelessly, so that the network knows weaker players' tables."""
UNLOOKED = 0.03
"""The share of games in which a look through the stock is left out although it would be free."""


def run(variant: Variant, options: Options) -> None:
    """Fit and write."""
    rng, name = random.Random(options.seed), general_family(variant)
    family = [other for other in every_variant() if general_family(other) == name]
    line, shown = Array.empty(int64, LONGEST_WAY), Array.zeros(int64, 1, MOST_PILES)
    course = COURSES[name]

    def play_round(weights: Weights, turns: Numbers) -> tuple[int, float]:
        trial = new_trial(weights, hasty_style(variant))
        room = Room(new_outlook(GLANCE_CAPACITY, weights), trial, line, shown)
        views, noted, wins = as_numpy(room), 0, 0.0
        for _ in range(GAMES_PER_ROUND):
            playing = rng.choice(family) if rng.random() < OTHER_VARIANTS else variant
            start, unshown = _shuffled_game(playing, rng)
            careless = rng.randint(1, course.careless) if rng.random() < CARELESS else 0
            player = Player(course.nodes, careless)
            count, won = play_game(start, unshown, views, player, turns[noted:])
            noted, wins = noted + count, wins + won
        return noted, wins

    recipe = RECIPE._replace(passes=course.passes)
    fit(recipe, play_round, weights_file(name), course.games, options)


def _shuffled_game(variant: Variant, rng: random.Random) -> tuple[Encoded, int]:
    """An opening position, and how many cards of its stock the player has yet to see."""
    rules = rules_of(variant)
    position = rules.lay_out(tuple(rng.sample(rules.pack, len(rules.pack))))
    step, (down, up) = variant.cards_turned, position.stock
    looks = step and not variant.passes and len(up) % step == 0 and rng.random() > UNLOOKED
    return encode(rules, position), 0 if looks else len(down)
