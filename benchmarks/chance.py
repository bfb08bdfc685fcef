"""Whether the win chance is honest, and how long it takes.

    python -m benchmarks.chance [--game NAME] [--playouts N] [--positions N] [--keep FOLDER]

Weak and strong players leave numbered deals at a random point, and the coach plays on. If there
are fewer playouts than positions, later positions of the same playouts make up the number. Each
fifth of the positions, ordered by chance, is compared with how often the coach won.
"""

import argparse
import math
from collections import defaultdict
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

from benchmarks.coach import report_times, timed
from benchmarks.harness import report
from geduld import Game
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.variant import Variant, find_game
from geduld.solver.coach.chance import chance_of
from geduld.solver.runtime import machine
from scripts.fit_coach.playouts import Stop, playouts


class Judged(NamedTuple):
    """A position with its chance, and the number of the playout that it is from."""

    chance: float
    playout: int
    stop: Stop


def margin(rows: list[Judged], results: list[float]) -> float:
    """Half the 95% interval of the mean error. Positions of one playout count as one sample."""
    errors = [result - row.chance for row, result in zip(rows, results, strict=True)]
    mean, sums = fmean(errors), defaultdict[int, float](float)
    for row, error in zip(rows, errors, strict=True):
        sums[row.playout] += error - mean
    return 1.96 * math.hypot(*sums.values()) / len(rows)


def measure(games: list[list[Stop]], positions: int) -> None:
    """Print the table for one game."""
    chosen = [(playout, stops[0]) for playout, stops in enumerate(games)]
    later = [(playout, stop) for playout, stops in enumerate(games) for stop in stops[1:]]
    chosen += Random(0).sample(later, max(0, min(len(later), positions - len(chosen))))
    seconds: list[float] = []
    rows = [Judged(timed(partial(chance_of, stop.known), seconds), n, stop) for n, stop in chosen]
    rows.sort(key=lambda row: row.chance)
    print(f"  {len(rows)} positions from {len(games)} playouts\n  chance  won          less luck")
    gaps = []
    for fifth in range(5):
        part = rows[fifth * len(rows) // 5 : (fifth + 1) * len(rows) // 5]
        sides = [float(row.stop.won) for row in part], [row.stop.fair for row in part]
        said = fmean(row.chance for row in part)
        cells = [f"{100 * fmean(side):5.1f} ± {100 * margin(part, side):3.1f}" for side in sides]
        print(f"  {100 * said:5.1f} ", *cells, sep="  ")
        gaps.append(abs(said - fmean(sides[0])))
    report("largest gap", f"{100 * max(gaps):.1f} points", "5 points")
    report_times("chance", seconds, "300 ms", "1500 ms")


def main() -> None:
    """Measure one game, or each."""
    parser = argparse.ArgumentParser(description="Measure the win chance.")
    parser.add_argument("--game", type=find_game, help="by default each")
    parser.add_argument("--level", type=int)
    parser.add_argument("--rules", default="", help="house rules for that game")
    parser.add_argument("--playouts", type=int, default=1000)
    parser.add_argument("--positions", type=int, default=1000)
    parser.add_argument("--keep", type=Path, help="a folder that keeps playouts for another run")
    options = parser.parse_args()
    for name in [options.game] if options.game else CATALOGUE:
        print(variant := Variant.of(name, options.level, options.rules))
        machine.current()  # loading the solver is not timed
        file = options.keep and options.keep / f"{variant}.pickle"
        measure(playouts(partial(Game.of, variant), options.playouts, file), options.positions)


if __name__ == "__main__":
    main()
