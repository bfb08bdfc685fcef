"""A newcomer's first deal, and choosing a difficulty in the New dialog."""

import re

from playwright.sync_api import expect

import geduld
from tests.browser.pages import PHONE, SIDEWAYS, send


def game_on(tab, name):
    """The deal that the header names, which must be the one on the table."""
    number = tab.page.locator("#header .title p").inner_text().split()[-1]
    game = geduld.Game.deal(name, int(number))
    tab.expect_game(game)
    return game


def test_the_first_deals_are_easy_and_a_chosen_difficulty_is_kept(server, visit):
    tab = visit(server.url, size=PHONE).wait_for_game()
    subtitle = tab.page.locator("#header .title p")
    expect(subtitle).to_contain_text("Level 3 · Easy · Deal")
    assert geduld.difficulty(game_on(tab, "kontraer")) == "easy"
    tab.menu("All games")
    tab.page.locator("#patience-koenigsbergerin").click()
    expect(subtitle).to_have_text(re.compile(r"^Easy\s·\sDeal"))
    assert geduld.difficulty(game_on(tab, "koenigsbergerin")) == "easy"

    tab.button("New").click()
    tab.dialog.get_by_role("radio", name="Medium").check()
    tab.button("Close").click()
    tab.button("New").click()
    expect(tab.dialog.get_by_role("radio", name="Any", exact=True)).to_be_checked()
    tab.dialog.get_by_role("radio", name="Hard").check()
    expect(tab.dialog).to_contain_text("takes a plan")
    assert tab.violations() == []
    tab.button("New deal").click()
    expect(subtitle).to_contain_text("Hard · Deal")
    assert geduld.difficulty(game_on(tab, "koenigsbergerin")) == "hard"
    expect(tab.page.locator("#points")).to_have_text("50 EP")

    tab.page.reload()
    expect(subtitle).to_contain_text("Hard · Deal")
    tab.button("New").click()
    expect(tab.dialog.get_by_role("radio", name="Hard")).to_be_checked()


def test_the_guarantee_is_shown_as_a_difficulty_and_can_be_left(tab):
    send(tab, {"type": "command", "line": "garantie an"})
    send(tab, {"type": "move", "move": "d"}, {"type": "abort", "confirmed": True})
    tab.button("New").click()
    expect(tab.dialog.get_by_role("radio", name="Winnable")).to_be_checked()
    tab.dialog.get_by_role("radio", name="Any", exact=True).check()
    tab.button("New deal").click()
    expect(tab.page.locator("#header .title p")).to_contain_text("Level 3 · Deal")
    tab.button("New").click()
    expect(tab.dialog.get_by_role("radio", name="Any", exact=True)).to_be_checked()


def test_the_button_that_deals_is_in_sight_on_a_phone_on_its_side(server, visit):
    tab = visit(server.url, size=SIDEWAYS).wait_for_game()
    tab.button("New").click()
    tab.dialog.get_by_role("radio", name="Konträr").check()
    tab.dialog.get_by_role("radio", name="Hard").check()
    expect(tab.page.locator("#new-deal")).to_be_in_viewport(ratio=1)
