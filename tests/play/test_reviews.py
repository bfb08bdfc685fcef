"""The review at the table: its stages, its chart, its lessons and their better plans."""

import re
from pathlib import Path
from random import Random

import pytest

from geduld import Game
from geduld.play.actions import deals
from geduld.solver.results import Decision, Explanation, Reason, Review
from geduld.solver.review.commentary import Commentary, Lesson
from geduld.solver.review.lessons import blocked, lessons
from geduld.texts import reviews
from geduld.texts.words import words_in
from tests.support import cases, played

ONLY_DEALT = "spiel koenigsbergerin", "blatt 4101", *"ddddd"
STUCK = "0-f 4-f 7-f 2-6 3-4 4-6 5-2 5-f 6-f 7-1 7-f"
LOST_ENDING = Path(__file__).parents[1] / "fixtures" / "koenigsbergerin-4102.geduld"


def reviewed_page(house, game):
    page = house.open_tab()
    house.call(deals.load, page.session, game)
    page("review")
    return page


def only_dealt():
    return played({"game": "koenigsbergerin", "deal": 4101, "moves": "d d d d d"})


def test_a_typed_review_has_a_chart_a_balance_lessons_and_a_rule(me):
    me(*ONLY_DEALT)
    review = me("analyse")
    assert review.count("Review: ") == 1
    assert re.search(r"^100% \|.*\n.*\n 50% \|█+.*\n.*\n  0% \+-*1-", review, re.MULTILINE)
    assert re.search(r"mistakes?: your moves cost about \d*[05] percentage points", review)
    assert re.search(r"Move 4: the chance fell from .*\n +You deal while the ", review)
    assert review.count("Remember: ") == review.count("the chance fell") > 1
    assert review.count("Your costliest theme was ") == 1
    assert re.search(r" 50% \|#+", me("zeichen ascii", "analyse"))
    spoken = me("modus linear", "analyse").partition("Review: ")[2]
    assert "Your win chance was " in spoken
    assert "Move 4: the chance fell" in spoken
    assert not re.search(r"[|#]|--", spoken)


def test_a_better_plan_is_told_stepped_through_and_tried(me):
    assert 'come with a "review"' in me(*ONLY_DEALT, "besser 1")
    me("analyse")
    lesson = me.session.commentary_on(me.saved.row.id).lessons[0]
    told = me("besser 1")
    assert f"Your move:\n{lesson.start + 1:>4}. Deal" in told
    assert "The better plan:\n" in told
    assert f"after step 1 of {len(lesson.better)}" in me("stellung +")
    assert f"after step {len(lesson.better) - 1} of" in me("besser ende")
    assert "cannot be shown any further" in me("stellung +")
    assert "Then came move" in me(f"stellung {lesson.start}")
    assert "Better plan" not in me("stellung +")
    assert "number" in me("besser 9")
    assert "better [NUMBER] [end|example]" in me("besser 1 2")
    me(f"nochmal {lesson.start}")
    assert me.saved.game.move_count == lesson.start


def test_the_page_gets_the_curve_first_and_a_plan_that_shows_no_new_card(houses):
    game = only_dealt()
    page = reviewed_page(houses(), game)
    first, second, last = (message for message in page.heard if message["type"] == "review")
    assert [after for after, _ in first["curve"]] == [0, 1, 2, 3, 4, 5]
    assert (first["lessons"], first["complete"], second["complete"]) == ([], False, False)
    assert last["complete"]
    assert (
        [each["start"] for each in second["lessons"]]
        == [each["start"] for each in last["lessons"]]
        != []
    )
    for number, lesson in enumerate(last["lessons"], 1):
        talon = game.view(lesson["start"]).piles[0].hidden
        for after in range(lesson["better"][0], lesson["better"][1] + 1):
            page("position", after=after, plan=number)
            assert page.last("position")["board"]["piles"][0]["hidden"] == talon
        assert page.last("position")["better"]["kind"] == "draw"
        assert page("position", after=after + 1, plan=number)["code"] == "not_on_plan"
    page("undo")
    assert page("position", after=lesson["start"], plan=1)["code"] == "no_review"


