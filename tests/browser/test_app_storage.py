"""The app loses no move that it has shown, and says so in time where it might."""

import shutil
from base64 import b64encode
from contextlib import closing, suppress
from pathlib import Path

from playwright.sync_api import Error, expect

from tests.browser.app_site import IMAGE_STORED, PATH, fill_storage, host_of, make_room
from tests.browser.pages import Tab
from tests.browser.past_games import open_backup
from tests.browser.positions import koenigsbergerin, kontraer
from tests.browser.test_damage import downloaded
from tests.devices import FIXTURE, holds_the_fixture
from tests.processes import run
from tests.store.test_repair import spoil_index, with_sql

_WITH_STORE = """async (work) => {
    const opening = indexedDB.open((await indexedDB.databases())[0].name);
    await new Promise((done) => { opening.onsuccess = done; });
    const store = opening.result.transaction("files", "readwrite").objectStore("files");
    opening.result.close();
    return new Promise((done) => work(store, done));
}"""
OCCUPY_STORAGE = f"""() => ({_WITH_STORE})((store, done) => {{
    window.turns = 0;
    const stay = () => {{
        if (window.turns++ >= 0) store.count().onsuccess = stay;
        done();
    }};
    store.count().onsuccess = stay;
}})"""
RUIN_STORAGE = f"""() => ({_WITH_STORE})((store, done) => {{
    for (const name of ["geduld.sqlite3", "geduld.sqlite3-wal"])
        store.put({{index: 0, bytes: new Uint8Array(16384).fill(7)}}, [name, 0]);
    store.transaction.oncomplete = () => done();
}})"""
STORE_FILES = f"""(files) => ({_WITH_STORE})((store, done) => {{
    store.clear();
    const sizes = {{}};
    for (const [name, base64] of Object.entries(files)) {{
        const content = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
        sizes[name] = content.length;
        for (let index = 0; index * 16384 < content.length; index++) {{
            const bytes = content.slice(index * 16384, (index + 1) * 16384);
            store.put({{index, bytes}}, [name, index]);
        }}
    }}
    store.put({{stamp: "given", sizes}}, "header");
    store.transaction.oncomplete = () => done();
}})"""
PIECES_PUT = """() => {
    const put = IDBObjectStore.prototype.put;
    self.pieces = 0;
    IDBObjectStore.prototype.put = function (...call) {
        self.pieces++;
        return put.apply(this, call);
    };
}"""
MARK_IMAGE = f"""async (cutsShort) => {{
    const [cache, key] = await ({IMAGE_STORED})();
    const image = await cache.match(key);
    const body = (await image.blob()).slice(0, cutsShort ? -1 : undefined);
    await cache.put(key, new Response(body, {{headers: [...image.headers, ["Mark", "1"]]}}));
}}"""
IMAGE_IS_THERE = """async () =>
    (await (await caches.open(`image of ${location.pathname}`)).keys()).length > 0"""
IMAGE_IS_MARKED = f"""async () => {{
    const [cache, key] = await ({IMAGE_STORED})();
    return (await cache.match(key)).headers.has("Mark");
}}"""

WITH_FAULTS = """{
    const breakStorage = (faults) => {
        const [open, wait] = [indexedDB.open.bind(indexedDB), setTimeout];
        self.faults = faults;
        self.setTimeout = (job, ms, ...rest) => wait(job, faults.length ? ms / 50 : ms, ...rest);
        indexedDB.open = (...call) => {
            const fault = faults.shift();
            if (fault === "hang") return {};
            if (fault) throw new DOMException("", fault);
            return open(...call);
        };
    };
    window.Plain ??= Worker;
    window.Worker = function (url, options) {
        const source = `import "${url}"; (${breakStorage})(${sessionStorage.faults});`;
        const faulty = URL.createObjectURL(new Blob([source], {type: "text/javascript"}));
        return new Plain(options.name === "host" ? `${faulty}#host.js` : url, options);
    };
}"""
LASTING = 10_000


def another_tab(tab, url):
    other = Tab(tab.page.context.new_page())
    other.page.goto(url)
    return other


def start_with_faulty_storage(tab, url, faults):
    """Start anew. The first requests to open the storage fail with these errors, or `hang`."""
    tab.page.evaluate("(faults) => sessionStorage.faults = JSON.stringify(faults)", faults)
    tab.page.add_init_script(WITH_FAULTS)
    tab.page.goto(url)


def step_aside(tab, site):
    """Close the app, but stay where its storage can be reached."""
    empty = site.url.removesuffix(PATH) + "empty"
    page = '<link rel="icon" href="data:,">'
    tab.page.route(empty, lambda route: route.fulfill(body=page, content_type="text/html"), times=1)
    tab.page.goto(empty)


def kill(tab):
    with tab.page.expect_event("crash"), suppress(Error):
        tab.page.goto("chrome://kill")


