"""The review finds the losing move, and claims no more than is proved."""

import random

import pytest

from geduld import Game, Move
from geduld.solver.budget import Limit
from geduld.solver.results import Review, Solution
from geduld.solver.review import turning_point as reviewing
from geduld.solver.review.turning_point import last_winnable, review, turning_point
from geduld.solver.verdict.solving import solve
from tests.support import case_id, cases, dealt, played

AMPLE = 200.0
TURNING_POINTS = cases("turning-points")
pytestmark = pytest.mark.usefixtures("small_effort")


@pytest.mark.parametrize("further", [0, 25])
@pytest.mark.parametrize("case", TURNING_POINTS, ids=case_id)
def test_the_losing_move_is_named(case, further):
    game, chance = played(case), random.Random(further)
    losing = game.move_count
    while game.move_count < losing + further and (moves := game.legal_moves()):
        game.play(chance.choice(moves))
    found = turning_point(game, Limit())
    assert (found.last_winnable, found.first_lost) == (losing - 1, losing)
    assert found.cause in ("mistake", "bad_luck")
    assert found.better not in (None, game.moves[losing - 1])


def test_the_losing_move_is_a_mistake_only_if_its_decision_is_one():
    causes = set()
    for case in TURNING_POINTS:
        if case["game"] == "kontraer":
            found, game = review(played(case), AMPLE), dealt(case)
            assert found.cause != "mistake" or found.decisions[-1] in found.mistakes
            game.play_all([*case["moves"].split()[:-1], found.better])
            assert solve(game).verdict == "winnable"
            causes.add(found.cause)
    assert causes == {"mistake", "bad_luck"}


def test_a_deal_that_was_lost_from_the_start():
    game = Game.deal("kontraer", 28)
    game.play_all("d d d")
    assert review(game, AMPLE) == Review(0, 3, None, 0, cause="deal")
    assert last_winnable(game, Limit(1_000_000)) is None


def test_a_won_game_and_a_new_one():
    won = played(cases("wins")[0])
    assert review(won, AMPLE) == Review(0, won.move_count, won.move_count, None)
    assert review(Game.deal("kontraer", 1), AMPLE) == Review(0, 0, 0, None)


def test_only_the_stretch_since_the_last_shuffle_counts():
    game = Game.deal("kontraer", 28)
    game.play_all(["d", Move("shuffle", cards=game.cards[28:]), "d"])
    assert review(game, AMPLE) == Review(2, 3, None, 2, cause="deal")


def test_an_unknown_stretch_stays_unknown(monkeypatch):
    game = Game.deal("kontraer", 1)
    line = solve(game).moves
    game.play_all(line[:40])

    def undecided_in_the_middle(_rules, position, *_limits):
        at = game.positions.index(position)
        verdict = "winnable" if at <= 11 else "lost" if at >= 30 else "unknown"
        return Solution(verdict, line[at:] if at <= 11 else (), 0, 0)

    monkeypatch.setattr(reviewing, "solve_position", undecided_in_the_middle)
    found = review(game, AMPLE)
    assert found == Review(0, 40, 11, 30, better=line[11])
    assert found.timeline == ("winnable",) * 12 + ("unknown",) * 18 + ("lost",) * 11


def test_no_time_or_a_cancelled_review_proves_nothing():
    game = played(TURNING_POINTS[-1])
    nothing = Review(0, game.move_count, None, None)
    assert review(game, 0) == review(game, AMPLE, cancelled=lambda: True) == nothing


def test_progress_rises_to_one_and_the_game_is_untouched():
    game, shares = played(TURNING_POINTS[-1]), []
    record = game.dumps()
    review(game, AMPLE, shares.append)
    assert len(shares) > 1
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert game.dumps() == record
    assert last_winnable(game, Limit(1_000_000)) == game.move_count - 1
