"""Plays games with the general coach's network, and notes what each estimate should have been."""

from typing import Any, NamedTuple

import numpy as np

from geduld.solver.kernels.advice.facts import describe
from geduld.solver.kernels.advice.foresight import Rollouts, Trial, glance, try_samples
from geduld.solver.kernels.advice.judgement import rule_of_thumb
from geduld.solver.kernels.advice.ways import (
    LAST_MOVE,
    LAST_NODE,
    POINTS,
    SCORE,
    Outlook,
    trace,
)
from geduld.solver.kernels.board.cards import Board, Setup, under
from geduld.solver.kernels.board.encoding import Encoded
from geduld.solver.kernels.board.moves import ONE_DRAW, play, unpack_move
from geduld.solver.runtime.arrays import Grid, Integers
from scripts.fit_coach.compiling import uncounted
from scripts.fit_coach.learning import (
    CHOSEN,
    MOST_TURNS,
    RIVAL,
    Numbers,
    note_facts,
    note_targets,
)

TRACE = 0.6
RIVAL_NOISE = 0.3 * POINTS
CARELESS_NODES = 20
DECIDED = 0.02
"""So near to a win or a loss, little is left to learn, and a game may be broken off."""
BREAKING_OFF = 0.15
"""How likely that is in each such turn."""


class Room(NamedTuple):
    """The memory in which games are played."""

    out: Outlook
    trial: Trial
    line: Integers
    shown: Grid
    """One row, for the cards that a turn's rival is shown."""


class Player(NamedTuple):
    """How a game is played."""

    nodes: int
    """The size of each search."""
    careless: int
    """In so many turns at the start, a worse way is taken and nothing is noted."""


@uncounted
def play_game(
    start: Encoded, unshown: int, room: Room, player: Player, turns: Numbers
) -> tuple[int, float]:
    """Play on from `start` and fill in `turns`. Returns their number and the chance at the end."""
    setup, board, out, count = start.setups[0], start.boards[0], room.out, 0
    for number in range(MOST_TURNS):
        is_careless = number < player.careless
        nodes = CARELESS_NODES if is_careless else player.nodes
        chance = glance(start, unshown, out, room.trial, nodes)
        best = out.tally[0].best
        if count:
            turns[count - 1].next_chances[CHOSEN] = chance
        if not out.tally[0].ways:
            break
        if min(chance, 1 - chance) < DECIDED and np.random.random() < BREAKING_OFF:
            break
        if is_careless:
            best = _rival(out) if np.random.random() < 0.5 else best
        else:
            _note_turn(start, room, nodes, turns[count])
            count += 1
        for move in room.line[: _trace(room, best)]:
            play(setup, board, move)
        unshown -= min(setup.cards_turned or setup.piles, unshown) * (move == ONE_DRAW)
    note_targets(turns[:count], TRACE)
    return count, chance


@uncounted
def _note_turn(start: Encoded, room: Room, nodes: int, turn: Any) -> None:
    """Note the best way, and a rival with its chance after the same new cards."""
    (setups, boards), (out, trial, _, shown) = start, room
    best, unshown, rival = out.tally[0].best, out.tally[0].unshown, _rival(out)
    _note(setups[0], out, best, trial, turn, CHOSEN)
    turn.counts[RIVAL] = 0
    if rival != best:
        _note(setups[0], out, rival, trial, turn, RIVAL)
        _note_next_cards(setups[0], boards[0], unshown, out.ways[best, LAST_MOVE], shown[0])
        line, chances = room.line[: _trace(room, rival)], turn.next_chances[RIVAL:]
        try_samples(start, unshown, line, Rollouts(shown, shown, nodes, 1), trial, chances)


@uncounted
def _trace(room: Room, way: int) -> int:
    ways = room.out.ways
    return trace(room.out, ways[way, LAST_NODE], ways[way, LAST_MOVE], room.line)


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
    trial.start.boards[0] = out.nodes[out.ways[way, LAST_NODE]]
    board, last, unshown = trial.start.boards[0], out.ways[way, LAST_MOVE], out.tally[0].unshown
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
