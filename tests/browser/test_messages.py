"""Where messages lie, and how long they stay."""

import pytest
from playwright.sync_api import expect

from geduld import Game
from tests.browser.pages import DESK, SIDEWAYS, UPRIGHT, middle_of, send
from tests.browser.positions import k7, koenigsbergerin, kontraer, nearly_won, stuck

_COVERED = """async () => {
    await Promise.allSettled(document.getAnimations().map((each) => each.finished));
    const toast = document.querySelector(".toast").getBoundingClientRect();
    if (toast.right > innerWidth || toast.bottom > innerHeight) return ["the message itself"];
    const things = ".card, .slot, .deal-label, #outcome .plaque, .tool, .panel-box";
    return [...document.querySelectorAll(things)].filter((thing) => {
        const {left, top, right, bottom, width} = thing.getBoundingClientRect();
        const slack = 4;  // A card in hand sinks a little.
        return width && left < toast.right - 1 && right > toast.left + 1
            && top < toast.bottom - slack && bottom > toast.top + slack;
    }).map((thing) => thing.dataset.code ?? thing.className);
}"""
_SAY = """async (text) => (await import("./static/messages.js")).say(text)"""
SIZES = [(320, 568), UPRIGHT, SIDEWAYS, DESK]


def covered(tab):
    """What the message hides of the table, the tools and the panels."""
    return tab.page.evaluate(_COVERED)


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("moves", [0, 131])
def test_a_hint_covers_no_card_and_no_tap_falls_through_it(visit, server, size, moves):
    tab = visit(server.url, size=size, touch=True).wait_for_game()
    expect(tab.offer("Read the rules")).to_be_visible()
    assert covered(tab) == []
    tab.load(k7(moves))
    tab.button("Hint").click()
    expect(tab.offer("Show the move")).to_be_visible()
    assert covered(tab) == []
    tab.offer("Show the move").click()
    expect(tab.offer("Play it")).to_be_visible()
    assert covered(tab) == []
    tab.press(*middle_of(tab.offer("Dismiss message")), times=2)
    expect(tab.message).to_be_empty()
    tab.settle()
    assert tab.marked("held") == []
    tab.expect_game(k7(moves))


def test_no_message_moves_a_card_on_a_phone_that_lies_on_its_side(visit, server):
    tab = visit(server.url, size=SIDEWAYS).wait_for_game()
    tab.load(k7(131))
    expect(tab.message).to_be_empty()
    tab.stop_the_clock()
    before = tab.page.locator("#board").bounding_box()
    for key, words in ("y", "no move to redo"), ("h", "Show the move"):
        tab.page.keyboard.press(key)
        expect(tab.message).to_contain_text(words)
        expect(tab.message).to_have_attribute("data-place", "dock")
        assert tab.page.locator("#board").bounding_box() == before


def test_no_card_plays_itself_just_after_the_cards_have_shifted(visit, server):
    tab = visit(server.url, size=(320, 400), touch=True).wait_for_game()
    tab.load(Game.deal("koenigsbergerin", 201543))
    tab.page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
    tab.page.evaluate(_SAY, "Word. " * 60)
    expect(tab.message).to_have_attribute("data-place", "dock")
    tab.page.keyboard.press("Escape")
    tab.tap("p8")
    tab.end_pause()
    assert tab.marked("held") == ["9S"]


def test_a_message_goes_by_the_clock_unless_the_cards_would_shift(visit, server):
    tab = visit(server.url, size=(320, 568))
    tab.page.clock.install()
    tab.go(server.url).wait_for_game()
    tab.load(k7(131))
    tab.stop_the_clock()
    for words, stays in (10, False), (60, True):
        tab.page.evaluate(_SAY, "Word. " * words)
        expect(tab.message).to_have_attribute("data-place", "dock")
        tab.page.clock.fast_forward(60_000)
        assert bool(tab.message.inner_text()) == stays
    tab.page.keyboard.press("z")
    expect(tab.message).to_be_empty()


def test_a_message_makes_way_for_a_column_that_grows(visit, server):
    tab = visit(server.url, size=(320, 568)).wait_for_game()
    tab.load(koenigsbergerin())
    tab.page.evaluate(
        """async () => (await import("./static/messages.js"))
            .setStanding("offline", {text: "This one stays. ".repeat(8)})"""
    )
    expect(tab.message).to_have_attribute("data-place", "felt")
    for _ in range(10):
        send(tab, {"type": "move", "move": "d"})
        assert covered(tab) == []
    expect(tab.message).to_have_attribute("data-place", "dock")


