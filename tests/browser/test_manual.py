"""The manual in the browser: where it opens, and whom it speaks to."""

from playwright.sync_api import expect

from geduld import Game


def heading(tab):
    return tab.dialog.get_by_role("article").get_by_role("heading", level=3)


def test_the_controls_are_a_page_of_the_rules_and_need_no_connection(tab):
    tab.page.keyboard.press("?")
    expect(tab.dialog).to_have_accessible_name("Rules")
    expect(heading(tab)).to_have_text("Controls")
    assert tab.violations() == []
    tab.dialog.get_by_role("article").get_by_role("button").click()
    expect(heading(tab)).to_have_text("Konträr: the rules")
    tab.button("Close").click()

    tab.page.route("**/manual/*", lambda route: route.abort(), times=1)
    tab.page.keyboard.press("?")
    expect(heading(tab)).to_have_text("Controls")
    tab.forgive("ERR_FAILED")


def test_the_rules_open_at_the_game_on_the_screen_and_speak_as_they_were_asked(tab):
    article = tab.dialog.get_by_role("article")
    tab.load(Game.deal("klondike", 2, rules="empty=any"))
    tab.menu("Rules")
    expect(heading(tab)).to_have_text("Klondike")
    expect(article).to_contain_text("any card fills a space")
    expect(article).to_contain_text("A tap or click on the big pile")
    expect(article.locator("code")).to_have_count(0)
    tab.button("Close").click()

    tab.type("rules klondike")
    expect(article.locator("code").last).to_have_text("draw")
    article.get_by_role("button", name="Große Harfe").click()
    expect(heading(tab)).to_have_text("Große Harfe")
    expect(article.locator("code").last).to_have_text("draw")
