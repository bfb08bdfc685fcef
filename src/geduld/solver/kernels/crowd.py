"""A crowd of casual players, whose results rate a deal.

A player gives each move an appeal by rules of thumb, adds a random whim, and makes the most
appealing one. It plans nothing, takes nothing back, and reads no card that is face down. Every move
that it considers makes progress of some kind, so it never goes in circles.

All numbers are whole, so a deal has the same results on every computer. Any change here changes
ratings: run `python -m scripts.list_first_deals` afterwards.
"""

from geduld.engine.position import Position
from geduld.engine.rules import Rules
from geduld.solver.kernels.board.cards import (
    NO_CARD,
    STOCK,
    Board,
    Boards,
    Setup,
    Setups,
    base_kind,
    can_go_up,
    fits_empty,
    free_card,
    head_of,
    is_won,
    kind_of,
    lies_on_base,
    lies_on_face_down,
    rank_of,
    suit_of,
    under,
)
from geduld.solver.kernels.board.encoding import encode
from geduld.solver.kernels.board.moves import (
    FOUNDATION,
    NO_MOVE,
    ONE_DRAW,
    can_draw,
    may_move_together,
    pack_move,
    play,
    unpack_move,
)
from geduld.solver.kernels.board.pruning import is_split, purpose_of_split, safe_move
from geduld.solver.runtime.arrays import Array, Integers, int64
from geduld.solver.runtime.calls import entry, kernel

MOST_TURNS = 1 << 12
_LEAST_WHIM, _TEMPERS = 48, 4
"""The span of the steadiest player's whims. It doubles from each temper to the next."""
_DRAW, _DESPERATE = 0, -10_000
"""What a move's appeal has to exceed: usually that of a draw, and in the end nothing at all."""


def crowd_results(rules: Rules, position: Position, players: int) -> tuple[int, int, int]:
    """How many of the players win from here, and the sums of their cards up and of their turns."""
    totals, line = Array.zeros(int64, 3), Array.empty(int64, MOST_TURNS)
    _let_play(*encode(rules, position), Array.empty(Board, 1), players, line, totals)
    wins, cards_up, turns = totals.tolist()
    return wins, cards_up, turns


@entry
def _let_play(
    setups: Setups, boards: Boards, room: Boards, players: int, line: Integers, totals: Integers
) -> None:
    for player in range(players):
        room[0] = boards[0]
        setup, board = setups[0], room[0]
        totals[2] += play_out(setup, board, player, line)
        totals[0] += is_won(setup, board)
        for suit in range(4):
            totals[1] += board.low[suit] + board.high[suit] * (setup.packs - 1)


@entry
def play_out(setup: Setup, board: Board, player: int, line: Integers) -> int:
    """Let one player play to the end. Writes the moves into `line`, and returns how many.

    A player who has been through the stock in vain takes any move, and then gives up.
    """
    idle, sequel = 0, NO_MOVE
    for turn in range(len(line)):
        one_pass = board.left // max(setup.cards_turned, 1) + 2
        may_draw = can_draw(setup, board)
        least = _DRAW if may_draw and idle < one_pass else _DESPERATE
        move = sequel or safe_move(setup, board) or _choose(setup, board, player, turn, least)
        if move == NO_MOVE and (idle > 2 * one_pass or not may_draw):
            return turn
        idle = idle + 1 if move == NO_MOVE and setup.cards_turned else 0
        sequel = purpose_of_split(setup, board, move) if is_split(board, move) else NO_MOVE
        line[turn] = move or ONE_DRAW
        play(setup, board, line[turn])
    return len(line)


@kernel
def _choose(setup: Setup, board: Board, player: int, turn: int, least: int) -> int:
    """The move that appeals most, or NO_MOVE if none appeals more than `least`."""
    best, bases = NO_MOVE, 0
    for pile in range(1, setup.piles + 1):
        bases |= 1 << kind_of(free_card(board, pile))
    for pile in range(STOCK, setup.piles + 1):
        card, count = free_card(board, pile), 1
        while card != NO_CARD:
            targets = _targets(setup, board, card, count, bases)
            for target in range(1, FOUNDATION + 1 if targets else 0):
                if targets >> target & 1:
                    move = pack_move(card, count, pile, target)
                    appeal = _appeal(setup, board, move, bases) + _whim(player, turn, move)
                    if appeal > least:
                        best, least = move, appeal
            card, count = under(board, card) if lies_on_base(board, card) else NO_CARD, count + 1
    return best


@kernel
def _targets(setup: Setup, board: Board, card: int, count: int, bases: int) -> int:
    """A bit for each place that `count` cards under this head may go to with some purpose.

    A run is split only to put up the card that this uncovers, and no whole pile goes into an empty
    one. `bases` has a bit for each kind of free card, and bit 0 for an empty pile.
    """
    targets = int(count == 1 and can_go_up(setup, board, card)) << FOUNDATION
    into_empty = fits_empty(setup, card) and under(board, card) != NO_CARD
    wanted = bases & (1 << base_kind(card) | into_empty)
    if not wanted or not may_move_together(setup, board, card, count):
        return targets
    if lies_on_base(board, card) and not can_go_up(setup, board, under(board, card)):
        return targets
    for pile in range(1, setup.piles + 1):
        kind = kind_of(free_card(board, pile))
        targets |= (wanted >> kind & 1) << pile
        wanted &= -1 if kind else -2  # one empty pile is as good as another
    return targets


@kernel
def _appeal(setup: Setup, board: Board, move: int, bases: int) -> int:
    """What speaks for the place that the cards go to, and for what they uncover."""
    card, _, source, target = unpack_move(move)
    if target == FOUNDATION:
        others = min(board.low[suit_of(card) ^ 2], board.low[suit_of(card) ^ 3])
        appeal = 60 - 12 * max(setup.height_for[rank_of(card)] - others, 0)
    elif free_card(board, target) == NO_CARD:
        appeal = 30 if rank_of(card) == setup.ranks else 8 * (rank_of(card) - setup.ranks)
    elif setup.height_for[rank_of(card)] > setup.height_for[rank_of(card) + 1]:
        appeal = -150  # a king would cover the ace that has to go up before it
    else:
        appeal = 60 + 4 * rank_of(card)
    if source == STOCK:
        return int(appeal + 10)
    if lies_on_face_down(board, card):
        return int(appeal + 60 + 6 * _depth(board, card))
    uncovered = under(board, card)
    if uncovered == NO_CARD:
        return int(appeal + 60)
    if lies_on_base(board, card):
        return int(appeal - 50 * (target != FOUNDATION))
    has_base = bases >> base_kind(head_of(board, uncovered)) & 1
    return int(appeal + (70 if has_base or can_go_up(setup, board, uncovered) else 20))


@kernel
def _depth(board: Board, card: int) -> int:
    """How many cards lie under this one."""
    depth = 0
    while under(board, card) != NO_CARD:
        card, depth = under(board, card), depth + 1
    return depth


@kernel
def _whim(player: int, turn: int, move: int) -> int:
    """A number around 0 that looks random. It does not depend on which twin a card is."""
    mixed = ((player << 12 | turn) * 4099 + (move & 0xFFF)) * 0x2C1B3C6D & 0x7FFFFFFF
    mixed = (mixed ^ mixed >> 15) * 0x297A2D39 & 0x7FFFFFFF
    span = _LEAST_WHIM << player % _TEMPERS
    return (mixed * span >> 31) - span // 2
