"""What must stay on screen, and what axe must not find."""

import pytest
from playwright.sync_api import expect

from tests.browser.dialogs import each_dialog
from tests.browser.pages import DESK, LARGE, PHONE, PHONE_ON_ITS_SIDE
from tests.browser.positions import just_lost, kontraer, long_column, nearly_won

LEAST_INDEX_HEIGHT = 8


def assert_readable(tab, size):
    """Each card of column 5 shows its whole index, on screen and not too small."""
    cards = tab.page.locator(".card").evaluate_all(
        """(cards) => cards.map((card) => ({
            level: Number(card.style.zIndex),
            box: card.getBoundingClientRect().toJSON(),
            index: card.querySelector(".index")?.getBoundingClientRect().toJSON(),
        }))"""
    )
    x, tops = tab.centre("p5")[0], spot_tops(tab)
    in_line = [card for card in cards if card["box"]["left"] < x < card["box"]["right"]]
    column = [card for card in in_line if card["box"]["top"] in tops]
    assert len(column) == 25
    for card in column:
        index = card["index"]
        above = [other["box"] for other in in_line if other["level"] > card["level"]]
        assert not any(index["top"] < b["bottom"] and b["top"] < index["bottom"] for b in above)
        assert index["height"] >= LEAST_INDEX_HEIGHT
        assert 0 <= index["top"] < index["bottom"] <= size[1]
    return max(card["box"]["bottom"] for card in column)


def spot_tops(tab):
    spots = tab.page.locator("[data-zone=p5] .spot")
    return spots.evaluate_all("(spots) => spots.map((spot) => spot.getBoundingClientRect().top)")


@pytest.mark.parametrize("size", [PHONE, DESK, LARGE])
def test_25_cards_stay_on_screen_and_readable(visit, server, size):
    tab = visit(server.url, size=size)
    tab.load(long_column())
    end = assert_readable(tab, size)
    board = tab.page.locator("#board").bounding_box()
    assert end <= board["y"] + board["height"] <= size[1]
    assert tab.page.evaluate("document.documentElement.scrollWidth") == size[0]


def test_a_column_that_cannot_fit_fans_out_when_touched(visit, server):
    tab = visit(server.url, size=PHONE_ON_ITS_SIDE, touch=True)
    tab.load(long_column())
    tight = spot_tops(tab)
    tab.tap("p5", 12)
    assert_readable(tab, PHONE_ON_ITS_SIDE)
    assert tab.marked("held") == []
    tab.tap("p5")
    assert len(tab.marked("held")) == 1
    tab.tap("p5")
    tab.tap("p8")
    assert spot_tops(tab) == tight


def test_cards_fly_unless_motion_is_reduced(tab):
    tab.load(kontraer())
    tab.page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            window.flights = 0;
            Element.prototype.animate = function (...how) {
                window.flights++;
                return animate.apply(this, how);
            };
        }"""
    )
    tab.play("7-f")
    assert tab.page.evaluate("flights") == 0
    tab.page.emulate_media(reduced_motion="no-preference")
    tab.play("1-3")
    assert tab.page.evaluate("flights") > 0


def violations_in_both_themes(tab):
    """Only colours differ between the two."""
    tab.page.emulate_media(color_scheme="dark")
    expect(tab.page.locator("html")).to_have_attribute("data-scheme", "dark")
    in_the_dark = tab.violations("color-contrast", "link-in-text-block")
    tab.page.emulate_media(color_scheme="light")
    expect(tab.page.locator("html")).to_have_attribute("data-scheme", "light")
    return in_the_dark + tab.violations()


def test_axe_finds_nothing_on_the_table_or_in_a_dialog(tab):
    tab.load(long_column())
    tab.type("nonsense")
    expect(tab.page.locator("#console pre")).to_have_count(2)
    assert violations_in_both_themes(tab) == []

    tab.load(nearly_won("kontraer", 11, 2))
    expect(tab.offer("Finish it")).to_be_visible()
    tab.coach("Show solution")
    tab.button("Pause").click()
    assert violations_in_both_themes(tab) == []
    tab.menu("Put up all that fit")
    tab.expect_win()
    assert violations_in_both_themes(tab) == []

    tab.load(just_lost())
    tab.button("Undo").click()
    tab.button("Redo").click()
    for name in each_dialog(tab):
        assert violations_in_both_themes(tab) == [], name

    tab.coach("Review")
    expect(tab.page.locator("#review")).to_contain_text("Move 4 of 5")
    assert violations_in_both_themes(tab) == []
