"""Hints, verdicts, the solution, and deals that are proved winnable."""

import pytest
from playwright.sync_api import expect

import geduld
from tests.browser.app_site import on_both_hosts
from tests.browser.past_games import row_of
from tests.browser.positions import after, before_the_loss, just_lost, kontraer, nearly_won


@on_both_hosts
def test_a_hint_says_where_then_shows_the_move_then_plays_it(tab):
    tab.load(kontraer())
    advised = str(geduld.hint(kontraer()).moves[0])
    tab.button("Hint").click()
    expect(tab.offer("Show the move")).to_be_visible()
    assert tab.marked("hint")
    expect(tab.page.locator(".arrow g")).to_have_count(0)
    tab.offer("Show the move").click()
    expect(tab.page.locator(".arrow g")).to_have_count(1)
    tab.offer("Play it").click()
    tab.expect_game(kontraer(advised))
    expect(tab.page.locator(".arrow g")).to_have_count(0)


@pytest.mark.parametrize(
    ("deal", "moves", "offers"),
    [
        (27, "2-4 3-2 2-3x2 0-2 3-7x3 4-1x2 6-3 d d d 0-3", ["Shuffle"]),
        (
            25,
            "4-f 5-f 5-f 6-f 0-4 2-4 5-2 5-1 d d d 0-f",
            ["Undo", "Winnable?", "New deal", "Why?"],
        ),
    ],
)
@on_both_hosts
def test_a_coach_with_no_move_to_give_offers_what_is_left(tab, deal, moves, offers):
    tab.load(after("kontraer", deal, moves))
    tab.button("Hint").click()
    expect(tab.message.locator(".offers button")).to_have_text(offers)


@on_both_hosts
def test_a_lost_game_goes_back_to_the_last_winnable_position(tab):
    tab.load(just_lost())
    tab.coach("Winnable?")
    tab.offer("Back to winnable").click()
    tab.expect_game(before_the_loss())
    tab.coach("Winnable?")
    expect(tab.offer("Show solution")).to_be_visible()


@on_both_hosts
def test_the_solution_pauses_steps_and_is_taken_over(tab, request):
    tab.page.clock.install()
    request.addfinalizer(tab.page.clock.resume)  # the app's profile serves further tests
    tab.stop_the_clock()
    tab.load(after("kontraer", 11))
    tab.coach("Show solution")
    expect(tab.button("Pause")).to_be_visible()
    tab.page.clock.run_for(1000)
    tab.expect_moves(1)
    tab.button("Pause").click()
    tab.page.clock.run_for(5000)
    tab.button("One move on").click()
    tab.expect_moves(2)
    tab.button("One move back").click()
    tab.expect_moves(1)
    tab.play("d")
    expect(tab.page.locator("#solution")).to_have_count(0)
    expect(tab.button("Redo")).to_be_disabled()


@on_both_hosts
def test_the_solution_plays_to_the_win(tab):
    tab.load(nearly_won("kontraer", 11, 2))
    tab.coach("Show solution")
    expect(tab.page.locator("#outcome .tally")).to_be_visible()
    expect(tab.page.locator("#solution")).to_have_count(0)


@on_both_hosts
def test_a_game_put_aside_is_picked_up_from_the_list(tab):
    tab.load(after("kontraer", 4711, "d"))
    tab.load(kontraer())
    tab.menu("Past games")
    row_of(tab, 4711).get_by_role("button", name="Resume").click()
    tab.expect_game(after("kontraer", 4711, "d"))


@pytest.mark.parametrize("way", ["daily", "deal"])
@on_both_hosts
def test_these_deals_are_winnable(tab, way):
    tab.load(kontraer())
    tab.button("New").click()
    tab.dialog.get_by_role("radio", name="Medium").check()
    tab.page.locator(f"#new-{way}").click()
    if way == "deal":
        tab.button("Give up").click()
    expect(tab.page.locator("#header .title p")).not_to_have_text("Level 3 · Deal 1")
    tab.type("record")
    tab.type("yes")
    record = tab.dialog.get_by_role("textbox").input_value()
    assert geduld.solve(geduld.Game.loads(record), positions=1_000_000).verdict == "winnable"
