"""Fits a coach's network to a store of recent turns of self-play.

A turn holds the chosen position and perhaps a rival, to which the same new cards were shown. Most
of the luck cancels out between the two, so the network learns which of them is better, and not
merely what goes along with winning. The games are played with a running mean of the weights, which
is free of most of the noise of single steps.
"""

import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from geduld.solver.kernels.network import FACTS, UNIT, WIDTH, Weights, add_up, weights_from
from scripts.fit_coach.compiling import allocating, uncounted

Numbers = NDArray[Any]

CHOSEN, RIVAL = range(2)
STORE_BYTES = 4 << 30
GAMES_PER_ROUND, GAMES_PER_REPORT = 200, 10_000
MOST_TURNS = 104
"""Each turn of a game shows a card."""
BATCH = 256
DECAY = 0.01
"""How strongly the weights are pulled towards zero."""
_CONTEXT, _POOLED, _MIXED = -3, -2, -1
"""The rows of a position's sums that follow those of its items."""
_ZERO = np.float32(0)


class Recipe(NamedTuple):
    """The shape of a network, and how it learns."""

    table_rows: int
    fact_rows: int
    items: int
    rate: float
    contrast: float
    """How much more the difference to a rival counts than the chosen position itself."""
    passes: int = 4
    """How often a turn is learnt from, on average."""


class Options(NamedTuple):
    """What the command line asks for."""

    games: int | None
    seed: int
    resume: bool
    out: Path | None


Round = Callable[[Weights, Numbers], tuple[int, float]]
"""Plays `GAMES_PER_ROUND` games, notes their turns, and returns their number and the wins."""


def turn_type(items: int) -> np.dtype[Any]:
    """What is noted of a turn.

    For the chosen position and its rival, these are the facts, their number of rows (0 if there is
    no rival), the log odds that the network corrects, and the chance after the new cards. `target`
    is the chosen position's, and looks further ahead.
    """
    fields = [
        ("facts", np.uint16, (2, items, FACTS)),
        ("counts", np.int32, 2),
        ("thumbs", np.float32, 2),
        ("next_chances", np.float32, 2),
        ("target", np.float32),
    ]
    return np.dtype(fields, align=True)


