"""How long hints, reviews and the deal of the day take, beside the targets.

    python -m benchmarks.coach [--game NAME] [--deals A-B]

Times are processor times on one core, with the solver loaded. The coach's win rate needs more
deals than this plays by default: `geduld survey GAME --player coach` measures that.
"""

import argparse
import datetime
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from benchmarks.harness import chosen_deals, report
from geduld import Game
from geduld.solver.explain.advice import advise
from geduld.solver.results import Advice
from geduld.solver.review.turning_point import review
from geduld.solver.runtime import machine
from geduld.solver.verdict.daily_deals import deal_of_the_day

DEALS = {
    "kontraer": "1-100",
    "koenigsbergerin": "1-20",
    "klondike": "1-100",
    "harfe": "1-10",
    "gypsy": "1-10",
}
WIN_TARGETS = {
    "kontraer": "69%",
    "koenigsbergerin": "93%",
    "klondike": "48%",
    "harfe": "75%",
    "gypsy": "52%",
}
REVIEWS, REVIEWED_MOVES = 4, 300
DAYS, FIRST_DAY = 30, datetime.date(2027, 1, 1)

Result = TypeVar("Result")


def timed(work: Callable[[], Result], seconds: list[float]) -> Result:
    """Do the work and add its time to the list."""
    started = time.process_time()
    result = work()
    seconds.append(time.process_time() - started)
    return result


def report_times(what: str, seconds: list[float], median: str | None, worst: str) -> None:
    """Print the median and the worst of some times."""
    report(
        f"{what}, median of {len(seconds)}", f"{1000 * statistics.median(seconds):.1f} ms", median
    )
    report(f"{what}, worst", f"{1000 * max(seconds):.1f} ms", worst)


def hint(game: Game) -> Advice:
    """All the work behind one hint."""
    return advise(game.observe())


def measure_hints(name: str, deals: range) -> None:
    """Follow the coach. Each hint comes after a new card, so none is answered from memory."""
    seconds: list[float] = []
    won = 0
    for number in deals:
        game = Game.deal(name, number)
        while moves := timed(partial(hint, game), seconds).moves:
            game.play_all(moves)
        won += game.position.won
    report("won by the coach", f"{won} of {len(deals)}", WIN_TARGETS.get(name))
    report_times("hint", seconds, "150 ms", "1500 ms")


def careless_game(name: str, number: int) -> Game:
    """A long game by a player who follows the coach but often makes moves at random."""
    chance, game = random.Random(number), Game.deal(name, number)
    while game.move_count < REVIEWED_MOVES and (moves := game.legal_moves()):
        plan = hint(game).moves if chance.random() < 0.2 else ()
        game.play_all(plan or [chance.choice(moves)])
    return game


def measure_reviews(name: str, deals: range) -> None:
    """Review long games."""
    games = [careless_game(name, number) for number in deals[:REVIEWS]]
    seconds: list[float] = []
    reviews = [timed(partial(review, game), seconds) for game in games]
    report_times("review", seconds, None, "5000 ms")
    complete = sum("unknown" not in found.timeline for found in reviews)
    report("reviews with nothing unknown", f"{complete} of {len(games)}")


def measure_days(name: str) -> None:
    """Find the deal of each of some days."""
    seconds: list[float] = []
    for day in range(DAYS):
        timed(partial(deal_of_the_day, name, FIRST_DAY + datetime.timedelta(day)), seconds)
    report_times("deal of the day", seconds, None, "1000 ms")


def main() -> None:
    """Measure one game, or each, at its default level."""
    parser = argparse.ArgumentParser(description="Measure the coach and the review.")
    for name, deals in chosen_deals(parser, DEALS).items():
        print(name, f"deals {deals[0]}-{deals[-1]}")
        machine.current()  # loading the solver is not timed
        measure_hints(name, deals)
        measure_reviews(name, deals)
        measure_days(name)


if __name__ == "__main__":
    main()
