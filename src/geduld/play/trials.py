"""Moves that are tried on the seen cards without being played, and the events about them."""

from dataclasses import dataclass
from functools import reduce

from geduld.engine.changes import Change
from geduld.engine.seen import Seen
from geduld.play.events import Event
from geduld.play.forks import Fork, Sight
from geduld.solver.results import Comparison, Plan


@dataclass(frozen=True)
class Trial:
    """Moves that the coach has judged on the table's position `revision`."""

    revision: str
    moves: Plan
    comparison: Comparison
    fork: Fork

    @classmethod
    def of(cls, revision: str, seen: Seen, moves: Plan, found: Comparison) -> "Trial":
        """The ways part after the moves that are not to blame."""
        why = found.explanation
        harmless, better = (why.harmless, why.better) if why else (0, found.better)
        start = reduce(seen.rules.apply, moves[:harmless], seen.position)
        return cls(revision, moves, found, Fork(seen.rules, start, moves[harmless:], better, why))


@dataclass(frozen=True)
class Tried(Event):
    """A table in a trial of these moves."""

    moves: Plan
    sight: Sight


@dataclass(frozen=True)
class Weighed(Event):
    """The coach's answer to a trial. `were_more` moves were given than count."""

    trial: Trial
    changes: tuple[Change, ...]
    were_more: bool


@dataclass(frozen=True)
class Cautioned(Event):
    """A move that is about to be made would give much of the win chance away."""

    trial: Trial
