"""The page stays readable with large default fonts, forced colours, and in Safari 16."""

import base64
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from geduld import Game
from tests.browser.dialogs import each_dialog
from tests.browser.pages import PHONE, send
from tests.browser.positions import just_lost, koenigsbergerin, kontraer, nearly_won

ROOT = Path(__file__).parents[2]

_MISPLACED_TEXT = """() => {
    const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    const faults = [], lines = [];
    for (let node; (node = walker.nextNode()); ) {
        const parents = [];
        for (let p = node.parentElement; p; p = p.parentElement) parents.push(p);
        const styles = parents.map((parent) => getComputedStyle(parent));
        const isUnseen = styles.some((s) => s.clipPath !== "none" || s.visibility !== "visible");
        const isFolded = node.parentElement.closest("details:not([open]) > :not(summary)");
        if (isUnseen || isFolded || !node.data.trim()) continue;
        const range = document.createRange();
        for (const {0: word, index} of node.data.matchAll(/\\p{L}+/gu)) {
            range.setStart(node, index);
            range.setEnd(node, index + word.length);
            if (range.getClientRects().length > 1) faults.push(`broken: ${word}`);
        }
        range.selectNode(node);
        const maySlide = parents.some((p) => p.matches(".grid, nav:has(.item), article table, pre,"
            + " .suggestions, textarea"));
        const frames = parents.filter((p, n) => p.matches("button:not(.spot), label, dialog")
            || styles[n].overflowX !== "visible").filter((p) => p.clientWidth);
        const layer = parents.find((p, n) => styles[n].overflowY !== "visible" || p.id);
        for (const line of range.getClientRects()) {
            const sticksOut = [...frames, document.body].some((frame) => {
                const {left, right} = frame.getBoundingClientRect();
                return line.left < left - 1 || line.right > right + 1;
            });
            if (sticksOut && !maySlide && line.width) faults.push(`cut off: ${node.data}`);
            const middle = line.top + line.height / 2;
            const under = lines.find((other) => other.node !== node
                && (other.layer === layer || other.layer.parentNode === layer.parentNode
                    && layer.matches("button, span"))
                && other.line.top < middle && middle < other.line.bottom
                && other.line.left + 1 < line.right && line.left + 1 < other.line.right);
            if (under) faults.push(`overlap: ${node.data} and ${under.node.data}`);
            lines.push({node, line, layer});
        }
    }
    return faults;
}"""
_COLOURS = """async (png) => {
    const bytes = Uint8Array.from(atob(png), (char) => char.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const {data} = context.getImageData(0, 0, image.width, image.height);
    const counts = new Map();
    for (let n = 0; n < data.length; n += 4) {
        const colour = data.slice(n, n + 3).join();
        counts.set(colour, (counts.get(colour) ?? 0) + 4 / data.length);
    }
    return [...counts].filter(([, share]) => share > 0.04).sort((a, b) => b[1] - a[1])
        .map(([colour]) => colour.split(",").map(Number));
}"""


def colours(locator):
    """The colours that cover more than 4 % of an element on screen, the commonest first."""
    return locator.page.evaluate(_COLOURS, base64.b64encode(locator.screenshot()).decode())


def with_default_font(tab, pixels):
    screen = tab.page.context.new_cdp_session(tab.page)
    screen.send("Page.setFontSizes", {"fontSizes": {"standard": pixels, "fixed": pixels}})
    expect(tab.page.locator("body")).to_have_css("font-size", f"{pixels}px")


def each_screen(tab):
    """Goes through the German page, and yields the name of each screen while it shows."""
    tab.load(koenigsbergerin("d"))
    yield "Königsbergerin"
    tab.load(nearly_won("kontraer", 11, 2))
    expect(tab.offer("Zu Ende spielen")).to_be_visible()
    yield "message"
    tab.offer("Zu Ende spielen").click()
    tab.expect_win()
    yield "plaque"
    tab.load(just_lost())
    tab.play("d")
    yield from each_dialog(tab, "de")
    tab.coach("Analyse")
    expect(tab.page.locator("#review-topic-turn")).to_be_visible()
    yield "review"
    tab.page.locator("#review .heading button").click()
    tab.type("stand")
    expect(tab.page.locator("#console pre").nth(2)).to_be_attached()
    yield "command line"


