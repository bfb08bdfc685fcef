"""Decides whether any sequence of moves can still make progress.

Progress is a card going up for the first time, being turned over, leaving the big pile or being
dealt. The question is asked after every move, so both searches here are bounded. One that is cut
off answers "not stuck".
"""

from collections.abc import Iterator
from typing import NamedTuple

from geduld.engine.cards import UNSEEN, Card
from geduld.engine.moves import Move
from geduld.engine.position import Cards, Pile, Position
from geduld.engine.rules import Rules

MAX_MOVES_TRIED = 100
MAX_STATES_COUNTED = 400


def is_stuck(rules: Rules, position: Position, highest: tuple[int, ...] = ()) -> bool:
    """True only if it is certain that no sequence of moves makes progress.

    `highest` says how many cards the foundations once held, if some have come back since.
    """
    variant, now = rules.variant, position.foundations
    if position.stock.down and (not rules.patience.big_pile or UNSEEN in position.stock.down):
        return False
    if not variant.cards_come_back and rules.up_moves(position):
        return False
    all_open = not position.stock.up and not any(pile.down for pile in position.piles)
    plain = not (variant.cards_come_back or variant.only_highest_into_empty)
    if all_open and plain and variant.any_run_moves:
        return _stuck_by_counting(rules, position)
    if any(map(rules.has_place_for(position), big_pile_tops(rules, position))):
        return False
    return _stuck_by_trying(rules, position, highest or now)


def highest_so_far(highest: tuple[int, ...], heights: tuple[int, ...]) -> tuple[int, ...]:
    """The greater of two sets of heights. A suit's foundations are compared from low to high."""

    def sorted_by_suit(heights: tuple[int, ...]) -> list[int]:
        return [
            h for pack in zip(*(sorted(heights[s::4]) for s in range(4)), strict=True) for h in pack
        ]

    return tuple(map(max, sorted_by_suit(highest), sorted_by_suit(heights)))


def _stuck_by_trying(rules: Rules, position: Position, highest: tuple[int, ...]) -> bool:
    """Try the moves between the numbered piles, whose order is irrelevant, and the foundations.

    Turning the big pile does not affect those moves, so it is left out of the search. Every card
    that turning can bring to the top counts as playable all the time. The caller has seen that
    none of them has a place at the start.
    """
    offered = set(big_pile_tops(rules, position))
    start = position.with_pile(0, Pile((), ()))
    waiting, known, tried = [start], {(start.foundations, *sorted(start.piles))}, 0
    while waiting:
        here = waiting.pop()
        moves = rules.legal_moves(here)
        tried += len(moves)
        if tried > MAX_MOVES_TRIED or any(_uncovers(here, move) for move in moves):
            return False
        for move in moves:
            after = rules.apply(here, move)
            if move.kind == "up" and _is_higher(after.foundations, highest, position.foundations):
                return False
            if any(map(rules.has_place_for(after), offered)):
                return False
            if (shape := (after.foundations, *sorted(after.piles))) not in known:
                known.add(shape)
                waiting.append(after)
    return True


def big_pile_tops(rules: Rules, position: Position) -> Iterator[Card]:
    """The cards that drawing alone brings to the top of the big pile."""
    turned = set()
    while (count := len(position.stock.up)) not in turned:
        turned.add(count)
        yield from position.stock.up[-1:]
        position = rules.draw(position) if rules.can_draw(position) else position


def _is_higher(heights: tuple[int, ...], *before: tuple[int, ...]) -> bool:
    highest = highest_so_far(*before)
    return highest_so_far(highest, heights) != highest


def _uncovers(position: Position, move: Move) -> bool:
    if move.kind == "back":
        return False
    down, up = position.piles[move.source]
    return bool(down) and move.count == len(up)


class _Run(NamedTuple):
    """A longest run in a column. Cards of the same rank and colour are of one kind."""

    last: int
    """The kind of the lowest card."""
    base: int
    """The kind that the highest card may lie on."""
    wanted: list[int]
    """The kinds of those cards that fit a foundation."""


def _stuck_by_counting(rules: Rules, position: Position) -> bool:
    """Search a table where all cards are face up and any run may move.

    Moving a run from one fitting card to another, or between such a card and an empty column, can
    always be taken back. All positions that differ by such moves form one state, which says how
    many runs have left each column. Only moving a whole run off a card that it does not fit leads
    to a new state.

    Within a state, `spare[kind]` counts the cards of a kind in the top runs, less the cards that
    would like to lie on them. If it is positive, any card of that kind can be made free. If it is
    negative, that many runs need a column of their own.
    """
    columns = [list(_runs(rules, position, up)) for _, up in position.piles[1:] if up]
    spare, wanted = [0] * 2 * (len(rules.pile_ranks) + 1), []
    for runs in columns:
        _expose(runs, 0, spare)
        wanted += runs[0].wanted
    waiting = [((0,) * len(columns), spare, wanted)]
    known = set()
    while waiting:
        gone, spare, wanted = waiting.pop()
        buried = [n for n, runs in enumerate(columns) if gone[n] < len(runs) - 1]
        has_empty = rules.patience.piles - len(buried) + sum([n for n in spare if n < 0]) > 0
        if any(has_empty or spare[kind] > 0 for kind in wanted):
            return False
        for n in buried:
            base = columns[n][gone[n]].base
            if not has_empty and spare[base] <= 0:
                continue
            if (state := (*gone[:n], gone[n] + 1, *gone[n + 1 :])) not in known:
                known.add(state)
                after = spare.copy()
                after[base] -= 1
                _expose(columns[n], state[n], after)
                waiting.append((state, after, wanted + columns[n][state[n]].wanted))
        if len(known) > MAX_STATES_COUNTED:
            return False
    return True


def _expose(runs: list[_Run], index: int, spare: list[int]) -> None:
    """Count in a run that has come to the top. All its cards but the last carry a card already."""
    spare[runs[index].last] += 1
    if index == len(runs) - 1:
        spare[runs[index].base] -= 1  # it lies on the bare table, which it may leave and retake


def _runs(rules: Rules, position: Position, cards: Cards) -> Iterator[_Run]:
    """A column's runs, starting with the one that ends at the free card."""
    while length := rules.run_length(cards):
        cards, run = cards[:-length], cards[-length:]
        wanted = [_kind(rules, card) for card in run if rules.foundations_for(position, card)]
        yield _Run(_kind(rules, run[-1]), (_kind(rules, run[0]) + 2) ^ 1, wanted)


def _kind(rules: Rules, card: Card) -> int:
    """Two numbers for each rank, so that `(kind + 2) ^ 1` is one higher and of the other colour."""
    return 2 * rules.pile_ranks.index(card.rank) + card.red
