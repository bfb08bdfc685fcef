"""The win chance in words, no more exact than the estimate is."""

from geduld.solver.review.commentary import STEP, in_steps
from geduld.texts.words import Words


def about(chance: float, words: Words) -> str:
    """`etwa 85 %`, `unter 5 %` or `über 95 %`."""
    return _told("chance.long", chance, words)


def figure(chance: float, words: Words) -> str:
    """`85 %`, `<5 %` or `>95 %`, where there is little room."""
    return _told("chance.short", chance, words)


def sentence(chance: float | None, words: Words, *, briefly: bool) -> str:
    """The chance of the running game, and unless `briefly`, what that means."""
    if chance is None:
        return words("chance.unknown")
    return words("chance.brief" if briefly else "chance.explained", chance=about(chance, words))


def _told(key: str, chance: float, words: Words) -> str:
    percent = in_steps(chance)
    if percent in (0, 100):
        return words(f"{key}.{'over' if percent else 'under'}", percent=abs(percent - STEP))
    return words(f"{key}.about", percent=percent)
