"""The kinds of mistake. The manual has a measured rule of thumb for each. Cheap to import."""

from typing import Literal

from geduld.engine.patience import Patience

Theme = Literal["order", "space", "king", "up", "base", "choice", "look", "turn", "stock"]

_DEALT: tuple[Theme, ...] = ("order", "space", "king", "up", "base", "choice")
_TURNED: tuple[Theme, ...] = ("look", "turn", "stock", "space", "base", "choice")


def themes_of(patience: Patience) -> tuple[Theme, ...]:
    """The themes that a mistake in this patience can have, in the manual's order."""
    if patience.big_pile:
        return _TURNED
    return (*_DEALT, "turn") if patience.face_down else _DEALT