def fit(recipe: Recipe, play: Round, file: Path, usual_games: int, options: Options) -> None:
    """Learn, and write the weights at each report. `file` is the one that the coach reads."""
    chance = np.random.default_rng(options.seed)
    games = math.ceil((options.games or usual_games) / GAMES_PER_ROUND) * GAMES_PER_ROUND
    _seed(options.seed)
    shape = recipe.fact_rows + WIDTH + 1, WIDTH
    start = np.load(file) / UNIT if options.resume else chance.normal(0, 0.03, shape)
    weights = start.astype(np.float32)
    weights[-1] *= 1 if options.resume else 0.1
    mean, moments = weights.copy(), np.zeros((3, *shape), np.float32)
    moments[2] = 1e-2
    fresh = np.zeros(GAMES_PER_ROUND * MOST_TURNS, turn_type(recipe.items))
    store = np.zeros(STORE_BYTES // fresh.itemsize, fresh.dtype)
    sums = np.zeros((3, recipe.items + 3, WIDTH), np.float32)
    noted, wins = 0, 0.0
    for played in range(GAMES_PER_ROUND, games + 1, GAMES_PER_ROUND):
        count, won = play(weights_from(_whole(mean).tobytes(), recipe.table_rows), fresh)
        store[np.arange(noted, noted + count) % len(store)] = fresh[:count]
        noted, wins = noted + count, wins + won
        recent = min(len(store), count + noted // 2)
        order = (noted - 1 - chance.integers(recent, size=recipe.passes * count)) % len(store)
        rate = recipe.rate * min(1, 1.1 - played / games)
        _learn(weights, store, order, moments, sums, recipe._replace(rate=rate))
        weights *= 1 - DECAY * rate * len(order) / BATCH
        mean += (weights - mean) * max(0.02, min(1, 10 * GAMES_PER_ROUND / played))
        if played % GAMES_PER_REPORT == 0 or played == games:
            share, wins = wins / ((played - 1) % GAMES_PER_REPORT + 1), 0.0
            print(f"{played} games, {time.process_time():.0f} s: {share:.1%} won", flush=True)
            with (options.out or file).open("wb") as written:
                np.save(written, _whole(mean))


@uncounted
def note_facts(turn: Any, side: int, facts: Any, count: int, thumb: float) -> None:
    """Keep a position's description."""
    turn.counts[side], turn.thumbs[side] = count, thumb
    for item in range(count):
        for fact in range(FACTS):
            turn.facts[side, item, fact] = facts[item, fact]


@uncounted
def note_targets(turns: Numbers, trace: float) -> None:
    """Finish a game's turns. `trace` is the share of a target that comes from later turns."""
    for index in range(len(turns) - 1, -1, -1):
        soon = turns[index].next_chances[CHOSEN]
        later = turns[index + 1].target if index + 1 < len(turns) else soon
        turns[index].target = trace * later + (1 - trace) * soon


@allocating
def _seed(seed: int) -> None:
    np.random.seed(seed)


def _whole(weights: Numbers) -> Numbers:
    return np.asarray(np.round(weights * UNIT), "<i2")


@uncounted
def _learn(
    weights: Numbers,
    store: Numbers,
    order: Numbers,
    moments: Numbers,
    sums: Numbers,
    recipe: Recipe,
) -> None:
    """Steps in small batches, for the least cross-entropy. `moments[0]` gathers the gradient."""
    split = recipe.table_rows
    for count in range(len(order)):
        turn = store[order[count]]
        chance = _chance(weights, split, turn, CHOSEN, sums)
        error = chance - turn.target
        if turn.counts[RIVAL]:
            miss = _chance(weights, split, turn, RIVAL, sums) - turn.next_chances[RIVAL]
            contrast = recipe.contrast * (chance - turn.next_chances[CHOSEN] - miss)
            _add_gradient(weights, split, turn, RIVAL, -contrast, sums, moments[0])
            error += contrast
        _add_gradient(weights, split, turn, CHOSEN, error, sums, moments[0])
        if (count + 1) % BATCH == 0:
            _adam_step(weights, moments, np.float32(recipe.rate))


@uncounted
def _chance(weights: Numbers, table_rows: int, turn: Any, side: int, sums: Numbers) -> float:
    """The chance that the network gives, with each layer left in `sums`."""
    facts = turn.facts[side]
    context, pooled, mixed = sums[side, _CONTEXT], sums[side, _POOLED], sums[side, _MIXED]
    mixing = weights[len(weights) - WIDTH - 1 :]
    for unit in range(WIDTH):
        pooled[unit] = _ZERO
    add_up(weights, facts[0], context)
    add_up(weights[table_rows:], facts[0], mixed)
    for item in range(1, turn.counts[side]):
        own = sums[side, item]
        add_up(weights, facts[item], own)
        for unit in range(WIDTH):
            own[unit] += context[unit]
            pooled[unit] += max(own[unit], _ZERO)
    for source in range(WIDTH):
        share = pooled[source]
        for unit in range(WIDTH):
            mixed[unit] += share * mixing[source, unit]
    odds = turn.thumbs[side]
    for unit in range(WIDTH):
        odds += max(mixed[unit], _ZERO) * mixing[WIDTH, unit]
    return float(1 / (1 + math.exp(-odds)))


@uncounted
def _add_gradient(
    weights: Numbers,
    table_rows: int,
    turn: Any,
    side: int,
    amount: float,
    sums: Numbers,
    gradient: Numbers,
) -> None:
    facts, error = turn.facts[side], np.float32(amount)
    pooled, mixed = sums[side, _POOLED], sums[side, _MIXED]
    of_context, of_pooled = sums[2, _CONTEXT], sums[2, _POOLED]
    first = len(weights) - WIDTH - 1
    mixing, of_mixing = weights[first:], gradient[first:]
    for unit in range(WIDTH):
        of_mixing[WIDTH, unit] += error * max(mixed[unit], _ZERO)
        mixed[unit] = error * mixing[WIDTH, unit] if mixed[unit] > 0 else _ZERO
        of_context[unit] = _ZERO
    for source in range(WIDTH):
        total, share = _ZERO, pooled[source]
        for unit in range(WIDTH):
            of_mixing[source, unit] += share * mixed[unit]
            total += mixing[source, unit] * mixed[unit]
        of_pooled[source] = total
    for item in range(1, turn.counts[side]):
        own = sums[side, item]
        for unit in range(WIDTH):
            own[unit] = of_pooled[unit] * np.float32(own[unit] > 0)
            of_context[unit] += own[unit]
        _spread(own, facts[item], gradient)
    _spread(of_context, facts[0], gradient)
    _spread(mixed, facts[0], gradient[table_rows:])


@uncounted
def _spread(amounts: Numbers, facts: Numbers, gradient: Numbers) -> None:
    for number in range(FACTS):
        row = gradient[facts[number]]
        for unit in range(WIDTH):
            row[unit] += amounts[unit]


@uncounted
def _adam_step(weights: Numbers, moments: Numbers, rate: np.float32) -> None:
    """Step along the gradient in `moments[0]`, and clear it."""
    tiny = np.float32(1e-12)  # keeps unused rows away from the slow denormal numbers
    for row in range(len(weights)):
        gradient, mean, square = moments[0, row], moments[1, row], moments[2, row]
        for n in range(WIDTH):
            mean[n] += np.float32(0.1) * (gradient[n] + tiny - mean[n])
            square[n] += np.float32(0.002) * (gradient[n] * gradient[n] + tiny - square[n])
            weights[row, n] -= rate * mean[n] / (np.sqrt(square[n]) + np.float32(1e-2))
            gradient[n] = _ZERO
