"""The way onto an iPhone's home screen. Two profiles stand in for Safari and for the copy there."""

from contextlib import closing

from playwright.sync_api import expect

from tests.browser.pages import UPRIGHT, Tab
from tests.browser.positions import kontraer


def on_iphone(page, *, standalone):
    facts = {"standalone": int(standalone), "maxTouchPoints": 5}
    page.add_init_script(f"""{{
        const {{standalone, maxTouchPoints}} = {facts};
        Object.defineProperty(navigator, "standalone", {{value: Boolean(standalone)}});
        Object.defineProperty(navigator, "maxTouchPoints", {{value: maxTouchPoints}});
    }}""")
    page.set_viewport_size({"width": UPRIGHT[0], "height": UPRIGHT[1]})


def test_a_newcomer_is_advised_before_the_first_game_and_not_again(site, browser):
    with closing(browser.new_context(service_workers="block", locale="en")) as profile:
        tab, held = Tab(profile.new_page()), []
        on_iphone(tab.page, standalone=False)
        profile.route("**/pyodide.asm.wasm", lambda route: held.append(route))
        with profile.expect_event("request", lambda request: request.url.endswith(".asm.wasm")):
            tab.page.goto(site.url)
        expect(tab.dialog).to_contain_text("Add to Home Screen")
        expect(tab.dialog).not_to_contain_text("Backup")
        assert tab.violations() == []
        tab.button("Play in the browser").click()
        for route in held:
            route.continue_()
        profile.unroute_all()
        expect(tab.offer("Read the rules")).to_be_visible()
        tab.load(kontraer("7-f"))
        tab.go(site.url).play("d")
        tab.expect_moves(2)
        tab.menu("About the app")
        tab.button("Move to the home screen").click()
        expect(tab.dialog).to_contain_text("take your games along")


def test_games_from_safari_are_carried_over_as_both_sides_say(site, app_tab, browser):
    safari = app_tab
    safari.load(kontraer("7-f d"))
    on_iphone(safari.page, standalone=False)
    safari.go(site.url)
    expect(safari.dialog).to_contain_text("take your games along")
    safari.button("Backup").click()
    with safari.page.expect_download() as download:
        safari.button("Save a backup").click()

    with closing(browser.new_context(service_workers="block", locale="en")) as profile:
        copy = Tab(profile.new_page())
        on_iphone(copy.page, standalone=True)
        copy.go(site.url)
        copy.button("Bring games over").click()
        copy.dialog.get_by_label("Choose a file").set_input_files(download.value.path())
        copy.expect_game(kontraer("7-f d"))
        copy.go(site.url).play("d")
        copy.expect_moves(3)
        expect(copy.button("Bring games over")).to_have_count(0)
