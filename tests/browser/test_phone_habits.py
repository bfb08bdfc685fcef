"""What a phone expects of any page: Back closes dialogs, and nothing lies under the notch."""

from playwright.sync_api import expect

from geduld import Game
from tests.browser.pages import PHONE, PHONE_ON_ITS_SIDE


def test_back_closes_a_dialog_and_otherwise_leaves_the_page(tab, server):
    tab.load(Game.deal("kontraer", 1))
    tab.page.locator("#deal-link").click()
    expect(tab.dialog).to_contain_text("The link leads to your computer.")
    tab.page.evaluate("history.back()")
    expect(tab.page.locator("dialog")).to_have_count(0)
    tab.expect_game(Game.deal("kontraer", 1))

    tab.menu("Settings")
    expect(tab.page.locator("#dialog-settings")).to_be_visible()
    tab.page.keyboard.press("Escape")
    expect(tab.page.locator("dialog")).to_have_count(0)
    tab.page.evaluate("history.back()")
    tab.page.wait_for_url(lambda url: url != server.url)


def test_bars_and_dialogs_keep_out_of_the_unsafe_areas(tab):
    screen = tab.page.context.new_cdp_session(tab.page)
    tab.menu("Settings")
    for (width, height), (top, side, bottom) in (
        (PHONE, (47, 0, 34)),
        (PHONE_ON_ITS_SIDE, (0, 47, 21)),
    ):
        insets = {"top": top, "left": side, "right": side, "bottom": bottom}
        screen.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
        tab.page.set_viewport_size({"width": width, "height": height})
        for part in "#header", "#tools", "main", "#dialog-settings":
            box = tab.page.locator(part).bounding_box()
            assert side <= round(box["x"]) <= round(box["x"] + box["width"]) <= width - side, part
            assert top <= round(box["y"]) <= round(box["y"] + box["height"]) <= height - bottom, (
                part
            )
