"""The Konträr coach: the best-looking ways to a new card, tried on guesses at the unseen cards.

Following it never goes in circles, even with no memory between hints. A player who keeps to the
plan made at the last new card is given the rest of that plan. For one who has left it, the ways
are ranked from the last position that no move can go back behind, so the ranking stays put while
cards only move between piles. Each step then leaves the chosen way in sight and one step shorter.
"""

import random
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from geduld.engine.moves import Move
from geduld.engine.position import Cards, Position
from geduld.solver.kontraer.best_first import Search, find_win, new_search
from geduld.solver.kontraer.board import STATE_WORDS, STOCK, Deal, Words, bit, encode
from geduld.solver.kontraer.lookahead import (
    KIND,
    LAST_STEP,
    NODE,
    PLAYOUT_NODES,
    SCORE,
    Outlook,
    explore,
    is_all_seen,
    new_outlook,
    take_way,
    take_way_in_each,
    wins_among,
)
from geduld.solver.kontraer.moves import decode
from geduld.solver.kontraer.shortening import shorten
from geduld.solver.kontraer.tree import steps_to
from geduld.solver.kontraer.weights import FITTED, Weights
from geduld.solver.limits import Limits
from geduld.solver.seen import UNSEEN, Seen

BREADTH = 300
NODES = 1 << 15
SHORTLIST = 6
ROUNDS = (12, 20, 32)
"""How many guesses each round tries. The worse half of the kinds is dropped after each."""
POINTS_PER_WIN = 30
ENDING_POSITIONS = 400_000
_FAVOURED = 1 << 30

_Room = tuple[Outlook, Search]


def plan(seen: Seen) -> tuple[Move, ...]:
    """The moves up to the next new card or to the win; none if there is no way on."""
    level = seen.rules.level or 1
    intended = _fresh_plan(seen.anchor, level, seen.unseen, seen.shuffled)
    if intended[: len(seen.trail)] == seen.trail:
        return intended[len(seen.trail) :]
    deal, state = encode(seen.position, level)
    if not seen.unseen:
        return _card_by_card(deal, state)
    ranking = _rank_kinds(_point_of_no_return(seen), level, seen.unseen, seen.shuffled)
    return _best_way(deal, state, ranking)


def shuffle_helps(seen: Seen) -> bool:
    """Whether there would be a way on with every card of the big pile within reach."""
    if seen.rules.level == 1:
        return False
    deal, state = encode(seen.position, level=1)
    if is_all_seen(state):
        return find_win(deal, state, Limits(positions=ENDING_POSITIONS))[0] == "winnable"
    return explore(deal, new_outlook(NODES), state, FITTED, 0) > 0


@lru_cache(maxsize=16)
def _fresh_plan(position: Position, level: int, unseen: Cards, shuffled: Cards) -> tuple[Move, ...]:
    deal, state = encode(position, level)
    if unseen:
        return _best_way(deal, state, _rank_kinds(position, level, unseen, shuffled))
    _, steps = find_win(deal, state, Limits(positions=ENDING_POSITIONS))
    return decode(shorten(deal, state, steps))


def _point_of_no_return(seen: Seen) -> Position:
    """The position after the last move that put a card up or took one from the big pile."""
    point = position = seen.anchor
    for move in seen.trail:
        position = seen.rules.apply(position, move)
        if move.kind == "up" or (move.kind == "build" and move.source == STOCK):
            point = position
    return point


def _best_way(deal: Deal, state: Words, ranking: tuple[int, ...]) -> tuple[Move, ...]:
    """The best-looking way of the best kind that is within reach."""
    outlook = new_outlook(NODES)
    ways = outlook.ways[: explore(deal, outlook, state, FITTED, BREADTH)]
    if not len(ways):
        return ()
    scores = ways[:, SCORE].copy()
    for place, kind in enumerate(reversed(ranking), 1):
        scores[ways[:, KIND] == kind] += place * _FAVOURED
    return decode(_steps_of(outlook, int(scores.argmax())))


