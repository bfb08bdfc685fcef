"""Checks the win chance of patiences of one's own against how often the coach wins them."""

import argparse
import statistics
import time
from pathlib import Path

import geduld
from benchmarks.harness import report
from geduld.survey.questions import read_range

EXAMPLES = sorted((Path(__file__).parents[1] / "docs/playing/patiences").glob("*.toml"))


def measure(file: Path, deals: range) -> None:
    """Print the wait for the first chance, the mean chance at the start, and the share won."""
    games = [geduld.Game.deal(file, deal) for deal in deals]
    geduld.hint(games[0])  # loads the solver
    started = time.process_time()
    geduld.chance(games[0])
    print(games[0].rules.patience.title)
    report("first chance", f"{time.process_time() - started:.1f} s")
    report("mean chance at the start", f"{statistics.fmean(map(geduld.chance, games)):.0%}")
    won = [geduld.follow(game, geduld.coach) == "won" for game in games]
    report("won by the coach", f"{statistics.fmean(won):.0%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=EXAMPLES)
    parser.add_argument("--deals", type=read_range, default=range(1, 201), metavar="A-B")
    options = parser.parse_args()
    for each in options.files:
        measure(each, options.deals)
