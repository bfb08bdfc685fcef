"""How long a review takes, and whether the mistakes that it reports are real.

    python -m benchmarks.review [--game NAME] [--deals A-B]

The games are careless ones. For each mistake, the coach plays on after the player's moves and after
its own plan, on the same samples of the unseen cards. The difference in wins is the real cost.
"""

import argparse
import math
from functools import partial
from random import Random
from statistics import fmean, stdev

from benchmarks.coach import careless_game, report_times, timed
from benchmarks.harness import chosen_deals, report
from geduld import Decision, Game, coach, follow
from geduld.engine.catalogue import CATALOGUE
from geduld.solver.caches import forget_plans
from geduld.solver.review.decisions import chances
from geduld.solver.review.turning_point import review
from geduld.solver.runtime import machine

SAMPLES = 4


def real_costs(game: Game, mistake: Decision, rng: Random) -> list[int]:
    """For each sample, 1 if only the coach's plan leads to a win, and -1 if only the player's."""
    seen, costs = game.beginning(mistake.start).observe(), []
    for _ in range(SAMPLES):
        world, wins = seen.sample(rng), []
        for moves in mistake.better, game.moves[mistake.start : mistake.end]:
            trial = world.copy()
            trial.play_all(moves)
            wins.append(follow(trial, coach) == "won")
        costs.append(wins[0] - wins[1])
    return costs


def measure(name: str, deals: range) -> None:
    """Review games, with nothing remembered from playing them."""
    first: list[float] = []
    whole: list[float] = []
    said, real = [], []
    for number in deals:
        game = careless_game(name, number)
        for work, seconds in (chances, first), (review, whole):
            forget_plans()
            found = timed(partial(work, game), seconds)
        for mistake in getattr(found, "mistakes", ()):
            said.append(mistake.cost)
            real.append(fmean(real_costs(game, mistake, Random(number))))
    report_times("curve of the chance", first, None, "2000 ms")
    report_times("whole review", whole, None, "10000 ms")
    if len(real) > 1:
        error = 1.96 * stdev(real) / math.sqrt(len(real))
        report(f"mean cost of {len(said)} mistakes", f"{100 * fmean(said):.1f} points")
        report("their real cost", f"{100 * fmean(real):.1f} ± {100 * error:.1f} points")


def main() -> None:
    """Measure one game, or each, at its default level."""
    parser = argparse.ArgumentParser(description="Measure the review.")
    for name, deals in chosen_deals(parser, dict.fromkeys(CATALOGUE, "1-10")).items():
        print(name, f"deals {deals[0]}-{deals[-1]}")
        machine.current()  # loading the solver is not timed
        measure(name, deals)


if __name__ == "__main__":
    main()
