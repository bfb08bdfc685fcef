"""A review says nothing false, and one comparison stands behind all that the coach explains."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest

import geduld
from benchmarks.simple_player import SimplePlayer
from geduld import Game, IllegalMove, Move
from geduld.engine.catalogue import CATALOGUE
from geduld.solver.budget import Limit
from geduld.solver.caches import forget_plans
from geduld.solver.explain.advice import advise
from geduld.solver.results import OwnMoves
from geduld.solver.review.comparison import compare, price
from geduld.solver.review.lessons import commentary_on
from geduld.solver.review.reasoning import reasoning
from geduld.solver.review.turning_point import turning_point
from geduld.texts import narration
from geduld.texts.words import words_in
from tests.lookalikes import lookalike
from tests.solver.explanation_claims import false_parts
from tests.solver.lines import hasty_decision
from tests.solver.review_claims import false_claims, fresh_counts, sentences, verdict

CASES = Path(__file__).parents[1] / "cases" / "reviews"


@cache
def reviewed(deal):
    game = Game.loads((CASES / f"{deal}.geduld").read_bytes())
    return game, commentary_on(game, geduld.review(game, 200))


def told(deal):
    return " ".join(sentences(*reviewed(deal), "en"))


def test_a_loss_that_the_coach_shares_is_not_called_a_mistake():
    game, commentary = reviewed(12)
    assert not list(false_claims(game, commentary))
    assert commentary.review.cause == "bad_luck"
    assert "was a mistake" not in told(12)
    assert all(lesson.verdict for lesson in commentary.lessons)
    blaming = replace(commentary, review=replace(commentary.review, cause="mistake"))
    assert any("the cause is mistake" in str(claim) for claim in false_claims(game, blaming))


def test_a_better_plan_gets_the_verdict_on_its_end():
    game, commentary = reviewed(321182949)
    assert not list(false_claims(game, commentary))
    lesson = commentary.lessons[-1]
    assert (lesson.start, lesson.verdict) == (76, verdict(game, 76, lesson.better))
    assert "As the cards lay" in told(321182949)


def test_a_loss_by_a_mistake_is_not_put_down_to_the_cards():
    game, commentary = reviewed(102)
    assert not list(false_claims(game, commentary))
    assert commentary.review.cause == "mistake"
    assert "That was a mistake" in told(102)
    assert "mostly the cards" not in told(102)
    assert commentary.lessons[-1].start == 53, "the moves before the deal were harmless"
    assert turning_point(game, Limit(400_000), own=OwnMoves(until=50)).cause is None


def test_hint_why_warning_judge_and_review_tell_one_story():
    game, commentary = reviewed(103)
    assert not list(false_claims(game, commentary))
    lesson = next(each for each in commentary.lessons if each.start == 58)
    there, why, moves = game.beginning(58), lesson.explanation, game.moves[58:60]
    words = words_in("en", topic=game.rules.patience)
    aim, judged = geduld.hint(there, "en").aim, geduld.judge(there, "1-6 d", lang="en")
    assert narration.aim(reasoning(there.seen()).advice.aims[0], words) == aim
    assert aim in judged.reason
    assert aim in told(103)
    assert "The king of hearts (column 1) takes up the empty column 6" in judged.reason
    assert (judged.theme, judged.mistake) == ("space", True) == (lesson.decision.theme, True)
    assert price(there.seen(), moves) == compare(there.seen(), moves)
    assert compare(there.seen(), moves).explanation == replace(why, harmless=0)
    own, other = fresh_counts(there, why, 30, seed=5)
    assert own - other >= 5
    assert any(false_parts(there, replace(why, played=(Move.parse("d"),))))


@pytest.mark.parametrize("deal", [4, 20, 30])
def test_no_sentence_of_a_review_of_kontraer_is_false(deal):
    geduld.follow(game := Game.deal("kontraer", deal), SimplePlayer())
    commentary = commentary_on(game, geduld.review(game, 200))
    assert commentary.mistakes
    assert not list(false_claims(game, commentary))


@pytest.mark.usefixtures("small_effort")
@pytest.mark.parametrize("name", CATALOGUE)
def test_an_explanation_is_the_same_whatever_the_hidden_cards_are(name):
    game, chance, explained = Game.deal(name, 4), Random(4), 0
    if not game.rules.patience.big_pile:
        game.play_all("d d d")
    while explained < 2:
        before = game.copy()
        moves = hasty_decision(game, chance, careless=0.5)
        if (found := compare(before.seen(), moves)).explanation:
            explained += 1
            twin = lookalike(before, chance)
            forget_plans()
            assert twin.cards != before.cards
            assert compare(twin.seen(), moves) == found
            before.play_all(moves[: found.explanation.harmless])
            assert not list(false_parts(before, found.explanation))


def test_a_game_that_was_given_up_shows_the_way_on():
    game = Game.deal("kontraer", 1)
    game.play("7-f")
    commentary = commentary_on(game, geduld.review(game, 200))
    assert not list(false_claims(game, commentary))
    assert "This is the way on: " in " ".join(sentences(game, commentary, "en"))


def test_judge_leaves_the_game_alone_and_has_no_theme_without_a_cost():
    game = Game.deal("kontraer", 1)
    record, plan = game.dumps(), geduld.hint(game).moves
    judged = geduld.judge(game, plan, lang="de")
    assert (judged.cost, judged.mistake, judged.theme, judged.better) == (0, False, None, plan)
    assert judged.reason == "Das ist so gut wie der Weg des Trainers."
    assert game.dumps() == record
    assert geduld.judge(game, Move.parse("7-f")) == geduld.judge(game, ["7-F"])


def test_judge_betrays_no_card_and_names_an_illegal_move():
    game = Game.deal("kontraer", 1)
    for after_a_new_card in "7-f 7-1", "7-f 7-f":
        assert geduld.judge(game, after_a_new_card, "en").reason.endswith("first new card count.")
    with pytest.raises(IllegalMove, match=r"Move 2 \(1-2\) is illegal\. .* empty"):
        geduld.judge(game, "1-3 1-2")
    with pytest.raises(IllegalMove, match="cannot judge a shuffle"):
        geduld.judge(game, [Move("shuffle", cards=game.cards[28:])])
    with pytest.raises(IllegalMove, match="at most 200 moves"):
        geduld.judge(game, "1-3" + " 3-1 1-3" * 100)
    with pytest.raises(TypeError, match="1-6 d"):
        geduld.judge(game, 5)


def test_no_way_on_owns_up_to_a_card_that_still_fits():
    game, _ = reviewed(321182949)
    there = game.beginning(game.history.last_reveal)
    advice = advise(there.seen())
    assert not advice.moves
    fitting = {
        there.rules.carried(there.position, m)[0] for m in there.rules.up_moves(there.position)
    }
    assert advice.reasons[0].details["card"].details["card"] in fitting
