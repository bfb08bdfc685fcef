"""The clearing game is lost only where the real game is, and hardly ever won where that is not."""

import random
from collections import Counter

import pytest

from geduld import Game
from geduld.solver.budget import Budget, Limit
from geduld.solver.kernels.board.encoding import encode
from geduld.solver.kernels.proof.clearing import CLEARED, LOST
from geduld.solver.verdict import clearings, search
from geduld.solver.verdict.attempts import attempts_for
from geduld.solver.verdict.solving import solve, solve_position
from tests.solver.small_games import small_position, small_rules, unpruned_verdict
from tests.support import board


def cleared(rules, position):
    games = clearings.Clearings(encode(rules, position))
    games.search(Budget(Limit()), 100_000)
    return {CLEARED: True, LOST: False}[games.known]


def small_cases(seed, games, **fixed):
    chance = random.Random(seed)
    for _ in range(games):
        rules = small_rules(chance, "turned", 1, empty="highest", passes="unlimited", **fixed)
        for _ in range(5):
            yield rules, small_position(rules, chance)


@pytest.mark.parametrize("back", ["yes", "no"])
def test_an_unpruned_search_confirms_each_loss(monkeypatch, back):
    monkeypatch.setattr(clearings, "HELD", (0, 1, 3, 5))
    losses = Counter(
        unpruned_verdict(*case) for case in small_cases(back, 300, back=back) if not cleared(*case)
    )
    assert losses["winnable"] == 0
    assert losses["lost"] > 200


def test_a_cleared_position_can_nearly_always_be_won():
    verdicts = Counter(
        solve_position(*case, Limit(20_000)).verdict
        for case in small_cases(1, 200, back="no", runs="any")
        if cleared(*case)
    )
    assert verdicts["winnable"] > 300
    assert verdicts["lost"] <= verdicts["winnable"] / 100


def test_a_search_that_asks_the_clearing_game_loses_no_win(monkeypatch):
    def after_a_tiny_one(variant, deals):
        _, style = next(attempts_for(variant, deals))
        return [(1, style), (20_000, style)]

    cases = list(small_cases(2, 200))
    plain = [solve_position(*case, Limit(20_000)).verdict for case in cases]
    monkeypatch.setattr(search, "attempts_for", after_a_tiny_one)
    asking = [solve_position(*case, Limit(20_000)).verdict for case in cases]
    pairs = Counter(zip(plain, asking, strict=True))
    assert pairs["winnable", "lost"] == pairs["lost", "winnable"] == 0
    assert min(pairs["winnable", "winnable"], pairs["lost", "lost"]) > 200


def test_four_whole_runs_on_their_aces_are_no_win():
    rules = Game.deal("kontraer", 1, rules="empty=highest").rules
    runs = [f"A{a} K{b} Q{a} J{b} 10{a} 9{b} 8{a} 7{b} 6{a}" for a, b in ("HS", "SH", "DC", "CD")]
    assert not cleared(rules, board((0, 0, 0, 0), "", *runs, "", "", ""))


@pytest.mark.parametrize(
    ("name", "number"), [("klondike", 100848), ("klondike", 100693), ("kontraer", 100003)]
)
def test_it_settles_deals_that_are_too_large_for_the_real_search(name, number):
    game = Game.deal(name, number, rules="empty=highest")
    assert solve(game, positions=50_000).verdict == "lost"
