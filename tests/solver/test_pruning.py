"""No pruning may lose a win: in many small games under random rules, and in tempting traps."""

import random
from collections import Counter

import pytest

from geduld import Game, Move
from geduld.engine.games import rules_for
from geduld.solver.budget import Limit
from geduld.solver.kernels.board.cards import CARD_CODES, NO_NODE, Board
from geduld.solver.kernels.board.encoding import encode
from geduld.solver.kernels.board.pruning import safe_move
from geduld.solver.kernels.board.sameness import (
    ANY_BASES,
    ANY_ORDER,
    IN_ORDER,
    are_alike,
    enter,
    fingerprint,
)
from geduld.solver.kernels.proof.tree import NEVER
from geduld.solver.runtime.arrays import Array, int64
from geduld.solver.verdict import search
from geduld.solver.verdict.attempts import attempts_for, thorough
from geduld.solver.verdict.solving import solve, solve_position
from tests.solver.lines import hasty_decision
from tests.solver.small_games import knotted, small_position, small_rules, unpruned_verdict
from tests.support import board

KOENIGSBERGERIN = rules_for("koenigsbergerin")


def verdict(position, rules=KOENIGSBERGERIN):
    return solve_position(rules, position, Limit(100_000)).verdict


def only_thorough(capacity):
    """In place of `attempts_for`: a single attempt, with every pruning and no move skipped."""
    return lambda variant, deals: [(capacity, thorough(next(attempts_for(variant, deals))[1]))]


def compare_with_unpruned_search(chance, stock, packs, games):
    """A wrong pruning can only turn a win into a loss, and the engine replays every win."""
    outcomes = Counter()
    for _ in range(games):
        rules = small_rules(chance, stock, packs)
        for _ in range(5):
            position = small_position(rules, chance)
            outcome = solve_position(rules, position, Limit(20_000)).verdict
            outcomes["knotted"] += knotted(rules, position)
            if outcome == "lost":
                outcome = unpruned_verdict(rules, position)
                assert outcome != "winnable", (rules.variant, position)
            outcomes[outcome] += 1
    return outcomes


@pytest.mark.parametrize("packs", [1, 2])
@pytest.mark.parametrize("stock", ["turned", "dealt"])
def test_an_unpruned_search_confirms_each_loss(monkeypatch, stock, packs):
    monkeypatch.setattr(search, "attempts_for", only_thorough(20_000))
    outcomes = compare_with_unpruned_search(random.Random(f"{stock} {packs}"), stock, packs, 250)
    assert min(outcomes["winnable"], outcomes["lost"]) > 150
    assert outcomes["knotted"] > 20


def cramped_positions(name, deals):
    """Positions with one to three deals to come, after hasty play."""
    for number in range(1, deals + 1):
        chance, game = random.Random(number), Game.deal(name, number)
        while len(game.position.stock.down) > 8:
            hasty_decision(game, chance) or game.play("d")
            if 0 < len(game.position.stock.down) <= 24:
                yield game.position, game.rules


@pytest.mark.parametrize("name", ["koenigsbergerin", "gypsy"])
def test_lids_lose_no_win(monkeypatch, name):
    cases = list(cramped_positions(name, 100))
    monkeypatch.setattr(search, "attempts_for", only_thorough(5_000))
    plain = [verdict(*case) for case in cases]
    monkeypatch.setattr(search, "ATTEMPTS_WITHOUT_LIDS", 0)
    pairs = Counter(zip(plain, (verdict(*case) for case in cases), strict=True))
    assert pairs["winnable", "lost"] == pairs["lost", "winnable"] == 0
    assert min(pairs["winnable", "winnable"], pairs["lost", "lost"]) > 10


def test_lids_prove_a_loss_that_is_too_large_without_them(monkeypatch):
    game = Game.deal("gypsy", 100167)
    assert solve(game, positions=20_000).verdict == "lost"
    monkeypatch.setattr(search, "ATTEMPTS_WITHOUT_LIDS", 1000)
    assert solve(game, positions=20_000).verdict == "unknown"


