"""How past games count, and the statistics that follow from that."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from geduld.engine.catalogue import CATALOGUE
from geduld.engine.variant import Variant
from geduld.store.games import GameRow

Counting = Literal[
    "won", "lost", "dictated", "hopeless", "settled", "unplayed", "foreign", "entered"
]
"""`won` and `lost` count as such. A win that the solver `dictated` counts as played but not won.
The others do not count: the deal was lost from the start, it had been won or solved before, no
move was made in an imported game, that game is somebody else's, or it was at a real table or from a
position."""
PLAYED = ("won", "lost", "dictated")
Deal = tuple[str, Variant]
"""Cards and what they are played as. All games of one deal are attempts at it."""
RECENT_RESULTS = 60


class Result(NamedTuple):
    """A game that counts."""

    variant: Variant
    won: bool
    points: int
    finished: float


@dataclass
class Tally:
    """A player's results at one game, level and set of rules."""

    variant: Variant
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    best_seconds: float | None = None
    points: int = 0

    def add(self, row: GameRow, *, won: bool) -> None:
        """Count one more game."""
        self.played += 1
        self.won += won
        self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)
        self.points += row.points
        # A loaded or retried game need not have been played from its start.
        from_its_start = not row.was_brought and row.origin != "repeated"
        if (
            won
            and from_its_start
            and (self.best_seconds is None or row.seconds < self.best_seconds)
        ):
            self.best_seconds = row.seconds


class Statistics:
    """A tally for each variant that was played, and the latest results."""

    def __init__(self) -> None:
        self._tallies: dict[Variant, Tally] = {}
        self.recent: deque[Result] = deque(maxlen=RECENT_RESULTS)
        self.uncounted = 0

    @property
    def tallies(self) -> list[Tally]:
        """In the catalogue's order, and then those of other patiences by their keys."""
        order = {name: place for place, name in enumerate(CATALOGUE)}

        def place(tally: Tally) -> tuple[int, str, str, int]:
            variant = tally.variant
            return (
                order.get(variant.key, len(order)),
                variant.key,
                variant.rules,
                variant.level or 0,
            )

        return sorted(self._tallies.values(), key=place)

    def add(self, row: GameRow, counting: Counting | None) -> None:
        """Take in the next game of a player's history."""
        if counting in PLAYED:
            variant, won = _scored_as(row), counting == "won"
            self._tallies.setdefault(variant, Tally(variant)).add(row, won=won)
            self.recent.append(Result(variant, won, row.points, row.touched))
        elif counting and is_listed(row):
            self.uncounted += 1


def deal_of(row: GameRow) -> Deal:
    """The deal that a game is an attempt at."""
    return row.cards, row.variant


def is_listed(row: GameRow) -> bool:
    """Whether the list of games has this one. A game without a move is not worth a row."""
    if row.outcome is None:
        return bool(row.revision or row.moves or row.was_brought)
    was_imported = row.outcome == "uncounted" and row.moves > 0 and row.origin != "repeated"
    return not row.removed and (row.outcome in ("won", "lost") or was_imported)


def counted(history: Iterable[GameRow]) -> Iterator[tuple[GameRow, Counting | None]]:
    """Each game of a history, oldest first, with how it counts; None for one that is open.

    A deal stops counting in a variant once it has been won or its solution has been shown.
    Shuffling makes a game count at another level, but is no way around that.
    """
    settled: set[int] = set()
    for row in history:
        dealt, scored = hash(deal_of(row)), hash((row.cards, _scored_as(row)))
        is_settled = dealt in settled or scored in settled
        yield row, _counting(row, is_settled=is_settled) if row.outcome else None
        if row.revealed == "solution":
            settled |= {dealt, scored}
        elif row.outcome == "won":
            settled.add(scored)


def _scored_as(row: GameRow) -> Variant:
    return row.variant.counted(shuffled=row.shuffled)


def _counting(row: GameRow, *, is_settled: bool) -> Counting:
    if row.played_by:
        return "foreign"
    if row.outcome not in ("won", "lost"):
        return "unplayed"
    if row.was_entered:
        return "entered"
    if is_settled and not row.points:
        return "settled"
    if row.outcome == "lost":
        return "hopeless" if row.deal_verdict == "lost" else "lost"
    return "dictated" if row.revealed == "solution" else "won"
