"""The app's size, start, moves and hints, beside the native program where that compares.

Run as `python -m benchmarks.app`, on Linux. Exits with 1 if a target is missed.
"""

import gzip
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import BrowserContext, sync_playwright

from benchmarks.browser import PLAYABLE, move_delays, report, serving
from benchmarks.simple_player import SimplePlayer
from geduld import Game, follow, review
from geduld.engine.catalogue import CATALOGUE
from geduld.solver.questions import Advise, Compare
from scripts.compare_hosts import FIRST_DEAL, Searcher, native_answer
from tests.browser.app_site import STORED, Site
from tests.browser.pages import DESK, Tab, chromium_path

STARTS, THROTTLED_STARTS, HINTS = 5, 3, 25
EXPLAINED_GAMES = 20
SLOWDOWN = 4

TIME_START = """
    window.times = {};
    const note = (name) => requestAnimationFrame(() => { times[name] ??= performance.now(); });
    let first;
    new MutationObserver(() => {
        if (document.querySelector(".card")) note("cards");
        const moves = document.querySelector("#moves b")?.textContent || undefined;
        first ??= moves;
        if (moves !== first) note("answer");
    }).observe(document, {subtree: true, childList: true, characterData: true});
"""


def compressed_size(folder: Path) -> float:
    """The megabytes of all files, each as a host would send it with gzip."""
    contents = (file.read_bytes() for file in folder.rglob("*") if file.is_file())
    return sum(min(len(content), len(gzip.compress(content, 6))) for content in contents) / 1e6


def visit(profile: BrowserContext, url: str) -> tuple[float, float]:
    """Open the app and draw at once. Returns the milliseconds to the cards and to the answer."""
    with closing(profile.new_page()) as page:
        page.add_init_script(TIME_START)
        page.goto(url, wait_until="commit")
        page.evaluate(PLAYABLE)
        Tab(page).tap("stock")
        page.wait_for_function("times.answer", polling=100)
        page.evaluate(STORED)
        times = page.evaluate("times")
        return times["cards"], times["answer"]


def renderers() -> list[psutil.Process]:
    """The processes in which this benchmark's browser runs pages and their workers."""
    found = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found += [child] if "--type=renderer" in " ".join(child.cmdline()) else []
    return found


@contextmanager
def meanwhile(step: Callable[[], None]) -> Iterator[None]:
    """Repeat a step in a thread."""
    over = threading.Event()

    def repeat() -> None:
        while not over.is_set():
            step()

    (thread := threading.Thread(target=repeat)).start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def throttle() -> None:
    """Stop the renderers for their share of a cycle. Chromium's own throttle spares workers."""
    began, stopped = time.perf_counter(), renderers()
    time.sleep(max(0.0, 0.01 - (time.perf_counter() - began)))
    ran = time.perf_counter() - began
    for process in stopped:
        with suppress(psutil.Error):
            process.suspend()
    time.sleep(ran * (SLOWDOWN - 1))
    for process in stopped:
        with suppress(psutil.Error):
            process.resume()


def hint_times(searcher: Searcher, name: str) -> tuple[float, float]:
    """The mean milliseconds of the same hints, native and in the app's worker, taken in turns."""

    def timed(answer: Callable[[Advise], object], question: Advise) -> float:
        began = time.perf_counter()
        answer(question)
        return 1000 * (time.perf_counter() - began)

    pairs = []
    for number in range(FIRST_DEAL, FIRST_DEAL + HINTS + 1):
        game = Game.deal(name, number)
        game.play_all(["d"] * (number % 4))
        question = Advise(game.seen())
        pairs.append((timed(native_answer, question), timed(searcher.answer, question)))
    native, app = map(statistics.mean, zip(*pairs[1:], strict=True))  # the first loads the solver
    return native, app


def explanation_times(searcher: Searcher, name: str) -> list[float]:
    """The milliseconds in which the app's worker explains each of a simple player's mistakes."""
    times = []
    for number in range(FIRST_DEAL, FIRST_DEAL + EXPLAINED_GAMES):
        follow(game := Game.deal(name, number), SimplePlayer())
        for each in review(game, 0).mistakes:
            moves, began = game.moves[each.start : each.end], time.perf_counter()
            searcher.answer(Compare(game.beginning(each.start).seen(), moves))
            times.append(1000 * (time.perf_counter() - began))
    return times


def measure(profile: BrowserContext, site: Site) -> Iterator[bool]:
    """Print each figure, and yield whether it meets its target."""
    yield report("all files, compressed", [compressed_size(site.folder)], 12, "MB")
    first, _ = visit(profile, f"{site.url}?game=kontraer&deal=1")
    print(f"{'first visit to cards':<28} {first:.0f} ms, on loopback")
    cards, answers = zip(*(visit(profile, site.url) for _ in range(STARTS)), strict=True)
    yield report("return to cards", list(cards), 500, "ms")
    yield report("return to first answer", list(answers), 1500, "ms")
    with meanwhile(throttle):
        slow = [visit(profile, site.url)[1] for _ in range(THROTTLED_STARTS)]
    yield report(f"the same, {SLOWDOWN} times throttled", slow, 5000, "ms")

    with serving() as url, closing(profile.new_page()) as page:
        report(
            "click to drawn move, native", move_delays(Tab(page).go(url).wait_for_game()), 50, "ms"
        )
    with closing(profile.new_page()) as page:
        tab = Tab(page).go(site.url).wait_for_game()
        page.add_style_tag(content=".toast[data-topic=reminder] { display: none }")
        yield report("click to drawn move, app", move_delays(tab), 50, "ms")

    searcher = Searcher(profile.new_page(), site)
    for name in CATALOGUE:
        native, app = hint_times(searcher, name)
        print(f"hint, {name:<22} mean {native:.0f} ms native, {app:.0f} ms in the app")
        yield report("  as a multiple of native", [app / native], 2, "")
    for name in "koenigsbergerin", "kontraer":
        times = explanation_times(searcher, name)
        yield report(f"explanation, {name}", times, 1000, "ms")
        yield report(f"  the worst of {len(times)}", [max(times)], 1000, "ms")


def main() -> int:
    """Measure in a running Chromium whose profile is on the disk, with animations on."""
    with tempfile.TemporaryDirectory() as root, Site(Path(root)) as site, sync_playwright() as tool:
        profile = tool.chromium.launch_persistent_context(
            Path(root, "profile"),
            executable_path=chromium_path(),
            viewport={"width": DESK[0], "height": DESK[1]},
            locale="en",
        )
        with closing(profile):
            return 0 if all(list(measure(profile, site))) else 1


if __name__ == "__main__":
    sys.exit(main())
