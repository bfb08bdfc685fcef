"""Checks that the solver answers in the app exactly as it does under wasmtime.

Run as `python -m scripts.compare_hosts [DEALS]`, by default on 200 deals per game. It asks the
app's search worker in Chromium, and exits with 1 if any answer differs.
"""

import pickle
import random
import sys
import tempfile
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from geduld import Game
from geduld.engine.catalogue import CATALOGUE
from geduld.solver.budget import Limit
from geduld.solver.questions import Advise, Asker, Question, Solve, WinChance, answer_in
from geduld.solver.results import Solution
from geduld.solver.verdict import solving
from tests.browser.app_site import Site
from tests.browser.pages import launch

FIRST_DEAL = 1_000_001
POSITIONS = 20_000

_ASK = """async ([release, pythonFolder, question]) => {
    window.searcher ??= new Worker(`${release}app/workers/search.js`, {type: "module"});
    searcher.postMessage({pythonFolder, question});
    return new Promise((resolve, reject) => {
        searcher.onmessage = ({data: {result, failed}}) =>
            failed ? reject(new Error(failed)) : result && resolve(result);
    });
}"""


class Searcher:
    """The built app's search worker, started on a page that holds nothing else."""

    def __init__(self, page: Page, site: Site) -> None:
        self._page = page
        self._folders = [
            f"{site.url}{next(site.folder.glob(pattern)).name}/"
            for pattern in ("geduld-*", "python-*")
        ]
        page.goto(f"{site.url}manifest.json")

    def answer(self, question: Question[Any]) -> object:
        """The worker's answer."""
        text = b64encode(pickle.dumps(question)).decode()
        reply = b64decode(self._page.evaluate(_ASK, [*self._folders, text]))
        return _timeless(answer_in(reply, question))


def native_answer(question: Question[Any]) -> object:
    """The answer in this process."""
    return _timeless(question.answer(Asker()))


def questions(name: str, numbers: Iterable[int]) -> Iterator[Question[Any]]:
    """A verdict, advice and the chance: at each deal's start, after a slip, and near its end."""
    for number in numbers:
        levels, chance = CATALOGUE[name].levels, random.Random(number)
        game = Game.deal(name, number, level=chance.choice(levels) if levels else None)
        line = solving.solve(game, positions=POSITIONS).moves
        points = (0, chance.randrange(len(line)), max(0, len(line) - 30)) if line else (0, 0)
        for stop, played in enumerate(points):
            game = game.beginning()
            game.play_all(line[:played])
            if stop == 1:
                game.play(chance.choice(game.legal_moves()))
            yield Solve(game.rules, game.position, Limit(POSITIONS))
            yield Advise(game.seen())
            yield WinChance(game.seen())


def _timeless(answer: object) -> object:
    return replace(answer, seconds=0.0) if isinstance(answer, Solution) else answer


def main(deals: int = 200) -> int:
    """Print each question on which the two differ, and a count for each game."""
    different = 0
    with tempfile.TemporaryDirectory() as root, Site(Path(root)) as site, sync_playwright() as tool:
        searcher = Searcher(launch(tool).new_page(), site)
        for name in CATALOGUE:
            same: Counter[str] = Counter()
            for question in questions(name, range(FIRST_DEAL, FIRST_DEAL + deals)):
                if (native := native_answer(question)) == searcher.answer(question):
                    same[
                        native.verdict if isinstance(native, Solution) else type(question).__name__
                    ] += 1
                else:
                    different += 1
                    print("Different:", question)
            print(f"{name}, {deals} deals: the same on {dict(same)}", flush=True)
    print(f"{different} answers differ.")
    return 1 if different else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
