"""Fits the weights with which the coach plays a game, by self-play, and writes them.

    python -m scripts.fit_coach GAME [--rules RULES] [--games N] [--seed S] [--resume] [--out FILE]

The packs are shuffled from the seed, so no numbered deal is ever tuned on.
"""

import argparse
from importlib import import_module
from pathlib import Path

from geduld.engine.errors import Refusal
from geduld.engine.variant import Variant
from geduld.solver.coach.families import specialist_for
from scripts.fit_coach.learning import Options


def main() -> None:
    """Read the arguments, and hand them to the learner for the variant's kind of weights."""
    parser = argparse.ArgumentParser("python -m scripts.fit_coach", description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--rules", default="", help="house rules, such as back=yes")
    parser.add_argument(
        "--games", type=int, help="how many games to learn from, rounded up to whole rounds"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--resume", action="store_true", help="start from the present weights")
    parser.add_argument("--out", type=Path, help="by default the file that the coach reads")
    options = parser.parse_args()
    if options.games is not None and options.games < 1:
        parser.error("--games needs a number of at least 1")
    try:
        variant = Variant.of(options.game, rules=options.rules)
    except Refusal as refusal:
        parser.error(str(refusal))
    learner = import_module(f"scripts.fit_coach.{specialist_for(variant) or 'general'}")
    learner.run(variant, Options(options.games, options.seed, options.resume, options.out))


if __name__ == "__main__":
    main()
