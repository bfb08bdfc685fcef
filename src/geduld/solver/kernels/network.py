"""The small network with which a coach estimates its chance of winning.

A position is described as rows of facts: one row for the table, and one for each item, such as a
run. A fact is the number of a row of weights. An item's rows are added to those of the table and
cut off at zero. The items' results are pooled, mixed, cut off again and reduced to log odds.
`scripts/fit_coach` fits the weights by self-play.

The rows are whole numbers, and all other sums run in a fixed order, so the estimate does not depend
on the processor.
"""

import struct
from itertools import accumulate
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from geduld.solver.runtime.arrays import Array, float32, int16, uint16
from geduld.solver.runtime.calls import kernel
from geduld.solver.runtime.machine import kept

Facts = Annotated[Array, uint16, 2]

WIDTH = 64
"""The weights in a row."""
FACTS = 10
"""The facts of the table, and of each item."""
UNIT = 1024
"""The whole number that stands for a weight of 1."""
_FULL = 0x7FFF
"""A pooled sum stops growing here, so that it cannot overflow."""


class Weights(NamedTuple):
    """What a fit has found."""

    rows: Annotated[Array, int16, 2]
    mixing: Annotated[Array, float32, 2]
    """For each pooled sum a row that mixes it, and then one for the result."""
    table_rows: int
    """A fact about the table has a row for the items, and this much further on one for the mix."""


class Sums(NamedTuple):
    """Room for one estimate."""

    context: Annotated[Array, int16]
    pooled: Annotated[Array, uint16]
    mixed: Annotated[Array, float32]
    active: Annotated[Array, uint16]
    """The units whose pooled sum is not zero. That is only about half of them."""


def first_rows(start: int, *sizes: int) -> tuple[int, ...]:
    """Where the rows of facts with so many values begin, and where those of the next item do."""
    return tuple(accumulate(sizes, initial=start))


def new_sums() -> Sums:
    """Room for the estimates of one search."""
    kinds = int16, uint16, float32, uint16
    return Sums(*(Array.empty(kind, WIDTH) for kind in kinds))


@kept
def read_weights(file: Path, table_rows: int) -> Weights:
    """The file is in NumPy's format: a line of header, and then 16-bit integers."""
    return weights_from(file.read_bytes().partition(b"\n")[2], table_rows)


def weights_from(stored: bytes, table_rows: int) -> Weights:
    """The 16-bit integers are the facts' rows, and then the rows of `Weights.mixing`."""
    first = len(stored) // (2 * WIDTH) - WIDTH - 1
    rows = Array.from_bytes(int16, stored[: 2 * first * WIDTH], first, WIDTH)
    mixing = struct.iter_unpack(f"<{WIDTH}h", stored[2 * first * WIDTH :])
    scaled = [[number / UNIT for number in row] for row in mixing]
    return Weights(rows, Array.of_rows(float32, scaled), table_rows)


@kernel
def estimate(weights: Weights, sums: Sums, facts: Facts, count: int) -> float:
    """The log odds for the first `count` rows of facts."""
    (rows, mixing, table_rows), (context, pooled, mixed, _) = weights, sums
    add_up(rows[table_rows:], facts[0], context)
    for unit in range(WIDTH):
        pooled[unit], mixed[unit] = 0, context[unit]
    add_up(rows, facts[0], context)
    for item in range(1, count):
        _pool(rows, facts[item], context, pooled)
    _mix(mixing, sums)
    odds = float32(0)
    for unit in range(WIDTH):
        odds += max(mixed[unit], float32(0)) * mixing[WIDTH, unit]
    return float(odds) / UNIT


# These sums are spelt out so that the compiler works on many units at once.


@kernel
def add_up(rows: Any, of: Any, total: Any) -> None:
    """Set `total` to the sum of the rows of these facts. The fit uses it for real numbers too."""
    a, b, c, d, e = rows[of[0]], rows[of[1]], rows[of[2]], rows[of[3]], rows[of[4]]
    f, g, h, i, j = rows[of[5]], rows[of[6]], rows[of[7]], rows[of[8]], rows[of[9]]
    for unit in range(WIDTH):
        half = a[unit] + b[unit] + c[unit] + d[unit] + e[unit]
        total[unit] = half + f[unit] + g[unit] + h[unit] + i[unit] + j[unit]


@kernel
def _pool(rows: Array, of: Array, context: Array, pooled: Array) -> None:
    a, b, c, d, e = rows[of[0]], rows[of[1]], rows[of[2]], rows[of[3]], rows[of[4]]
    f, g, h, i, j = rows[of[5]], rows[of[6]], rows[of[7]], rows[of[8]], rows[of[9]]
    for unit in range(WIDTH):
        half = context[unit] + a[unit] + b[unit] + c[unit] + d[unit] + e[unit]
        total = int16(half + f[unit] + g[unit] + h[unit] + i[unit] + j[unit])
        pooled[unit] = min(pooled[unit], uint16(_FULL)) + max(total, int16(0))


@kernel
def _mix(mixing: Array, sums: Sums) -> None:
    _, pooled, mixed, active = sums
    count, idle = 0, WIDTH
    for unit in range(WIDTH):  # the idle units come last, and fill up the last four
        is_active = pooled[unit] > 0
        idle -= not is_active
        active[count if is_active else idle] = unit
        count += is_active
    for first in range(0, count, 4):
        a, b, c, d = active[first], active[first + 1], active[first + 2], active[first + 3]
        p, q, r, s = float32(pooled[a]), float32(pooled[b]), float32(pooled[c]), float32(pooled[d])
        w, x, y, z = mixing[a], mixing[b], mixing[c], mixing[d]
        for unit in range(WIDTH):
            mixed[unit] += (p * w[unit] + q * x[unit]) + (r * y[unit] + s * z[unit])
