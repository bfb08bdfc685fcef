"""The win chance, its live sign, the warning, and the review with its chart and better plans."""

import re

from playwright.sync_api import expect

import geduld
from geduld.solver.review.lessons import commentary_on
from tests.browser.app_site import on_both_hosts
from tests.browser.pages import SIDEWAYS, UPRIGHT, board_of, middle_of, send
from tests.browser.positions import after, before_the_loss, just_lost, long_column, only_dealt

SMALL = 320, 568
OVERFLOW = "(panels) => panels.scrollHeight - panels.clientHeight"


def reviewed(tab, game, menu="Review"):
    tab.load(game)
    tab.coach(menu)
    panel = tab.page.locator("#review")
    expect(panel.locator(".chances")).to_be_visible()
    expect(panel.locator("progress")).to_have_count(0)
    return panel


@on_both_hosts
def test_the_chance_is_told_on_request_and_by_the_live_sign(tab):
    tab.load(before_the_loss())
    tab.coach("Win chance")
    expect(tab.message).to_contain_text(re.compile(r"chance is \w+ \d*[05]%"))
    figure = re.search(r"\d+%", tab.message.inner_text())[0]
    tab.menu("Settings")
    tab.dialog.get_by_role("radio", name="Both").check()
    tab.page.keyboard.press("Escape")
    chance, verdict = tab.page.locator("#chance"), tab.page.locator("#verdict")
    expect(verdict).to_have_text("winnable")
    expect(chance).to_contain_text(figure)
    tab.play("5-1x2")
    expect(verdict).to_have_text("lost")
    expect(chance).not_to_have_attribute("data-stale", "")


@on_both_hosts
def test_a_costly_deal_is_asked_about_and_the_keys_behind_it_wait(tab):
    tab.load(only_dealt(3))
    tab.coach("Win chance")
    expect(tab.message).to_contain_text("chance is")
    tab.set("warning")
    deal_and_undo = """() => {
        for (const key of "dz") document.body.dispatchEvent(
            new KeyboardEvent("keydown", {key, code: "", bubbles: true}));
    }"""
    tab.page.evaluate(deal_and_undo)
    expect(tab.dialog).to_contain_text("Deal anyway?")
    tab.button("Think again").click()
    expect(tab.message).to_contain_text("not carried out")
    tab.expect_game(only_dealt(3))
    expect(tab.button("Redo")).to_be_disabled()
    tab.page.evaluate(deal_and_undo)
    tab.button("Go ahead").click()
    expect(tab.button("Redo")).to_be_enabled()
    tab.expect_game(only_dealt(3))


@on_both_hosts
def test_the_review_opens_at_the_losing_move_and_its_chart_takes_clicks_and_keys(tab):
    panel = reviewed(tab, just_lost())
    expect(panel).to_contain_text("Move 4 of 5: winnable")
    expect(tab.page.locator(".arrow g")).to_have_class(["worse", "better"])
    assert tab.board() == board_of(before_the_loss())
    box = panel.locator(".drawing").bounding_box()
    tab.press(box["x"] + box["width"] / 5, box["y"] + box["height"] + 4)
    expect(panel).to_contain_text(re.compile(r"Move 1 of 5: winnable, chance \w+ \d+%"))
    tab.page.keyboard.press("Home")
    expect(panel).to_contain_text("Move 0 of 5")
    assert tab.board() == board_of(after("kontraer", 639))
    tab.tap("stock")
    expect(tab.message).to_contain_text("past position")
    tab.press(*middle_of(panel.locator(".drawing [data-topic=turn]")))
    expect(panel).to_contain_text("Move 5 lost the game")
    panel.get_by_role("button", name="Close").click()
    tab.expect_game(just_lost())


@on_both_hosts
def test_a_better_plan_is_played_beside_the_players_moves_and_tried_again(tab):
    game = only_dealt(4)
    panel = reviewed(tab, game)
    panel.get_by_role("button", name=re.compile("^Move 4")).click()
    expect(panel.locator(".finding")).to_contain_text("The coach ")
    expect(panel.locator(".caption")).to_contain_text("Move 3 of 4")
    expect(tab.page.locator(".arrow g")).to_have_class(["worse", "better"])
    before = tab.board()
    assert before == board_of(game.beginning(3))
    assert tab.marked("hint")
    tab.button("One move on").click()
    expect(panel.get_by_role("radio", name="Better plan")).to_be_checked()
    expect(panel).to_contain_text("Better plan, after step 1 of")
    assert tab.board() != before
    tab.button("Play").click()
    expect(panel).to_contain_text(re.compile("Better plan, after step [3-9]"))
    assert tab.board()["stock"] == before["stock"]
    panel.get_by_role("radio", name="Your moves").check()
    expect(panel.locator(".caption")).to_contain_text("Played: deal")
    assert tab.board() == before
    panel.get_by_role("radio", name="Example").check()
    expect(tab.page.locator("#table")).to_have_attribute("data-sign-text", "Only a guess")
    tab.button("To the end").click()
    expect(panel.locator(".caption")).to_contain_text(re.compile(r"after move (\d+) of \1\."))
    assert len(tab.board()["stock"]) < len(before["stock"])
    tab.button("Try it yourself").click()
    expect(panel).to_have_count(0)
    tab.expect_game(game.beginning(3))


