"""What Konträr's network is told, and how the network adds that up."""

import math

import numpy as np
import pytest

from geduld import Game
from geduld.engine.cards import read_card
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.variant import Variant
from geduld.solver.coach.families import general_family
from geduld.solver.kernels.advice import facts as general_facts
from geduld.solver.kernels.advice.judgement import weights_for
from geduld.solver.kernels.kontraer.board import bit, encode
from geduld.solver.kernels.kontraer.features import FACT_ROWS, describe
from geduld.solver.kernels.kontraer.judgement import judge, new_network
from geduld.solver.kernels.kontraer.mobility import delay, mobility_of
from geduld.solver.kernels.network import UNIT
from geduld.solver.kernels.odds import logistic
from scripts.fit_coach.compiling import as_numpy
from tests.support import board, random_play


def with_real_numbers(weights, rows_of_facts):
    rows, (table, *items) = weights.rows / UNIT, rows_of_facts.astype(int)
    assert table.max() < weights.table_rows
    pooled = (rows[np.array(items)].sum(1) + rows[table].sum(0)).clip(0).sum(0)
    mixed = rows[table + weights.table_rows].sum(0) + pooled @ weights.mixing[:-1]
    return mixed.clip(0) @ weights.mixing[-1]


def test_a_card_is_delayed_by_the_moves_that_must_come_before_its_own():
    piles = "10S 9H", "10C", "9D", "8S 7H", "KH", "QH", "6C"
    _, state = encode(board((0, 0, 0, 0), "", *piles), 3)

    def delays(names, in_reach=0):
        mobility = mobility_of(state, in_reach)
        return [delay(mobility, bit(read_card(name))) for name in names.split()]

    assert delays("9D AS 7D 6S KH 6H") == [0, 0, 3, 0, 3, 3]
    assert delays("7D 6H", bit(read_card("8C"))) == [1, 3]
    assert delays("6H 7D", bit(read_card("AH"))) == [1, 3]


@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_whole_numbers_add_up_as_real_ones_would(level):
    network = new_network()
    for number in range(1, 11):
        game = Game.deal("kontraer", number, level)
        game.play_all(["d"] * (number % 4))
        deal, state = encode(game.observe().position, level)
        described = network.sketch.facts[: describe(deal, state, network.sketch)]
        real = with_real_numbers(as_numpy(network.weights), as_numpy(described))
        assert judge(deal, state, network) == pytest.approx(real, abs=1e-4)


def test_every_file_of_weights_has_a_row_for_each_fact():
    assert len(new_network().weights.rows) == FACT_ROWS
    for name in CATALOGUE:
        assert len(weights_for(general_family(Variant.of(name))).rows) == general_facts.FACT_ROWS


def test_remembered_estimates_are_those_that_would_be_made_anew():
    remembering = new_network(remembered=16)
    for level in 1, 3, 1:
        for game in random_play("kontraer", level, 1, 25):
            if game.seen().unseen:
                deal, state = encode(game.seen().position, level)
                fresh = judge(deal, state, new_network())
                assert judge(deal, state, remembering) == judge(deal, state, remembering) == fresh


def test_the_logistic_function_needs_no_library():
    for odds in -30, -5.5, -0.001, 0, 0.3, 4, 30:
        assert logistic(odds) == pytest.approx(1 / (1 + math.exp(-odds)), rel=1e-11)
