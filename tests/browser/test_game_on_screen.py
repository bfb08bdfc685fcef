"""What the player does acts on the game that they see."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import board_of
from tests.browser.past_games import unfold
from tests.browser.positions import after, just_lost, koenigsbergerin, kontraer, nearly_won


def give_up(tab):
    tab.menu("Give up")
    tab.button("Give up").click()
    expect(tab.page.get_by_role("heading", name="The table is free")).to_be_visible()


def review_past_game(tab, deal):
    tab.review_past_game(deal)
    expect(tab.page.locator("#review .caption")).not_to_be_empty()


@pytest.fixture
def reviewing(tab):
    """Königsbergerin is under way, and hidden by the review of a lost Konträr."""
    game = just_lost()
    game.undo()
    tab.load(game)
    tab.play("5-1x2")
    give_up(tab)
    tab.load(koenigsbergerin())
    tab.play("7-f")
    review_past_game(tab, 639)
    return tab


def test_again_acts_on_the_game_under_review(reviewing):
    tab = reviewing
    expect(tab.page.locator("#review .subject")).to_have_text(re.compile("Konträr.*639.*finished"))
    expect(tab.page.locator("#header .title")).to_contain_text("Review · Level 3 · Deal 639")
    tab.menu("Same deal again")
    tab.expect_game(after("kontraer", 639))
    unfold(tab, 11).get_by_role("button", name="Resume").click()
    tab.expect_game(koenigsbergerin("7-f"))


def test_a_question_about_the_running_game_brings_it_into_view(reviewing):
    tab = reviewing
    tab.button("New").click()
    tab.button("New deal").click()
    expect(tab.dialog).to_contain_text("will count as lost")
    tab.expect_game(koenigsbergerin("7-f"))
    tab.button("Cancel").click()
    review_past_game(tab, 639)
    tab.button("Try again from here").dblclick()
    tab.expect_moves(4)
    expect(tab.page.locator("#review")).to_have_count(0)
    unfold(tab, 11).get_by_role("button", name="Resume").click()
    tab.expect_game(koenigsbergerin("7-f"))


def test_the_review_of_a_fresh_deal_is_of_that_deal(tab, server):
    tab.load(just_lost())
    give_up(tab)
    tab.go(f"{server.url}?game=kontraer&deal=28").expect_game(after("kontraer", 28))
    tab.coach("Winnable?")
    tab.offer("Review").click()
    panel = tab.page.locator("#review")
    expect(panel).to_contain_text("from the start")
    expect(panel.locator(".subject")).to_have_text(re.compile("28.*the running game"))


def test_a_won_game_is_tried_again_from_its_last_position(tab):
    game = nearly_won("kontraer", 11, 1)
    tab.load(game)
    tab.offer("Finish it").click()
    tab.expect_win()
    tab.coach("Review")
    tab.button("Try again from here").click()
    tab.expect_game(game)
    expect(tab.message).to_contain_text("last move")


def test_an_imported_game_is_replaced_only_after_asking_and_the_level_is_kept(tab):
    game = after("kontraer", 1, "7-f", level=1)
    tab.load(game)
    tab.button("New").click()
    tab.button("New deal").click()
    expect(tab.dialog).to_contain_text("imported game")
    tab.button("Cancel").click()
    tab.expect_game(game)
    tab.button("New").click()
    tab.button("New deal").click()
    tab.button("Give up").click()
    tab.expect_moves(0)
    expect(tab.page.locator("#header .title p")).to_contain_text("Level 1")


def test_a_typed_position_is_shown_and_open_panels_follow_the_language(tab):
    tab.load(just_lost())
    panel = tab.page.locator("#review")
    tab.type("position 1")
    expect(panel).to_contain_text("Move 1 of 5.")
    assert tab.board() == board_of(just_lost().beginning(1))
    tab.button("One move on").click()
    expect(panel).to_contain_text("Move 2 of 5.")
    tab.type("review")
    expect(panel).to_contain_text("Move 4 of 5: winnable")
    tab.type("position 1")
    expect(panel).to_contain_text("Move 1 of 5: winnable")
    finding = panel.locator(".finding").inner_text()
    tab.type("language de")
    expect(tab.page.locator("#console-title")).to_have_text("Kommandozeile")
    expect(panel.locator(".finding")).not_to_have_text(finding)
    expect(panel).to_contain_text("Zug 1 von 5")
    expect(panel).not_to_contain_text(re.compile("Move|Played|running"))
    expect(tab.page.locator("#console-input")).to_be_focused()


def test_the_solution_pauses_behind_a_dialog_and_stops_at_its_start(tab):
    tab.page.clock.install()
    tab.stop_the_clock()
    game = nearly_won("kontraer", 11, 30)
    tab.load(game)
    tab.coach("Show solution")
    expect(tab.button("Pause")).to_be_visible()
    tab.page.clock.run_for(1000)
    tab.expect_moves(game.move_count + 1)
    tab.menu("Settings")
    expect(tab.dialog).to_have_accessible_name("Settings")
    tab.page.clock.run_for(5000)
    tab.button("Close").click()
    expect(tab.button("Play")).to_be_visible()
    tab.expect_moves(game.move_count + 1)
    tab.button("One move back").click(click_count=3)
    tab.settle()
    tab.expect_game(game)
    expect(tab.button("One move back")).to_be_disabled()


def test_the_clock_stops_after_five_minutes_without_a_move(tab, server):
    tab.page.clock.install()
    tab.go(server.url).load(kontraer())
    tab.play("d")
    clock = tab.page.locator("#clock b")
    tab.page.clock.fast_forward("20:00")
    expect(clock).to_have_text(re.compile(r"^5:\d\d$"))
