"""The app's memory during a review, in a Chromium that only this file talks to.

Run as `python -m benchmarks.app_memory`, on Linux. Exits with 1 if the target is missed.
Playwright is of no use here: its inspector keeps a copy of every file that the page fetches.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.request import urlopen

import psutil
from websockets.sync.client import connect

from benchmarks.app import meanwhile, renderers
from benchmarks.browser import PLAYABLE, report
from geduld import Game
from tests.browser.app_site import IMAGE_STORED, STORED, Site
from tests.browser.pages import DESK, IMPORT, chromium_path

MOST_MEGABYTES = 250
QUIET = "--disable-background-networking", "--disable-component-update", "--no-first-run"

REVIEW = """async () => {
    const until = async (find) => {
        while (!find()) await new Promise((done) => setTimeout(done, 100));
        return find();
    };
    const items = () => [...document.querySelectorAll("#dialog-menu button")];
    document.querySelector("#tool-menu").click();
    (await until(() => items().find((item) => item.textContent.trim() === "Review"))).click();
    await until(() => document.querySelector("#review:has(.chances):not(:has(progress))"));
}"""


@contextmanager
def page_at(url: str, profile: Path) -> Iterator[Callable[..., None]]:
    """Start Chromium, and give a function that runs a JavaScript function in its page."""
    options = "--headless", "--no-sandbox", "--remote-debugging-port=0", "--accept-lang=en", *QUIET
    size = "--window-size={},{}".format(*DESK)
    command = [chromium_path() or "chromium", *options, size, f"--user-data-dir={profile}", url]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as browser:
        assert browser.stderr
        port = next(line for line in browser.stderr if "ws://" in line).split(":")[2].split("/")[0]
        time.sleep(2)  # until the page has replaced the empty one
        with urlopen(f"http://127.0.0.1:{port}/json") as answer:
            page = next(target for target in json.load(answer) if target["url"].startswith("http"))
        with connect(page["webSocketDebuggerUrl"]) as socket:

            def send(method: str, **params: Any) -> None:
                socket.send(json.dumps({"id": 1, "method": method, "params": params}))

            def run(function: str, *arguments: str) -> None:
                call = f"({function})(...{json.dumps(arguments)})"
                send("Runtime.evaluate", expression=call, awaitPromise=True)
                assert "exceptionDetails" not in (result := json.loads(socket.recv())["result"]), (
                    result
                )

            try:
                yield run
            finally:
                send("Browser.close")
                browser.communicate()


def peak_of_review(url: str, profile: Path, game: Game | None = None) -> float:
    """The most megabytes of the page with both workers. Shared pages count by their share."""
    sizes = []

    def measure() -> None:
        with suppress(psutil.Error):
            sizes.append(max(process.memory_full_info().pss for process in renderers()))
        time.sleep(0.1)

    with page_at(url, profile) as run:
        for step in PLAYABLE, STORED, IMAGE_STORED:
            run(step)
        if game:
            run(IMPORT, game.dumps())
        with meanwhile(measure):
            run(REVIEW)
    return float(max(sizes) / 1e6)


def main() -> int:
    """Review a game whose turning point uses up the whole limit, on a first visit and later."""
    game = Game.deal("koenigsbergerin", 4)
    game.play_all(["d"] * 5)
    with tempfile.TemporaryDirectory() as root, Site(Path(root)) as site:
        peaks = [peak_of_review(site.url, Path(root, "p"), new) for new in (game, None, None, None)]
    first = report("review on the first visit", peaks[:1], MOST_MEGABYTES, "MB")
    return 0 if report("review on a later visit", peaks[1:], MOST_MEGABYTES, "MB") and first else 1


if __name__ == "__main__":
    sys.exit(main())
