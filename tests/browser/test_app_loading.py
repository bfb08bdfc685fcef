"""A file that fails to load never leaves the page blank, in the app or at a server's table."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.app_site import fill_storage, make_room, on_both_hosts
from tests.browser.pages import Tab
from tests.browser.positions import kontraer


@pytest.fixture
def blank(browser):
    """A tab that has loaded nothing yet, and in which the app is never stored."""
    with closing(browser.new_context(service_workers="block", locale="en")) as profile:
        yield Tab(profile.new_page())


def withhold(tab, file):
    tab.page.context.unroute_all()
    tab.page.context.route(f"**/{file}", lambda route: route.fulfill(status=404))


def expect_failure(tab):
    expect(tab.page.locator("html")).to_have_attribute("data-failed", "")
    expect(tab.page.get_by_role("link", name="Try again")).to_be_in_viewport()


@on_both_hosts
def test_a_page_that_cannot_start_says_so_and_starts_once_it_can(host, site, server, blank):
    url = site.url if host == "app" else server.url
    for file in "model.js", "base.css", "deck.svg", "en.json":
        withhold(blank, file)
        blank.page.goto(url)
        expect_failure(blank)
    if host == "app":
        withhold(blank, "workers/storage.js")
        blank.page.get_by_role("link", name="Try again").click()
        expect(blank.page.locator("#curtain")).to_contain_text("could not be loaded")
    blank.page.context.unroute_all()
    blank.page.evaluate("dispatchEvent(new Event('online'))")
    blank.wait_for_game()
    expect(blank.page.locator("#unloaded")).to_have_count(0)


def test_a_page_that_gets_none_of_its_scripts_says_so_after_a_while(server, blank):
    withhold(blank, "*.js")
    blank.page.goto(server.url)
    blank.page.evaluate("document.getAnimations().forEach((waiting) => waiting.finish())")
    expect(blank.page.get_by_role("link", name="Noch einmal versuchen")).to_be_in_viewport()


def test_a_language_that_cannot_be_loaded_is_told_and_play_goes_on(server, blank):
    tab = blank.go(server.url).wait_for_game()
    tab.load(kontraer())
    withhold(tab, "de.json")
    tab.type("language de")
    expect(tab.message).to_contain_text("could not be loaded")
    tab.play("7-f")
    tab.expect_moves(1)


def test_missing_dialogs_are_reloaded_only_on_request_and_when_that_costs_nothing(own_site, blank):
    withhold(blank, "dialogs/settings.js")
    tab = blank.go(f"{own_site.url}?game=kontraer&deal=1")
    menu = tab.page.locator("#tool-menu")
    tab.expect_game(kontraer())
    fill_storage(tab)
    tab.play("7-f")
    tab.offer("Backup").click()
    expect(tab.message).to_contain_text("Do not reload the page yet")
    make_room(tab)
    tab.play("d")
    own_site.stop()
    menu.click()
    expect(tab.message).to_contain_text("no connection")
    own_site.start()
    menu.press("Enter")
    expect(tab.message).to_contain_text("could not be loaded")
    tab.page.context.unroute_all()
    with tab.page.expect_event("load"):
        tab.offer("Reload the page").click()
    tab.expect_game(kontraer("7-f d"))
    tab.menu("Settings")
    expect(tab.dialog).to_have_accessible_name("Settings")
