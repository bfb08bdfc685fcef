"""The solver's speed, line length, memory and punctuality, beside the targets.

    python -m benchmarks.solver [--game NAME] [--deals A-B] [--klondike-verdicts FILE]
                                [--peer PROGRAM]

Times are the processor's, and include the engine's replay. Each deal gets one second. FILE holds
verdicts of other solvers to compare with, as JSON lines with the keys `cards` and `verdict`.
PROGRAM then takes turns with Geduld. It reads each deal's cards from a line, and answers with a
line that starts with its verdict.
"""

import json
import statistics
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import get_args

from benchmarks.harness import chosen_deals, report
from benchmarks.simple_player import SimplePlayer
from geduld import Game, follow
from geduld.solver.results import Solution, Verdict
from geduld.solver.runtime import machine
from geduld.solver.verdict.solving import solve

DEALS = {
    "kontraer": "1-10000",
    "koenigsbergerin": "1-1000",
    "klondike": "1-500",
    "harfe": "1-500",
    "gypsy": "1-500",
}
SETTLED, LINE = "settled within 1 s", "median line"
STRICT, PLAYED, PUBLISHED = "kontraer empty=highest", "koenigsbergerin played", "klondike published"
TARGETS = {
    "kontraer": {SETTLED: "99.9%", LINE: "67 moves"},
    STRICT: {SETTLED: "95%"},
    "koenigsbergerin": {SETTLED: "99%", LINE: "155 moves"},
    PLAYED: {SETTLED: "99.7%"},
    PUBLISHED: {SETTLED: "99.3%", "median time": "0.5 ms"},
    "harfe": {SETTLED: "95%"},
    "gypsy": {SETTLED: "97%"},
}
MOST_STRICT_DEALS = 500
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
        SETTLED: f"{1 - counts['unknown'] / len(verdicts):.2%}",
        "median time": f"{1000 * statistics.median(seconds):.2f} ms",
        LINE: f"{statistics.median(lengths or [0]):.0f} moves",
    }
    for figure, value in figures.items():
        report(figure, value, TARGETS.get(name, {}).get(figure))
    return verdicts


def half_played(number: int) -> Game:
    """A random position from the second half of a simple player's Königsbergerin."""
    game = Game.deal("koenigsbergerin", number)
    follow(game, SimplePlayer())
    return game.beginning(Random(number).randint(game.move_count // 2, game.move_count))


def compare_verdicts(path: Path, peer: str | None) -> int:
    """Solve a file's Klondike deals, and return how many verdicts contradict the file's."""
    cases = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    print(f"klondike, the {len(cases)} deals of {path.name}")
    peers_verdicts: list[str] = []

    def games() -> Iterator[Game]:
        for case in cases:
            if peer:
                answer = subprocess.check_output([peer], input=case["cards"], text=True)
                peers_verdicts.append(answer.split()[0])
            yield Game.loads(f"geduld: 2\ngame: klondike\ncards: {case['cards']}")

    pairs = Counter(zip(measure(PUBLISHED, games()), (c["verdict"] for c in cases), strict=True))
    differing = pairs["winnable", "lost"] + pairs["lost", "winnable"]
    report("verdicts that differ", str(differing), "0")
    report("settled only here", str(pairs["winnable", "unknown"] + pairs["lost", "unknown"]))
    if peer:
        report("settled by the peer", f"{1 - peers_verdicts.count('unknown') / len(cases):.2%}")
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
    parser.add_argument("--peer", metavar="PROGRAM")
    chosen = chosen_deals(parser, DEALS)
    machine.current()  # loading the solver is not timed
    if (options := parser.parse_args()).klondike_verdicts:
        sys.exit(compare_verdicts(options.klondike_verdicts, options.peer) > 0)
    for name, deals in chosen.items():
        print(f"{name}, deals {deals[0]}-{deals[-1]}")
        measure(name, (Game.deal(name, number) for number in deals))
        if name == "kontraer":
            some = deals[:MOST_STRICT_DEALS]
            print(f"{STRICT}, deals {some[0]}-{some[-1]}")
            measure(STRICT, (Game.deal(name, number, rules="empty=highest") for number in some))
        if name == "koenigsbergerin":
            print(f"{name}, one position from the second half of each of those deals")
            measure(PLAYED, map(half_played, deals))
    measure_limits()


if __name__ == "__main__":
    main()
