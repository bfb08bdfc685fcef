"""What a plan achieves in figures, by itself or against the moves that a player made instead.

Both ways are counted as they stand just before the next new card, so no hidden card matters.
"""

from collections.abc import Iterator, Sequence

from geduld.engine.moves import Move
from geduld.engine.position import Position
from geduld.engine.rules import Rules
from geduld.solver.explain.ways import Way, traced
from geduld.solver.results import Reason

MOST_GAINS = 3
"""A sentence names no more."""


def achievement(rules: Rules, position: Position, plan: Sequence[Move]) -> Reason | None:
    """One sentence on what `plan` achieves from the player's `position`, if anything counts."""
    start = traced(position)
    return advantage(Way(rules, start, plan), Way(rules, start, ()))


def advantage(ours: Way, theirs: Way) -> Reason | None:
    """The same, for what one way achieves beyond another."""
    if ours.end.won:
        return Reason("plan.wins")
    gains = tuple(_gains(ours, theirs))[:MOST_GAINS]
    return Reason("plan.gains", {"gains": gains}) if gains else None


def _gains(ours: Way, theirs: Way) -> Iterator[Reason]:
    if ours.turned and not theirs.turned:
        yield Reason("gain.turns", {"pile": ours.turned})
    if len(ours.gaps) > len(theirs.gaps):
        code = "gain.empty_for_deal" if ours.draws and not ours.has_big_pile else "gain.empty"
        yield _counted(code, len(ours.gaps), len(theirs.gaps))
    if (count := len(ours.misfits())) < (other := len(theirs.misfits())):
        yield Reason("gain.joins", {"count": count, "other": other})
    count, other = (sum(way.end.foundations) - sum(way.start.foundations) for way in (ours, theirs))
    if count > (other := max(other, 0)):
        yield _counted("gain.up", count, other)
    if len(ours.taken) > len(theirs.taken):
        yield _counted("gain.takes", len(ours.taken), len(theirs.taken))


def _counted(code: str, count: int, other: int) -> Reason:
    if other:
        return Reason(f"{code}_more", {"count": count, "other": other})
    return Reason(code, {"count": count})
