"""Blocking cards are claimed only for lost positions, and found in a good share of those."""

import random
from bisect import bisect_left
from collections import Counter
from functools import cache

import pytest

from geduld import Card, Game
from geduld.engine.games import rules_for
from geduld.engine.position import Pile
from geduld.engine.variant import Variant
from geduld.solver.budget import Limit
from geduld.solver.explain.anchors import find_anchors
from geduld.solver.explain.blocking import blocking
from geduld.solver.verdict.solving import solve, solve_position
from geduld.texts import narration
from geduld.texts.words import words_in
from tests.lookalikes import lookalike
from tests.solver.lines import hasty_decision, is_worded, parts, variants
from tests.support import board


@cache
def ended(variant, deal):
    """A game of someone who never looks ahead, at its end."""
    game, chance = Game.of(variant, deal), random.Random(deal)
    while hasty_decision(game, chance) and game.history.last_reveal == game.move_count:
        pass
    return game


def test_no_position_of_a_won_game_has_blocking_cards():
    checked = 0
    for variant, seed in variants(3):
        game = Game.of(variant, seed)
        game.play_all(line := solve(game, positions=20_000).moves)
        for position in game.positions[::10] if line else ():
            assert blocking(game.rules, position) is None, (variant, seed, position)
            checked += 1
    assert checked > 100


def first_claim(game):
    """The first position of a game for which cards are named: the boldest claim."""
    positions = game.positions
    index = bisect_left(positions, True, key=lambda there: bool(find_anchors(game.rules, there)))
    return positions[index] if index < len(positions) else None


def test_the_solver_wins_no_position_with_blocking_cards_under_any_rules():
    claims = 0
    for variant, seed in variants(7):
        if position := first_claim(game := ended(variant, seed)):
            assert solve_position(game.rules, position, Limit(20_000)).verdict != "winnable"
            assert is_worded(blocking(game.rules, position).reason, game.rules)
            claims += 1
    assert claims >= 10


@pytest.mark.parametrize("name", ["kontraer", "klondike", "koenigsbergerin"])
def test_most_lost_games_are_explained(name):
    found = Counter()
    for deal in range(1, 21):
        game = ended(Variant.of(name), deal)
        verdict = solve(game, positions=20_000).verdict
        found[verdict, bool(blocking(game.rules, game.position))] += 1
    assert not found["winnable", True]
    assert found["lost", True] > max(found["lost", False], 5)


@pytest.mark.parametrize("name", ["kontraer", "klondike", "gypsy"])
def test_a_running_game_is_explained_from_seen_cards_alone(name):
    told = 0
    for deal in range(1, 13):
        game = ended(Variant.of(name), deal)
        seen, twin = game.observe(), lookalike(game, random.Random(deal))
        if found := blocking(game.rules, seen.position):
            assert find_anchors(game.rules, twin.position)
            known = {card for pile in seen.piles for card in (*pile.down, *pile.up)}
            known.update(*seen.foundations)
            facts = [fact for part in parts(found.reason) for fact in part.details.values()]
            facts += [card for fact in facts if type(fact) is tuple for card in fact]
            assert {fact for fact in facts if isinstance(fact, Card)} <= known
            assert all(index >= len(seen.piles[pile].down) for pile, index in found.places)
            told += 1
    assert told >= 2


def test_two_cards_that_wait_for_each_other():
    rules = rules_for("koenigsbergerin")
    piles = "QH KS", "QS KH", "QH KS", "QS KH", "QC KD", "QC KD", "QD KC", "QD KC"
    position = board((11,) * 8, "", *piles)
    found = blocking(rules, position)
    assert found.places == ((1, 1), (2, 1), (2, 0), (1, 0))
    assert narration.reason(found.reason, words_in("en", topic=rules.patience)).startswith(
        "The king of spades (column 1) and the king of hearts (column 2) block each other. "
        "The king of spades can go up only after the queen of spades (under the king of hearts), "
        "and it fits on no other card. "
    )
    assert blocking(rules, position.with_pile(0, Pile(position.piles[8].up, ()))) is None
