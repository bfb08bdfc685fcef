"""The manual's worked positions."""

from playwright.sync_api import expect

from geduld.play.exercises import shipped
from tests.browser.pages import UPRIGHT, board_of
from tests.play.test_exercises import opening_of


def test_a_worked_position_of_another_patience_is_tried_on_the_table(server, visit):
    tab = visit(f"{server.url}?game=kontraer", size=UPRIGHT, touch=True).wait_for_game()
    tab.menu("Rules")
    tab.dialog.get_by_role("button", name="Königsbergerin: advice").click()
    offers = tab.dialog.get_by_role("button", name="Try it")
    expect(offers).to_have_count(6)
    assert tab.violations() == []
    offers.nth(1).click()
    expect(tab.page.locator("#exercise")).to_be_visible()
    expect(tab.page.locator("#dialog-manual")).to_be_hidden()
    drill = shipped.drills("koenigsbergerin", "space")[0]
    assert tab.board() == board_of(opening_of("koenigsbergerin", drill))
