"""The manual in the browser: where it opens, and whom it speaks to."""

from playwright.sync_api import expect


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
