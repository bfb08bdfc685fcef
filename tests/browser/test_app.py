"""The built app, as a player on a phone meets it."""

import json
import pickle
import re
from base64 import b64decode, b64encode
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from geduld.engine.catalogue import CATALOGUE
from geduld.play.exercises import shipped
from geduld.solver.budget import Limit
from geduld.solver.questions import DailyDeal, Solve, answer_in
from scripts import compare_hosts
from tests.browser.app_site import STORED
from tests.browser.pages import PHONE, Tab
from tests.browser.positions import after, just_lost, kontraer, winning_moves, won
from tests.browser.test_messages import covered

ANSWERED = """async () => {
    const main = document.querySelector("script[type=module]").src;
    await (await import(new URL("connection.js", main))).request({type: "cancel"});
}"""


def expect_deal(tab, number):
    expect(tab.page.locator("#header .title p")).to_have_text(re.compile(rf"Deal\s{number}$"))


@contextmanager
def python_held_back(profile):
    held = []
    profile.route("**/pyodide.asm.wasm", lambda route: held.append(route))
    yield
    for route in held:
        route.continue_()
    profile.unroute_all()


def test_with_the_server_stopped_both_games_are_won_by_taps_and_the_solver_helps(own_site, visit):
    tab = visit(own_site.url, size=PHONE, touch=True).wait_for_game()
    requests = []
    tab.page.context.on("request", lambda request: requests.append(request.url))
    tab.page.evaluate(STORED)
    own_site.stop()
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")

    for name, deal in ("kontraer", 11), ("koenigsbergerin", 18):
        tab.go(f"{own_site.url}?game={name}&deal={deal}")
        expect_deal(tab, deal)
        tab.expect_game(after(name, deal))
        tab.button("Hint").click()
        expect(tab.message.locator("[data-tone=advice]")).to_be_visible()
        if name == "kontraer":
            tab.play(" ".join(winning_moves(name, deal)))
            tab.expect_win()
            expect(tab.page.locator("[data-topic=reminder]")).to_contain_text("may delete your")
            assert covered(tab) == []
        else:
            tab.begin_and_finish(won(name, deal))

    tab.load(just_lost())
    tab.coach("Winnable?")
    expect(tab.message).to_contain_text("can no longer be won")
    tab.coach("Review")
    expect(tab.page.locator("#review")).to_contain_text("Move 4 of 5")
    tab.type("rules")
    expect(tab.page.locator("#dialog-manual")).to_be_visible()
    tab.page.keyboard.press("Escape")

    tab.type("exercise turn 2")
    expect(tab.page.locator("#exercise")).to_contain_text(", 2 of")
    tab.play(" ".join(map(str, shipped.drills("kontraer", "turn")[1].task.solution)))
    expect(tab.page.locator("#exercise")).to_contain_text("Suppose you take the tempting way")

    tab.menu("About the app")
    expect(tab.dialog).to_contain_text("works without a network")
    assert tab.violations() == []
    tab.button("Licences").click()
    for licence in "Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "mdurl", "numba":
        expect(tab.dialog).to_contain_text(licence)
    assert [url for url in requests if not url.startswith((own_site.url, "blob:"))] == []


def test_the_last_table_is_drawn_before_python_runs_and_early_moves_count(site, browser):
    with closing(browser.new_context(service_workers="block", locale="en")) as profile:
        tab = Tab(profile.new_page())
        with python_held_back(profile):
            tab.page.goto(site.url)
            expect(tab.page.get_by_role("progressbar")).to_have_attribute(
                "value", re.compile(r"0\.\d")
            )
        tab.wait_for_game().load(kontraer("7-f"))
        tab.expect_game(kontraer("7-f"))

        with python_held_back(profile):
            tab.go(site.url).expect_game(kontraer("7-f"))
            tab.tap("stock")
            tab.tap("stock")
            tab.expect_moves(1)
        tab.expect_game(kontraer("7-f d d"))

        tab.load(kontraer())
        with python_held_back(profile):
            tab.go(site.url).tap("p7")
        tab.page.evaluate(ANSWERED)
        tab.tap("f2")
        tab.expect_moves(1)

        profile.route("**/python_stdlib.zip", lambda route: route.fulfill(status=404))
        tab.page.reload()
        expect(tab.page.locator("#curtain")).to_contain_text("could not be loaded")


