"""The engine's bounded searches and auto-play, against exhaustive search and the solver."""

import random
from collections import Counter
from pathlib import Path

import pytest

from geduld import Game
from geduld.engine import autoplay
from geduld.engine.games import rules_for
from geduld.engine.moves import DRAW
from geduld.engine.stuck import is_stuck
from geduld.solver.budget import Limit
from geduld.solver.verdict.solving import solve_position
from tests.support import VARIANTS, cases, endgame, played, random_play

every_variant = pytest.mark.parametrize(("name", "level"), VARIANTS)


def reaches(rules, position, is_goal, moves_of, limit):
    """Whether plain search finds a goal, or None if there are more than `limit` positions."""
    waiting, known = [position], set()
    while waiting:
        here = waiting.pop()
        shape = (here.stock, *sorted(here.piles[1:]))
        if shape in known:
            continue
        known.add(shape)
        if is_goal(here):
            return True
        if len(known) > limit:
            return None
        waiting += [rules.apply(here, move) for move in reversed(moves_of(here))]
    return False


def can_progress(rules, position, limit):
    def out_of_play(here):
        stock = len(here.stock.down + here.stock.up)
        return sum(here.foundations), stock, [len(pile.down) for pile in here.piles[1:]]

    def is_goal(here):
        return bool(rules.up_moves(here)) or out_of_play(here) != out_of_play(position)

    return reaches(rules, position, is_goal, rules.legal_moves, limit)


def can_finish(rules, position, limit):
    def moves_of(here):
        return rules.up_moves(here) + [DRAW] * rules.can_draw(here)

    return reaches(rules, position, lambda here: here.won, moves_of, limit)


def after(rules, position, moves):
    for move in moves:
        position = rules.apply(position, move)
    return position


@every_variant
def test_stuck_agrees_with_exhaustive_search(name, level):
    rules, chance, found = rules_for(name, level), random.Random(1), Counter()
    games = [list(random_play(name, level, seed, 150))[-1] for seed in range(1, 21)]
    positions = [position for game in games for position in game.positions[50::20]]
    positions += [endgame(rules, chance, chance.randint(20, 36)) for _ in range(100)]
    for position in positions:
        progress = can_progress(rules, position, 300)
        if progress is not None and not position.won:
            assert is_stuck(rules, position) is not progress, position
            found[progress] += 1
    assert min(found[True], found[False]) >= 20


def test_many_ways_to_move_back_and_forth_do_not_hide_the_way_on():
    game = Game.loads((Path(__file__).parents[1] / "cases/slow-to-call-stuck.geduld").read_bytes())
    assert can_progress(game.rules, game.position, 10_000)
    assert game.status == "playing"


@every_variant
def test_finish_agrees_with_exhaustive_search(name, level):
    rules, chance, found = rules_for(name, level), random.Random(2), Counter()
    for _ in range(200):
        position = endgame(rules, chance, chance.randint(6, 32), chance.randint(2, 7))
        line = autoplay.finish(rules, position)
        assert bool(line) is can_finish(rules, position, 10**6), position
        assert after(rules, position, line).won is bool(line)
        found[bool(line)] += 1
    assert min(found[True], found[False]) >= 20


def test_auto_play_leaves_the_ace_that_deal_184_needs():
    game = Game.deal("kontraer", 184)
    game.play("d")
    aces = game.rules.up_moves(game.position)
    assert autoplay.auto_play(game.rules, game.position) == []
    assert solve_position(game.rules, game.position, Limit()).verdict == "winnable"
    assert (
        solve_position(game.rules, after(game.rules, game.position, aces), Limit()).verdict
        == "lost"
    )


@every_variant
def test_auto_play_keeps_a_game_winnable_for_the_solver(name, level):
    rules, checked = rules_for(name, level), 0
    wins = [played(c) for c in cases("wins") if (c["game"], c.get("level")) == (name, level)]
    wanders = [list(random_play(name, level, seed, 30))[-1] for seed in range(1, 41)]
    for position in dict.fromkeys(p for game in wins + wanders for p in game.positions):
        if checked < 100 and (moves := autoplay.auto_play(rules, position)):
            before = solve_position(rules, position, Limit(20_000)).verdict
            if before == "winnable":
                then = solve_position(rules, after(rules, position, moves), Limit(20_000))
                assert then.verdict != "lost", position
                checked += then.verdict == "winnable"
    assert checked >= 30


@every_variant
def test_auto_play_keeps_an_endgame_winnable_for_plain_search(name, level):
    """The solver prunes by the same argument as auto-play, and this search does not."""
    rules, chance, checked = rules_for(name, level), random.Random(3), 0

    def can_win(position):
        return reaches(rules, position, lambda here: here.won, rules.legal_moves, 60)

    for _ in range(60):
        position = endgame(rules, chance, chance.randint(8, 26))
        if (moves := autoplay.auto_play(rules, position)) and can_win(position):
            assert can_win(after(rules, position, moves)) is not False, position
            checked += 1
    assert checked >= 10
