"""Patiences of a few ranks and piles, and a search of them that prunes nothing."""

import numpy as np

from geduld.engine.house_rules import VALUES, HouseRules
from geduld.engine.patience import Patience
from geduld.engine.rules import Rules
from geduld.engine.variant import Variant
from geduld.solver.compiler.lowering import dtype_of
from geduld.solver.kernels.board.cards import CARD_CODES, Board, deals_left, is_won
from geduld.solver.kernels.board.encoding import encode
from geduld.solver.kernels.board.moves import MOST_MOVES, ONE_DRAW, can_draw, list_moves, play
from geduld.solver.kernels.proof.relaxation import Relaxed, is_knotted, note_root
from geduld.solver.runtime.arrays import Array
from scripts.fit_coach.compiling import allocating


def small_rules(chance, stock, packs, **fixed):
    """A small game in which every fact and every other house rule is chosen at random."""
    ranks = tuple(range(1, chance.choice([4, 5, 6] if packs == 1 else [3, 4]) + 1))
    ace_high, aces_up = chance.choice([(False, False)] * 3 + [(True, False), (False, True)])
    piles = chance.choice([3, 4, 4, 5])
    cards = 4 * packs * (len(ranks) - aces_up)
    sizes = [1] * piles
    for _ in range(cards - piles - chance.randint(2, min(9, cards - piles))):
        sizes[chance.randrange(piles)] += 1
    house = {rule: chance.choice(VALUES[rule]) for rule in ("empty", "back")}
    if stock == "turned":
        house |= {rule: chance.choice(VALUES[rule]) for rule in ("runs", "passes")}
    patience = Patience(
        name="small",
        title="Small",
        packs=packs,
        pile_sizes=tuple(sizes),
        stock=stock,
        own_rules=HouseRules(**house | fixed),
        levels=(1, 2, 3) if stock == "turned" else (),
        foundation_ranks=ranks,
        pile_ranks=ranks[1:] + ranks[:1] if ace_high else ranks[aces_up:],
        aces_up=aces_up,
        face_down=stock == "turned" or chance.random() < 0.5,
    )
    level = chance.choice(patience.levels or [None])
    return Rules(Variant(patience, level, patience.own_rules))


def small_position(rules, chance):
    """A deal after some random moves, of which few go up."""
    position = rules.lay_out(tuple(chance.sample(rules.pack, len(rules.pack))))
    for _ in range(chance.choice([0, 3, 8, 20])):
        if moves := rules.legal_moves(position):
            position = rules.apply(position, chance.choice(moves))
    return position


def knotted(rules, position):
    """Whether the relaxation alone proves the position lost."""
    (setup,), (root,) = encode(rules, position)
    tally = Array.zeros(Relaxed, 1)[0]
    note_root(setup, root, tally)
    return not deals_left(setup, root) and is_knotted(setup, root, root, tally)


def unpruned_verdict(rules, position, capacity=3000):
    """The verdict of a search of every single move, which skips nothing but exact repeats.

    It uses only the move generator, which is compared with the engine.
    """
    setups, boards = encode(rules, position)
    nodes = np.empty(capacity + MOST_MOVES, dtype_of(Board))
    return ("lost", "winnable", "unknown")[_try_everything(setups, boards, nodes, capacity)]


@allocating
def _try_everything(setups, boards, nodes, capacity):
    setup, nodes[0] = setups[0], boards[0]
    moves, known, size = np.empty(MOST_MOVES, np.int64), {_digest(setup, nodes[0])}, 1
    for index in range(capacity):
        if index == size:
            return 0
        if is_won(setup, nodes[index]):
            return 1
        if size >= capacity:
            break
        count = list_moves(setup, nodes[index], moves)
        moves[count] = ONE_DRAW
        for move in moves[: count + can_draw(setup, nodes[index])]:
            if move <= ONE_DRAW:
                nodes[size] = nodes[index]
                play(setup, nodes[size], move)
                known.add(_digest(setup, nodes[size]))
                size = len(known)
    return 2


@allocating
def _digest(setup, board):
    """The piles count in their order only while cards are dealt; `below` says all the rest."""
    digest = board.redeals * 128 + board.turned
    for card in range(CARD_CODES):
        digest = (digest ^ digest >> 31) * 0x2545F4914F6CDD1D + board.below[card]
    for card in board.free[: len(board.free) * (board.left > 0 and not setup.cards_turned)]:
        digest = (digest ^ digest >> 31) * 0x2545F4914F6CDD1D + card
    return digest
