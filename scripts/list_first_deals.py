"""Writes the list from which a newcomer's first deal is taken. It takes about a minute.

    python -m scripts.list_first_deals

Run it after any change to the crowd that rates deals, and after adding a game.
"""

from itertools import islice

from geduld.engine.game import Game
from geduld.engine.variant import Variant
from geduld.play import first_deals
from geduld.solver.verdict.difficulty import ease
from geduld.solver.verdict.solving import solve
from geduld.solver.verdict.winnable_deals import POSITIONS

CANDIDATES = range(200_001, 203_001)
LISTED = 24


def easiest(variant: Variant) -> list[int]:
    """The easiest of the candidates that the solver proves winnable."""
    ranked = sorted(CANDIDATES, key=lambda number: ease(Game.of(variant, number)), reverse=True)
    verdicts = ((n, solve(Game.of(variant, n), positions=POSITIONS).verdict) for n in ranked)
    return list(islice((number for number, verdict in verdicts if verdict == "winnable"), LISTED))


def main() -> None:
    """Replace the list."""
    lines = [f"{v}: {' '.join(map(str, easiest(v)))}\n" for v in first_deals.variants()]
    first_deals.LIST.write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
