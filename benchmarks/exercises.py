"""How many of a simple player's mistakes become exercises, and how long finding one takes.

python -m benchmarks.exercises [--game GAME] [--deals A-B]
"""

import argparse
import time
from statistics import fmean

from benchmarks.harness import chosen_deals, report
from benchmarks.simple_player import SimplePlayer
from geduld import Game, follow
from geduld.play.costing import MISTAKES_TRIED
from geduld.solver.caches import forget_plans
from geduld.solver.review.decisions import decisions
from geduld.solver.review.short_ways import own_task


def measure(name: str, deals: range) -> None:
    """Play the deals, and look for a task in each game's costliest mistakes."""
    print(f"{name}, deals {deals[0]}-{deals[-1]}")
    lengths, seconds = [], []
    for deal in deals:
        follow(game := Game.deal(name, deal), SimplePlayer())
        mistakes = sorted((each for each in decisions(game) if each.mistake), key=lambda d: -d.cost)
        for mistake in mistakes[:MISTAKES_TRIED]:
            forget_plans()
            began = time.process_time()
            own = own_task(game, mistake.start)
            seconds.append(time.process_time() - began)
            lengths += [len(own.task.solution)] if own else []
    report("mistakes that become exercises", f"{len(lengths)} of {len(seconds)}")
    if lengths:
        report("moves in a solution", f"mean {fmean(lengths):.1f}, most {max(lengths)}")
        report("processor time for one", f"mean {fmean(seconds):.2f} s, most {max(seconds):.2f} s")


def main() -> None:
    """Measure the two original games."""
    parser = argparse.ArgumentParser(description=__doc__)
    for name, deals in chosen_deals(
        parser, {"koenigsbergerin": "1-30", "kontraer": "1-30"}
    ).items():
        measure(name, deals)


if __name__ == "__main__":
    main()
