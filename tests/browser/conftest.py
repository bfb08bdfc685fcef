"""One browser for all of these tests, servers to visit, and tabs that must end without errors."""


import inspect

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.app_site import IMAGE_STORED, STORED, Site
from tests.browser.pages import Tab, launch
from tests.browser.spare_pages import SparePages
from tests.browser.tables import tables
from tests.processes import Served

NO_OPTIMISING = "--js-flags=--liftoff-only"
"""Optimising Python's WebAssembly would take longer than a test runs."""
ON_BOTH_HOSTS = "test_playing", "test_coach", "test_reviewing"
"""In these modules, a test that takes `tab` and no `server` runs in the app as well."""


def pytest_generate_tests(metafunc):
    wanted = inspect.signature(metafunc.function).parameters
    if (
        metafunc.definition.path.stem in ON_BOTH_HOSTS
        and "tab" in wanted
        and "server" not in wanted
    ):
        metafunc.parametrize("host", ["server", "app"])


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
def app_profile(browser, site):
    """A browser profile that has the app installed, because a first visit is slow."""
    tab = Tab.open(browser, site.url).wait_for_game()
    tab.page.evaluate(STORED)
    tab.page.evaluate(IMAGE_STORED)
    tab.page.close()
    yield tab.page.context
    tab.close()


@pytest.fixture
def app_tab(app_profile, site):
    """The installed app with a new database."""
    tab = Tab(app_profile.new_page())
    tab.page.goto(f"{site.url}manifest.json")
    tab.page.evaluate("localStorage.clear()")
    games = {"origin": site.origin, "storageTypes": "indexeddb"}
    tab.devtools.send("Storage.clearDataForOrigin", games)
    yield tab.go(site.url).wait_for_game()
    for page in app_profile.pages:
        page.close()
    assert tab.errors == []


@pytest.fixture
def host():
    return "server"


@pytest.fixture
def tab(host, request, visit, server):
    if host == "server":
        return visit(server.url).wait_for_game()
    running = request.getfixturevalue("app_tab")
    running.page.add_style_tag(content="#notices { display: none }")
    return running
