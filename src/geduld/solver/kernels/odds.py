"""From log odds to a chance, by arithmetic alone, so that every computer gets the same digits."""

from geduld.solver.runtime.calls import kernel

_SUREST = 40.0
_HALVINGS = 10


@kernel
def logistic(odds: float) -> float:
    """1 / (1 + e^-odds), to about twelve digits."""
    small = -min(max(odds, -_SUREST), _SUREST) / (1 << _HALVINGS)
    power = 1.0
    for term in range(7, 0, -1):
        power = 1 + power * small / term
    for _ in range(_HALVINGS):
        power *= power
    return 1 / (1 + power)
