"""Whether the win chance is honest, and how long it takes.

    python -m benchmarks.chance [--game NAME] [--deals N] [--playouts N] [--positions N]

First the coach plays numbered deals alone. Its mean chance must then stay level at the share that
it wins, and so the luck that a review reports must be nothing on average. The drift is the
change of the chance less what the cards that showed were better than samples of the unseen ones.
It has the same mean as the change, however good the estimates are, and less noise.

Then weak and strong players leave numbered deals at a random point, and the coach plays on. If
there are fewer playouts than positions, later positions of the same playouts make up the number.
Each fifth of the positions, ordered by chance, is compared with how often the coach won.
"""

import argparse
import math
from collections import defaultdict
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from benchmarks.coach import report_times, timed
from benchmarks.harness import report
from geduld import Game
from geduld.engine.catalogue import CATALOGUE, find_patience
from geduld.engine.variant import Variant
from geduld.solver.coach.chance import chance_of, glance
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.runtime import machine
from scripts.fit_coach.playouts import Playout, collect, play_into, play_out

SHOWN = (0, 20, 40, 60, 80, 100)
"""The stages, in per cent of the cards that are unseen at the start."""


class Stage(NamedTuple):
    """The chance at some point, and what the cards had added to it against samples of others."""

    chance: float
    cards: float


class Judged(NamedTuple):
    """A position's chance, the number of the playout that it is from, and how that ended."""

    chance: float
    playout: int
    won: bool


def played_alone(variant: Variant, number: int) -> Playout:
    """The coach's own game."""
    return play_out(Game.of(variant, number))


def taken_over(variant: Variant, number: int) -> Playout | None:
    """The coach's end of another player's game."""
    game = Game.of(variant, number)
    return play_out(game) if play_into(game, Random(f"play {number}")) else None


def course(playout: Playout, rng: Random) -> list[Stage]:
    """How the game stood when each stage was first reached. Once ended, it counts as 1 or 0."""
    known = [*(stop.known for stop in playout.stops), playout.last]
    lucks = [
        glance(shown) - fmean(map(glance, stop.alternatives(rng))) if stop.end else 0.0
        for stop, shown in zip(playout.stops, known[1:], strict=True)
    ]
    stages = []
    for share in SHOWN:
        most = len(known[0].unseen) * (100 - share) / 100
        stops = sum(len(stop.known.unseen) > most for stop in playout.stops)
        chance = chance_of(known[stops]) if stops < len(playout.stops) else float(playout.won)
        stages.append(Stage(chance, sum(lucks[:stops])))
    return stages


def measure_level(games: list[Playout]) -> None:
    """Print the mean chance by stage, and how far it has moved since the start."""
    rng = Random(0)
    courses = [course(game, rng) for game in games]
    print(f"  {len(games)} games of the coach alone\n  shown  chance  change       drift")
    for stage, shown in enumerate(SHOWN):
        mean = fmean(one[stage].chance for one in courses)
        changes = [one[stage].chance - one[0].chance for one in courses]
        drifts = [change - one[stage].cards for change, one in zip(changes, courses, strict=True)]
        print(f"  {shown:4}%  {100 * mean:6.1f}  {_interval(changes):11}  {_interval(drifts)}")
    report("won by the coach", f"{100 * fmean(game.won for game in games):.1f}%")
    report("luck per game, in points", _interval(changes), "0")
    report("drift per game, in points", _interval(drifts), "0")


def _interval(values: list[float]) -> str:
    return f"{100 * fmean(values):+.1f} ± {196 * stdev(values) / math.sqrt(len(values)):.1f}"


def margin(rows: list[Judged]) -> float:
    """Half the 95% interval of the mean error. Positions of one playout count as one sample."""
    mean, sums = fmean(row.won - row.chance for row in rows), defaultdict[int, float](float)
    for row in rows:
        sums[row.playout] += row.won - row.chance - mean
    return 1.96 * math.hypot(*sums.values()) / len(rows)


def measure_fifths(games: list[Playout], positions: int) -> None:
    """Print how often the coach won from each fifth of the positions."""
    seconds: list[float] = []

    def judged(playout: int, known: Knowledge) -> Judged:
        return Judged(timed(partial(chance_of, known), seconds), playout, games[playout].won)

    chosen = [(n, game.stops[0].known) for n, game in enumerate(games)]
    later = [(n, stop.known) for n, game in enumerate(games) for stop in game.stops[1:]]
    chosen += Random(0).sample(later, max(0, min(len(later), positions - len(chosen))))
    rows = sorted(judged(*pair) for pair in chosen)
    print(f"  {len(rows)} positions from {len(games)} playouts\n  chance  won")
    gaps = []
    for fifth in range(5):
        part = rows[fifth * len(rows) // 5 : (fifth + 1) * len(rows) // 5]
        said, won = fmean(row.chance for row in part), fmean(row.won for row in part)
        print(f"  {100 * said:5.1f}   {100 * won:5.1f} ± {100 * margin(part):3.1f}")
        gaps.append(abs(said - won))
    report("largest gap", f"{100 * max(gaps):.1f} points", "5 points")
    report_times("chance", seconds, "300 ms", "1500 ms")


def main() -> None:
    """Measure one game, or each."""
    parser = argparse.ArgumentParser(description="Measure the win chance.")
    parser.add_argument("--game", type=lambda word: find_patience(word).key, help="by default each")
    parser.add_argument("--level", type=int)
    parser.add_argument("--rules", default="", help="house rules for that game")
    parser.add_argument("--deals", type=int, default=1000, help="for the coach alone, or 0")
    parser.add_argument("--playouts", type=int, default=1000, help="after other players, or 0")
    parser.add_argument("--positions", type=int, default=1000)
    parser.add_argument("--keep", type=Path, help="a folder that keeps playouts for another run")
    options = parser.parse_args()
    for name in [options.game] if options.game else CATALOGUE:
        print(variant := Variant.of(name, options.level, options.rules))
        machine.current()  # loading the solver is not timed
        if options.deals:
            file = options.keep and options.keep / f"{variant} alone.pickle"
            measure_level(collect(partial(played_alone, variant), options.deals, file))
        if options.playouts:
            file = options.keep and options.keep / f"{variant}.pickle"
            games = collect(partial(taken_over, variant), options.playouts, file)
            measure_fifths(games, options.positions)


if __name__ == "__main__":
    main()
