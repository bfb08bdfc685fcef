"""What this coach adds to the general board."""

import pytest

from geduld.engine.moves import DRAW
from geduld.solver.kernels.board.encoding import decode, encode
from geduld.solver.kernels.board.moves import MOST_MOVES, list_moves
from geduld.solver.kernels.koenigsbergerin.features import FEATURES, Notes, list_features
from geduld.solver.kernels.koenigsbergerin.tree import is_reversible
from geduld.solver.kernels.koenigsbergerin.weights import shipped_weights
from geduld.solver.runtime.arrays import Array, int64
from tests.solver.koenigsbergerin.support import RULES, small_position
from tests.support import board, random_play


@pytest.fixture(scope="module")
def positions():
    games = (random_play("koenigsbergerin", None, seed, 120) for seed in range(1, 9))
    played = [game.position for moves in games for game in moves]
    return played + [small_position(seed, seed % 3) for seed in range(300)]


def test_reversible_moves_are_those_that_a_move_takes_back(positions):
    moves = Array.empty(int64, MOST_MOVES)
    for position in positions[::16]:
        (setup,), (node,) = encode(RULES, position)
        codes = moves[: list_moves(setup, node, moves)].tolist()
        decoded = decode(RULES, position, codes)
        assert {*decoded} == {*RULES.legal_moves(position)} - {DRAW}
        for code, move in zip(codes, decoded, strict=True):
            there = RULES.apply(position, move)
            back = [RULES.apply(there, m) for m in RULES.legal_moves(there) if m != DRAW]
            assert is_reversible(node, code) == (position in back)


def test_every_feature_has_a_weight(positions):
    assert shipped_weights().shape == (12, FEATURES)
    notes = Array.zeros(Notes, 1)[0]
    all_in_one = board((1,) * 8, "", " ".join(map(str, RULES.pack)), *[""] * 7)
    for position in [*positions, all_in_one]:
        count = list_features(encode(RULES, position).boards[0], notes)
        assert count <= len(notes.features)
        assert max(notes.features[:count].tolist()) < FEATURES
