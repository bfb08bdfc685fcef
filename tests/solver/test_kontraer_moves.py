"""The compiled rules of Konträr against the engine's."""

import itertools
import random

import pytest

from geduld import Game, IllegalMove, Move
from geduld.engine.moves import DRAW
from geduld.solver.kernels.kontraer import moves as compiled
from geduld.solver.kernels.kontraer.board import FOUNDATION, STOCK, encode
from geduld.solver.kernels.kontraer.tree import key_of
from geduld.solver.runtime.arrays import Array, int64
from geduld.solver.verdict.solving import solve
from tests.support import random_play


def sample(level, games):
    """Positions from random play, and from winning lines for their empty piles and long runs."""
    for seed in range(1, games + 1):
        for game in random_play("kontraer", level, seed, 30):
            yield game.rules, game.position
        game = Game.deal("kontraer", seed, level)
        game.play_all(solve(game).moves)
        yield from ((game.rules, position) for position in game.positions[:-1])


def shape(position):
    return position.stock, tuple(sorted(position.piles[1:])), position.foundations


def listed(rules, position):
    deal, state = encode(position, rules.level)
    steps = Array.zeros(int64, compiled.MOST_STEPS)
    return steps[: compiled.list_steps(deal, state, steps)].tolist()


def after(rules, position, step):
    for move in compiled.decode([step]):
        position = rules.apply(position, move)
    return position


def drawn(rules, position):
    """Every position that drawing alone reaches."""
    found = [position]
    while rules.can_draw(position) and (position := rules.draw(position)) not in found:
        found.append(position)
    return found


@pytest.mark.parametrize("level", [1, 2, 3])
def test_steps_reach_what_the_engine_reaches(level):
    forced = free = 0
    for rules, position in sample(level, 15):
        steps = listed(rules, position)
        expected = {
            shape(rules.apply(here, move))
            for here in drawn(rules, position)
            for move in rules.legal_moves(here)
            if move != DRAW and (here is position or move.source == 0)
        }
        reached = {shape(after(rules, position, step)) for step in steps}
        if reached == expected - {shape(position)}:
            free += 1
            continue
        (move,) = compiled.decode(steps)
        assert move.kind == "up"
        assert rules.goes_up_unasked(position, move.source)
        forced += 1
    assert free > 500
    assert forced > 100


@pytest.mark.parametrize("level", [1, 2, 3])
def test_steps_change_the_state_as_moves_change_the_position(level):
    for rules, position in sample(level, 6):
        for step in listed(rules, position):
            deal, state = encode(position, level)
            compiled.play_and_turn(deal, state, step)
            expected = after(rules, position, step)
            assert state[1:].tolist() == encode(expected, level)[1][1:].tolist()
            assert state[STOCK] >> 8 == len(expected.stock.up)
            assert int(state[STOCK] & 0xFF).bit_count() == sum(map(len, expected.stock))


def test_legality_agrees_with_the_engine():
    chance = random.Random(1)
    for rules, position in chance.sample(list(sample(3, 6)), 60):
        deal, state = encode(position, 3)
        assert compiled.is_legal(deal, state, compiled.ONE_DRAW) == rules.can_draw(position)
        for source, target, count in itertools.product(range(8), range(1, 9), range(1, 6)):
            move = (
                Move("up", source) if target == FOUNDATION else Move("build", source, target, count)
            )
            try:
                legal = bool(rules.apply(position, move)) and move.count == count
            except IllegalMove:
                legal = False
            assert compiled.is_legal(deal, state, compiled.step_of(source, target, count)) == legal


@pytest.mark.parametrize("level", [1, 2, 3])
def test_positions_share_a_key_only_if_they_play_alike(level):
    chance, meanings, merged = random.Random(level), {}, 0
    game = Game.deal("kontraer", 5, level)
    rules, (deal, opening) = game.rules, encode(game.position, level)
    waiting, known = [(game.position, opening)], set()
    while len(known) < 2000:
        position, state = waiting.pop(chance.randrange(max(len(waiting) - 30, 0), len(waiting)))
        if position in known:
            continue
        known.add(position)
        reach = frozenset(here.stock for here in drawn(rules, position) if here.stock.up)
        meaning, key = (reach, *shape(position)[1:]), key_of(deal, state)
        merged += key in meanings
        assert meanings.setdefault(key, meaning) == meaning
        for move in rules.legal_moves(position):
            target = FOUNDATION if move.kind == "up" else move.target
            step = compiled.step_of(move.source, target, move.count)
            child = state.copy()
            compiled.play_and_turn(deal, child, compiled.ONE_DRAW if move == DRAW else step)
            waiting.append((rules.apply(position, move), child))
    assert merged > 100
