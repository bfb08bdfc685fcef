"""No click, tap or drag makes a move that the player did not ask for."""

import pytest
from playwright.sync_api import expect

from geduld import Game
from tests.browser.pages import SIDEWAYS, UPRIGHT, middle_of
from tests.browser.positions import k7, koenigsbergerin, kontraer, nearly_won
from tests.browser.test_settings import choose


@pytest.fixture
def phone(visit, server):
    return visit(server.url, size=UPRIGHT, touch=True).wait_for_game()


def place_of(tab, code):
    """The zone of the only such card on the piles, and how many cards would move with it."""
    piles = {zone: cards for zone, cards in tab.board().items() if zone.startswith("p")}
    ((zone, cards),) = [(zone, cards) for zone, cards in piles.items() if code in cards]
    return zone, len(cards) - cards.index(code)


def test_the_bare_felt_below_a_pile_lets_go(tab):
    tab.load(k7(0))
    tab.tap(*place_of(tab, "10S"))
    assert tab.board()["p8"][-1] in tab.marked("target")
    x, y = tab.centre("p8")
    tab.press(x, y + 250)
    assert tab.marked("held") == []
    tab.expect_game(k7(0))


def test_other_cards_of_the_pile_are_taken_in_hand_but_never_moved_unasked(visit, server):
    tab = visit(server.url, size=UPRIGHT, touch=True)
    tab.load(k7(25))
    (zone,) = [zone for zone, cards in tab.board().items() if cards[-2:] == ["9C", "8D"]]
    x, y = tab.centre("p1")
    tab.tap(zone)
    assert tab.marked("held") == ["8D"]
    tab.press(x, y + 120)
    assert tab.marked("held") == []
    tab.tap(zone)
    tab.tap("p1")
    expect(tab.message).to_contain_text("the 9 of clubs does and is now in hand")
    assert tab.marked("held") == ["8D", "9C"]
    tab.expect_game(k7(25))
    tab.tap("p1")
    tab.expect_moves(26)


def test_a_double_tap_sends_the_card_although_its_column_fans_out(visit, server, tab):
    choose(tab, one_tap="off")
    tab = visit(server.url, size=SIDEWAYS, touch=True)
    game = k7(131)
    tab.load(game)
    tab.tap("p3")
    expect(tab.page.locator("#board")).to_have_attribute("data-fanning", "")
    tab.page.keyboard.press("Escape")
    tab.double_tap("p3")
    game.play("3-5")
    tab.expect_game(game)
    assert tab.marked("held") == []


def test_a_double_click_works_with_another_card_in_hand(tab):
    tab.load(kontraer())
    tab.tap("p2")
    tab.double_tap("p7")
    tab.expect_game(kontraer("7-f"))
    tab.tap("p1")
    tab.double_tap("p1")
    tab.expect_game(kontraer("7-f 1-3"))


def test_escape_and_other_keys_cancel_a_drag(tab):
    tab.load(koenigsbergerin())
    for key, moves in ("Escape", ""), ("d", "d"):
        tab.page.mouse.move(*tab.centre("p3"))
        tab.page.mouse.down()
        tab.page.mouse.move(*tab.centre("p8"), steps=4)
        expect(tab.page.locator(".carried")).to_have_count(1)
        tab.page.keyboard.press(key)
        expect(tab.page.locator(".carried")).to_have_count(0)
        tab.page.mouse.up()
        tab.settle()
        tab.expect_game(koenigsbergerin(moves))


def test_a_tap_that_had_to_wait_does_not_pick_up_cards_that_came_since(tab, server):
    line = tab.delay_messages(server.url)
    tab.load(koenigsbergerin())
    line.stall()
    tab.tap("stock")
    tab.tap("p3")
    line.release()
    tab.expect_game(koenigsbergerin("d"))
    assert tab.marked("held") == []


def test_repeated_clicks_act_once_except_on_undo(tab):
    tab.load(kontraer("7-f"))
    tab.load(koenigsbergerin("7-f"))
    tab.press(*tab.centre("stock"), times=3)
    tab.settle()
    tab.expect_game(koenigsbergerin("7-f d"))
    tab.button("Undo").dblclick()
    tab.expect_game(koenigsbergerin())
    tab.button("Play Konträr").dblclick(delay=100)
    tab.expect_game(kontraer("7-f"))
    tab.play("d")
    tab.expect_game(kontraer("7-f d"))


def test_a_double_click_in_the_lobby_acts_once(visit, room):
    tab = visit(room.url)
    tab.enter_as_guest()
    tab.button("Play Konträr").dblclick()
    expect(tab.offer("Read the rules")).to_be_visible()
    tab.play("d")
    tab.expect_moves(1)
    expect(tab.spoken).not_to_contain_text("running")


def test_no_tap_falls_through_a_dialog_or_its_backdrop(phone):
    phone.load(koenigsbergerin())
    talon = phone.centre("stock")
    for times in (1, 2):
        phone.press(*middle_of(phone.page.locator("#tool-new")), times=times)
        expect(phone.dialog).to_be_visible()
        phone.button("Close").click()
        phone.page.locator("#deal-link").click()  # This dialog leaves the talon under its backdrop.
        expect(phone.button("Copy")).to_be_visible()
        phone.press(*talon, times=times)
        expect(phone.dialog).to_have_count(0)
    phone.settle()
    phone.expect_game(koenigsbergerin())


def test_the_plaque_takes_no_click_before_it_can_be_seen(visit, server):
    tab = visit(server.url, motion=True)
    tab.load(nearly_won("kontraer", 11, 12))
    tab.devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    tab.offer("Finish it").dispatch_event("click")
    tab.expect_win()
    x, y = tab.page.locator("#outcome-deal").evaluate(
        "(button) => (({x, y}) => [x + 20, y + 10])(button.getBoundingClientRect())"
    )
    tab.press(x, y)
    tab.devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    tab.button("Statistics").click()
    expect(tab.dialog).to_be_visible()
    tab.expect_win()


def test_a_click_that_slips_is_still_a_click(tab):
    def slip(zone, pixels):
        x, y = tab.centre(zone)
        tab.drag((x, y), (x + pixels, y))

    tab.load(kontraer("7-f"))
    slip("p1", 6)
    assert tab.marked("held") == ["JH"]
    slip("p3", 15)
    tab.expect_game(kontraer("7-f 1-3"))
    x, y = tab.centre("p7")
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    for pixels in (80, 0):  # A card that is carried away and back is let go.
        tab.page.mouse.move(x - pixels, y)
    tab.page.mouse.up()
    assert tab.marked("held") == []


@pytest.mark.parametrize(
    ("name", "rules", "turned"),
    [("kontraer", "", "d d"), ("kontraer", "passes=2", "d"), ("harfe", "", "d")],
)
def test_quick_taps_leaf_only_where_a_draw_costs_nothing(phone, name, rules, turned):
    game = Game.deal(name, 1, rules=rules)
    phone.load(game)
    phone.press(*phone.centre("stock"), times=2, gap=0.22)
    phone.settle()
    for move in turned.split():
        game.play(move)
    phone.expect_game(game)


def test_letting_go_is_announced(tab):
    tab.load(kontraer())
    tab.tap("p2")
    tab.page.keyboard.press("Escape")
    expect(tab.spoken).to_contain_text("Let go of the king of diamonds.")
