"""Budget, the replay, and deals that are proved winnable."""

import datetime
import hashlib
import itertools
import subprocess
import sys

import pytest

from geduld import Game, Move
from geduld.engine.errors import Refusal
from geduld.engine.variant import Variant
from geduld.solver.budget import Limit
from geduld.solver.verdict import daily_deals, solving, winnable_deals
from geduld.solver.verdict.daily_deals import deal_of_the_day
from geduld.solver.verdict.solving import solve
from tests.support import cases, is_, played

HARD_TO_REFUTE = 1_001_193


def test_a_limit_in_positions_is_kept_exactly():
    game = Game.deal("kontraer", HARD_TO_REFUTE, 1)
    for positions in 0, 1, 7000:
        solution = solve(game, positions=positions)
        assert (solution.verdict, solution.moves, solution.positions) == ("unknown", (), positions)


def test_no_time_means_unknown():
    assert solve(Game.deal("kontraer", 1), seconds=0).verdict == "unknown"


def test_cancelling_stops_after_the_present_slice():
    calls = itertools.count()
    solution = solve(Game.deal("kontraer", HARD_TO_REFUTE, 1), cancelled=lambda: next(calls) > 1)
    assert solution.verdict == "unknown"
    assert 0 < solution.positions <= 2000


@pytest.mark.parametrize(
    "limit",
    [{"seconds": bad} for bad in (-1, float("nan"), "1", True)]
    + [{"positions": bad} for bad in (-1, 2.5)],
)
def test_bad_limits_are_refused(limit):
    with pytest.raises(Refusal) as refusal:
        solve(Game.deal("kontraer", 1), **limit)
    assert refusal.value.code == "bad_limit"


def test_endless_limits_are_fine():
    assert solve(Game.deal("kontraer", 1), float("inf"), 10**400).verdict == "winnable"


def test_a_won_game_needs_no_moves():
    solution = solve(played(cases("wins")[0]), seconds=0)
    assert (solution.verdict, solution.moves) == ("winnable", ())


@pytest.mark.parametrize("line", ["7-f", "1-f"])
def test_the_engine_rejects_a_false_win(monkeypatch, line):
    monkeypatch.setattr(solving, "search", lambda *_, polish: ("winnable", (Move.parse(line),)))
    with pytest.raises(RuntimeError, match="solver's line"):
        solve(Game.deal("kontraer", 1))


def test_solving_and_advising_load_no_compiler():
    program = (
        "import sys, geduld, geduld.survey.cluster; geduld.review(geduld.Game.deal('kontraer', 1));"
        "print({'numba', 'llvmlite', 'numpy', 'distributed'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_the_search_for_a_winnable_deal_passes_over_lost_ones_and_ends(monkeypatch):
    def first(variant, numbers, **limits):
        drawn = iter(numbers)
        monkeypatch.setattr(winnable_deals, "random_number", lambda last: next(drawn))
        return winnable_deals.random_winnable(variant, 999, **limits)

    usual = Variant.of("kontraer")
    assert first(usual, [28, 147, 5, 6]) == 5
    assert first(Variant.of("kontraer", 1), [28, 147, 5, 6]) == 147
    assert first(Variant.of("kontraer", rules="back=yes"), [683, 5]) == 683
    for limit in Limit(positions=2_000), Limit(seconds=0):
        with pytest.raises(Refusal, check=is_("no_winnable_deal")):
            first(usual, itertools.cycle([28, 66]), limit=limit)
    with pytest.raises(Refusal, check=is_("no_winnable_deal")):
        first(usual, itertools.count(1), cancelled=lambda: True)


@pytest.mark.parametrize("name", ["kontraer", "koenigsbergerin"])
def test_each_day_has_its_own_winnable_deal(name):
    numbers = {deal_of_the_day(name, datetime.date(2027, 1, day)) for day in range(1, 6)}
    assert len(numbers) == 5
    for number in numbers:
        assert 1 <= number <= 999_999_999
        assert solve(Game.deal(name, number), positions=10**6).verdict == "winnable"


def test_the_deal_of_the_day_is_the_same_everywhere():
    assert deal_of_the_day("Konträr", datetime.date(2027, 1, 1)) == 539_585_509


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("klondike", "5e99e01321dc1fa9"),
        ("harfe", "5a89b8e1b5275ecb"),
        ("gypsy", "b638773b6dd4dbd2"),
    ],
)
def test_the_relatives_days_are_those_of_the_release_and_need_no_search(monkeypatch, name, digest):
    """The digests are of the numbers that commit ee14493 chose for 2026 to 2030."""
    monkeypatch.delattr(daily_deals, "solve_position")
    days = [datetime.date(2026, 1, 1) + datetime.timedelta(n) for n in range(-1826, 2 * 1826)]
    numbers = [deal_of_the_day(name, day) for day in days]
    listed = numbers[1826 : 2 * 1826]
    assert hashlib.sha256(" ".join(map(str, listed)).encode()).hexdigest()[:16] == digest
    assert numbers == listed * 3
    assert solve(Game.deal(name, listed[365]), positions=10**6).verdict == "winnable"


def test_a_candidate_that_is_not_proved_lost_is_never_passed_over():
    with pytest.raises(Refusal, check=is_("no_winnable_deal")):
        deal_of_the_day(
            "kontraer", datetime.date(2027, 1, 1), cancelled=iter([True, *[False] * 99]).__next__
        )
