"""Hints keep to one plan, whatever a new search would say."""

import random
from functools import reduce

from geduld import Game, Move
from geduld.engine.moves import DRAW
from geduld.engine.seen import LONGEST_TRAIL
from geduld.solver.coach import memory


def fickle(length):
    """A planner that makes up to so many random moves between the piles, and then deals."""

    def planner(known):
        rules, position, *_ = known
        chance, moves, visited = random.Random(str(position)), [], {position}
        for _ in range(length):
            builds = rules.build_moves(position)
            if onward := [move for move in builds if rules.apply(position, move) not in visited]:
                moves.append(chance.choice(onward))
                visited.add(position := rules.apply(position, moves[-1]))
        searches.append(position)
        return (*moves, DRAW)

    searches = planner.searches = []
    return planner


def strayed(moves):
    """A game with an empty column, in which cards can go back and forth for ever."""
    game, chance = Game.deal("koenigsbergerin", 11), random.Random(moves)
    game.play("7-f")
    for _ in range(moves):
        game.play(chance.choice(game.rules.build_moves(game.position)))
    return game


def hinted_moves(game, planner):
    start = game.move_count
    while game.moves[-1] != DRAW:
        assert game.move_count < start + 2 * memory.LONGEST_PLAN
        game.play(memory.remembered_plan(game.observe(), planner)[0])
    return game.moves[start:]


def test_a_plan_is_kept_to_its_end_from_wherever_the_player_has_strayed():
    planner = fickle(memory.RECENT)
    for moves in 0, 1, 5, 60:
        game = strayed(moves)
        assert memory.remembered_plan(game.observe(), planner) == hinted_moves(game, planner)


def test_even_plans_that_are_too_long_to_remember_come_to_an_end(monkeypatch):
    monkeypatch.setattr(memory, "RECENT", 2)
    monkeypatch.setattr(memory, "LONGEST_PLAN", 32)
    assert len(hinted_moves(strayed(3), fickle(20))) > 21


def test_a_long_detour_costs_few_searches():
    planner = fickle(3)
    memory.remembered_plan(strayed(700).observe(), planner)
    assert len(planner.searches) <= memory.RECENT + 3


def test_a_plan_passes_no_position_twice():
    def there_and_back(*_):
        return tuple(map(Move.parse, ["7-f", "8-7", "7-8", "8-7", "d"]))

    plan = memory.remembered_plan(Game.deal("koenigsbergerin", 11).observe(), there_and_back)
    assert list(map(str, plan)) == ["7-f", "8-7", "d"]


def test_the_trail_that_the_coach_is_sent_has_a_bound():
    game = strayed(LONGEST_TRAIL + 5)
    seen = game.seen()
    assert seen.trail == game.moves[LONGEST_TRAIL:]
    assert reduce(game.rules.apply, seen.trail, seen.anchor) == seen.position
