"""Drives the page as a player does: by mouse, finger and keys, and by reading what it shows."""

import os
import shutil
import time
from functools import cached_property
from pathlib import Path

from playwright.sync_api import (
    Browser,
    CDPSession,
    ConsoleMessage,
    Locator,
    Page,
    Playwright,
    expect,
)

from geduld import Game
from geduld.engine.moves import Move
from tests.browser.slow_line import SlowLine

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
DESK, PHONE, PHONE_ON_ITS_SIDE, LARGE = (1366, 768), (360, 740), (740, 360), (2560, 1440)
UPRIGHT, SIDEWAYS = (390, 844), (844, 390)
PATIENCE_MS = 60_000
"""How long anything may take on a busy machine."""

READ_CARDS = """() => {
    const cards = [...document.querySelectorAll(".card")].map((card) => {
        const [x, y = 0] = card.style.translate.split(" ").map(parseFloat);
        return {code: card.dataset.code ?? "#", x, y, depth: Number(card.style.zIndex)};
    }).sort((a, b) => a.depth - b.depth);
    return Object.fromEntries([...document.querySelectorAll(".zone")].map((zone) => {
        const {offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height} = zone;
        const slack = zone.matches(".stock") ? 12 : 1;
        const within = ({x, y}) =>
            x >= left - slack && x < left + width - 16 && y >= top - slack && y < top + height;
        return [zone.dataset.zone, cards.filter(within).map(({code}) => code)];
    }));
}"""
_CENTRES_WHEN_SETTLED = """async (selectors) => {
    const table = document.getElementById("table");
    await new Promise((done) => {
        const check = () => table.hasAttribute("data-waiting") || done();
        new MutationObserver(check).observe(table, {attributes: true});
        check();
    });
    return selectors
        .map((selector) => document.querySelector(selector).getBoundingClientRect())
        .map(({x, y, width, height}) => [x + width / 2, y + height / 2]);
}"""
_HOLD_PAUSES = """() => {
    const course = document.querySelector(".course");
    if (course) course.animate = (...how) =>
        Object.assign(Element.prototype.animate.apply(course, how), {playbackRate: 0});
}"""
_END_PAUSE = """() => Promise.all(document.querySelector(".course").getAnimations().map((pause) =>
    new Promise((done) => Object.assign(pause, {playbackRate: 1000})
        .addEventListener("finish", done))))"""
IMPORT = """async (record) => {
    const main = document.querySelector("script[type=module]").src;
    return (await import(new URL("connection.js", main))).importFile(new Blob([record]));
}"""
_RUN_AXE = """async (rules) => {
    const scope = document.querySelector("dialog[open]") ?? document;
    const runOnly = rules.length ? rules : undefined;
    const options = {runOnly, resultTypes: ["violations"], preload: false};
    return (await axe.run(scope, options)).violations;
}"""


def launch(playwright: Playwright, *options: str) -> Browser:
    """The system's Chromium, or else Playwright's own. Raises if there is neither."""
    expect.set_options(timeout=PATIENCE_MS)
    return playwright.chromium.launch(executable_path=chromium_path(), args=options)


def chromium_path() -> str | None:
    """Where the system's Chromium is. Its headless shell needs a third less processor time."""
    found = map(shutil.which, ["chromium-headless-shell", "chromium"])
    return os.environ.get("GEDULD_CHROMIUM") or next(filter(None, found), None)


def board_of(game: Game) -> dict[str, list[str]]:
    """What `Tab.board` must read when this game is on the table."""
    view = game.view()
    zones = {f"f{n}": list(map(str, cards)) for n, cards in enumerate(view.foundations, 1)}
    zones["stock"] = ["#"] * view.piles[0].hidden
    for n, (hidden, cards) in enumerate(view.piles):
        if n or view.patience.big_pile:
            zones[f"p{n}"] = ["#"] * (hidden if n else 0) + list(map(str, cards))
    return zones


def _spot(zone: str, count: int = 1) -> str:
    return f"[data-zone={zone}] > .spot:nth-last-child({count})"


def spots_of(move: Move) -> list[str]:
    """Selectors for what to click to make a move."""
    if move.kind == "draw":
        return [_spot("stock")]
    source = f"f{move.source}" if move.kind == "back" else f"p{move.source}"
    target = f"f{move.target or 1}" if move.kind == "up" else f"p{move.target}"
    return [_spot(source, move.count), _spot(target)]


def middle_of(element: Locator) -> tuple[float, float]:
    """Where to press an element."""
    box = element.bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def send(tab: "Tab", *messages: dict[str, object]) -> None:
    """Arrange something quickly, by the messages that the page's buttons send."""
    refusals = tab.page.evaluate(
        """async (messages) => {
            const {request} = await import("./static/connection.js");
            const {model} = await import("./static/model.js");
            const refusals = [];
            for (const message of messages) {
                refusals.push(await request({...message, revision: model.state.revision}));
            }
            return refusals.filter(Boolean);
        }""",
        messages,
    )
    assert refusals == []


