"""The win chance uses the seen cards alone, and its samples are fair."""

from collections import Counter
from itertools import islice
from random import Random
from statistics import fmean

import pytest

import geduld
from geduld import Game, Move
from geduld.engine.cards import UNSEEN
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.moves import DRAW
from geduld.engine.variant import Variant
from geduld.solver.caches import forget_plans
from geduld.solver.coach import calibration
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.samples import outcomes
from tests.lookalikes import lookalike, wander
from tests.support import cases, played, random_variant

VARIANTS = [
    *map(Variant.of, CATALOGUE),
    *(random_variant(Random(seed), name) for seed, name in enumerate(CATALOGUE)),
]


def fresh_chance(game):
    """Without the caches, which would answer for the second of two lookalikes."""
    forget_plans()
    return geduld.chance(game)


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_unseen_cards_make_no_difference(variant):
    found = set()
    for seed in (1, 2):
        rng = Random(seed)
        game = wander(Game.of(variant, seed), rng, 5 * seed)
        twin = lookalike(game, rng)
        assert twin.position != game.position
        assert 0 <= fresh_chance(game) == fresh_chance(twin) == fresh_chance(game.observe()) <= 1
        found.add(geduld.chance(game))
    assert len(found) == 2


def test_the_moves_that_led_to_a_position_make_no_difference():
    game = Game.deal("klondike", 1)
    game.play_all(["d"] * 8)
    longer = game.copy()
    longer.play_all(["d"] * 8)
    assert longer.observe() == game.observe()
    assert fresh_chance(longer) == fresh_chance(game)


def test_shuffled_cards_stay_unknown_but_in_the_big_pile():
    game = Game.deal("kontraer", 1)
    game.play_all("d d d")
    big_pile = game.position.stock.up
    game.play(Move("shuffle", cards=big_pile))
    twin = game.observe().sample(Random(1))
    assert twin.position.stock != game.position.stock
    assert fresh_chance(twin) == fresh_chance(game)
    known = Knowledge.of(game.observe())
    drawn = islice(outcomes(known.after([DRAW]), Random(1)), 50)
    assert {card for one in drawn for card in one.position.stock.up} == set(big_pile)
    turned = islice(outcomes(known.after([Move.parse("7-f")]), Random(1)), 21)
    assert {one.position.piles[7].up[0] for one in turned} == set(known.unseen) - set(big_pile)


def test_a_cycle_of_samples_shows_each_card_and_its_twin_once_in_each_place():
    known = Knowledge.of(Game.deal("koenigsbergerin", 1).observe())
    cycle = list(islice(outcomes(known.after([DRAW]), Random(1)), len(known.unseen)))
    for column in range(1, 9):
        shown = Counter(one.position.piles[column].up[-1] for one in cycle)
        assert shown == Counter(known.unseen)
    for one in cycle:
        row = [pile.up[-1] for pile in one.position.piles[1:]]
        assert tuple(sorted([*row, *one.unseen])) == known.unseen


def test_a_stock_that_is_free_to_look_through_is_sampled_whole():
    known = Knowledge.of(Game.deal("klondike", 1).observe())
    outcome = next(outcomes(known.after([DRAW]).looked_through(), Random(1)))
    assert len(outcome.unseen) == 21
    assert UNSEEN not in outcome.position.stock.down + outcome.position.stock.up


def test_the_order_of_safe_moves_and_free_draws_makes_no_difference():
    known = Knowledge.of(Game.deal("klondike", 202532, 1).observe())
    assert known.after(known.safe_moves()).looked_through() == known.after([DRAW]).looked_through()


def test_the_solver_decides_once_all_cards_are_seen():
    found = set()
    for seed in range(1, 4):
        game = Game.deal("koenigsbergerin", seed)
        game.play_all(["d"] * 11)
        assert geduld.chance(game) == (geduld.solve(game).verdict == "winnable")
        found.add(geduld.chance(game))
    won = played(cases("wins")[0])
    assert {*found, geduld.chance(won), geduld.chance(won.beginning(won.move_count - 3))} == {0, 1}


def test_dealing_without_playing_runs_the_chance_down():
    game = Game.deal("koenigsbergerin", 1)
    at_first = geduld.chance(game)
    game.play_all(["d"] * 9)
    assert at_first > 0.8
    assert geduld.chance(game) < 0.3


@pytest.mark.parametrize(
    ("variant", "deals", "won", "leeway"),
    [
        ("koenigsbergerin", 20, 0.925, 0.02),
        ("kontraer", 100, 0.689, 0.04),
        ("klondike", 400, 0.489, 0.025),
        ("harfe", 60, 0.727, 0.06),
    ],
)
def test_a_fresh_deal_has_the_chance_with_which_the_coach_wins(variant, deals, won, leeway):
    """The shares are those of the surveys in docs/developing/solver.md."""
    games = [Game.of(Variant.parse(variant), number) for number in range(1, deals + 1)]
    assert fmean(map(geduld.chance, games)) == pytest.approx(won, abs=leeway)


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_a_better_score_never_means_a_lower_chance(variant):
    opening = Knowledge.of(Game.of(variant, 1).observe())
    for count in range(1, len(opening.unseen) + 1, 4):
        known = opening._replace(unseen=opening.unseen[:count])
        for step in "glance", "mean":
            curve = [calibration.calibrated(step, known, odds) for odds in range(-8, 9)]
            assert curve == sorted(curve)
            assert curve[0] < 0.05 < 0.95 < curve[-1]


def test_it_takes_only_a_game_or_an_observation():
    with pytest.raises(TypeError, match="a Game"):
        geduld.chance("kontraer")
