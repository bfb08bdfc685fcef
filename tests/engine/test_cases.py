"""The reference cases, which a separate implementation of the rules computed."""

import pytest

from tests.support import case_id, cases, dealt, played


@pytest.mark.parametrize("case", cases("deals"), ids=case_id)
def test_deal_numbers_mean_their_cards(case):
    assert " ".join(map(str, dealt(case).cards)) == case["cards"]


@pytest.mark.parametrize("case", cases("move-counts"), ids=case_id)
def test_move_counts(case):
    game = dealt(case)
    rules, layer, counts = game.rules, [game.position], []
    for depth in range(5):
        moves = [(position, move) for position in layer for move in rules.legal_moves(position)]
        counts.append(len(moves))
        layer = [rules.apply(*pair) for pair in moves] if depth < 4 else []
    assert counts == case["lines"]


@pytest.mark.parametrize("case", cases("wins"), ids=case_id)
def test_wins_replay(case):
    game = played(case)
    assert game.status == "won"
    assert " ".join(map(str, game.moves)) == case["moves"]
    assert game.legal_moves() == []


@pytest.mark.parametrize("case", cases("turning-points"), ids=case_id)
def test_turning_points_replay(case):
    assert " ".join(map(str, played(case).moves)) == case["moves"]
