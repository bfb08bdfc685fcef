"""A review's decisions add up, blame no good play, and find real blunders."""

import pickle
from itertools import pairwise
from random import Random

import pytest

import geduld
from geduld import Game, IllegalMove, Move, Review
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.errors import BadRecord
from geduld.engine.moves import DRAW
from geduld.solver.budget import Limit
from geduld.solver.questions import (
    Asker,
    ChanceCurve,
    Decisions,
    Lessons,
    PriceOf,
    ReadRecord,
    TurningPoint,
    WinChance,
    answer_in,
    reply_to,
)
from geduld.solver.results import OwnMoves
from geduld.solver.review import decisions as deciding
from geduld.solver.review.comparison import price
from geduld.solver.review.decisions import chances, decision_with, decisions
from tests.lookalikes import lookalike, wander
from tests.support import cases, played


def coached(name, number, plans):
    game = Game.deal(name, number)
    for _ in range(plans):
        game.play_all(geduld.coach(game.observe()))
    return game


def dealt_blindly():
    """Five deals without a move, which leaves much to be tidied before the next."""
    game = Game.deal("koenigsbergerin", 1)
    game.play_all(["d"] * 5)
    return game


@pytest.mark.parametrize("name", CATALOGUE)
def test_chance_less_cost_plus_luck_is_the_next_chance(name):
    game = wander(Game.deal(name, 2), Random(2), 10, shuffles=0.2)
    found = decisions(game)
    assert (found[0].start, found[-1].end) == (0, game.move_count)
    for one, following in pairwise(found):
        assert one.end == following.start
        assert one.chance - one.cost + one.luck == pytest.approx(following.chance, abs=1e-9)
    for one in found:
        start, end = game.beginning(one.start), game.beginning(one.end)
        assert game.beginning(one.end - 1).history.reveals == start.history.reveals
        assert one is found[-1] or end.history.reveals == start.history.reveals + 1
        assert 0 <= one.cost <= one.chance == geduld.chance(start)
        assert one.better == geduld.coach(start.observe())
        assert decision_with(game, one.start) == decision_with(game, one.end - 1) == one
    assert chances(game)[: len(found)] == tuple((one.start, one.chance) for one in found)


@pytest.mark.parametrize("name", CATALOGUE)
def test_the_coach_gives_nothing_away_even_in_the_middle_of_a_plan(name):
    game = coached(name, 3, plans=4)
    game.play_all(geduld.coach(game.observe())[:-1])
    found = geduld.review(game, 0)
    assert len(found.decisions) >= 4
    assert (found.cost, found.mistakes) == (0, ())


def test_a_won_game_ends_at_one_and_its_sums_lead_there():
    won = played(next(case for case in cases("wins") if case["game"] == "kontraer"))
    found = geduld.review(won, 0)
    assert found.decisions[-1].after == 1
    assert found.decisions[0].chance - found.cost + found.luck == pytest.approx(1)
    assert found.cost > 0


def test_a_planted_blunder_is_the_costliest_mistake_and_is_warned_of():
    game = Game.deal("koenigsbergerin", 1)
    game.play_all(["d"] * 3)
    before = game.observe()
    game.play("d")
    game.play_all(geduld.coach(game.observe()))
    found = geduld.review(game, 0)
    blunder = found.mistakes[0]
    assert (blunder.start, blunder.end) == (3, 4)
    assert blunder.cost > 0.2
    assert found.decisions[4].cost == 0
    assert [one.cost for one in found.mistakes] == sorted(
        (one.cost for one in found.decisions if one.mistake), reverse=True
    )
    warning = price(before, (DRAW,))
    assert (warning.chance, warning.cost) == (blunder.chance, blunder.cost)
    assert warning.better == blunder.better
    assert price(before, blunder.better) is price(before, blunder.better[:1]) is None


def test_unseen_cards_change_neither_a_decision_nor_a_warning():
    game = dealt_blindly()
    twin = lookalike(game, Random(1))
    assert price(twin.observe(), (DRAW,)) == price(game.observe(), (DRAW,))
    for either in game, twin:
        either.play("d")
    one, other = decision_with(game, 5), decision_with(twin, 5)
    assert (one.chance, one.cost, one.mistake) == (other.chance, other.cost, other.mistake)
    assert one.luck != other.luck


def test_an_unfinished_decision_has_no_luck():
    game = Game.deal("kontraer", 1)
    assert decisions(game) == ()
    game.play_all("7-f 1-3")
    first, last = decisions(game)
    assert first.luck != 0
    assert (last.start, last.end, last.luck) == (1, 2, 0)


def test_a_move_that_can_be_taken_back_costs_nothing():
    game = Game.deal("koenigsbergerin", 1)
    game.play_all(["d"] * 3)
    game.play_all(geduld.coach(game.observe())[:-1])
    harmless = []
    for move in game.legal_moves():
        after = game.rules.apply(game.position, move)
        if game.position in (game.rules.apply(after, m) for m in game.rules.legal_moves(after)):
            harmless.append(move)
    assert harmless
    assert all(price(game.observe(), (move,)) is None for move in harmless[:3])


def test_a_game_of_endless_shuffles_gets_its_last_decisions(monkeypatch):
    monkeypatch.setattr(deciding, "MOST_REREAD", 300)
    game = Game.deal("kontraer", 1)
    game.play_all([Move("shuffle", cards=game.cards[28:])] * 99)
    assert [(one.start, one.cost) for one in decisions(game)] == [(n, 0) for n in range(95, 99)]


def test_a_cancelled_review_has_no_decisions():
    game = dealt_blindly()
    assert decisions(game, cancelled=lambda: True) == chances(game, lambda: True) == ()


def test_the_questions_are_answered_as_the_functions_do():
    game = Game.loads(record := "game: kontraer\ndeal: 639\nmoves: 7-2 4-5 4-f 1-f 5-1x2 d")

    def answer(question):
        return answer_in(reply_to(pickle.dumps(question), Asker()), question)

    found = geduld.review(game, 200)
    assert answer(WinChance(game.seen())) == geduld.chance(game)
    assert answer(ChanceCurve(record)) == chances(game)
    assert answer(Decisions(record)) == answer(Lessons(record))[0] == found.decisions
    assert answer(Decisions(record, OwnMoves(until=3))) == decisions(game.beginning(3))
    assert answer(Decisions(record, OwnMoves(given=2))) == tuple(
        d for d in found.decisions if d.start >= 2
    )
    assert answer(TurningPoint(record, Limit(100_000), OwnMoves(given=5))).cause is None
    assert answer(TurningPoint(record, Limit(100_000))) == found != Review(0, 6, None, None)
    with pytest.raises(BadRecord, check=lambda why: (why.code, why.line) == ("unknown_game", 2)):
        answer(ReadRecord(b"deal: 1\ngame: skat"))
    with pytest.raises(IllegalMove):
        answer(PriceOf(game.seen(), (Move.parse("1-1"),)))
    with pytest.raises(IllegalMove):
        price(game.observe(), (Move.parse("1-1"),))