def test_no_lesson_depends_on_a_hidden_card():
    """The better plan's last position that can be shown is the same for other cards."""
    game = only_dealt()
    twin = game.observe().sample(Random(1))
    found = []
    for each in game, twin:
        each.play("d")
        (lesson,) = lessons(each, [Decision(5, 6, 0.9, 0.5, 0.0, (), mistake=True)])
        there = each.beginning(lesson.start)
        there.play_all(lesson.better[: lesson.last_better - lesson.start])
        found.append((lesson, there.view()))
    assert game.cards != twin.cards
    assert found[0] == found[1]


def test_the_lesson_of_an_ending_is_about_the_one_move_that_lost_it():
    game = Game.loads(LOST_ENDING.read_bytes())
    start = game.history.last_reveal
    ending = Decision(start, game.move_count, 1.0, 1.0, 0.0, game.moves[start:][:1], mistake=True)
    (lesson,) = lessons(game, [ending])
    assert start < lesson.start == 102 == lesson.end - 1
    there = game.beginning(lesson.start)
    there.play_all(lesson.better)
    assert there.status == "won"


def test_a_lost_position_names_its_blocking_cards(houses):
    game = played({"game": "kontraer", "deal": 34, "moves": STUCK})
    page = reviewed_page(houses(), game)
    page("abort", confirmed=True), page("review")
    block = page.last("review")["blocked"]
    assert " of " in block["text"]
    page("position", after=block["after"])
    assert page.last("position")["marked"]


def test_a_running_games_blockade_names_no_hidden_card():
    game = played({"game": "kontraer", "deal": 34, "moves": STUCK})
    twins = [game.observe().sample(Random(seed)) for seed in range(4)]
    told = [blocked(each, game.move_count, is_over=False) for each in (game, *twins)]
    assert told == told[:1] * 5
    assert blocked(game, game.move_count, is_over=True) != told[0]


def test_a_won_game_is_reviewed_too(houses):
    game = played(next(case for case in cases("wins") if case["game"] == "kontraer"))
    review = reviewed_page(houses(), game).last("review")
    assert review["curve"][-1] == [game.move_count, 1.0]
    assert "No move lost the game" in review["text"]
    assert "It was mostly" not in review["summary"]


@pytest.mark.parametrize(
    ("cost", "luck", "mistake", "told"),
    [
        (0.7, -0.1, True, "mostly the play. One mistake: your moves cost about 70 "),
        (0.1, -0.7, True, "mostly the cards. One mistake"),
        (0.4, -0.4, True, "both the play and the cards."),
        (0.03, -0.77, False, "mostly the cards. I find no mistake. Unlucky cards took about 75 "),
        (0.3, 0.4, True, "^One mistake.*Lucky cards added about 40 "),
    ],
)
def test_the_balance_of_play_and_luck(cost, luck, mistake, told):
    found = Review(0, 1, None, None, decisions=(Decision(0, 1, 0.8, cost, luck, (), mistake),))
    assert re.search(
        told, " ".join(reviews.balance(Commentary(found, (), complete=True), words_in("en")))
    )


def lesson_with(cost, theme):
    decision = Decision(0, 1, 0.9, cost, 0.0, (), mistake=True)
    return Lesson(decision, 0, 1, 0, 0, Explanation(theme, 0, (), 0, (), 0, *[Reason("")] * 2, ()))


def test_the_habit_is_the_theme_that_cost_most():
    def habit(*mistakes):
        commentary = Commentary(Review(0, 1, None, None), (), mistakes)
        return " ".join(reviews.habit(commentary, words_in("en")))

    early, tangled = lesson_with(0.15, "base"), lesson_with(0.25, "order")
    name = words_in("en")("theme.base.name")
    assert habit(early, tangled, early).endswith(f'"{name}", with 2 of 3 mistakes.')
    assert name not in habit(early, tangled)
    assert habit(early) == ""


def test_a_review_of_an_exercise_blames_none_of_its_given_moves(me):
    me("game koenigsbergerin", "exercise space 2")
    assert "mistake:" not in me("review")
    commentary = me.session.commentary_on(me.saved.row.id)
    assert commentary.review.decisions == ()
    assert [after for after, _ in commentary.curve] == [me.saved.row.given_moves] != [0]
