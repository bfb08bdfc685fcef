"""The menu is short, and the coach's questions stand together beside Hint."""

from playwright.sync_api import expect

from tests.browser.pages import UPRIGHT, send
from tests.browser.positions import kontraer


def entries(tab, tool):
    tab.page.locator(f"#tool-{tool}").click()
    expect(tab.dialog).to_be_visible()
    names = tab.dialog.locator(".item").all_inner_texts()
    tab.page.keyboard.press("Escape")
    return names


def test_a_phone_has_a_short_menu_and_the_coach_beside_hint(visit, server):
    tab = visit(server.url, size=UPRIGHT).wait_for_game()
    tab.load(kontraer("d"))
    assert entries(tab, "menu") == [
        *("Put up all that fit", "Same deal again", "Give up"),
        *("All games", "Deal of the day", "Practice", "Past games", "Statistics"),
        *("Friends", "Rules", "Play with real cards", "Settings", "Command line"),
    ]
    expect(tab.page.locator("#tool-hint + #tool-coach")).to_be_in_viewport(ratio=1)
    assert entries(tab, "coach") == [
        *("Why?", "Why not …?", "Whole plan", "Win chance", "Winnable?"),
        *("Back to winnable", "Show solution", "Review"),
    ]


def test_the_coach_names_its_price_only_where_there_are_points_at_stake(tab):
    tab.button("Coach").click()
    expect(tab.dialog).to_contain_text("halves this game's EP")
    tab.page.keyboard.press("Escape")
    tab.load(kontraer())
    tab.button("Coach").click()
    expect(tab.button("Win chance")).to_be_visible()
    expect(tab.dialog).not_to_contain_text("EP")


def test_a_day_that_is_made_up_for_shows_its_date(visit, server):
    tab = visit(server.url, size=(320, 568)).wait_for_game()
    send(tab, {"type": "daily", "day": "2026-09-30"})
    line = tab.page.locator("#header .title p")
    expect(line).to_contain_text("Deal of September 30, 2026")
    assert line.evaluate("(line) => line.scrollWidth <= line.clientWidth")


def test_the_first_screen_loads_no_dialog_before_the_player_touches_it(visit, server):
    tab = visit(server.url)
    files = []
    tab.page.on("request", lambda request: files.append(request.url.rpartition("/")[2]))
    tab.go(server.url).wait_for_game()
    tab.page.wait_for_load_state("networkidle")
    assert {"main.js", "deferred.css", "dialogs-and-panels.js"} & set(files) == {"main.js"}
    with tab.page.expect_request("**/dialogs-and-panels.js"):
        tab.tap("p1")
