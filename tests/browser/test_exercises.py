"""The guided games, an endgame, a drill, a player's own decision, and the costs."""

import re

import pytest
from playwright.sync_api import expect

from geduld.play.exercises import shipped
from tests.browser.pages import DESK, SIDEWAYS, UPRIGHT, board_of, send
from tests.play.test_costs import COSTLY, costly_game, first_task
from tests.play.test_exercises import losing_way, opening_of


def written(moves):
    return " ".join(map(str, moves))


@pytest.mark.parametrize(
    ("name", "size"), [("kontraer", UPRIGHT), ("koenigsbergerin", SIDEWAYS)], ids=str
)
def test_a_newcomer_is_guided_to_a_win_and_back_to_their_game(server, visit, name, size):
    tab = visit(f"{server.url}?game={name}", size=size, touch=True).wait_for_game()
    guide, panel = shipped.guide(name), tab.page.locator("#exercise")
    expect(tab.offer("Show me how")).to_be_visible()
    dealt = tab.board()
    tab.offer("Show me how").click()
    for number, step in enumerate(guide.steps, 1):
        expect(panel).to_contain_text(f"Step {number} of")
        expect(tab.spoken).to_contain_text(f"Step {number} of")
        expect(tab.page.locator(".arrow g")).to_have_count(1)
        expect(panel.locator(".subject")).to_be_in_viewport(ratio=1)
        tab.play(written(step.moves))
    assert tab.violations() == []
    tab.button("Put up the rest").click()
    expect(panel).to_contain_text("You have won!")
    expect(tab.button("Play for real")).to_be_focused()
    tab.page.keyboard.press("Enter")
    expect(panel).to_have_count(0)
    assert tab.board() == dealt


def test_a_guided_game_has_its_arrow_again_after_a_review(server, visit):
    tab = visit(server.url, size=DESK).wait_for_game()
    send(tab, {"type": "exercise", "kind": "guide"})
    tab.play(str(shipped.guide("kontraer").moves[0]))
    arrow, review = tab.page.locator(".arrow g"), tab.page.locator("#review")
    expect(arrow).to_have_count(1)
    advised = tab.marked("hint")
    assert advised
    tab.coach("Review")
    expect(tab.page.locator("body")).to_have_attribute("data-reviewing", "")
    review.get_by_role("button", name="Close").click()
    expect(tab.page.locator("#exercise")).to_be_visible()
    expect(arrow).to_have_count(1)
    assert tab.marked("hint") == advised


def test_an_endgame_is_failed_reloaded_shown_and_solved(server, visit):
    tab = visit(server.url, size=DESK).wait_for_game()
    endgame, panel = shipped.endgames("kontraer")[0], tab.page.locator("#exercise")
    opening = opening_of("kontraer", endgame)
    tab.play("d")
    tab.menu("Practice")
    tab.button("Next exercise").click()
    expect(panel).to_contain_text("Step 1")
    tab.menu("Practice")
    tab.page.locator("#series-endgame-all-next").click()
    expect(panel).to_contain_text("only a few ways win")
    expect(tab.page.locator("#tool-undo")).to_have_attribute("aria-disabled", "true")
    send(tab, *({"type": "move", "move": move} for move in losing_way(opening)))
    expect(panel).to_contain_text("no longer be won")
    tab.go(server.url)
    expect(panel).to_contain_text("no longer be won")
    assert tab.violations() == []

    tab.button("Show the solution").click()
    tab.button("Take over").click()
    expect(panel).to_contain_text("You have seen the solution")
    tab.button("Try again").click()
    expect(panel).to_contain_text("only a few ways win")
    assert tab.board() == board_of(opening)
    send(tab, *({"type": "move", "move": str(move)} for move in endgame.task.solution))
    expect(panel).to_contain_text("Solved!")
    panel.get_by_role("button", name="Close").click()
    tab.expect_moves(1)


def test_a_drill_is_chosen_from_the_list_failed_solved_and_ticked(server, visit):
    tab = visit(server.url, size=UPRIGHT, touch=True).wait_for_game()
    task, panel = shipped.drills("kontraer", "turn")[2].task, tab.page.locator("#exercise")
    tab.menu("Practice")
    tab.page.locator("#series-drill-turn-fold").click()
    assert tab.violations() == []
    (third := tab.page.locator("#series-drill-turn-3")).click()
    expect(panel).to_contain_text(", 3 of")
    send(tab, *({"type": "move", "move": str(move)} for move in task.wrong))
    expect(panel).to_contain_text("Not quite")
    expect(tab.button("Try again")).to_be_in_viewport(ratio=1)
    tab.button("Try again").click()
    expect(panel).to_contain_text("easy to go wrong")
    send(tab, *({"type": "move", "move": str(move)} for move in task.solution))
    expect(panel).to_contain_text("Suppose you take the tempting way")
    tab.menu("Practice")
    expect(third).to_have_accessible_name(re.compile("3, solved$"))


def test_a_lost_game_gets_its_cost_and_becomes_an_exercise(program, visit):
    game = costly_game()
    tab = visit(f"{program.url}?game={game.name}&deal={COSTLY}").wait_for_game()
    expect(tab.page.locator("#header")).to_contain_text(f"Deal {COSTLY}")
    send(tab, *({"type": "move", "move": str(m)} for m in game.moves))
    send(tab, {"type": "abort", "confirmed": True})
    tab.menu("Statistics")
    expect(tab.page.locator("#costs rect")).to_have_count(1)
    expect(tab.dialog).to_contain_text("in 1 game")
    assert tab.violations() == []
    panel, weakest = tab.page.locator("#exercise"), tab.page.locator("#costs li").first
    name = weakest.locator("b").inner_text()
    weakest.get_by_role("button", name="Practise").click()
    expect(panel).to_contain_text(f"{name}, 1 of")

    tab.menu("Practice")
    expect(tab.dialog).to_contain_text("From your games", timeout=30_000)
    tab.page.locator("[id^=series-decision][id$=next]").first.click()
    expect(panel).to_contain_text("from one of your games")
    _, start, _, (solution, wrong, _) = first_task()
    assert tab.board() == board_of(game.beginning(start))
    tab.play(written(wrong))
    expect(panel).to_contain_text("Not quite")
    tab.button("Try again").click()
    expect(panel).to_contain_text("from one of your games")
    tab.play(written(solution))
    expect(panel).to_contain_text("Solved!")
