"""What each of the manual's rules of thumb adds, found by leaving it out.

    python -m benchmarks.advice [--game NAME] [--deals A-B]

All players get the same deals, so a rule's gain is a mean of paired differences. The points that
the rules count were chosen on other shuffles.
"""

import argparse
import statistics
import time

from benchmarks.harness import chosen_deals, report
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.game import Game
from geduld.engine.variant import Variant
from geduld.solver.advice_player import habits_for, wins_deal, without
from geduld.solver.themes import themes_of
from geduld.survey.counts import wilson

DEALS = {"koenigsbergerin": "10001-12000", "kontraer": "1-10000"}
TARGETS = {"koenigsbergerin": "at least 55%"}
Z = statistics.NormalDist().inv_cdf(0.975)


def measure(variant: Variant, deals: range) -> None:
    """Print the share that all rules together win, and each rule's gain with its 95% interval."""
    themes, habits = themes_of(variant.patience), habits_for(variant.patience)
    players, started = [habits, *(without(theme, habits) for theme in themes)], time.process_time()
    results = [wins_deal(Game.of(variant, deal), players) for deal in deals]
    whole, *others = zip(*results, strict=True)
    seconds = time.process_time() - started
    print(f"{variant.patience.title}, deals {deals[0]} to {deals[-1]}, in {seconds:.0f} s")
    low, high = wilson(sum(whole), len(deals))
    won = f"{statistics.fmean(whole):.1%} ({low:.1%} to {high:.1%})"
    report("won with all rules", won, TARGETS.get(variant.key))
    for theme, lacking in zip(themes, others, strict=True):
        gains = [100 * (won - other) for won, other in zip(whole, lacking, strict=True)]
        margin = Z * statistics.pstdev(gains) / len(gains) ** 0.5
        report(f"points added by {theme}", f"{statistics.fmean(gains):.1f} ± {margin:.1f}", "> 0")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name, deals in chosen_deals(parser, dict.fromkeys(CATALOGUE, "1") | DEALS).items():
        if name in DEALS:
            measure(Variant.of(name), deals)
        else:
            print(f"{CATALOGUE[name].title} has no rules of thumb")
