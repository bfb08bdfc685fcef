"""How fast the browser table starts, answers and drags, and how much it loads.

Run as `python -m benchmarks.browser`. Exits with 1 if a target is missed.
"""

import json
import math
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import Browser, Response, sync_playwright

from geduld import Game
from tests.browser.pages import DESK, Tab, launch

STARTS = 5
MOVES = 88
"""After this many moves of the first reference win, column 6 ends in a run of twelve."""
DRAG_STEPS = 180
WINS = Path(__file__).parents[1] / "tests" / "cases" / "wins.jsonl"

# A message posted from an animation frame arrives once that frame has been rendered.
TIME_MOVES = """() => {
    const cards = document.querySelector(".cards");
    const places = () => [...cards.children].map((card) => card.style.translate).join();
    let [clicked, before] = [0, places()];
    window.delays = [];
    addEventListener("pointerup", (event) => { clicked = event.timeStamp; }, true);
    new MutationObserver(() => {
        if (places() === before || !clicked) return;
        const since = clicked;
        [clicked, before] = [0, places()];
        const {port1, port2} = new MessageChannel();
        port1.onmessage = () => delays.push(performance.now() - since);
        requestAnimationFrame(() => port2.postMessage(null));
    }).observe(cards, {subtree: true, attributeFilter: ["style"]});
}"""
TIME_FRAMES = """() => {
    window.frameTimes = [];
    const note = (time) => { frameTimes.push(time); requestAnimationFrame(note); };
    requestAnimationFrame(note);
}"""
AT_REST = "() => Promise.allSettled(document.getAnimations().map((each) => each.finished))"
PLAYABLE = """() => new Promise((done) => {
    const check = () =>
        document.querySelector("#board[data-movable]") ? done() : requestAnimationFrame(check);
    check();
})"""


@contextmanager
def serving() -> Iterator[str]:
    """Run `geduld` with no saved games, and yield its URL."""
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "geduld", "--no-browser", "--port", "0"]
        environment = os.environ | {"GEDULD_HOME": home}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as child:
            try:
                assert child.stdout
                urls = (re.search(r"http://[\w.:]+/?", line) for line in child.stdout)
                yield next(filter(None, urls))[0]
            finally:
                child.terminate()


def first_load(browser: Browser) -> tuple[float, int]:
    """The seconds from the command to a playable table, and the bytes loaded until a touch."""
    page = browser.new_page(viewport={"width": DESK[0], "height": DESK[1]}, locale="de")
    responses: list[Response] = []
    page.on("response", lambda response: responses.append(response))
    began = time.perf_counter()
    with serving() as url:
        page.goto(url, wait_until="commit")
        page.evaluate(PLAYABLE)
        seconds = time.perf_counter() - began
        page.wait_for_load_state("networkidle")
        size = sum(len(response.body()) for response in responses)
        page.close()
    return seconds, size


def move_delays(tab: Tab) -> list[float]:
    """Click through a game, and return the milliseconds from each click to its move's frame."""
    case = json.loads(WINS.read_text(encoding="utf-8").splitlines()[0])
    tab.load(Game.deal(case["game"], case["deal"]))
    tab.page.evaluate(AT_REST)
    tab.page.evaluate(TIME_MOVES)
    for move in case["moves"].split()[:MOVES]:
        tab.play(move)
        tab.page.evaluate(AT_REST)
    delays: list[float] = tab.page.evaluate("delays")
    assert len(delays) == MOVES
    return delays


def drag_frames(tab: Tab) -> list[float]:
    """Pick the run of twelve up, carry it in a circle, and return the frames' milliseconds."""
    x, y = tab.centre("p6", 12)
    tab.page.mouse.move(x, y)
    tab.page.evaluate(AT_REST)
    tab.page.evaluate(TIME_FRAMES)
    tab.page.mouse.down()
    for step in range(1, DRAG_STEPS + 1):
        angle = math.tau * step / DRAG_STEPS
        tab.page.mouse.move(x - 250 * (1 - math.cos(angle)), y + 150 * math.sin(angle))
    times: list[float] = tab.page.evaluate("frameTimes")
    assert tab.page.locator(".carried").count() == 12
    tab.page.mouse.up()
    return [later - earlier for earlier, later in pairwise(times)]


def report(what: str, values: list[float], target: float, unit: str) -> bool:
    """Print one figure, and return whether even its worst sample meets the target."""
    met = max(values) <= target
    print(
        f"{what:<28} median {statistics.median(values):6.1f}, worst {max(values):6.1f} {unit:<2} "
        f"target {target:g}: {sum(value <= target for value in values)} of {len(values)} within"
    )
    return met


def main() -> int:
    """Measure the four targets in a running Chromium, at 1366 by 768, with animations on."""
    with sync_playwright() as playwright:
        browser = launch(playwright)
        loads = [first_load(browser) for _ in range(STARTS)]
        with serving() as url:
            tab = Tab.open(browser, url, motion=True)
            tab.page.evaluate(PLAYABLE)
            delays, frames = move_delays(tab), drag_frames(tab)
            tab.close()
    met = [
        report("command to playable table", [1000 * seconds for seconds, _ in loads], 1500, "ms"),
        report("click to drawn move", delays, 50, "ms"),
        report("frame while dragging", frames, 20, "ms"),
        report("first load", [size / 1000 for _, size in loads], 300, "kB"),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
