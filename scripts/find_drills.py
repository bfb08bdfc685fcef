"""Finds the drills that Geduld ships: `python -m scripts.find_drills GAME [--check]`.

Deals are played by turns well and carelessly. A position of such a game becomes a drill if a
careless player's next move there is a clear mistake, and a short way is as good as the coach's.
"""

import argparse
import json
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from geduld.engine.catalogue import CATALOGUE
from geduld.engine.game import Game
from geduld.play.exercises import shipped
from geduld.play.exercises.tasks import notation
from geduld.solver.coach.chance import glance
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.planners import planner_for
from geduld.solver.coach.plans import plan
from geduld.solver.coach.samples import outcomes
from geduld.solver.explain.faults import fault_of
from geduld.solver.explain.ways import Way, traced
from geduld.solver.results import Plan
from geduld.solver.review.comparison import compare, parting_of, theme_of
from geduld.solver.review.pricing import cost_of
from geduld.solver.review.short_ways import short_way
from geduld.solver.tasks import MOST_MOVES, Task
from geduld.solver.themes import Theme, themes_of
from scripts.careless_ways import HABITS, SIMPLE, way_of

SHIPPED, POOL, TRICKY = 20, 22, 12
"""A theme's drills are chosen from at least `POOL`, of which `TRICKY` should not be plain."""
LEAST_COST, MOST_SOLUTION_COST = 0.08, 0.02
CHANCES = 0.25, 0.95
"""Outside of these, a position is too hopeless or too safe to be looked at."""
MOST_CARDS = 60
"""On the numbered piles."""
CARELESS_ABOVE = 0.6
"""A game is played carelessly while its chance is above this, for a close game has more traps."""
NODES, SAMPLES = 300, (2, 5, 12)
"""The effort of the quick look that spares most positions a comparison."""
MOST_ALIKE = 5
"""So many drills of a theme may have solutions of the same pattern, while there are others."""


class Found(NamedTuple):
    """A drill. It is `plain` if a player who makes every move that looks good solves it."""

    game: Game
    task: Task
    plain: bool

    @property
    def difficulty(self) -> float:
        """Grows with the solution's length, the cards on the table and the moves to choose from."""
        game = self.game
        return len(self.task.solution) + _cards(game) / 10 + len(game.legal_moves()) / 5

    @property
    def pattern(self) -> tuple[str, ...]:
        """The kinds of the solution's moves."""
        return tuple(move.kind for move in self.task.solution)


def search(name: str, deals: int) -> dict[Theme, list[Found]]:
    """Drills for each theme, from up to that many deals. A deal gives at most one to a theme."""
    pools: dict[Theme, list[Found]] = {theme: [] for theme in themes_of(CATALOGUE[name])}
    for deal in range(1, deals + 1):
        wanted = {
            theme: len(pool) < POOL
            for theme, pool in pools.items()
            if len(pool) < POOL or sum(not each.plain for each in pool) < TRICKY
        }
        if not wanted:
            break
        rng, taken = Random(deal), set[Plan]()
        for game in _positions(Game.deal(name, deal), rng):
            if (found := _drill_at(game, wanted, rng)) and found.game.moves not in taken:
                taken.add(found.game.moves)
                assert found.task.theme
                del wanted[found.task.theme]
                pools[found.task.theme].append(found)
        if deal % 100 == 0:
            sizes = ", ".join(f"{theme} {len(pool)}" for theme, pool in pools.items())
            print(f"deal {deal}, {time.process_time():.0f} s: {sizes}", file=sys.stderr)
    return pools


def chosen(pool: list[Found]) -> list[Found]:
    """The easiest drills that no reflex solves, as far as the pool allows; easiest first."""
    alike, ranked = Counter[tuple[str, ...]](), []
    for found in sorted(pool, key=lambda each: (each.plain, each.difficulty)):
        alike[found.pattern] += 1
        ranked.append((alike[found.pattern] > MOST_ALIKE, found))
    best = [found for _, found in sorted(ranked, key=lambda pair: pair[0])[:SHIPPED]]
    return sorted(best, key=lambda each: each.difficulty)


def fault_in(name: str, drill: shipped.Puzzle) -> str | None:
    """What is wrong with a shipped drill by today's judgement, if anything is."""
    game, (solution, wrong, theme) = Game.deal(name, drill.deal), drill.task
    game.play_all(drill.moves)
    if (good := compare(game.seen(), solution)).mistake:
        return f"its solution costs {good.cost}"
    bad = compare(game.seen(), wrong)
    if not (bad.mistake and bad.explanation):
        return f"its wrong way is no mistake, and costs {bad.cost}"
    return None if bad.explanation.theme == theme else f"its theme is {bad.explanation.theme}"


