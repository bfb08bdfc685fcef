"""Whether the reviews of a simple player's lost games are true, and how long an explanation takes.

    python -m benchmarks.explanations [--game NAME] [--deals A-B]

Every sentence is checked as in the tests. Each consequence that is told meets fresh sample games.
An explanation is timed with nothing remembered, in processor time.
"""

import argparse
from collections import Counter
from functools import partial
from statistics import fmean, median

from benchmarks.coach import timed
from benchmarks.harness import chosen_deals, report
from benchmarks.simple_player import SimplePlayer
from geduld import Game, follow, review
from geduld.solver.caches import forget_plans
from geduld.solver.review.commentary import Lesson
from geduld.solver.review.comparison import compare
from geduld.solver.review.lessons import commentary_on
from geduld.solver.runtime import machine
from tests.solver import review_claims
from tests.solver.lines import parts

DEALS = {"koenigsbergerin": "1-40", "kontraer": "1-310"}
FRESH = 40
RUNS = 2
"""The work is the same each time, so the quicker run has less of the machine's noise."""


class Findings:
    """What the reviews of one patience have shown."""

    def __init__(self) -> None:
        self.counts = Counter[str]()
        self.themes = Counter[str]()
        self.seconds: list[float] = []
        self.gaps: list[tuple[float, float]] = []
        """For each consequence, how much likelier it is said to be, and is, after the mistake."""

    def add_game(self, game: Game) -> None:
        """Review a lost game, and print whatever is false in that review."""
        commentary = commentary_on(game, review(game))
        self.counts["games"] += 1
        for claim in review_claims.false_claims(game, commentary):  # type: ignore[no-untyped-call]
            self.counts["false"] += 1
            print(f"  deal {game.number}: {claim}")
        for lesson in commentary.mistakes:
            self._add_mistake(game, lesson)

    def _add_mistake(self, game: Game, lesson: Lesson) -> None:
        why, decision = lesson.explanation, lesson.decision
        self.themes[why.theme] += 1
        named = parts(why.fault)  # type: ignore[no-untyped-call]
        self.counts["named"] += any({"card", "pile"} & part.details.keys() for part in named)
        self.counts["example"] += why.example is not None
        seen, moves = (
            game.beginning(decision.start).seen(),
            game.moves[decision.start : decision.end],
        )
        runs: list[float] = []
        for _ in range(RUNS):
            forget_plans()
            timed(partial(compare, seen, moves), runs)
        self.seconds.append(min(runs))
        if why.consequence and "guesses" in (facts := why.consequence.details):
            there = game.beginning(lesson.start)
            own, other = review_claims.fresh_counts(there, why, FRESH, 7)  # type: ignore[no-untyped-call]
            count, fewer, guesses = (
                int(str(facts[name])) for name in ("count", "other", "guesses")
            )
            self.gaps.append(((count - fewer) / guesses, (own - other) / FRESH))
            if own <= other:
                print(
                    f"  deal {game.number}: fresh samples give {own} to {other}: {why.consequence}"
                )

    def print(self) -> None:
        """The table."""
        counts, mistakes, seconds = self.counts, self.themes.total(), sorted(self.seconds)
        report("lost games", str(counts["games"]))
        report("false sentences", str(counts["false"]), "0")
        report("mistakes", str(mistakes))
        if not mistakes:
            return
        print("   ", ", ".join(f"{theme} {count}" for theme, count in self.themes.most_common()))
        report("with a theme and a card or pile", f"{counts['named'] / mistakes:.1%}", "90%")
        report("with an example", f"{counts['example'] / mistakes:.1%}")
        report("with a counted consequence", str(len(self.gaps)))
        if self.gaps:
            report("borne out by fresh samples", str(sum(real > 0 for _, real in self.gaps)), "all")
            said, real = (fmean(side) for side in zip(*self.gaps, strict=True))
            report("more often: said, and found", f"{said:.0%}, {real:.0%}")
        report("explanation, median", f"{1000 * median(seconds):.0f} ms")
        report("explanation, 95th percentile", f"{1000 * seconds[len(seconds) * 19 // 20]:.0f} ms")
        report("within 500 ms", f"{sum(each <= 0.5 for each in seconds) / mistakes:.1%}")
        report("explanation, worst", f"{1000 * seconds[-1]:.0f} ms", "500 ms")


def main() -> None:
    """Measure one game, or both of the original ones."""
    parser = argparse.ArgumentParser(description="Measure the explanations.")
    for name, deals in chosen_deals(parser, DEALS).items():
        print(name, f"deals {deals[0]}-{deals[-1]}")
        machine.current()  # loading the solver is not timed
        findings = Findings()
        for number in deals:
            if follow(game := Game.deal(name, number), SimplePlayer()) != "won":
                findings.add_game(game)
        findings.print()


if __name__ == "__main__":
    main()
