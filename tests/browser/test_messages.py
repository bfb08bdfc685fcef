"""Where messages lie, and how long they stay."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import SIDEWAYS, UPRIGHT, middle_of
from tests.browser.positions import k7, kontraer, nearly_won, stuck

_HIDDEN = """(marks) => {
    const toast = document.querySelector(".toast").getBoundingClientRect();
    const table = document.getElementById("table").getBoundingClientRect();
    if (toast.right > table.right || toast.bottom > table.bottom) return ["the message itself"];
    return [...document.querySelectorAll(marks)].filter((card) => {
        const {left, top, right, bottom} = card.getBoundingClientRect();
        const slack = 4;  // A card in hand sinks a little.
        return left < toast.right && right > toast.left
            && top < toast.bottom - slack && bottom > toast.top + slack;
    }).map((card) => card.dataset.code ?? "a slot");
}"""


def hidden_by_the_message(tab, *marks):
    assert tab.marked(marks[0])
    return tab.page.evaluate(_HIDDEN, ",".join(f"[data-mark={mark}]" for mark in marks))


@pytest.mark.parametrize("size", [SIDEWAYS, UPRIGHT])
def test_a_hint_leaves_its_cards_in_view_and_no_tap_falls_through_it(visit, server, size):
    tab = visit(server.url, size=size, touch=True)
    tab.load(k7(77))
    tab.button("Hint").click()
    expect(tab.offer("Show the move")).to_be_visible()
    assert hidden_by_the_message(tab, "hint") == []
    tab.offer("Show the move").click()
    expect(tab.offer("Play it")).to_be_visible()
    assert hidden_by_the_message(tab, "hint") == []
    tab.press(*middle_of(tab.offer("Dismiss message")), times=2)
    expect(tab.message).to_be_empty()
    tab.settle()
    assert tab.marked("held") == []
    tab.expect_game(k7(77))


def test_a_message_makes_way_for_the_cards_in_hand_and_their_targets(visit, server):
    tab = visit(server.url, size=SIDEWAYS)
    tab.load(k7(131))
    for pile in range(1, 9):
        tab.page.locator("#points").click()
        tab.page.keyboard.press(str(pile))
        tab.page.keyboard.press("Enter")
        if tab.marked("held"):
            assert hidden_by_the_message(tab, "held", "target") == []
            tab.page.keyboard.press("Escape")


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
    tab.page.clock.pause_at(tab.page.evaluate("Date.now() / 1000") + 3600)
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