def test_looser_rules_win_a_deal_that_is_lost_under_the_games_own():
    assert solve(Game.deal("kontraer", 683)).verdict == "lost"
    assert solve(Game.deal("kontraer", 683, rules="back=yes")).verdict == "winnable"


def wins_with(position, choices):
    """Whether the engine can win by the moves that `choices(position)` offers."""
    waiting, known = [position], {position}
    while waiting:
        here = waiting.pop()
        if here.won:
            return True
        reached = {KOENIGSBERGERIN.apply(here, move) for move in choices(here)} - known
        known |= reached
        waiting += sorted(reached)
    return False


# The talon lists the last deal first, and each deal from column 8 to column 1. A four and then a
# three fall on column 8, and only a five beneath them lets the game go on.
FIVE_BELONGS_IN_COLUMN_8 = board(
    (2, 13, 13, 13, 2, 13, 13, 13),
    "3H 9H 3H 6H JH 10H 10H 7H  4H 8H JH 9H 4H 8H 7H 6H |",
    *["5H", "5H", "", "", "", "", "", ""],
)


def test_it_matters_which_empty_column_is_picked():
    def into_the_first_empty_column_only(position):
        empty = [number for number, pile in enumerate(position.piles) if number and not pile.up]
        moves = KOENIGSBERGERIN.legal_moves(position)
        return [move for move in moves if move.target not in empty[1:]]

    assert not wins_with(FIVE_BELONGS_IN_COLUMN_8, into_the_first_empty_column_only)
    assert verdict(FIVE_BELONGS_IN_COLUMN_8) == "winnable"


def test_a_tree_in_which_a_lid_moved_proves_no_loss(monkeypatch):
    """This deal can be won, but its first tree runs out after a few hundred nodes."""
    monkeypatch.setattr(search, "attempts_for", only_thorough(20_000))
    monkeypatch.setattr(search, "ATTEMPTS_WITHOUT_LIDS", 0)
    assert solve(Game.deal("gypsy", 100106)).verdict == "unknown"


def test_it_matters_which_twin_goes_up():
    position = board(
        (10, 9, 10, 10, 9, 9, 10, 10),
        *("", "10H JH", "10D JD JH", "QH KH", "QH KH", "QD KD", "10D JD QD KD"),
        *("JS JS QS QS KS KS", "JC JC QC QC KC KC"),
    )
    assert verdict(position) == "winnable"
    assert verdict(KOENIGSBERGERIN.apply(position, Move("up", 2))) == "lost"


def test_an_ace_stays_down_as_the_base_for_a_king():
    rules = rules_for("kontraer", 3)
    piles = "6D", "AD 8S JS 10H | KC", "7C KS KD | JC", "7D | QD", "7S 6C QH 9S JH | KH QS JD"
    position = board((5, 0, 0, 0), "6S 9D AC", *piles, "9C 8C 8D 10D | AS", "10C 10S | QC")
    assert verdict(position, rules) == "winnable"
    ace_up = rules.apply(position, Move.parse("6-f"))
    assert verdict(ace_up, rules) == unpruned_verdict(rules, ace_up) == "lost"


@pytest.mark.parametrize(
    ("heights", "back", "safe"),
    [
        ((4, 0, 4, 4), "no", True),
        ((4, 0, 4, 4), "yes", False),  # the four of spades may come back for the three of diamonds
        ((4, 2, 3, 3), "yes", True),
        ((4, 1, 3, 3), "no", False),
        ((4, 4, 2, 4), "no", False),
    ],
)
def test_a_card_stays_down_while_another_may_need_it(heights, back, safe):
    rules = rules_for("klondike", rules=f"back={back}")
    setups, boards = encode(rules, board(heights, "", "5H", *[""] * 6))
    assert bool(safe_move(setups[0], boards[0])) == safe


