"""The solver's speed, line length, memory and punctuality, beside the targets.

    python -m benchmarks.solver [--game NAME] [--deals A-B]

Times are wall-clock times on one core and include the engine's replay.
"""

import statistics
import sys
import time

from benchmarks.harness import chosen_deals, report
from geduld import Game
from geduld.engine.games import GAMES
from geduld.solver.compilation import warm_up
from geduld.solver.results import Solution
from geduld.solver.verdicts import solve

DEALS = {"kontraer": "1-20000", "koenigsbergerin": "1-1000"}
TARGETS = {
    "kontraer": {
        "settled within 1 s": "99.9%",
        "settled within 10 s": "100%",
        "median time": "5 ms",
    },
    "koenigsbergerin": {
        "settled within 1 s": "99%",
        "settled within 10 s": "99.5%",
        "median time": "30 ms",
        "median line": "250 moves",
    },
}
LONGEST = 10.0
SLOW_ENOUGH = 0.1


def measure(name: str, level: int | None, deals: range) -> None:
    """Solve the deals, then try the limits on the slowest of them."""
    print(f"{name} level {level}" if level else name, f"deals {deals[0]}-{deals[-1]}")
    settled, seconds, lengths = [], [], []
    for number in deals:
        solution = solve(Game.deal(name, number, level), LONGEST)
        seconds.append(solution.seconds)
        settled += [solution.seconds] * (solution.verdict != "unknown")
        lengths += [len(solution.moves)] * (solution.verdict == "winnable")
    figures = {
        "winnable / lost / unknown": (
            f"{len(lengths)} / {len(settled) - len(lengths)} / {len(deals) - len(settled)}"
        ),
        "settled within 1 s": f"{sum(each <= 1 for each in settled) / len(deals):.3%}",
        "settled within 10 s": f"{len(settled) / len(deals):.3%}",
        "median time": f"{1000 * statistics.median(seconds):.2f} ms",
        "worst time": f"{1000 * max(seconds):.0f} ms",
        "median line": f"{statistics.median(lengths or [0]):.0f} moves",
    }
    for figure, value in figures.items():
        report(figure, value, TARGETS.get(name, {}).get(figure))
    slowest = Game.deal(name, deals[seconds.index(max(seconds))], level)
    if max(seconds) < SLOW_ENOUGH:
        print("  No deal was slow enough to try the limits on.")
    else:
        _measure_limits(slowest, min(max(seconds) / 2, 1.0))


def _measure_limits(game: Game, seconds: float) -> None:
    limits = [seconds * tenths / 10 for tenths in range(6, 11)]
    overrun = max(solve(game, limit).seconds / limit - 1 for limit in limits)
    report(f"overrun of limits up to {1000 * seconds:.0f} ms", f"{overrun:.1%}", "10%")
    delay = max(_cancelled_after(game, limit).seconds - limit for limit in limits)
    report("delay after cancelling", f"{1000 * delay:.1f} ms", "200 ms")


def _cancelled_after(game: Game, seconds: float) -> Solution:
    moment = time.perf_counter() + seconds
    return solve(game, cancelled=lambda: time.perf_counter() >= moment)


def peak_megabytes() -> float:
    """The most memory that this process has held so far."""
    if sys.platform == "win32":
        import psutil

        return float(psutil.Process().memory_info().peak_wset) / 1e6
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


def main() -> None:
    """Measure one game, or each, at every level."""
    for name, deals in chosen_deals("Measure the solver.", DEALS).items():
        warm_up(name)
        for level in GAMES[name].layout.levels or [None]:
            measure(name, level, deals)
        report("peak memory of the process", f"{peak_megabytes():.0f} MB", "500 MB")


if __name__ == "__main__":
    main()