def _positions(game: Game, rng: Random) -> Iterator[Game]:
    """Each position in which new cards have shown, and those late on a good way from there."""
    planner = planner_for(game.rules.variant)
    while (known := Knowledge.of(game.seen())).unseen and glance(known) > CHANCES[0] / 2:
        if not (good := planner.quick_plan(known, NODES)):
            return
        if CHANCES[0] < glance(known) < CHANCES[1]:
            for played in sorted({max(0, len(good) - left) for left in (MOST_MOVES, 5, 3)}):
                (there := game.copy()).play_all(good[:played])
                if _cards(there) <= MOST_CARDS:
                    yield there
        careless = way_of(rng.choice(HABITS), known, rng)
        game.play_all(careless if careless and glance(known) > CARELESS_ABOVE else good)


def _drill_at(game: Game, wanted: dict[Theme, bool], rng: Random) -> Found | None:
    """`wanted` has the themes that lack drills, and says of each whether a plain one will do."""
    known = Knowledge.of(game.seen())
    good = planner_for(known.rules.variant).quick_plan(known, NODES)
    ways = dict.fromkeys(way_of(habit, known, rng) for habit in HABITS) if good else {}
    for number, wrong in enumerate(ways):  # the first is the simple player's
        themes = {theme for theme, may_be_plain in wanted.items() if may_be_plain or not number}
        is_promising = 0 < len(wrong) <= MOST_MOVES and _looks_costly(known, wrong, good, themes)
        if is_promising and (found := _judged(game, wrong, themes)):
            return found
    return None


def _looks_costly(known: Knowledge, wrong: Plan, good: Plan, wanted: set[Theme]) -> bool:
    ends, start = [known.after(way) for way in (good, wrong)], traced(known.position)
    if ends[0] == ends[1]:
        return False
    if fault_of(Way(known.rules, start, wrong), Way(known.rules, start, good)).theme not in wanted:
        return False

    def mean(end: Knowledge, samples: int) -> float:
        return fmean(map(glance, islice(outcomes(end, Random(0)), samples)))

    return all(mean(ends[0], n) - mean(ends[1], n) > LEAST_COST * n / (n + 2) for n in SAMPLES)


def _judged(game: Game, wrong: Plan, wanted: set[Theme]) -> Found | None:
    """The drill that begins at the move to blame."""
    seen = game.seen()
    known, better = Knowledge.of(seen), plan(seen)
    cost = cost_of(known, wrong, better)
    if not cost.is_mistake or cost.amount < LEAST_COST:
        return None
    if (parting := parting_of(seen, wrong)) and parting.harmless:
        (later := game.copy()).play_all(wrong[: parting.harmless])
        return _judged(later, wrong[parting.harmless :], wanted)
    theme = theme_of(seen, wrong, better)
    if theme not in wanted or not (solution := short_way(seen, MOST_SOLUTION_COST)):
        return None
    reflex = way_of(SIMPLE, known, Random(0))
    plain = bool(reflex) and not cost_of(known, reflex, better).is_mistake
    return Found(game, Task(solution, wrong, theme), plain)


def _cards(game: Game) -> int:
    return sum(len(down) + len(up) for down, up in game.position.piles[1:])


def _write(name: str, deals: int) -> bool:
    lines, is_complete = [], True
    for theme, pool in search(name, deals).items():
        drills = chosen(pool)
        is_complete &= len(drills) == SHIPPED
        for game, (solution, wrong, _), _ in drills:
            ways = {"moves": game.moves, "solution": solution, "wrong": wrong}
            written = {key: notation(moves) for key, moves in ways.items()}
            lines.append(json.dumps({"theme": theme, "deal": game.number, **written}) + "\n")
        plain, patterns = sum(each.plain for each in drills), {each.pattern for each in drills}
        print(f"{theme}: {len(drills)} of {len(pool)}, {plain} plain, {len(patterns)} patterns")
    shipped.drills_file(name).write_text("".join(lines), "ascii")
    return is_complete


def _check(name: str) -> bool:
    faults = {
        f"{theme} {number}": fault_in(name, drill)
        for theme in themes_of(CATALOGUE[name])
        for number, drill in enumerate(shipped.drills(name, theme), 1)
    }
    wrong = [f"{drill}: {fault}" for drill, fault in faults.items() if fault]
    print(*wrong, f"{len(faults) - len(wrong)} of {len(faults)} drills hold", sep="\n")
    return bool(faults) and not wrong


def main() -> None:
    """Write a game's drills, or check them. The exit status is 1 if any is missing or wrong."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=CATALOGUE)
    parser.add_argument("--deals", type=int, default=1000, help="the most deals to search")
    parser.add_argument("--check", action="store_true", help="judge the shipped drills again")
    arguments = parser.parse_args()
    is_good = _check(arguments.game) if arguments.check else _write(arguments.game, arguments.deals)
    print(f"{time.process_time():.0f} s of processor time")
    sys.exit(not is_good)


if __name__ == "__main__":
    main()
