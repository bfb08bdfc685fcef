"""Removes from a way the steps that can wait until its new card has been shown.

This costs nothing, because those moves can still be made later, with one more card known.
"""

from typing import NamedTuple

from geduld.solver.kernels.kontraer.board import (
    STATE_WORDS,
    STOCK,
    Deal,
    after_draw,
    copy_state,
)
from geduld.solver.kernels.kontraer.moves import ONE_DRAW, is_legal, parts, play
from geduld.solver.runtime.arrays import Array, Integers, int64
from geduld.solver.runtime.calls import kernel

LONGEST_WAY = 256


class Line(NamedTuple):
    """Steps, and two states to try them on."""

    steps: Integers
    goal: Integers
    trial: Integers


def new_line() -> Line:
    """Room for any way."""
    return Line(*(Array.empty(int64, size) for size in (LONGEST_WAY, STATE_WORDS, STATE_WORDS)))


@kernel
def postpone(deal: Deal, start: Integers, line: Line, length: int) -> int:
    """Postpone steps past the last one wherever that gives the same state. Count those left."""
    steps, needed = line.steps, length
    showing = parts(steps[length - 1])[0]  # the pile in which the new card shows
    _replay(deal, start, steps[:length], line.goal)
    for index in range(length - 2, -1, -1):
        if parts(steps[index])[0] == showing:
            continue
        _move_step(steps, index, needed - 1)
        if _replay(deal, start, steps[:length], line.trial) and _same(line.trial, line.goal):
            needed -= 1
        else:
            _move_step(steps, needed - 1, index)
    return needed


@kernel
def _move_step(steps: Integers, source: int, target: int) -> None:
    step, direction = steps[source], 1 if target > source else -1
    for index in range(source, target, direction):
        steps[index] = steps[index + direction]
    steps[target] = step


@kernel
def _replay(deal: Deal, start: Integers, steps: Integers, state: Integers) -> bool:
    """Whether the steps are legal. No card is turned over for them."""
    copy_state(start, state)
    for step in steps:
        for _ in range(step // ONE_DRAW):
            state[STOCK] = after_draw(state[STOCK], deal.level)
        move = step % ONE_DRAW
        if move and not is_legal(deal, state, move):
            return False
        play(deal, state, move)
    return True


@kernel
def _same(state: Integers, other: Integers) -> bool:
    different = 0
    for word in range(STATE_WORDS):
        different |= state[word] ^ other[word]
    return bool(different == 0)