@lru_cache(maxsize=16)
def _rank_kinds(position: Position, level: int, unseen: Cards, shuffled: Cards) -> tuple[int, ...]:
    """The most promising kinds of way, the one that wins most playouts first."""
    deal, state = encode(position, level)
    outlook = new_outlook(NODES)
    ways = outlook.ways[: explore(deal, outlook, state, FITTED, BREADTH)]
    running = _shortlist(ways)
    points = {way: int(ways[way, SCORE]) for way in running}
    room = new_outlook(PLAYOUT_NODES), new_search(PLAYOUT_NODES)
    chance = random.Random(0)
    dropped: list[int] = []
    for count in ROUNDS:
        if len(running) < 2:
            break
        guesses = _guesses(deal, position, unseen, shuffled, count, chance)
        for way in running:
            points[way] += POINTS_PER_WIN * _wins(guesses, level, outlook, way, room)
        running.sort(key=lambda way: -points[way])
        kept = (len(running) + 1) // 2
        running, dropped = running[:kept], running[kept:] + dropped
    return tuple(int(ways[way, KIND]) for way in running + dropped)


def _shortlist(ways: Words) -> list[int]:
    """The best way of each of the best-looking kinds."""
    best: dict[int, int] = {}
    for way in np.argsort(-ways[:, SCORE], kind="stable").tolist():
        best.setdefault(ways[way, KIND], way)
        if len(best) == SHORTLIST:
            break
    return list(best.values())


def _guesses(
    deal: Deal, position: Position, unseen: Cards, shuffled: Cards, count: int, chance: random.Random
) -> Words:
    """Versions of `deal.cards` with the unseen cards dealt at random to where they can be."""
    big_pile = position.stock.up + position.stock.down[::-1]
    rows = [big_pile, *(pile.down for pile in position.piles[1:])]
    gaps = [(n, i) for n, row in enumerate(rows) for i, card in enumerate(row) if card == UNSEEN]
    anywhere = [bit(card) for card in unseen if card not in shuffled]
    in_stock = [bit(card) for card in shuffled]
    others_in_stock = big_pile.count(UNSEEN) - len(shuffled)
    fillings = []
    for _ in range(count):
        chance.shuffle(anywhere)
        stock = in_stock + anywhere[:others_in_stock]
        chance.shuffle(stock)
        fillings.append(stock + anywhere[others_in_stock:])
    guesses = np.repeat(deal.cards[np.newaxis], count, axis=0)
    piles, places = zip(*gaps, strict=True)
    guesses[:, piles, places] = fillings
    return guesses


def _wins(guesses: Words, level: int, outlook: Outlook, way: int, room: _Room) -> int:
    """How many of the guessed deals are won after this way."""
    states = np.empty((len(guesses), STATE_WORDS), np.int64)
    take_way_in_each(guesses, level, outlook, way, states)
    return wins_among(guesses, level, states, *room, FITTED)


def _card_by_card(deal: Deal, state: Words) -> tuple[Move, ...]:
    """A win with all cards seen, always by the nearest card that can go up without losing it.

    Unlike the solver's line, this one stays the same when it is asked for again along the way.
    """
    limits = Limits(positions=ENDING_POSITIONS)
    outlook, steps = new_outlook(NODES), []
    verdict, rest = find_win(deal, state, limits)
    while verdict == "winnable" and rest:
        verdict, after = "unknown", state.copy()
        for way in _nearest_first(deal, outlook, state):
            take_way(deal, outlook, way, after)
            verdict, rest = find_win(deal, after, limits)
            if verdict != "lost":
                steps += _steps_of(outlook, way)
                break
        state = after
    return decode(steps) if verdict == "winnable" else ()


def _nearest_first(deal: Deal, outlook: Outlook, state: Words) -> Iterator[int]:
    """All ways, of which the far ones are looked for only if they are asked for."""
    near = explore(deal, outlook, state, FITTED, 0)
    yield from range(near)
    yield from range(near, explore(deal, outlook, state, FITTED, NODES))


def _steps_of(outlook: Outlook, way: int) -> list[int]:
    return [*steps_to(outlook.tree, outlook.ways[way, NODE]), int(outlook.ways[way, LAST_STEP])]


def compile_coach(position: Position) -> None:
    """Call each compiled function of the coach once, on a position that has a way on."""
    deal, state = encode(position, level=1)
    outlook, spare = new_outlook(PLAYOUT_NODES), new_outlook(PLAYOUT_NODES)
    is_all_seen(state)
    explore(deal, outlook, state, FITTED, 0)
    take_way(deal, outlook, 0, state)
    _wins(deal.cards[np.newaxis], 1, outlook, 0, (spare, new_search(PLAYOUT_NODES)))
