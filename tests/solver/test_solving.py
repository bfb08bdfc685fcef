"""Verdicts against the reference cases, and lines, in every game."""

import random
import statistics

import pytest

from geduld import Game, Move
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.games import rules_for
from geduld.engine.variant import Variant
from geduld.solver.budget import Budget, Limit
from geduld.solver.kernels.board import lines
from geduld.solver.kernels.board.cards import Board
from geduld.solver.kernels.board.encoding import decode, encode
from geduld.solver.kernels.board.lines import shorten
from geduld.solver.kernels.board.moves import MOST_MOVES, list_moves, play
from geduld.solver.kernels.proof.tree import new_tree
from geduld.solver.runtime import machine
from geduld.solver.runtime.arrays import Array, int64
from geduld.solver.verdict import search
from geduld.solver.verdict.attempts import attempts_for
from geduld.solver.verdict.solving import solve, solve_position
from tests.solver.small_games import knotted
from tests.support import board, case_id, cases, played, random_variant


def verdict(game, position):
    return solve_position(game.rules, position, Limit(100_000)).verdict


@pytest.mark.parametrize("case", cases("kontraer-lost-deals"), ids=lambda case: case["level"])
def test_reference_verdicts(case):
    numbers = range(case["first"], case["last"] + 1)
    verdicts = {n: solve(Game.deal("kontraer", n, case["level"])).verdict for n in numbers}
    assert verdicts == {n: "lost" if n in case["lost"] else "winnable" for n in numbers}


@pytest.mark.parametrize("case", cases("turning-points"), ids=case_id)
def test_the_last_move_of_a_turning_point_loses(case):
    game = played(case)
    assert [verdict(game, position) for position in game.positions[-2:]] == ["winnable", "lost"]


@pytest.mark.parametrize("case", cases("wins"), ids=case_id)
def test_a_won_game_was_winnable_all_along(case):
    game = played(case)
    assert {verdict(game, position) for position in game.positions[::-20]} == {"winnable"}


@pytest.mark.parametrize("name", CATALOGUE)
def test_every_game_is_solved_under_random_house_rules(name):
    """The engine has replayed each line."""
    chance = random.Random(name)
    variants = [random_variant(chance, name) for _ in range(20)]
    games = [Game.deal(name, n, v.level, v.rules) for n, v in enumerate(variants, 1)]
    verdicts = [solve(game, positions=10_000).verdict for game in games]
    assert verdicts.count("winnable") >= 5


@pytest.mark.parametrize(("name", "most"), [("koenigsbergerin", 155), ("kontraer", 67)])
def test_lines_are_short(name, most):
    found = [solve(Game.deal(name, number)).moves for number in range(1, 101)]
    assert statistics.median(len(line) for line in found if line) <= most


def test_polishing_never_lengthens_a_line_and_keeps_to_the_limit():
    for game in Game.deal("koenigsbergerin", 1), Game.deal("gypsy", 1):
        plain = solve_position(game.rules, game.position, Limit())
        assert len(solve(game).moves) < len(plain.moves)
        cut_short = solve(game, positions=plain.positions + 50)
        assert (cut_short.moves, cut_short.positions) == (plain.moves, plain.positions + 50)


def test_a_line_that_is_longer_than_the_usual_room_is_read_whole(monkeypatch):
    game = Game.deal("kontraer", 1)
    usual = solve(game).moves
    monkeypatch.setattr(lines, "_room", lambda: (Array.empty(Board, 3), Array.empty(int64, 3, 8)))
    assert solve(game).moves == usual


def test_safe_moves_alone_can_win():
    position = board((13, 13, 13, 13, 11, 13, 13, 13), "", "KH QH", *[""] * 7)
    assert (
        solve_position(rules_for("koenigsbergerin"), position, Limit()).moves
        == (Move("up", 1),) * 2
    )


def test_the_answer_does_not_depend_on_the_slices(monkeypatch):
    whole = solve(Game.deal("gypsy", 1))
    monkeypatch.setattr(Budget.slice, "__defaults__", (7,))
    sliced = solve(Game.deal("gypsy", 1))
    assert (sliced.moves, sliced.positions) == (whole.moves, whole.positions)


@pytest.mark.parametrize("name", ["koenigsbergerin", "kontraer"])
def test_a_full_tree_is_no_proof(monkeypatch, name):
    def cramped(variant, deals):
        return [(30, style) for _, style in attempts_for(variant, deals)]

    monkeypatch.setattr(search, "attempts_for", cramped)
    assert solve(Game.deal(name, 1)).verdict == "unknown"


def test_the_largest_tree_leaves_room_in_250_megabytes():
    largest = max(capacity for capacity, _ in attempts_for(Variant.of("klondike"), 0))
    assert sum(len(array.bytes) for array in new_tree(largest)) < 170e6
    machine.current().give_back_memory()


def test_another_order_gets_out_of_a_vast_dead_end():
    assert solve(Game.deal("kontraer", 65284, 2), positions=50_000).verdict == "winnable"


@pytest.mark.parametrize("number", [100_016, 100_959])
def test_a_beam_does_not_fill_up_with_arrangements_of_one_position(number):
    assert solve(Game.deal("gypsy", number), positions=10_000).verdict == "winnable"


@pytest.mark.parametrize(
    ("first_pile", "is_knot"), [("8S 8C 6H | 7H", True), ("8S 6H | 7H", False)]
)
def test_a_card_on_its_predecessor_and_both_its_bases_is_a_knot(first_pile, is_knot):
    position = board((5, 13, 7, 7), "", first_pile, *[""] * 6)
    assert knotted(rules_for("klondike"), position) == is_knot


@pytest.mark.parametrize(
    ("long", "short"),
    [
        ("1-4 4-2", "1-2"),
        ("1-2 2-3 3-2", "1-2"),
        ("2-4 4-2 1-3", "1-3"),
        ("2-5 1-5", "1-2"),
        ("1-2 1-f", "1-2 1-f"),
    ],
)
def test_shortening_drops_detours(long, short):
    rules = rules_for("koenigsbergerin")
    position = board((1,) * 8, "", "2H 7H", "8S", "KD 8C", *[""] * 5)
    (setups, boards), room, line = encode(rules, position), Array.empty(int64, MOST_MOVES), []
    for word in long.split():
        moves = room[: list_moves(setups[0], boards[0], room)].tolist()
        line.append(moves[decode(rules, position, moves).index(Move.parse(word))])
        play(setups[0], boards[0], line[-1])
    moves, room = Array.of(int64, line), (Array.empty(Board, 3), Array.empty(int64, 2, len(line)))
    length = shorten(*encode(rules, position), room[0], moves, room[1])
    shorter = decode(rules, position, moves[:length].tolist())
    assert " ".join(map(str, shorter)) == short
