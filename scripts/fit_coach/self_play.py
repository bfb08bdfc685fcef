"""Plays games with the general coach's network, and notes what each estimate should have been."""

from typing import Any

import numpy as np

from geduld.solver.kernels.advice.facts import describe
from geduld.solver.kernels.advice.foresight import Trial, best_chance, try_samples
from geduld.solver.kernels.advice.judgement import rule_of_thumb
from geduld.solver.kernels.advice.ways import (
    LAST_MOVE,
    LAST_NODE,
    POINTS,
    SCORE,
    WON,
    Outlook,
    explore,
    trace,
)
from geduld.solver.kernels.board.cards import Board, Boards, Setup, Setups, under
from geduld.solver.kernels.board.moves import ONE_DRAW, play, unpack_move
from geduld.solver.runtime.arrays import Grid, Integers
from scripts.fit_coach.compiling import uncounted
from scripts.fit_coach.learning import (
    CHOSEN,
    RIVAL,
    Numbers,
    note_facts,
    note_targets,
)

TRACE = 0.6
RIVAL_NOISE = 0.3 * POINTS


@uncounted
def play_game(
    setups: Setups,
    boards: Boards,
    unshown: int,
    out: Outlook,
    trial: Trial,
    nodes: int,
    line: Integers,
    shown: Grid,
    turns: Numbers,
) -> tuple[int, float]:
    """Play `boards[0]` to its end and fill in `turns`. Returns their number and the result."""
    setup, board, count = setups[0], boards[0], 0
    while True:
        explore(setups, boards, unshown, out, nodes, 0)
        chance, best = best_chance(out), out.tally[0].best
        if count:
            turns[count - 1].next_chances[CHOSEN] = chance
        if not out.tally[0].ways or out.ways[best, SCORE] == WON:
            break
        turn, last, rival = turns[count], out.ways[best, LAST_MOVE], _rival(out)
        _note(setup, out, best, trial, turn, CHOSEN)
        turn.counts[RIVAL] = 0
        if rival != best:
            _note(setup, out, rival, trial, turn, RIVAL)
            _note_next_cards(setup, board, unshown, last, shown[0])
            way = line[: trace(out, out.ways[rival, LAST_NODE], out.ways[rival, LAST_MOVE], line)]
            try_samples(
                setups, boards, unshown, way, shown, trial, nodes, turn.next_chances[RIVAL:]
            )
        for step in range(trace(out, out.ways[best, LAST_NODE], last, line)):
            play(setup, board, line[step])
        unshown -= min(setup.cards_turned or setup.piles, unshown) * (last == ONE_DRAW)
        count += 1
    note_targets(turns[:count], TRACE)
    return count, chance


@uncounted
def _rival(out: Outlook) -> int:
    """The best of the other ways once noise is added to the scores."""
    rival, highest = out.tally[0].best, -1e18
    for way in range(out.tally[0].ways):
        score = out.ways[way, SCORE] + RIVAL_NOISE * np.random.gumbel(0.0, 1.0)
        if way != out.tally[0].best and score > highest:
            rival, highest = way, score
    return int(rival)


@uncounted
def _note(setup: Setup, out: Outlook, way: int, trial: Trial, turn: Any, side: int) -> None:
    """Describe the moment before a way's new card."""
    trial.boards[0] = out.nodes[out.ways[way, LAST_NODE]]
    board, last, unshown = trial.boards[0], out.ways[way, LAST_MOVE], out.tally[0].unshown
    sketch, bare = out.network.sketch[0], unpack_move(last)[2]
    if last != ONE_DRAW:
        play(setup, board, last)
    items = describe(setup, board, bare, unshown, sketch)
    note_facts(turn, side, sketch.facts, items, rule_of_thumb(setup, board, bare, unshown))


@uncounted
def _note_next_cards(setup: Setup, board: Board, unshown: int, last: int, shown: Integers) -> None:
    """The card that move `last` shows first, and after it those that a draw would show with it."""
    for place in range(min(unshown, len(shown))):
        shown[place] = setup.stock[setup.stock_size - unshown + place]
    if last != ONE_DRAW:
        shown[0] = under(board, unpack_move(last)[0])
