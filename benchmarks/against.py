"""Compares this checkout's solver and coach with another installation's, in one run.

    python -m benchmarks.against OTHER_PYTHON [--deals N] [--hints N]

The two take turns on the same positions, through the public API. It exits with 1 if a verdict is
contradicted, or if solving or the hints take more than 1.5 times as long as the other's.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack
from typing import Any

from geduld import Game
from geduld.engine.catalogue import CATALOGUE

POSITIONS = 100_000
MOST = 1.5

_ANSWERING = f"""
import json, sys, time, geduld
for line in sys.stdin:
    kind, record = json.loads(line)
    game, began = geduld.Game.loads(record), time.process_time()
    if kind == "solve":
        answer = geduld.solve(game, positions={POSITIONS}).verdict
    else:
        answer = [str(move) for move in geduld.hint(game, "en").moves]
    print(json.dumps([answer, time.process_time() - began]), flush=True)
"""


def ask(sides: list["subprocess.Popen[str]"], kind: str, game: Game) -> list[tuple[Any, float]]:
    """Each side's answer, and the processor time that it took."""
    answers = []
    for side in sides:
        assert side.stdin
        assert side.stdout
        print(json.dumps([kind, game.dumps()]), file=side.stdin, flush=True)
        answers.append(tuple(json.loads(side.stdout.readline())))
    return answers


def compare(
    sides: list["subprocess.Popen[str]"], name: str, deals: int, hints: int
) -> Counter[str]:
    """Both sides' times and the contradictions. Hints are timed along the other coach's games."""
    total: Counter[str] = Counter()
    for kind in "solve", "hint":
        ask(sides, kind, Game.deal(name, 1_000_000))  # loads the solver

    def timed(kind: str, game: Game) -> list[Any]:
        (ours, our_time), (theirs, their_time) = ask(sides, kind, game)
        total[f"our {kind}"] += round(our_time * 1e6)
        total[f"their {kind}"] += round(their_time * 1e6)
        return [ours, theirs]

    for number in range(1, deals + 1):
        total["contradicted"] += {*timed("solve", Game.deal(name, number))} == {"winnable", "lost"}
    for number in range(1, hints + 1):
        game = Game.deal(name, number)
        while moves := timed("hint", game)[1]:
            game.play_all(moves)
    return total


def main() -> int:
    """Print a line for each game, and one for all."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("--deals", type=int, default=300, help="how many deals are solved")
    parser.add_argument("--hints", type=int, default=20, help="how many are played by hints")
    options, pipe, everything = parser.parse_args(), subprocess.PIPE, Counter[str]()
    with ExitStack() as stack:
        commands = [[python, "-P", "-c", _ANSWERING] for python in (sys.executable, options.python)]
        sides = [subprocess.Popen(each, stdin=pipe, stdout=pipe, text=True) for each in commands]
        for side in sides:
            stack.enter_context(side)
        for name in CATALOGUE:
            everything.update(total := compare(sides, name, options.deals, options.hints))
            _report(name, total)
    return 0 if _report("all", everything) else 1


def _report(name: str, total: Counter[str]) -> bool:
    pairs = {kind: (total[f"our {kind}"], total[f"their {kind}"]) for kind in ("solve", "hint")}
    times = [f"{k} {a / 1e6:.2f} s / {b / 1e6:.2f} s = {a / b:.2f}" for k, (a, b) in pairs.items()]
    print(f"{name:16}", *times, f"{total['contradicted']} contradicted", sep="   ", flush=True)
    return not total["contradicted"] and all(a <= MOST * b for a, b in pairs.values())


if __name__ == "__main__":
    sys.exit(main())
