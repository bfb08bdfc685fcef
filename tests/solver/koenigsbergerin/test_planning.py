"""The coach's plans."""

import pytest

from geduld import Game, coach
from geduld.engine.moves import DRAW
from tests.support import case_id, cases, played

LOST = [case for case in cases("turning-points") if case["game"] == "koenigsbergerin"]


def test_plans_end_with_a_deal_and_the_last_with_the_win():
    game = Game.deal("koenigsbergerin", 2_000_000)
    while game.position.stock.down:
        moves = coach(game.observe())
        assert moves.index(DRAW) == len(moves) - 1
        game.play_all(moves)
    game.play_all(coach(game.observe()))
    assert game.status == "won"
    assert coach(game.observe()) == ()


@pytest.mark.parametrize("case", LOST, ids=case_id)
def test_a_lost_ending_has_no_plan(case):
    assert coach(played(case).observe()) == ()