def test_the_deal_of_the_day_is_that_of_the_devices_time_zone(site, browser):
    """At any moment, one of these two zones has another date than Greenwich."""
    zone = "Pacific/Kiritimati" if datetime.now(UTC).hour > 10 else "Etc/GMT+12"
    with closing(browser.new_context(timezone_id=zone, locale="en")) as profile:
        tab = Tab(profile.new_page()).go(f"{site.url}?game=kontraer&deal=1")
        tab.expect_game(kontraer())
        days = {(datetime.now(ZoneInfo(zone)) + timedelta(minutes=m)).date() for m in (0, 2)}
        tab.type("daily")
        expect(tab.page.locator("#header .title p")).not_to_have_text(re.compile(r"Deal\s1$"))
        tab.page.locator("#deal-link").click()
        link = tab.dialog.get_by_role("textbox").input_value()
    assert link in [f"{site.url}?game=kontraer&day={day}" for day in days]


def test_an_unfit_browser_is_told_so_in_its_language(site, browser):
    with closing(browser.new_page(locale="de")) as page:
        page.add_init_script("delete window.WebAssembly")
        page.goto(site.url)
        expect(page.get_by_role("alert")).to_contain_text("In diesem Browser läuft Geduld nicht.")
        inspector = page.context.new_cdp_session(page)
        manifest = inspector.send("Page.getAppManifest")
        assert manifest["errors"] == []
        for icon in json.loads(manifest["data"])["icons"]:
            picture = (site.folder / icon["src"]).read_bytes()
            assert icon["sizes"].startswith(f"{int.from_bytes(picture[16:20])}x")


def test_a_cancelled_search_stops_without_costing_the_worker(site, browser):
    """With no limit, the search of this position would run for far longer than any test."""
    game = after("koenigsbergerin", 4, "d d d d d")
    endless, quick = (
        Solve(game.rules, game.position, Limit()),
        DailyDeal("kontraer", date(2027, 1, 1)),
    )
    cancel_and_go_on = """async ([release, endless, quick]) => {
        const {search, cancelSearch} = await import(`./${release}/page/app/searches.js`);
        const ended = (id, question, onStart) => new Promise((done) =>
            search(id, question, (news) => news.progress === undefined ? done(news) : onStart?.()));
        return Promise.all([ended(1, endless, () => cancelSearch(1)), ended(2, quick)]);
    }"""
    with closing(browser.new_page()) as page:
        python = next(site.folder.glob("python-*")).name
        page.route(
            site.url,
            lambda route: route.fulfill(
                body=f'<html data-python="{python}/">', content_type="text/html"
            ),
        )
        page.goto(site.url)
        asked = [b64encode(pickle.dumps(each)).decode() for each in (endless, quick)]
        release = next(site.folder.glob("geduld-*")).name
        stopped, next_one = page.evaluate(cancel_and_go_on, [release, *asked])
    assert answer_in(b64decode(stopped["result"]), endless).verdict == "unknown"
    assert answer_in(b64decode(next_one["result"]), quick) == 539_585_509


@pytest.fixture(scope="module")
def searcher(site, browser):
    with closing(browser.new_page()) as page:
        yield compare_hosts.Searcher(page, site)


@pytest.mark.parametrize("name", [name for name in CATALOGUE if CATALOGUE[name].original])
def test_the_app_answers_as_wasmtime_does(searcher, name):
    for question in compare_hosts.questions(name, range(27, 29)):
        assert searcher.answer(question) == compare_hosts.native_answer(question), question
