"""Whether the ratings of deals hold for a player outside the crowd, and how long a deal takes.

    python -m benchmarks.difficulty [--game NAME] [--deals A-B]
    python -m benchmarks.difficulty --variants STEP

The simple player gets winnable deals only, as a person does who asks for a difficulty. Times are
processor times with the solver loaded; a variant's first deal includes finding its limits.
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from itertools import islice

import geduld
from benchmarks.harness import chosen_deals, report
from benchmarks.simple_player import SimplePlayer
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.variant import Variant
from geduld.solver.results import DIFFICULTIES, Difficulty
from geduld.solver.runtime import machine
from geduld.solver.verdict.winnable_deals import POSITIONS
from scripts.variants import every_variant

DEALS = dict.fromkeys(CATALOGUE, "500001-502000") | {"kontraer": "600001-602000"}
MOST_PLAYED, TIMED = 200, 10
"""How many deals of each difficulty are played, and how many are asked for."""


def seconds_for(variant: Variant, wanted: Difficulty) -> float:
    """How long it takes to find one deal."""
    started = time.process_time()
    geduld.winnable_deal(variant.key, variant.level, variant.rules, difficulty=wanted)
    return time.process_time() - started


def measure(name: str, numbers: range) -> None:
    """Print the figures for one game under its own rules."""
    seconds = [seconds_for(Variant.of(name), wanted) for wanted in DIFFICULTIES * TIMED]
    report("a deal, median", f"{statistics.median(seconds):.3f} s")
    report("a deal, longest", f"{max(seconds):.2f} s", "2 s")
    rated, played, won = Counter[str](), Counter[str](), Counter[str]()
    for number in numbers:
        game = geduld.Game.deal(name, number)
        rated[rating := geduld.difficulty(game)] += 1
        if played[rating] == MOST_PLAYED:
            continue
        if geduld.solve(game, positions=POSITIONS).verdict == "winnable":
            played[rating] += 1
            won[rating] += geduld.follow(game, SimplePlayer()) == "won"
    for rating in DIFFICULTIES:
        figure = f"{rating}, {rated[rating] / len(numbers):.0%} of deals: won"
        target = "3 times as often as hard ones" if rating == "easy" else None
        report(figure, f"{won[rating]} of {played[rating]}", target)


def time_variants(step: int) -> None:
    """Ask for one deal of each difficulty in every variant, or in every second, and so on."""
    times = sorted(
        (seconds_for(variant, wanted), f"{variant}, {wanted}")
        for variant in islice(every_variant(), 0, None, step)
        for wanted in reversed(DIFFICULTIES)
    )
    report(f"median of {len(times)} deals", f"{times[len(times) // 2][0]:.3f} s")
    for seconds, what in times[-5:]:
        report(f"{what} ", f"{seconds:.2f} s", "2 s")


def main() -> None:
    """Measure what the options ask for."""
    machine.current()  # loading the solver is not timed
    if len(sys.argv) == 3 and sys.argv[1] == "--variants":
        time_variants(int(sys.argv[2]))
        return
    for name, numbers in chosen_deals(argparse.ArgumentParser(description=__doc__), DEALS).items():
        print(name)
        measure(name, numbers)


if __name__ == "__main__":
    main()
