"""Why not my move: trials on the table by finger and keys, from a typed line and a warning."""

import re

from playwright.sync_api import expect

from tests.browser.app_site import on_both_hosts
from tests.browser.pages import UPRIGHT, board_of, send
from tests.browser.positions import after, kontraer, only_dealt


def trial_on(tab, game):
    tab.load(game)
    tab.page.locator("#tool-hint").click()
    tab.offer("Why not …?").click()
    expect(tab.page.locator("#table")).to_have_attribute("data-sign-text", "Trial")
    return tab.page.locator("#trial")


def test_a_finger_tries_moves_and_watches_the_ways_without_changing_the_game(server, visit):
    tab = visit(server.url, size=UPRIGHT, touch=True).wait_for_game()
    panel = trial_on(tab, game := only_dealt(3))
    assert tab.page.locator("#board").bounding_box()["height"] >= 2 / 3 * UPRIGHT[1]
    tab.tap("p6")
    tab.end_pause()
    expect(panel.locator("h3")).to_contain_text("No mistake")
    tried = board_of(after("koenigsbergerin", 4101, "d d d 6-f"))
    assert tab.board() == tried
    tab.tap("stock")
    expect(panel.locator("h3")).to_contain_text(re.compile(r"win chance from .*% to \d+%"))
    expect(tab.page.locator(".card[data-code][data-mark=hint]")).not_to_have_count(0)
    assert tab.board() == tried
    tab.tap("p8")
    expect(tab.message).to_contain_text("trial ends here")
    panel.get_by_role("radio", name="Coach's way").check()
    expect(tab.page.locator(".arrow g")).to_have_class(["better"])
    tab.button("One move on").click()
    expect(panel.locator(".caption")).to_contain_text("after step 1 of")
    panel.get_by_role("radio", name="Example").check()
    expect(tab.page.locator("#table")).to_have_attribute("data-sign-text", "Only a guess")
    expect(panel.locator(".caption")).to_contain_text("A guess, after move")
    tab.button("To the end").click()
    expect(panel.locator(".caption")).to_contain_text(re.compile(r"after move (\d+) of \1\."))
    assert tab.marked("hint")
    panel.get_by_role("radio", name="Your moves").check()
    tab.button("Take back").click()
    expect(panel.locator("h3")).to_contain_text("No mistake")
    tab.button("Back to game").click()
    expect(tab.page.locator("#table")).not_to_have_attribute("data-sign", re.compile(""))
    tab.expect_game(game)


@on_both_hosts
def test_keys_try_a_move_that_would_turn_a_card_and_then_make_it(tab):
    panel = trial_on(tab, kontraer())
    for key in "7a":
        tab.page.keyboard.press(key)
    expect(tab.spoken).to_contain_text("A new card would show now")
    expect(panel.locator("h3")).to_be_visible()
    expect(tab.spoken).to_contain_text(panel.locator(".finding p").first.inner_text())
    assert tab.board()["p7"] == ["#"] * 6
    assert tab.violations() == []
    tab.page.keyboard.press("z")
    expect(panel).to_contain_text("only a trial")
    assert tab.board() == board_of(kontraer())
    tab.page.keyboard.press("Escape")
    expect(panel).to_have_count(0)
    tab.type("why not up 7")
    expect(panel.locator("h3")).to_be_visible()
    tab.button("Play it").click()
    expect(panel).to_have_count(0)
    tab.expect_game(kontraer("7-f"))


def test_keys_that_come_before_the_trials_first_table_are_not_lost(server, tab):
    line = tab.delay_messages(server.url)
    tab.load(kontraer())
    tab.page.locator("#tool-hint").click()
    expect(tab.offer("Why not …?")).to_be_visible()
    line.stall()
    tab.offer("Why not …?").click()
    expect(tab.page.locator("#trial")).to_be_visible()
    for key in "7a":
        tab.page.keyboard.press(key)
    line.release()
    expect(tab.spoken).to_contain_text("A new card would show now")


def test_the_warning_explains_and_leads_into_a_trial(tab):
    tab.load(only_dealt(3))
    send(tab, {"type": "set", "name": "warning", "value": "on"})
    tab.tap("stock")
    expect(tab.dialog).to_contain_text("Remember: ")
    fault = tab.dialog.locator("#question p").nth(1).inner_text()
    tab.button("Show me").click()
    expect(tab.page.locator("#trial .finding")).to_contain_text(fault)
    tab.button("Back to game").click()
    tab.expect_game(only_dealt(3))
