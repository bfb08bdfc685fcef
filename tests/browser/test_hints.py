"""The coach's aim, its explanation and its whole plan on the page."""

from itertools import takewhile

from playwright.sync_api import expect

import geduld
from tests.browser.positions import after


def crowded():
    return after("koenigsbergerin", 1, "d d d d d d")


def test_a_hint_leads_from_the_aim_to_the_move_to_its_explanation(tab):
    game = crowded()
    advice = geduld.hint(game, "en")
    tab.load(game)
    tab.button("Hint").click()
    expect(tab.message).to_contain_text(advice.aim)
    tab.offer("Show the move").click()
    expect(tab.message).to_contain_text(advice.reason)
    tab.offer("Why?").click()
    panel = tab.page.locator("#why")
    expect(panel).to_contain_text("Remember:")
    panel.get_by_role("button", name="Play it").click()
    expect(panel).to_have_count(0)
    game.play(advice.moves[0])
    tab.expect_game(game)


def test_the_plan_follows_the_player_and_closes_when_they_leave_it(tab):
    game = crowded()
    plan = geduld.coach(game.observe())
    tab.load(game)
    tab.coach("Whole plan")
    panel, steps = tab.page.locator("#plan"), tab.page.locator("#plan ul li")
    expect(steps).to_have_count(len(plan))
    assert 1 < panel.locator("ol > li").count() < len(plan)
    expect(steps.nth(0)).to_have_attribute("aria-current", "step")
    panel.get_by_role("button", name="Play it").click()
    expect(steps.nth(1)).to_have_attribute("aria-current", "step")
    expect(tab.page.locator(".arrow g")).to_have_count(1)
    tab.play(str(plan[1]))
    expect(steps.nth(2)).to_have_attribute("aria-current", "step")
    game.play_all(plan[:2])
    tab.expect_game(game)
    tab.play("d")
    expect(panel).to_have_count(0)
    expect(tab.page.locator(".arrow g")).to_have_count(0)


def test_a_coach_with_no_way_on_names_the_blocking_cards(tab):
    tab.load(after("kontraer", 25, "4-f 5-f 5-f 6-f 0-4 2-4 5-2 5-1 d d d 0-f"))
    tab.button("Hint").click()
    tab.offer("Why?").click()
    expect(tab.page.locator("#why")).to_contain_text("Nor is an empty pile to be had")


def test_a_hinted_run_of_draws_is_played_whole(tab):
    game = after("kontraer", 2, "1-6 7-1 d d 3-2 d 3-2")
    draws = list(takewhile(lambda move: move.kind == "draw", geduld.hint(game).moves))
    assert len(draws) > 1
    tab.load(game)
    tab.page.locator("#tool-hint").click()
    tab.offer("Play it").click()
    game.play_all(draws)
    tab.expect_game(game)
