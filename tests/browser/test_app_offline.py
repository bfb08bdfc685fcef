"""The app gets itself stored whole, says when it is not, and updates only between games."""

from contextlib import closing

from playwright.sync_api import expect

from tests.browser.app_site import STORED, fill_storage, make_room
from tests.browser.pages import Tab
from tests.browser.positions import kontraer

LOOK_FOR_UPDATE = """async () => {
    const {installing} = await (await navigator.serviceWorker.ready).update();
    await new Promise((done) => installing.addEventListener("statechange", done));
    return installing.state;
}"""
RELEASES = "caches.keys().then((names) => names.filter((name) => name.startsWith('http')))"
CLEAR_RELEASES = f"{RELEASES}.then((names) => Promise.all(names.map((n) => caches.delete(n))))"
ONE_RELEASE_LEFT = f"""async () => {{
    while ((await {RELEASES}).length !== 1) await new Promise((done) => setTimeout(done, 50));
}}"""
NEWEST_STATE = "navigator.serviceWorker.ready.then((r) => (r.waiting ?? r.active).state)"
WAIT_FOR_TAKE_OVER = """{
    const later = setTimeout;
    window.setTimeout = (then, ms, ...values) =>
        later(then, ms === 3000 && values[0] === false ? 50000 : ms, ...values);
}"""
"""On a busy machine, the new version can need longer than the page's three seconds."""
HOLD_TAKE_OVER = """{
    const post = ServiceWorker.prototype.postMessage;
    ServiceWorker.prototype.postMessage = function (...call) {
        if (call[0] === "take over") window.takeOver = () => post.apply(this, call);
        else post.apply(this, call);
    };
}"""


def expect_about(tab, text):
    tab.menu("About the app")
    expect(tab.dialog).to_contain_text(text)
    tab.page.keyboard.press("Escape")


def wait_for_take_over(tab):
    """Chromium waits for the old worker to stop, which one under inspection may never do."""
    tab.devtools.send("ServiceWorker.enable")
    while (state := tab.page.evaluate(NEWEST_STATE)) != "activated":
        if state == "installed":
            tab.devtools.send("ServiceWorker.stopAllWorkers")
        tab.page.wait_for_timeout(500)


def test_an_app_that_is_not_stored_says_so_and_tries_again(own_site, browser):
    with closing(browser.new_context(locale="en")) as profile:
        tab = Tab(profile.new_page())
        notices = tab.page.locator("#message [data-topic=offline]")
        (file,) = own_site.folder.glob("*/licences.txt")
        away = file.rename(file.with_suffix(".away"))
        tab.go(own_site.url)
        tab.offer("Read the rules").click()  # The notice waits for the welcome to go.
        tab.button("Close").click()
        expect(notices).to_contain_text("not completely stored")
        away.rename(file)
        expect(notices).to_have_count(0)
        expect_about(tab, "works without a network")

        own_site.stop()
        tab.page.evaluate(CLEAR_RELEASES)
        tab.devtools.send("Network.clearBrowserCache")
        expect_about(tab, "not completely stored")
        expect(notices).to_contain_text("not completely stored")
        own_site.start()
        tab.page.evaluate("dispatchEvent(new Event('online'))")
        expect(notices).to_have_count(0)
        expect_about(tab, "works without a network")

        # The files that are lost now are no longer on the host either.
        own_site.publish_update('"Hint"', '"Tip"')
        assert tab.page.evaluate(LOOK_FOR_UPDATE) == "installed"
        tab.page.evaluate(CLEAR_RELEASES)
        tab.devtools.send("Network.clearBrowserCache")
        tab.page.reload()
        wait_for_take_over(tab)
        tab.page.get_by_role("link", name="Try again").click()
        expect(tab.button("Tip")).to_be_attached()


def test_an_update_comes_whole_and_between_games_and_keeps_them(own_site, visit):
    tab = visit(own_site.url).wait_for_game()
    tab.page.evaluate(STORED)
    tab.load(kontraer())
    tab.play("7-f")
    late = own_site.publish_update('"Hint"', '"Tip"') / "geduld.bin"
    content = late.read_bytes()
    late.write_bytes(content[:1000])
    assert tab.page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    late.write_bytes(content)
    assert tab.page.evaluate(LOOK_FOR_UPDATE) == "installed"
    own_site.stop()

    tab.play("d")
    tab.menu("About the app")
    expect(tab.dialog).to_contain_text("A new version")
    expect(tab.page.get_by_text("Update now")).to_have_count(0)
    tab.page.keyboard.press("Escape")
    expect(tab.button("Hint")).to_be_visible()

    fill_storage(tab)
    tab.type("game koenigsbergerin")
    expect(tab.page.locator("h1")).to_have_text("Königsbergerin")
    expect(tab.button("Update now")).to_have_count(0)
    make_room(tab)
    tab.type("start")
    tab.page.add_init_script(WAIT_FOR_TAKE_OVER)
    tab.button("Update now").click()
    expect(tab.button("Tip")).to_be_attached()
    tab.type("game kontraer")
    tab.expect_game(kontraer("7-f d"))
    tab.page.evaluate(ONE_RELEASE_LEFT)


def test_an_update_that_takes_over_late_leaves_the_game_and_its_files_alone(own_site, visit):
    tab = visit(own_site.url).wait_for_game()
    tab.page.evaluate(STORED)
    tab.load(kontraer())
    own_site.publish_update('"Hint"', '"Tip"')
    assert tab.page.evaluate(LOOK_FOR_UPDATE) == "installed"
    own_site.stop()
    tab.page.add_init_script(HOLD_TAKE_OVER)
    tab.go(own_site.url).play("7-f")
    tab.button("Hint").click()  # after this, nothing is fetched that would keep the old worker up
    expect(tab.message.locator("[data-tone=advice]")).to_be_visible()
    tab.page.evaluate("takeOver()")
    while tab.page.evaluate(NEWEST_STATE) != "activated":
        tab.page.wait_for_timeout(50)
    tab.menu("Rules")  # not loaded before, and gone from the server
    expect(tab.page.locator("#dialog-manual")).to_be_visible()
    expect(tab.page.locator("#tool-hint")).to_contain_text("Hint")