def test_a_move_is_shown_only_once_it_is_stored_and_a_killed_page_resumes(site, app_tab):
    tab = app_tab
    tab.load(kontraer())
    tab.page.evaluate(OCCUPY_STORAGE)
    tab.tap("stock")
    tab.page.wait_for_function("turns > 1500")
    tab.expect_moves(0)
    tab.page.evaluate("turns = -Infinity")
    tab.expect_moves(1)

    tab.play("7-f")
    tab.page.evaluate("localStorage.clear()")  # the snapshot must not be what brings the game back
    kill(tab)
    another_tab(tab, site.url).expect_game(kontraer("d 7-f"))


def test_a_second_tab_takes_over_and_the_first_can_no_longer_write(site, app_tab):
    first = app_tab
    first.load(kontraer("7-f"))
    second = another_tab(first, site.url)
    expect(second.page.locator("#curtain")).to_contain_text("open in another tab")
    first.play("d")
    second.button("Play here").click()
    expect(first.page.locator("#curtain")).to_contain_text("open in another tab")
    second.expect_game(kontraer("7-f d"))
    second.play("d")

    # A tab that knows nothing of the lock is as bad as one that slept while it lost it.
    third = Tab(first.page.context.new_page())
    third.page.add_init_script("delete Navigator.prototype.locks")
    third.go(site.url).play("d")
    second.page.keyboard.press("Control+z")
    expect(second.page.locator("#curtain")).to_contain_text("open in another tab")
    third.page.evaluate("localStorage.clear()")
    third.go(site.url).expect_game(kontraer("7-f d d d"))


def test_storage_that_may_be_cleared_is_cleared_or_is_damaged(site, app_tab):
    tab = app_tab
    notices, browser = tab.message, tab.page.context.new_cdp_session(tab.page)
    origin = {"origin": tab.page.evaluate("location.origin")}
    tab.load(kontraer())
    tab.play("d " * 9)
    expect(tab.spoken).to_contain_text("may delete your games")
    host_of(tab).evaluate(PIECES_PUT)
    tab.play("d")
    assert 0 < host_of(tab).evaluate("pieces") <= 6
    tab.load(kontraer())
    expect(notices).to_contain_text("On the home screen your games are safer")
    assert tab.violations() == []

    browser.send("Storage.clearDataForOrigin", {**origin, "storageTypes": "indexeddb"})
    tab.play("d")
    tab.page.evaluate("localStorage.clear()")
    tab.go(site.url).expect_game(kontraer("d"))

    step_aside(tab, site)
    tab.page.evaluate(RUIN_STORAGE)
    tab.go(site.url)
    expect(tab.message).to_contain_text("were damaged")
    tab.load(kontraer("7-f"))
    tab.expect_game(kontraer("7-f"))


def test_full_storage_is_told_and_the_moves_are_saved_once_there_is_room(site, browser):
    """The quota is set first, because Chromium remembers for a while how much room there was."""
    with closing(browser.new_context(service_workers="block", locale="en")) as profile:
        step_aside(tab := Tab(profile.new_page()), site)
        notices, origin = tab.message, site.origin
        tab.devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 20_000})
        tab.go(f"{site.url}?game=kontraer&deal=1").wait_for_game().play("d")
        expect(notices).to_contain_text("your moves are not being saved")
        tab.devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
        expect(notices).not_to_contain_text("saved")

        # The quota that browsers report is the same on a full device.
        tab.page.evaluate(
            "void (navigator.storage.estimate = async () => ({quota: 1e10, usage: 0}))"
        )
        tab.menu("About the app")
        expect(tab.dialog).to_contain_text("may delete your games")
        tab.page.keyboard.press("Escape")
        tab.devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1.5e6})
        tab.menu("About the app")
        expect(tab.dialog).to_contain_text("almost full")
        assert not [name for name in tab.page.evaluate("caches.keys()") if "trial" in name]
        tab.page.evaluate("localStorage.clear()")
        tab.go(site.url).expect_game(kontraer("d"))


def test_no_tab_takes_over_from_moves_that_are_not_saved(site, app_tab):
    first = app_tab
    first.load(kontraer())
    second = another_tab(first, site.url)
    curtain = second.page.locator("#curtain")
    expect(second.button("Play here")).to_be_visible()
    fill_storage(first)
    first.play("d d d")
    second.button("Play here").click()
    expect(curtain).to_contain_text("cannot save your last moves there")
    second.page.reload()
    expect(curtain).to_contain_text("cannot save your last moves there")
    expect(second.button("Play here")).to_have_count(0)
    assert not first.page.evaluate(IMAGE_IS_THERE), "the games need its room"

    first.type("quit")
    expect(first.page.locator("#console")).to_contain_text("close this tab")
    expect(first.page.locator("#console")).not_to_contain_text("saved")
    assert not first.page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")

    make_room(first)
    expect(first.message).not_to_contain_text("saved")
    second.button("Try again").click()
    second.button("Play here").click()
    second.expect_game(kontraer("d d d"))
    second.page.evaluate(IMAGE_STORED)


