"""The dialogs Past games, Statistics and Deal of the day, on a small phone."""

import pytest
from playwright.sync_api import expect

from geduld import Game
from tests.browser.pages import send
from tests.browser.past_games import row_of, unfold
from tests.browser.positions import after

SMALL_PHONE = (320, 640)
DRAW = {"type": "move", "move": "d"}
GIVE_UP = {"type": "abort", "confirmed": True}
SCROLLS_SIDEWAYS = """(dialog) => [...dialog.querySelectorAll(".content, .grid")]
    .some((part) => part.scrollWidth > part.clientWidth)"""


@pytest.fixture
def phone(visit, server):
    return visit(server.url, size=SMALL_PHONE).wait_for_game()


def begun(deal):
    return {"type": "deal", "game": "kontraer", "deal": str(deal)}, DRAW


def test_a_game_that_was_put_aside_is_found_and_resumed(phone):
    send(phone, *begun(1), *begun(2), GIVE_UP, *begun(2), GIVE_UP)
    phone.menu("Past games")
    rows = phone.dialog.locator(".history > li")
    expect(rows).to_contain_text(["2 attempts", "unfinished"])
    row_of(phone, 2).get_by_role("button", expanded=False).click()
    expect(row_of(phone, 2).get_by_role("button", name="Review")).to_have_count(2)
    assert not phone.dialog.evaluate(SCROLLS_SIDEWAYS)
    assert phone.violations() == []
    phone.dialog.get_by_label("Unfinished (1)").check()
    expect(rows).to_have_count(1)
    phone.button("Resume").click()
    phone.expect_game(after("kontraer", 1, "d"))


def test_a_game_that_was_put_aside_is_exported_and_reviewed_where_it_lies(phone):
    phone.load(after("kontraer", 1, "d d"))
    send(phone, *begun(2))
    row = unfold(phone, 1)
    row.get_by_role("button", name="Export record").click()
    record = phone.page.locator("#dialog-record textarea").input_value()
    assert Game.loads(record).dumps() == after("kontraer", 1, "d d").dumps()
    phone.page.keyboard.press("Escape")
    row.get_by_role("button", name="Review").click()
    expect(phone.page.locator("#review .subject")).to_contain_text("deal 1 (an unfinished game)")
    phone.page.locator("#review").get_by_role("button", name="Close").click()
    phone.expect_game(after("kontraer", 2, "d"))


def test_removing_asks_first_and_the_loss_stays_in_the_statistics(phone):
    send(phone, *begun(1), *begun(2))
    remove = unfold(phone, 1).get_by_role("button", name="Remove")
    remove.click()
    expect(phone.dialog).to_contain_text("gives it up")
    phone.button("Cancel").click()
    remove.click()
    phone.button("Yes").click()
    expect(phone.page.locator(".history > li")).to_have_count(1)
    phone.button("Close").click()

    phone.menu("Statistics")
    expect(phone.dialog.locator(".tallies tbody tr")).to_have_count(1)
    expect(phone.dialog.locator("[data-label=Played]")).to_have_text("1")
    assert not phone.dialog.evaluate(SCROLLS_SIDEWAYS)


def test_the_button_for_todays_deal_says_how_today_stands(phone):
    today = phone.dialog.locator("#today")
    phone.menu("Deal of the day")
    expect(today).to_contain_text("New")
    today.click()
    expect(phone.page.locator("#header")).to_contain_text("Deal of")
    phone.play("d")
    phone.menu("Deal of the day")
    expect(today).to_contain_text("Begun")
    send(phone, {"type": "calendar", "month": "2026-01"})
    expect(phone.dialog.locator("#month")).to_have_text("January 2026")
    expect(today).to_contain_text("Begun")
    send(phone, {"type": "solution", "confirmed": True}, {"type": "command", "line": "redo all"})
    send(phone, {"type": "calendar"})
    expect(today).to_contain_text("Not won")
