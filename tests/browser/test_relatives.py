"""Klondike, Harfe and Gypsy on the table."""

import pytest
from playwright.sync_api import expect

from geduld import Game
from tests.browser.pages import PHONE, PHONE_ON_ITS_SIDE, send
from tests.browser.positions import recorded, variant_case
from tests.browser.test_keyboard import press

_SIZES = """(spots) => spots
    .map((spot) => spot.getBoundingClientRect())
    .map(({left, right, top, bottom}) => [left, right, top, bottom])"""


def then(game, moves):
    game = game.beginning(game.move_count)
    for move in moves.split():
        game.play(move)
    return game


@pytest.fixture
def phone(server, visit):
    return visit(server.url, size=PHONE, touch=True).wait_for_game()


@pytest.fixture
def two_taps(phone):
    """A phone on which every move names its target, as a line from the solver needs."""
    send(phone, {"type": "set", "name": "one_tap", "value": "off"})
    return phone


@pytest.mark.parametrize("record", ["klondike-5", "harfe-7", "gypsy-12"])
def test_each_relative_is_begun_and_won_by_taps_on_a_small_phone(two_taps, record):
    tab, game = two_taps, recorded(record)
    tab.load(game.beginning(0))
    tab.page.keyboard.press("Escape")
    tab.expect_game(game.beginning(0))
    tab.begin_and_finish(game)


def test_ten_piles_fit_a_phone_either_way_and_in_either_hand(phone):
    game = recorded("harfe-7").beginning(60)
    phone.load(game)
    for left_handed in ("on", "off"):
        send(phone, {"type": "set", "name": "left_handed", "value": left_handed})
        for width, height in (PHONE, PHONE_ON_ITS_SIDE):
            phone.page.set_viewport_size({"width": width, "height": height})
            expect(phone.page.locator("#board[data-stock-below]")).to_have_count(
                int(width < height)
            )
            phone.expect_game(game)
            boxes = phone.page.locator(".spot:last-child, .deal-label").evaluate_all(_SIZES)
            assert len(boxes) >= 20
            for n, (left, right, top, bottom) in enumerate(boxes):
                assert 0 <= left <= right - 32 <= width - 32
                assert 0 <= top <= bottom - 44 <= height - 44
                assert not any(
                    left < r and x < right and top < b and y < bottom for x, r, y, b in boxes[:n]
                )


def test_harfe_is_played_by_keys_and_its_big_pile_is_used_up(tab):
    game = recorded("harfe-7")
    tab.load(game.beginning(0))
    stock = tab.spot("stock")
    expect(stock).to_have_accessible_name("Turn cards, 49 face down, last pass")
    expect(stock.locator(".count")).to_have_text(["49", "0"])
    keys = "0123456789x"
    for move in game.moves[:55]:
        target = keys[move.target] if move.kind == "build" else "f"
        climb = "ArrowUp " * (move.count - 1)
        press(tab, "d" if move.kind == "draw" else f"{keys[move.source]} {climb} Enter {target}")
        tab.settle()
    tab.expect_game(game.beginning(55))

    tab.load(variant_case("harfe", 3))
    expect(stock).to_have_accessible_name("Used up, no pass left")
    expect(stock).to_be_disabled()
    expect(tab.page.locator(".slot.stock use")).to_have_attribute("href", "#icon-close")


def test_a_card_comes_back_only_when_its_target_is_named(phone):
    tab, game = phone, variant_case("harfe", 3)
    tab.load(game)
    tab.page.keyboard.press("Escape")
    tab.expect_game(game)
    assert [str(move) for move in game.legal_moves() if str(move).startswith("f2")] == ["f2-5"]
    expect(tab.spot("f2")).to_have_accessible_name("2 of diamonds, can move")
    tab.double_tap("f2")
    press(tab, "a")
    tab.expect_game(game)
    assert (tab.marked("held"), tab.marked("target")) == (["2D"], ["3S"])
    tab.tap("p1")
    expect(tab.message).to_contain_text("2 of diamonds")
    tab.page.keyboard.press("Escape")

    for come_back in (
        lambda: tab.play("f2-5"),
        lambda: tab.drag(tab.centre("f2"), tab.centre("p5")),
        lambda: press(tab, "f ArrowRight Enter 5"),
    ):
        come_back()
        tab.expect_game(then(game, "f2-5"))
        assert tab.marked("last") == ["2D"]
        press(tab, "z")
        tab.expect_game(game)


def test_a_review_points_from_the_foundation_that_a_card_left(tab):
    game = variant_case("harfe", 3)
    tab.load(then(game, "f2-5"))
    tab.coach("Review")
    tab.page.locator("#review-slider").press("Home")
    tab.page.locator("#review-slider").press("End")
    tab.page.locator("#review-slider").press("ArrowLeft")
    expect(tab.page.locator("#review .caption")).to_contain_text(f"Move {game.move_count} of")
    assert tab.marked("hint") == ["2D", "3S"]


def test_an_empty_pile_says_what_it_takes(tab):
    emptied = recorded("klondike-5")
    count = next(
        n for n in range(99) if not all(any(p) for p in emptied.beginning(n).view().piles[1:])
    )
    tab.load(emptied.beginning(count))
    expect(tab.page.get_by_role("button", name="empty, king only")).to_have_count(1)
    expect(tab.page.locator(".slot.pile")).to_have_text(["K"] * 7)
    tab.load(Game.deal("kontraer", 1, rules="empty=highest"))
    expect(tab.page.locator(".slot.pile")).to_have_text(["A"] * 7)
    tab.load(Game.deal("klondike", 1, rules="empty=any"))
    expect(tab.page.locator(".slot.pile")).to_have_text([""] * 7)
