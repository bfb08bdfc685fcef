"""The fitted weights of the features, as scripts/fit_coach wrote them."""

from pathlib import Path

from geduld.solver.runtime.arrays import Array, int32
from geduld.solver.runtime.machine import kept

WEIGHTS_FILE = Path(__file__).with_name("weights.txt")
SCALE = 512
"""A score that is higher by this much means odds of winning that are higher by a factor of e."""


@kept
def shipped_weights() -> Array:
    """Per number of deals left, the weight of each feature."""
    lines = WEIGHTS_FILE.read_text("utf-8").splitlines()
    rows = [map(int, line.split()) for line in lines if not line.startswith("#")]
    return Array.of_rows(int32, list(zip(*rows, strict=True)))