@pytest.mark.parametrize("size", SIZES[:3], ids=str)
def test_the_lost_connection_covers_no_card_and_goes_when_it_is_back(visit, server, size):
    tab, sockets, is_reachable = visit(server.url, size=size).wait_for_game(), [], [True]

    def connect(page_side):
        sockets.append(page_side)
        return page_side.connect_to_server() if is_reachable else page_side.close()

    tab.page.route_web_socket("**/ws*", connect)
    tab.go(server.url).wait_for_game().load(k7(131))
    is_reachable.clear()
    sockets[0].close()
    expect(tab.message).to_contain_text("The connection is lost")
    assert covered(tab) == []
    tab.button("Undo").click()
    expect(tab.spoken).to_contain_text("there is no connection")
    is_reachable.append(True)
    expect(tab.page.locator("body")).to_have_attribute("data-link", "online")
    assert tab.message.inner_text() == ""


def test_a_message_about_the_cards_in_hand_goes_with_them(tab):
    tab.load(k7(25))
    (zone,) = [zone for zone, cards in tab.board().items() if cards[-2:] == ["9C", "8D"]]
    tab.tap(zone)
    tab.tap("p1")
    expect(tab.message).to_contain_text("is now in hand")
    tab.page.keyboard.press("Escape")
    assert tab.message.inner_text() == ""


def test_a_halving_is_told_as_it_happens_and_only_then(tab):
    tab.play("d d")
    tab.stop_the_clock()
    tab.button("Undo").dblclick()
    tab.expect_moves(0)
    expect(tab.message).to_contain_text("this undo halves the game's EP")
    expect(tab.page.locator("#points b")).to_have_text("15")
    send(tab, {"type": "new", "confirmed": True})
    tab.button("Hint").click()
    expect(tab.offer("Show the move")).to_be_visible()
    expect(tab.message).to_contain_text("Help halves this game's EP")
    tab.play("d")
    tab.button("Undo").click()
    tab.expect_moves(0)
    tab.settle()
    assert tab.message.inner_text() == ""


@pytest.mark.parametrize(
    ("question", "panel"), [("Why?", "why"), ("Whole plan", "plan"), ("Review", "review")]
)
def test_a_panel_leaves_its_price_in_view_but_the_next_game_does_not(tab, question, panel):
    tab.play("d")
    tab.stop_the_clock()
    tab.coach(question)
    expect(tab.page.locator(f"#{panel}")).to_be_visible()
    expect(tab.page.locator("#points b")).to_have_text("15")
    expect(tab.message).to_contain_text("Help halves")
    tab.menu("Same deal again")
    tab.button("Give up").click()
    tab.expect_moves(0)
    expect(tab.message).to_be_empty()


def test_an_answer_is_not_replaced_by_the_words_for_waiting(tab, server):
    def without_the_receipt(page_side):
        """The answer arrives, but not the `done` that ends the waiting."""
        page_side.connect_to_server().on_message(
            lambda text: '"type":"done"' in text or page_side.send(text)
        )

    tab.load(kontraer())
    tab.page.route_web_socket("**/ws*", without_the_receipt)
    tab.page.clock.install()
    tab.go(server.url).wait_for_game()
    tab.stop_the_clock()
    tab.button("Hint").click()
    expect(tab.offer("Show the move")).to_be_visible()
    tab.page.clock.run_for(1000)
    expect(tab.offer("Show the move")).to_be_visible()


def test_the_offer_to_finish_outlasts_a_refusal_and_a_hint(tab):
    tab.load(nearly_won("kontraer", 11, 12))
    tab.page.keyboard.press("y")
    expect(tab.message.locator("[data-tone=refusal]")).to_be_visible()
    expect(tab.offer("Finish it")).to_be_visible()
    tab.button("Hint").click()
    expect(tab.offer("Show the move")).to_be_visible()
    expect(tab.offer("Finish it")).to_be_visible()
    tab.offer("Dismiss message").click()
    expect(tab.message).to_contain_text("as good as won")
    tab.offer("Finish it").click()
    tab.expect_win()


def test_a_stuck_game_says_so_again_after_a_refusal_until_that_is_dismissed(tab):
    tab.load(stuck())
    tab.page.keyboard.press("y")
    expect(tab.message.locator("[data-tone=refusal]")).to_be_visible()
    tab.page.keyboard.press("Escape")
    expect(tab.message).to_contain_text("No move can get you any further")
    tab.page.keyboard.press("Escape")
    expect(tab.message).to_be_empty()