def test_storage_that_fails_to_open_is_tried_again_and_never_taken_for_empty(site, app_tab):
    tab, notices = app_tab, app_tab.message
    tab.load(kontraer("7-f"))
    start_with_faulty_storage(tab, site.url, ["UnknownError"] * LASTING)
    expect(tab.page.locator("#curtain")).to_contain_text("cannot get at this browser's storage")
    expect(tab.page.locator("#curtain button")).to_have_text(["Try again"])

    tab.page.evaluate("localStorage.clear()")
    start_with_faulty_storage(tab, site.url, ["UnknownError", "hang"])
    tab.expect_game(kontraer("7-f"))
    tab.play("d")

    # With no sign of games, the player may choose an empty table. It overwrites nothing.
    tab.page.evaluate("localStorage.clear()")
    start_with_faulty_storage(tab, f"{site.url}?game=kontraer&deal=1", ["SecurityError"] * LASTING)
    expect(tab.page.locator("#curtain")).to_contain_text("does not let Geduld read or save")
    assert tab.violations() == []
    tab.button("Play without saving").click()
    expect(notices).to_contain_text("does not let Geduld save")
    tab.expect_game(kontraer())
    other = another_tab(tab, site.url)
    expect(other.page.locator("#curtain")).to_contain_text("cannot save your last moves there")
    host_of(tab).evaluate("faults.length = 0")
    tab.play("d")
    expect(notices).to_contain_text("would overwrite other games")

    other.button("Try again").click()
    other.button("Play here").click()
    other.expect_game(kontraer("7-f d"))
    tab.play("d")
    tab.expect_game(kontraer("d d"))
    notices.get_by_role("button", name="Backup").click()
    with tab.page.expect_download():
        tab.button("Save a backup").click()


def test_damaged_games_are_rescued_and_the_files_can_be_downloaded(site, app_tab, tmp_path):
    """The game on the table has a bad step, and the second release has set other games aside."""
    tab, path = app_tab, tmp_path / "geduld.sqlite3"
    run(tmp_path, "play", "kontraer", "--deal", 1, stdin="language en\n7-f\nd\nd\n")
    with_sql(path, "UPDATE steps SET moves = '1-1' WHERE number = 2")
    unread = tmp_path / "damaged-1798000000-geduld.sqlite3"
    spoil_index(Path(shutil.copy(FIXTURE.with_name("release-1") / path.name, unread)))
    step_aside(tab, site)
    tab.page.evaluate(
        STORE_FILES, {f.name: b64encode(f.read_bytes()).decode() for f in (path, unread)}
    )
    tab.page.evaluate("localStorage.clear()")
    tab.go(site.url).expect_game(kontraer("7-f d"))
    expect(tab.message).to_contain_text("The last moves of 1 game are missing")
    tab.page.keyboard.press("Control+z")
    tab.expect_game(kontraer("7-f"))

    tab.page.evaluate("localStorage.clear()")
    tab.go(site.url).expect_game(kontraer("7-f"))
    open_backup(tab)
    expect(tab.dialog.get_by_role("button", name="damaged-")).to_have_count(2)
    assert downloaded(tab, "damaged-1798000000-1-geduld.sqlite3")[1] == unread.read_bytes()
    assert len(downloaded(tab, "Save a backup")[1].splitlines()[1:-1]) == 1 + 14


def test_a_backup_is_restored_for_good_and_saved_again(site, app_tab, tmp_path):
    tab = app_tab
    with (film := tmp_path / "film").open("wb") as file:
        file.truncate(200_000_001)
    open_backup(tab)
    tab.dialog.get_by_label("Restore from a file").set_input_files(film)
    expect(tab.dialog).to_contain_text("200 MB at most")
    tab.dialog.get_by_label("Restore from a file").set_input_files(FIXTURE)
    expect(tab.page.locator("html")).to_have_attribute("data-felt", "blue")
    tab.expect_game(koenigsbergerin("d"))
    tab.page.evaluate("localStorage.clear()")
    tab.go(site.url).expect_game(koenigsbergerin("d"))
    open_backup(tab)
    with tab.page.expect_download() as download:
        tab.button("Save a backup").click()
    assert holds_the_fixture(download.value.path().read_bytes())


def test_python_starts_from_its_image_with_fresh_luck_and_without_a_damaged_one(site, app_tab):
    tab = app_tab

    def shuffled_after_a_start():
        tab.page.evaluate(IMAGE_STORED)
        tab.go(site.url).load(kontraer())
        tab.button("Shuffle").click()
        tab.expect_moves(1)
        boards = []
        for _ in range(2):
            tab.play("d")
            boards.append(tab.board())
        return boards

    tab.page.evaluate(MARK_IMAGE, False)
    assert shuffled_after_a_start() != shuffled_after_a_start()
    assert tab.page.evaluate(IMAGE_IS_MARKED)
    tab.page.evaluate(MARK_IMAGE, True)
    tab.page.evaluate("localStorage.clear()")
    tab.go(site.url).expect_moves(3)
    assert not tab.page.evaluate(IMAGE_IS_MARKED)
