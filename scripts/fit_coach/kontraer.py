"""Fits the network of the coach for Konträr's own rules.

Temporal-difference learning: the network plays its best-looking way, and each estimate is pulled
towards the estimates that followed it and the game's result.
"""

from itertools import cycle, islice
from typing import Any

import numpy as np

from geduld.engine.variant import Variant
from geduld.solver.kernels.kontraer.board import (
    CARDS,
    FIRST_PASS,
    FOUNDATION,
    ONE_FACE_DOWN,
    PLACES,
    STOCK,
    STOCK_PLACES,
    Deal,
    copy_state,
)
from geduld.solver.kernels.kontraer.features import FACT_ROWS, TABLE_ROWS, describe
from geduld.solver.kernels.kontraer.judgement import WEIGHTS_FILE, new_network
from geduld.solver.kernels.kontraer.lookahead import (
    GLANCE_BREADTH,
    GLANCE_NODES,
    LAST_STEP,
    POINTS,
    SCORE,
    Outlook,
    Workspace,
    best_way,
    chance_of,
    ending_is_won,
    explore,
    glance,
    is_all_seen,
    new_outlook,
    new_room,
    trace_way,
)
from geduld.solver.kernels.kontraer.moves import ONE_DRAW, parts, play, play_and_turn
from geduld.solver.kernels.kontraer.tree import ROOT, wound_on
from geduld.solver.kernels.network import Weights
from geduld.solver.runtime.arrays import Integers
from scripts.fit_coach.compiling import allocating
from scripts.fit_coach.learning import (
    CHOSEN,
    GAMES_PER_ROUND,
    RIVAL,
    Numbers,
    Options,
    Recipe,
    fit,
    note_facts,
    note_targets,
)

GAMES = 300_000
RECIPE = Recipe(TABLE_ROWS, FACT_ROWS, items=CARDS + 1, rate=8e-4, contrast=2.0)
LEVELS = (3, 3, 3, 3, 3, 3, 3, 3, 2, 1)
TRACE = 0.4
AS_GOOD_AS_WON = 0.975
"""Above this estimate a game may be broken off, as little is left to learn from it."""
NOISE = 0.3
"""How much noise, in log odds, is added to the scores when a rival is picked."""


def run(variant: Variant, options: Options) -> None:
    """Fit at all levels, and write."""
    outlook = new_outlook(GLANCE_NODES)

    def play_round(weights: Weights, turns: Numbers) -> tuple[int, float]:
        room, noted, wins = new_room(new_network(weights)), 0, 0.0
        for level in islice(cycle(LEVELS), GAMES_PER_ROUND):
            count, won = _play(_shuffled_deal(level, room.state), outlook, room, turns[noted:])
            noted, wins = noted + count, wins + won
        return noted, wins

    fit(RECIPE, play_round, WEIGHTS_FILE, GAMES, options)


@allocating
def _shuffled_deal(level: int, state: Integers) -> Deal:
    pack = 1 << np.random.permutation(CARDS)
    cards: Any = np.zeros((FOUNDATION, STOCK_PLACES), np.int64)
    dealt = 0
    for pile in range(FOUNDATION):
        for place in range(pile or STOCK_PLACES):
            cards[pile, place] = pack[dealt]
            dealt += 1
        state[pile] = (pile - 1) * ONE_FACE_DOWN + pack[dealt - 1]
    state[STOCK], state[FOUNDATION] = PLACES | 1 << STOCK_PLACES | FIRST_PASS, 0
    return Deal(cards, level)


@allocating
def _play(deal: Deal, outlook: Outlook, room: Workspace, turns: Numbers) -> tuple[int, float]:
    """Play a game from `room.state`, note its turns, and return their number and the result."""
    count, result = 0, 0.0
    while True:
        if is_all_seen(room.state):
            result = 1.0 if ending_is_won(deal, room.search, room.state) else 0.0
            break
        found = explore(deal, outlook, room.state, room.network, GLANCE_BREADTH)
        if found == 0:
            break
        best = best_way(outlook, found)
        chance = chance_of(outlook.ways[best, SCORE])
        if chance > AS_GOOD_AS_WON and np.random.random() < 0.5:
            result = chance
            break
        if count:
            turns[count - 1].next_chances[CHOSEN] = chance
        turn = turns[count]
        turn.counts[RIVAL] = 0
        if found > 1 and chance < AS_GOOD_AS_WON:
            rival = _rival_of(outlook, found, best)
            alike = _showing_the_same(deal, outlook, best, rival)
            _take_and_note(alike, outlook, rival, room, turn, RIVAL)
            turn.next_chances[RIVAL] = glance(alike, room, GLANCE_BREADTH)[0]
        _take_and_note(deal, outlook, best, room, turn, CHOSEN)
        count += 1
    if count:
        turns[count - 1].next_chances[CHOSEN] = result
    note_targets(turns[:count], TRACE)
    return count, result


@allocating
def _rival_of(outlook: Outlook, found: int, best: int) -> int:
    """A way that looks good. Those that show another card than the best one are preferred."""
    rival, highest = best, -np.inf
    for way in range(found):
        score = outlook.ways[way, SCORE] / POINTS + NOISE * np.random.gumbel(0.0, 1.0)
        if _showing(outlook, way) != _showing(outlook, best):
            score += NOISE
        if way != best and score > highest:
            rival, highest = way, score
    return rival


@allocating
def _showing(outlook: Outlook, way: int) -> int:
    return parts(outlook.ways[way, LAST_STEP])[0]


@allocating
def _showing_the_same(deal: Deal, outlook: Outlook, way: int, rival: int) -> Deal:
    """The deal with two face-down cards swapped, so that the rival turns up the way's card."""
    one, other = _showing(outlook, way), _showing(outlook, rival)
    cards, state = deal.cards.copy(), outlook.tree.states[ROOT]
    if one != STOCK and other != STOCK:
        here, there = (one, (state[one] >> CARDS) - 1), (other, (state[other] >> CARDS) - 1)
        cards[here], cards[there] = cards[there], cards[here]
    return Deal(cards, deal.level)


@allocating
def _take_and_note(
    deal: Deal, outlook: Outlook, way: int, room: Workspace, turn: Any, side: int
) -> None:
    """Set `room.state` to the end of a way, and describe the moment before its new card.

    The network has to judge ways with and without the steps that could wait, so it meets both.
    """
    state, sketch = room.state, room.network.sketch
    copy_state(outlook.tree.states[ROOT], state)
    last = trace_way(deal, outlook, way, np.random.random() < 0.6) - 1
    for step in outlook.line.steps[:last]:
        play(deal, state, step)
    before, step = state.copy(), outlook.line.steps[last]
    if step != ONE_DRAW:
        play(deal, before, step)
    before[STOCK] = wound_on(before[STOCK], deal.level)
    play_and_turn(deal, state, step)
    note_facts(turn, side, sketch.facts, describe(deal, before, sketch), 0.0)