@pytest.mark.parametrize("pixels", [24, 32])
def test_no_text_overlaps_or_is_cut_off_with_a_large_default_font(visit, server, room, pixels):
    tab = visit(server.url, size=(360, 700), language="de")
    with_default_font(tab, pixels)
    faults = {name: tab.page.evaluate(_MISPLACED_TEXT) for name in each_screen(tab)}
    tab.go(room.url)
    faults["sign-in"] = tab.page.evaluate(_MISPLACED_TEXT)
    tab.enter_as_guest()
    faults["lobby"] = tab.page.evaluate(_MISPLACED_TEXT)
    assert {name: found for name, found in faults.items() if found} == {}


def test_header_and_toolbar_follow_a_large_font_and_the_title_is_never_cut(visit, server):
    tab = visit(server.url, size=PHONE, language="de").wait_for_game()
    tab.load(Game.deal("koenigsbergerin", 7, rules="back=yes"))
    send(tab, {"type": "set", "name": "live", "value": "both"})
    expect(tab.page.locator("#verdict")).to_be_attached()
    assert tab.page.locator("h1").evaluate("(title) => title.scrollWidth <= title.clientWidth")
    texts = tab.page.locator(".title p, #moves small, #tool-menu span")
    sizes = "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    usual = texts.evaluate_all(sizes)
    with_default_font(tab, 32)
    assert texts.evaluate_all(sizes) == pytest.approx([2 * size for size in usual], abs=0.1)


def test_forced_dark_mode_leaves_the_light_cards_light(tab):
    tab.load(kontraer())
    screen = tab.page.context.new_cdp_session(tab.page)
    screen.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    tab.menu("Settings")
    tab.dialog.get_by_label("Light", exact=True).check()
    expect(tab.page.locator("html")).to_have_attribute("data-scheme", "light")
    tab.button("Close").click()
    for system in ("light", "dark"):
        tab.page.emulate_media(color_scheme=system)
        paper, ink, *_ = colours(tab.page.locator('.card[data-code="7S"]'))
        assert min(paper) > 240
        assert max(ink) < 50
    assert min(colours(tab.page.locator("#tools"))[0]) > 220


def test_forced_colours_hide_nothing_that_a_background_tells(tab):
    tab.page.emulate_media(forced_colors="active", color_scheme="light")
    tab.load(just_lost())
    assert max(colours(tab.page.locator("#board"))[0]) < 128
    tab.coach("Review")
    mark = tab.page.locator("#review-topic-turn .mark")
    expect(mark).to_be_visible()
    assert max(colours(mark)[0]) < 128 < min(colours(tab.page.locator(".chances"))[0])

    tab.menu("Settings")
    chosen, other = (tab.dialog.locator(f"#theme-{name} + span") for name in ("auto", "dark"))
    assert colours(chosen)[0] != colours(other)[0]
    on, off = (tab.page.locator(f"#setting-{name}") for name in ("pointing", "warning"))
    assert colours(on)[0] != colours(off)[0]


def test_the_check_for_safari_finds_what_it_lacks(tmp_path):
    style, script = tmp_path / "a.css", tmp_path / "a.js"
    style.write_text(
        """a { --ink: light-dark(#000, #fff); }
        a { height: 2lh; }
        a { & b { color: red; } }
        a { user-select: none; }
        a { height: 3em; height: 2lh; -webkit-user-select: none; user-select: none; }"""
    )
    script.write_text(
        """Promise.withResolvers();
        document.body.checkVisibility();
        requestIdleCallback(() => /(?<=a)b/);
        document.body.checkVisibility?.(); [1].findLast(Boolean);"""
    )
    command = ["node", "scripts/check_safari.js", style, script]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    found = sorted(Path(line.split(": ")[0]).name for line in done.stdout.splitlines())
    assert found == [f"a.css:{n}" for n in (1, 2, 3, 4)] + [f"a.js:{n}" for n in (1, 2, 3, 3)]
    assert done.returncode == 1
