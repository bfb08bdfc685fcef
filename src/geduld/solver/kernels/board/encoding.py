"""Translates between the engine's positions and moves and those of the compiled code."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from geduld.engine.cards import UNSEEN, Card
from geduld.engine.moves import DRAW, Move
from geduld.engine.position import Cards, Position
from geduld.engine.rules import Rules
from geduld.engine.variant import Variant
from geduld.solver.kernels.board.cards import (
    CARD_CODES,
    FACE_DOWN,
    GONE_UP,
    IN_STOCK,
    MOST_PILES,
    NO_CARD,
    UNLIMITED,
    Board,
    Boards,
    Setup,
    Setups,
)
from geduld.solver.kernels.board.moves import FOUNDATION, ONE_DRAW, unpack_move
from geduld.solver.runtime.arrays import Array
from geduld.solver.runtime.machine import kept


class Encoded(NamedTuple):
    """A position as two arrays of one record each."""

    setups: Setups
    boards: Boards


def encode(rules: Rules, position: Position) -> Encoded:
    """A position in which every card is known."""
    return encode_seen(rules, position, ())[0]


def encode_seen(rules: Rules, position: Position, unseen: Cards) -> tuple[Encoded, list[int]]:
    """A position with the `unseen` cards as placeholders in their order, and their codes."""
    codes, below = card_codes(rules.variant), [GONE_UP] * CARD_CODES
    placeholders: list[int] = []

    def place(cards: Cards) -> list[int]:
        placed = []
        for card in cards:
            code = codes[unseen[len(placeholders)] if card == UNSEEN else card]
            code += below[code] != GONE_UP
            below[code] = IN_STOCK
            placed.append(code)
            if card == UNSEEN:
                placeholders.append(code)
        return placed

    turned = len(position.stock.up)
    stock = place(position.stock.up + position.stock.down[::-1])
    free = [stock[turned - 1] if turned else NO_CARD]
    for down, up in position.piles[1:]:
        top = NO_CARD
        for height, code in enumerate(place(down + up)):
            below[code], top = top + FACE_DOWN * (0 < height <= len(down)), code
        free.append(top)
    setups, boards = _setups_for(rules.variant).copy(), Array.zeros(Board, 1)
    setup, board = setups[0], boards[0]
    setup.stock, setup.stock_size = stock, len(stock)
    board.below, board.free = below, free
    board.left, board.turned, board.redeals = len(stock), turned, position.redeals
    heights = position.foundations[:4], position.foundations[4:] or [setup.ranks] * 4
    board.low, board.high = list(map(min, *heights)), list(map(max, *heights))
    return Encoded(setups, boards), placeholders


@cache
def card_codes(variant: Variant) -> dict[Card, int]:
    """The code of each card's first copy."""
    ranks = enumerate(_pile_ranks(variant), 1)
    return {Card(rank, suit): order << 3 | suit << 1 for order, rank in ranks for suit in range(4)}


def _pile_ranks(variant: Variant) -> list[int]:
    """From lowest to highest. A rank that never lies on a pile comes first."""
    on_piles = variant.patience.pile_ranks
    return [
        *(rank for rank in variant.patience.foundation_ranks if rank not in on_piles),
        *on_piles,
    ]


@kept
def _setups_for(variant: Variant) -> Setups:
    patience, on_piles = variant.patience, _pile_ranks(variant)
    if len(patience.pile_sizes) > MOST_PILES or patience.packs > 2:
        raise ValueError(f"the search has room for {MOST_PILES} piles and two packs")
    setups = Array.zeros(Setup, 1)
    setup, ranks = setups[0], patience.foundation_ranks
    setup.piles, setup.packs = len(patience.pile_sizes), patience.packs
    setup.ranks, setup.fixed_height = len(ranks), patience.aces_up
    setup.cards_turned, setup.passes = variant.cards_turned or 0, variant.passes or UNLIMITED
    for fact in "any_run_moves", "only_highest_into_empty", "cards_come_back":
        setattr(setup, fact, getattr(variant, fact))
    setup.height_for = [-1, *map(ranks.index, on_piles)]
    setup.rank_at = [0, *(on_piles.index(rank) + 1 for rank in ranks)]
    return setups


def decode(rules: Rules, position: Position, line: Iterable[int]) -> tuple[Move, ...]:
    """The engine's moves for a line that starts in `position`."""
    moves: list[Move] = []
    for packed in line:
        draws, move = divmod(packed, ONE_DRAW)
        if draws:
            moves += [DRAW] * draws
        if move:
            moves.append(_decode_move(move))
    if rules.variant.cards_come_back and any(move.kind == "back" for move in moves):
        _choose_foundations(rules, position, moves)
    return tuple(moves)


@lru_cache(maxsize=1 << 14)
def _decode_move(move: int) -> Move:
    """A move back has its card's code as its source for now."""
    card, count, source, target = unpack_move(move)
    if source == FOUNDATION:
        return Move("back", card & ~1, target)
    return Move("up", source) if target == FOUNDATION else Move("build", source, target, count)


def _choose_foundations(rules: Rules, position: Position, moves: list[Move]) -> None:
    """Give each move back the number of a foundation that has its card on top."""
    codes = card_codes(rules.variant)
    for index, move in enumerate(moves):
        if move.kind == "back":
            tops = [
                codes[cards[height - 1]] if height else NO_CARD
                for cards, height in zip(rules.full_foundations, position.foundations, strict=True)
            ]
            moves[index] = Move("back", tops.index(move.source) + 1, move.target)
        position = rules.apply(position, moves[index])