@pytest.mark.parametrize(("stock", "cost"), [("dealt", "split_cost"), ("turned", "back_cost")])
def test_an_attempt_that_skips_moves_proves_no_loss(monkeypatch, stock, cost):
    def skipping(variant, deals):
        _, style = next(iter(attempts_for(variant, deals)))
        return [(20_000, style._replace(**{"split_cost": 0, "back_cost": 0, cost: NEVER}))]

    chance, lost = random.Random(1), []
    while len(lost) < 60:
        rules = small_rules(chance, stock, 1)
        if verdict(position := small_position(rules, chance), rules) == "lost":
            lost.append((position, rules))
    monkeypatch.setattr(search, "attempts_for", skipping)
    assert {verdict(*case) for case in lost} == {"lost", "unknown"}


def encoded(*piles):
    return encode(KOENIGSBERGERIN, board((1,) * 8, "", *piles, *[""] * (8 - len(piles))))


@pytest.mark.parametrize(
    ("one", "other", "alike_from"),
    [
        (["7H", "8S 2D"], ["7H", "8S 2D"], IN_ORDER),
        (["7H", "8S 2D"], ["", "8S 2D", "7H"], ANY_ORDER),
        (["2D 8S 7H", "8C"], ["2D 8S", "8C 7H"], ANY_BASES),
        (["8S 7H 2D", "8C 3D"], ["8S 2D", "8C 7H 3D"], None),
        (["7H", "7H", "8S 8S"], ["7H", "8S", "8S 7H"], None),
    ],
)
def test_degrees_of_likeness(one, other, alike_from):
    (setups, ones), (_, others) = encoded(*one), encoded(*other)
    for likeness in IN_ORDER, ANY_ORDER, ANY_BASES:
        alike = are_alike(setups[0], ones[0], others[0], likeness)
        assert alike == (alike_from is not None and likeness >= alike_from)
        assert alike == (len({fingerprint(setups[0], b[0], likeness) for b in (ones, others)}) == 1)


def test_what_lies_beneath_a_lid_does_not_count():
    (setups, ones), (_, others) = encoded("7H 2D", "8S 9C"), encoded("8S 2D", "7H 9C")
    (_, joined), setup = encoded("3S 2D", "7H 9C"), setups[0]
    assert not are_alike(setup, ones[0], others[0], IN_ORDER)
    setup.has_lids, setup.moved_with = True, [1] * CARD_CODES
    assert are_alike(setup, ones[0], others[0], IN_ORDER)
    assert fingerprint(setup, ones[0], IN_ORDER) == fingerprint(setup, others[0], IN_ORDER)
    assert not are_alike(setup, ones[0], joined[0], IN_ORDER)


def test_a_card_in_a_top_run_is_not_as_good_as_beneath_a_lid():
    (setups, ones), (_, others) = encoded("5C KD QS", "7H 9C"), encoded("5C KD", "QS 7H 9C")
    setups[0].has_lids, setups[0].moved_with = True, [1] * CARD_CODES
    assert not are_alike(setups[0], ones[0], others[0], ANY_BASES)


def test_equal_fingerprints_do_not_make_positions_equal():
    setups, one = encoded("7H", "8S")
    other, table = encoded("7H 8S").boards, Array.zeros(int64, 8)
    nodes = Array.from_bytes(Board, bytes(one.bytes) + bytes(other.bytes), 2)
    assert enter(setups[0], table, nodes, 0, IN_ORDER) != NO_NODE
    assert enter(setups[0], table, nodes, 0, IN_ORDER) == NO_NODE
    # Swapped, the table's entry has this fingerprint and other cards.
    nodes.bytes[:] = bytes(other.bytes) + bytes(one.bytes)
    assert enter(setups[0], table, nodes, 1, IN_ORDER) != NO_NODE
