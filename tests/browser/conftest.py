"""One browser for all of these tests, servers to visit, and tabs that must end without errors."""

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.app_site import FORGET_GAMES, IMAGE_STORED, STORED, Site
from tests.browser.pages import Tab, launch
from tests.browser.spare_pages import SparePages
from tests.browser.tables import tables
from tests.processes import Served

NO_OPTIMISING = "--js-flags=--liftoff-only"
"""Optimising Python's WebAssembly would take longer than a test runs."""


@pytest.fixture(scope="package")
def browser():
    """Per package, because Playwright keeps an event loop running that other tests would meet."""
    with sync_playwright() as playwright:
        yield launch(playwright, NO_OPTIMISING)


@pytest.fixture(scope="package")
def spare_pages(browser):
    return SparePages(browser)


@pytest.fixture
def visit(browser, spare_pages, request):
    """Opens tabs; takes what `Tab.open` takes. They close before the test's `server` does."""
    tabs, has_server = [], "server" in request.fixturenames
    address = request.getfixturevalue("server").url if has_server else None

    def open_tab(url, **options):
        is_plain = address and url.startswith(address)
        tabs.append(
            spare_pages.take(url, **options) if is_plain else Tab.open(browser, url, **options)
        )
        return tabs[-1]

    yield open_tab
    errors = [error for tab in tabs for error in tab.errors]
    for tab in tabs:
        spare_pages.give_back(tab, address)
    assert errors == []


@pytest.fixture(autouse=True)
def no_listed_deals():
    """A newcomer in these tests gets the first deals that a real one gets."""


@pytest.fixture(scope="package")
def serve_table():
    with tables() as serve:
        yield serve


@pytest.fixture
def server(serve_table, tmp_path):
    """A private table with a new database."""
    with serve_table(tmp_path / "geduld.sqlite3") as served:
        yield served


@pytest.fixture
def program(tmp_path):
    """A private table in a process of its own, started as users start it."""
    with Served(tmp_path / "table") as served:
        yield served


@pytest.fixture
def room(tmp_path):
    with Served(tmp_path / "room", shared=True) as served:
        yield served


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """The built app on a file server."""
    with Site(tmp_path_factory.mktemp("site")) as served:
        yield served


@pytest.fixture
def own_site(tmp_path):
    with Site(tmp_path) as served:
        yield served


@pytest.fixture(scope="package")
def installed_app(browser, site):
    """An idle page in a profile that has the app installed, because a first visit is slow."""
    tab = Tab.open(browser, site.url).wait_for_game()
    tab.page.evaluate(STORED)
    tab.page.evaluate(IMAGE_STORED)
    tab.page.goto(f"{site.url}manifest.json")
    yield tab.page
    tab.close()


@pytest.fixture
def app_tab(installed_app, site):
    """The installed app with a new database."""
    installed_app.evaluate(FORGET_GAMES)
    tab = Tab(installed_app.context.new_page())
    yield tab.go(site.url).wait_for_game()
    for page in set(installed_app.context.pages) - {installed_app}:
        page.close()
    assert tab.errors == []


@pytest.fixture
def host():
    """Where `tab` is. The mark `on_both_hosts` runs a test in the app as well."""
    return "server"


@pytest.fixture
def tab(host, request, visit, server):
    if host == "server":
        return visit(server.url).wait_for_game()
    running = request.getfixturevalue("app_tab")
    running.page.add_style_tag(content=".toast[data-topic=reminder] { display: none }")
    return running
