"""The compiled board and move generator against the engine, under random house rules."""

import random

import pytest

from geduld.engine.catalogue import CATALOGUE
from geduld.engine.moves import DRAW
from geduld.engine.rules import Rules
from geduld.solver.kernels.board import moves as compiled
from geduld.solver.kernels.board.cards import FACE_DOWN, IN_STOCK, is_won
from geduld.solver.kernels.board.encoding import card_codes, decode, encode
from geduld.solver.kernels.board.heap import pop, push
from geduld.solver.runtime.arrays import Array, int64
from tests.support import defined, random_definition, random_variant


def listed(setup, board):
    room = Array.empty(int64, compiled.MOST_MOVES)
    moves = room[: compiled.list_moves(setup, board, room)].tolist()
    return moves + [compiled.ONE_DRAW] * compiled.can_draw(setup, board)


def picture(setup, board):
    """All that a board says, without which twin is which."""
    piles = []
    for link in board.free[1 : setup.piles + 1].tolist():
        piles.append([])
        while link:
            piles[-1].append(link & ~1)
            link = int(board.below[link % FACE_DOWN])
    stock = setup.stock[: setup.stock_size].tolist()
    stock = [card & ~1 for card in stock if board.below[card] == IN_STOCK]
    counts = board.low.tolist(), board.high.tolist(), board.left, board.turned, board.redeals
    return piles, stock, board.free[0] & 126, counts


def effects(rules, position, moves):
    """Single moves, without which of two equal foundations gives a card back."""
    return {
        (move.kind, rules.full_foundations[index][position.foundations[index] - 1], move.target)
        if (index := move.source - 1) >= 0 and move.kind == "back"
        else move
        for move in moves
    }


def reached_by_drawing(rules, position):
    """For each number of face-up cards, the position in which drawing first leads to it."""
    reached = {}
    while len(position.stock.up) not in reached:
        reached[len(position.stock.up)] = position
        if rules.variant.cards_turned and rules.can_draw(position):
            position = rules.apply(position, DRAW)
    for _ in range(len(position.stock.down) + 1):
        if rules.variant.cards_turned and rules.can_draw(position):
            position = rules.apply(position, DRAW)
            reached.setdefault(len(position.stock.up), position)
    return reached.values()


def compare_in_random_play(rules, chance, length):
    """Returns the kinds of move that were made."""
    kinds = set()
    position = rules.lay_out(tuple(chance.sample(rules.pack, len(rules.pack))))
    setup, board = (array[0] for array in encode(rules, position))
    for _ in range(length):
        lines = {move: decode(rules, position, [move]) for move in listed(setup, board)}
        singles = [line[0] for line in lines.values() if len(line) == 1]
        expected = effects(rules, position, rules.legal_moves(position))
        assert effects(rules, position, singles) == expected
        assert len(singles) == len(expected)
        from_stock = sum(
            move.source == 0 and move != DRAW
            for there in reached_by_drawing(rules, position)
            for move in rules.legal_moves(there)
        )
        last = [line[-1] for line in lines.values()]
        assert sum(move.source == 0 and move != DRAW for move in last) == from_stock
        if not lines:
            break
        move = chance.choice(list(lines))
        compiled.play(setup, board, move)
        for single in lines[move]:
            position = rules.apply(position, single)
            kinds.add(single.kind)
        assert picture(setup, board) == picture(*(part[0] for part in encode(rules, position)))
        assert is_won(setup, board) == position.won
    return kinds


@pytest.mark.parametrize("name", CATALOGUE)
def test_moves_and_their_results_are_the_engines(name):
    chance, kinds = random.Random(name), set()
    for _ in range(12):
        kinds |= compare_in_random_play(Rules(random_variant(chance, name)), chance, 80)
    assert kinds == {"build", "up", "draw", "back"}


def test_they_are_so_in_200_random_definitions():
    chance, kinds = random.Random(23), set()
    for number in range(200):
        variant = defined(random_definition(chance, small=number % 2 == 0))
        kinds |= compare_in_random_play(Rules(variant), chance, 25)
    assert kinds == {"build", "up", "draw", "back"}


def test_cards_are_ranked_as_on_the_piles():
    codes = card_codes(random_variant(random.Random(1), "kontraer"))
    assert [str(card) for card in sorted(codes, key=codes.get)][::16] == ["6H", "10H", "AH"]


def test_the_heap_gives_the_largest_key_first():
    keys = random.Random(1).choices(range(-50, 50), k=200)
    heap = Array.zeros(int64, len(keys) + 2)
    for key in keys:
        push(heap, key)
    assert [pop(heap) for _ in keys] == sorted(keys, reverse=True)
