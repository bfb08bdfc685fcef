"""The solver's speed, line length, memory and punctuality, beside the targets.

    python -m benchmarks.solver [--game NAME] [--deals A-B] [--klondike-verdicts FILE]

Times are the processor's, and include the engine's replay. Each deal gets one second. FILE holds
verdicts of other solvers to compare with, as JSON lines with the keys `cards` and `verdict`.
"""

import json
import statistics
import sys
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import get_args

from benchmarks.harness import chosen_deals, report
from geduld import Game
from geduld.solver.results import Solution, Verdict
from geduld.solver.runtime import machine
from geduld.solver.verdict.solving import solve

DEALS = {
    "kontraer": "1-10000",
    "koenigsbergerin": "1-1000",
    "klondike": "1-500",
    "harfe": "1-500",
    "gypsy": "1-400",
}
TARGETS = {
    "kontraer": {"settled within 1 s": "99.9%", "median line": "67 moves"},
    "koenigsbergerin": {"settled within 1 s": "99%", "median line": "175 moves"},
    "klondike": {"settled within 1 s": "97%"},
    "harfe": {"settled within 1 s": "95%"},
    "gypsy": {"settled within 1 s": "95%"},
}
LONGEST = 1.0


def timed(game: Game, seconds: float = LONGEST) -> Solution:
    """The solver's answer within that much of the processor's time, and the time that it took."""
    started = time.process_time()
    solution = solve(game, cancelled=lambda: time.process_time() - started >= seconds)
    return replace(solution, seconds=time.process_time() - started)


def measure(name: str, games: Iterable[Game]) -> list[str]:
    """Solve the games, report the figures, and return the verdicts."""
    verdicts, seconds, lengths = [], [], []
    for solution in map(timed, games):
        verdicts.append(str(solution.verdict))
        seconds.append(solution.seconds)
        lengths += [len(solution.moves)] * (solution.verdict == "winnable")
    counts = Counter(verdicts)
    figures = {
        "winnable / lost / unknown": " / ".join(str(counts[each]) for each in get_args(Verdict)),
        "settled within 1 s": f"{1 - counts['unknown'] / len(verdicts):.2%}",
        "median time": f"{1000 * statistics.median(seconds):.2f} ms",
        "median line": f"{statistics.median(lengths or [0]):.0f} moves",
    }
    for figure, value in figures.items():
        report(figure, value, TARGETS.get(name, {}).get(figure))
    return verdicts


def compare_verdicts(path: Path) -> int:
    """Solve a file's Klondike deals, and return how many verdicts contradict the file's."""
    cases = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    print(f"klondike, the {len(cases)} deals of {path.name}")
    games = (Game.loads(f"geduld: 2\ngame: klondike\ncards: {case['cards']}") for case in cases)
    pairs = Counter(zip(measure("klondike", games), (c["verdict"] for c in cases), strict=True))
    differing = pairs["winnable", "lost"] + pairs["lost", "winnable"]
    report("verdicts that differ", str(differing), "0")
    report("settled only here", str(pairs["winnable", "unknown"] + pairs["lost", "unknown"]))
    return differing


def measure_limits() -> None:
    """Try the limits on a deal that takes long, and let it fill the largest tree."""
    games = (Game.deal("gypsy", number) for number in range(1, 1000))
    game = next(game for game in games if timed(game, LONGEST).verdict == "unknown")
    print(f"limits, on gypsy deal {game.number}")
    limits = [0.2, 0.4, 0.6]
    overrun = max(solve(game, limit).seconds / limit - 1 for limit in limits)
    report("overrun of a time limit", f"{overrun:.1%}", "10%")
    delay = max(timed(game, limit).seconds - limit for limit in limits)
    report("delay after cancelling", f"{1000 * delay:.1f} ms", "200 ms")
    timed(game, 5.0)
    report("peak memory of the process", f"{peak_megabytes():.0f} MB", "500 MB")


def peak_megabytes() -> float:
    """The most memory that this process has held so far."""
    if sys.platform == "win32":
        import psutil

        return float(psutil.Process().memory_info().peak_wset) / 1e6
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


def main() -> None:
    """Measure one game or each at its default level, or compare with a file's verdicts."""
    parser = ArgumentParser(description="Measure the solver.")
    parser.add_argument("--klondike-verdicts", type=Path, metavar="FILE")
    chosen = chosen_deals(parser, DEALS)
    machine.current()  # loading the solver is not timed
    if path := parser.parse_args().klondike_verdicts:
        sys.exit(compare_verdicts(path) > 0)
    for name, deals in chosen.items():
        print(f"{name}, deals {deals[0]}-{deals[-1]}")
        measure(name, (Game.deal(name, number) for number in deals))
    measure_limits()


if __name__ == "__main__":
    main()