def test_a_phone_keeps_the_board_readable_and_raises_the_words_over_it(server, visit):
    tab = visit(server.url, size=UPRIGHT, language="de", touch=True).wait_for_game()
    panel = reviewed(tab, only_dealt(11), "Analyse")
    board, words = tab.page.locator("#board"), panel.locator(".finding")
    topics = panel.locator(".topic").count()
    assert topics >= 4
    for width, height in UPRIGHT, SMALL, SIDEWAYS:
        tab.page.set_viewport_size({"width": width, "height": height})
        room = board.bounding_box()
        assert room["height"] >= 2 / 3 * height
        assert tab.page.locator("#panels").evaluate(OVERFLOW) <= 0
        if height > width:
            tab.press(*middle_of(tab.button("Mehr")))
        tab.press(*middle_of(panel.locator("#review-topic-1")))
        for _ in range(topics):
            expect(panel.locator("#review-topic")).to_be_visible()
            buttons = panel.locator(".buttons").bounding_box()
            assert buttons["y"] + buttons["height"] <= height
            assert words.bounding_box()["height"] >= 45
            if height > width and words.evaluate(OVERFLOW) > 0:
                tab.press(*middle_of(words))
                expect(tab.button("Weniger")).to_have_attribute("aria-expanded", "true")
                assert words.evaluate(OVERFLOW) <= 0 or words.bounding_box()["height"] > height / 2
                assert panel.locator(".buttons").bounding_box() == buttons
            assert board.bounding_box() == room
            tab.press(*middle_of(tab.button("Weiter")))
        expect(panel.locator(".chances")).to_be_visible()


def test_a_column_of_25_cards_can_be_read_in_a_review_on_a_phone(server, visit):
    tab = visit(server.url, size=UPRIGHT, touch=True).wait_for_game()
    tab.load(game := long_column())
    tab.type(f"position {game.move_count}")
    tab.page.locator("#console").get_by_role("button", name="Close").click()
    expect(tab.page.locator("#review .caption")).to_contain_text(f"Move {game.move_count} of")
    assert tab.board() == board_of(game)
    assert tab.centre("p5", 2)[1] - tab.centre("p5", 22)[1] >= 20 * 17
    tab.page.set_viewport_size({"width": SMALL[0], "height": SMALL[1]})
    tab.page.wait_for_function("document.querySelector('.card').offsetWidth < 40")
    assert tab.centre("p5", 2)[1] - tab.centre("p5", 22)[1] >= 20 * 10


@on_both_hosts
def test_a_past_game_is_reviewed_and_tried_again(tab):
    tab.load(before_the_loss())
    tab.play("5-1x2")
    tab.menu("Give up")
    tab.button("Give up").click()
    expect(tab.page.locator("#outcome")).to_contain_text("free")
    tab.review_past_game(639)
    expect(tab.page.locator("#review")).to_contain_text("4 of 5: winnable")
    tab.button("Try again from here").click()
    expect(tab.page.locator("#review")).to_have_count(0)
    tab.expect_game(before_the_loss())
    tab.play("d")
    tab.expect_moves(5)


def test_a_game_that_was_given_up_opens_at_its_way_on(tab):
    tab.load(before_the_loss())
    send(tab, {"type": "abort", "confirmed": True})
    tab.review_past_game(639)
    expect(tab.page.locator("#review .finding")).to_contain_text("This is the way on: ")
    expect(tab.page.locator(".arrow g")).to_have_class(["better"])
    tab.button("Try again from here").click()
    expect(tab.page.locator("#review")).to_have_count(0)
    tab.expect_game(before_the_loss())


def test_a_deadlock_marks_its_own_cards_above_face_down_ones(tab):
    game = after("kontraer", 34, "0-f 4-f 7-f 2-6 3-4 4-6 5-2 5-f 6-f 7-1 7-f")
    found = commentary_on(game, geduld.review(game, 200)).blocked
    piles = game.positions[found.after].piles
    assert any(piles[pile].down for pile, _ in found.places)
    face_up = [(piles[pile], height - len(piles[pile].down)) for pile, height in found.places]
    tab.load(game)
    send(tab, {"type": "abort", "confirmed": True})
    tab.review_past_game(34)
    tab.page.get_by_role("button", name="Deadlock").click()
    marked = tab.page.locator(".card[data-code][data-mark=hint]")
    wanted = sorted(str(pile.up[height]) for pile, height in face_up if height >= 0)
    expect(marked).to_have_count(len(wanted))
    assert sorted(card.get_attribute("data-code") for card in marked.all()) == wanted != []
