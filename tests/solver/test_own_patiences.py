"""The solver and the coach on patiences that nobody has tuned them for."""

import random
from collections import Counter
from pathlib import Path
from statistics import fmean

import pytest

import geduld
from geduld import Game
from geduld.engine import autoplay
from geduld.engine.frames import Frame, cards_of
from geduld.solver.budget import Limit
from geduld.solver.coach import practice
from geduld.solver.verdict.solving import solve_position
from tests.solver.small_games import small_position, unpruned_verdict
from tests.support import defined, random_definition

EXAMPLES = sorted((Path(__file__).parents[2] / "docs/playing/patiences").glob("*.toml"))


def test_every_win_of_200_random_definitions_replays_from_its_record():
    chance, verdicts = random.Random(1), Counter()
    for number in range(1, 201):
        game = Game.of(defined(random_definition(chance)), number)
        found = geduld.solve(game, positions=3000)
        verdicts[found.verdict] += 1
        game.play_all(found.moves)
        assert (Game.loads(game.dumps()).status == "won") == (found.verdict == "winnable")
    assert min(verdicts["winnable"], verdicts["lost"]) > 25


def compare_small_definitions(chance, count):
    outcomes = Counter()
    for _ in range(count):
        rules = Game.of(defined(random_definition(chance, small=True)), 1).rules
        for _ in range(5):
            position = small_position(rules, chance)
            verdict = solve_position(rules, position, Limit(20_000)).verdict
            unpruned = unpruned_verdict(rules, position)
            assert {verdict, unpruned} != {"winnable", "lost"}, (rules.variant, position)
            outcomes[verdict] += verdict == unpruned
            if verdict == "winnable":
                frame = Frame.of(position, position.redeals)
                game = Game(rules, cards_of(position), frame=frame)
                assert game.status != "stuck", (rules.variant, position)
                game.play_all(autoplay.auto_play(rules, position))
                assert geduld.solve(game, positions=20_000).verdict != "lost"
    return outcomes


def test_200_small_definitions_agree_with_an_unpruned_search():
    outcomes = compare_small_definitions(random.Random(2), 200)
    assert min(outcomes["winnable"], outcomes["lost"]) > 40


def test_the_coach_plans_and_judges_in_random_definitions(monkeypatch):
    monkeypatch.setattr(practice, "MOST_GAMES", 3)
    chance, plans = random.Random(3), 0
    for number in range(1, 26):
        game = Game.of(defined(random_definition(chance)), number)
        for _ in range(3):
            assert 0 <= geduld.chance(game) <= 1
            if legal := game.legal_moves():
                assert geduld.judge(game, [chance.choice(legal)], "de").reason
            plans += bool(game.play_all(geduld.hint(game, "en").moves))
    assert plans > 50


@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.stem)
def test_the_chance_of_an_example_is_near_what_the_coach_wins(small_effort, file):
    """The weights alone are off by up to 90 points in these."""
    small_effort.undo()
    games = [Game.deal(file, number) for number in range(1, 21)]
    chance = fmean(map(geduld.chance, games))
    won = fmean(geduld.follow(game, geduld.coach) == "won" for game in games)
    assert abs(chance - won) < 0.2
    assert won >= {"double-klondike": 0.85, "easthaven": 0.25, "oma": 0}[file.stem]