class Tab:
    """One browser tab. Zones are `p1`…, `f1`…, `stock`, and `p0` for the big pile's open cards."""

    def __init__(self, page: Page, *, touch: bool = False) -> None:
        self.page = page
        self.touch = touch
        self._finger_time = 0.0
        self.errors: list[str] = []
        """Exceptions, console errors and breaches of the content security policy."""
        self.message = page.locator("#message")
        self.spoken = page.locator("#spoken")
        self.dialog = page.locator("dialog[open]").last
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)

    def _note(self, line: ConsoleMessage) -> None:
        if line.type == "error":
            self.errors.append(line.text)

    @classmethod
    def open(
        cls,
        browser: Browser,
        url: str,
        *,
        size: tuple[int, int] = DESK,
        language: str = "en",
        touch: bool = False,
        motion: bool = False,
    ) -> "Tab":
        """Open `url` in a browser profile of its own, and wait for its first view."""
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            locale=language,
            has_touch=touch,
            reduced_motion="no-preference" if motion else "reduce",
        )
        return cls(context.new_page(), touch=touch).go(url)

    def go(self, url: str) -> "Tab":
        """Load a page and wait for its first view."""
        self.page.goto(url)
        expect(self.page.locator("body")).not_to_have_attribute("data-view", "loading")
        return self

    def wait_for_game(self) -> "Tab":
        """Wait until there are cards on the table."""
        expect(self.page.locator(".card").first).to_be_attached()
        return self

    def close(self) -> None:
        """Close the tab with its profile."""
        self.page.context.close()

    def forget(self) -> None:
        """Drop all that is noted here about the page's past."""
        self.errors.clear()
        self._finger_time = 0.0

    def forgive(self, *kinds: str) -> None:
        """Drop the errors that a test provoked: Chromium logs each failed request as one."""
        self.errors[:] = [error for error in self.errors if not any(k in error for k in kinds)]

    def button(self, name: str) -> Locator:
        """The button of that name, in the open dialog if there is one."""
        reachable = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        return reachable.get_by_role("button", name=name, exact=True)

    def offer(self, name: str) -> Locator:
        """A button of the message on the table."""
        return self.message.get_by_role("button", name=name, exact=True)

    def menu(self, item: str, tool: str = "menu") -> None:
        """Choose from the menu."""
        self.page.locator(f"#tool-{tool}").click()
        self.page.locator(f"#dialog-{tool}").get_by_role("button", name=item, exact=True).click()

    def coach(self, question: str) -> None:
        """Choose one of the coach's questions."""
        self.menu(question, "coach")

    def set(self, setting: str, on: bool = True) -> None:
        """Flip one of the settings' switches."""
        self.menu("Settings")
        self.page.locator(f"#setting-{setting}").set_checked(on)
        self.page.keyboard.press("Escape")

    def type(self, line: str) -> None:
        """Give a typed command."""
        if not self.page.locator("#console").count():
            self.page.locator("#tool-menu").press("/")
        self.page.locator("#console-input").fill(line)
        self.page.keyboard.press("Enter")

    def load(self, game: Game) -> None:
        """Put a game on the table by uploading its record."""
        table = self.page.locator("#table")
        before = table.get_attribute("data-game") or ""
        assert self.page.evaluate(IMPORT, game.dumps()) is None
        expect(table).not_to_have_attribute("data-game", before)

    def review_past_game(self, deal: int) -> None:
        """Review the deal's latest game."""
        self.menu("Past games")
        rows = self.dialog.get_by_role("listitem")
        wanted = rows.filter(has=self.page.get_by_text(f"Deal {deal}", exact=True))
        wanted.get_by_role("button", name="Review").first.click()

    def enter_as_guest(self) -> str:
        """Come into a shared server as a guest, and return the name that it gave."""
        self.page.locator("#sign-in .buttons button").last.click()
        expect(self.page.locator("body")).to_have_attribute("data-view", "lobby")
        return self.page.locator("#header .title p").inner_text()

    def sign_in(self, name: str, password: str, *, register: bool = False) -> None:
        """Fill in a shared server's form and send it."""
        if register:
            self.page.locator("#sign-in .buttons button").first.click()
        self.page.locator("#name").fill(name)
        self.page.locator("#password").fill(password)
        if register:
            self.page.locator("#repeat").fill(password)
        self.page.keyboard.press("Enter")

    def sit(self, table: int) -> None:
        """Go from the lobby to a table."""
        self.page.locator(f"#sit-{table}").click()
        expect(self.page.locator("body")).to_have_attribute("data-view", "table")

    def say(self, text: str) -> None:
        """Talk in the chat."""
        if not self.page.locator("#chat").count():
            self.page.locator("#tool-chat").click()
        self.page.locator("#chat-input").fill(text)
        self.page.keyboard.press("Enter")

    def spot(self, zone: str, count: int = 1) -> Locator:
        """The highest of a zone's last `count` cards, or the empty zone."""
        return self.page.locator(_spot(zone, count))

    def centre(self, zone: str, count: int = 1) -> tuple[float, float]:
        """The middle of what shows of that card."""
        return middle_of(self.spot(zone, count))

    def tap(self, zone: str, count: int = 1) -> None:
        """Click or touch that card."""
        self.press(*self.centre(zone, count))

    def double_tap(self, zone: str, count: int = 1) -> None:
        """Click or touch that card twice."""
        self.press(*self.centre(zone, count), times=2)

    def press(self, x: float, y: float, times: int = 1, gap: float = 0.1) -> None:
        """Click or touch a point, once or several times in quick succession."""
        if not self.touch:
            self.page.mouse.click(x, y, click_count=times)
            return
        for n in range(times):
            self._touch([(x, y)], pause=gap if n else 1)

    def drag(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        """Drag with the mouse, or with a finger if the tab has a touch screen."""
        if self.touch:
            self._touch([start, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), end], pause=1)
            return
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        self.page.mouse.up()

    @cached_property
    def devtools(self) -> CDPSession:
        """Chromium's own protocol, for input that Playwright cannot give."""
        return self.page.context.new_cdp_session(self.page)

    def end_pause(self) -> None:
        """Let the pause run out after which a tapped card plays itself, if there is one."""
        self.page.evaluate(_END_PAUSE)
        self.settle()

    def _touch(self, path: list[tuple[float, float]], pause: float) -> None:
        """The finger keeps its own time, so that no busy machine can stretch a double tap.

        For the same reason, a tapped card waits for `end_pause`.
        """
        self.page.evaluate(_HOLD_PAUSES)
        self._finger_time = (self._finger_time or time.time()) + pause
        phases = ["touchStart"] + ["touchMove"] * (len(path) - 1) + ["touchEnd"]
        for phase, points in zip(phases, [[{"x": x, "y": y}] for x, y in path] + [[]], strict=True):
            self._finger_time += 0.1 if len(path) > 1 else 0.03
            touch = {"type": phase, "touchPoints": points, "timestamp": self._finger_time}
            self.devtools.send("Input.dispatchTouchEvent", touch)

    def play(self, moves: str) -> None:
        """Make moves, given in record notation, by clicking the cards and their targets."""
        for move in map(Move.parse, moves.split()):
            for x, y in self.page.evaluate(_CENTRES_WHEN_SETTLED, spots_of(move)):
                self.press(x, y)
        self.settle()

    def begin_and_finish(self, won: Game, first: int = 20, last: int = 5) -> None:
        """Click a won game's first moves on the table, then skip ahead and click its last ones."""
        self.play(" ".join(map(str, won.moves[:first])))
        self.expect_game(won.beginning(first))
        self.load(won.beginning(won.move_count - last))
        self.page.keyboard.press("Escape")
        self.play(" ".join(map(str, won.moves[-last:])))
        self.expect_win()

    def settle(self) -> None:
        """Wait until every move made so far has been answered."""
        self.page.evaluate(_CENTRES_WHEN_SETTLED, [])

    def stop_the_clock(self) -> None:
        """From now on no timer runs by itself."""
        now = self.page.evaluate("Date.now() / 1000")
        self.page.clock.pause_at(now + 3600)
        self.page.clock.set_system_time(now)  # that hour may have begun a new day

    def delay_messages(self, url: str) -> SlowLine:
        """Load the page anew, with a line to the server that the test can stall."""
        line = SlowLine()
        self.page.route_web_socket("**/ws*", line.attach)
        self.go(url)
        return line

    def board(self) -> dict[str, list[str]]:
        """The cards drawn in each zone, from the bottom; `#` is a face-down card."""
        zones: dict[str, list[str]] = self.page.evaluate(READ_CARDS)
        return zones

    def marked(self, mark: str) -> list[str]:
        """The cards that carry a highlight, sorted."""
        cards = self.page.locator(f".card[data-mark={mark}]")
        codes = cards.evaluate_all("(cards) => cards.map((card) => card.dataset.code)")
        return sorted(code or "#" for code in codes)

    def expect_moves(self, count: int, timeout: float = PATIENCE_MS) -> None:
        """Wait until the header counts that many moves."""
        expect(self.page.locator("#moves b")).to_have_text(str(count), timeout=timeout)

    def expect_game(self, game: Game) -> None:
        """Wait for the game's last move, and until every card is drawn where it belongs."""
        expect(self.page.locator("h1").first).to_have_text(game.rules.patience.title)
        self.expect_moves(game.move_count)
        self.settle()
        # The game before may have the same title and as many moves.
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while (drawn := self.board()) != board_of(game):
            assert time.monotonic() < deadline, f"{drawn} is drawn instead of {board_of(game)}"
            self.page.wait_for_timeout(50)

    def expect_win(self) -> None:
        """Wait for the plaque of a won game."""
        expect(self.page.locator("#outcome .tally")).to_be_visible()

    def violations(self, *rules: str) -> list[str]:
        """What axe finds wrong with the page as it is now, by these rules or by all."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8") + ";null")
        return [
            f"{rule['id']} at {node['target']}: {node['failureSummary']}"
            for rule in self.page.evaluate(_RUN_AXE, list(rules))
            for node in rule["nodes"]
        ]
