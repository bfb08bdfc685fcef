"""The events of playing with friends, and the score against each of them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from geduld.engine.changes import Change
from geduld.engine.errors import Refusal
from geduld.engine.links import DealLink
from geduld.engine.spelling import fold
from geduld.engine.variant import Variant
from geduld.engine.view import View
from geduld.play.courses import Course
from geduld.play.events import Event, Subject
from geduld.play.rivals import Feat, Rival, Standing, first_result
from geduld.solver.results import Parting, Yardstick
from geduld.store import Store
from geduld.store.challenges import ChallengeRow

OWN = "own"
"""The key of the reader's game in a comparison."""


@dataclass(frozen=True)
class Shared(Event):
    """A result to pass on. It names no card. It comes at once, and again when it is `complete`."""

    subject: Subject
    feat: Feat
    cards_up: tuple[int, int]
    """How many cards went up, and of how many."""
    link: DealLink | None
    obstacle: Refusal | None
    """Why the game cannot be sent as a challenge yet."""
    name: str
    yardstick: Yardstick | None = None
    course: Course | None = None
    complete: bool = False


@dataclass(frozen=True)
class ChallengeMade(Event):
    """The `code` that follows Geduld's address in a challenge. It holds the hidden cards."""

    subject: Subject
    feat: Feat
    name: str
    code: str


class Entry(NamedTuple):
    """One of the games that stand side by side. It parts from the first one at `parting`."""

    key: str
    name: str
    feat: Feat
    cards_up: tuple[int, int]
    course: Course | None = None
    parting: Parting | None = None


@dataclass(frozen=True)
class SideBySide(Event):
    """The reader's game and other people's games of its deal, as far as they are judged."""

    subject: Subject
    entries: tuple[Entry, ...]
    stage: int = 0
    """Counts the events of one comparison."""
    has_partings: bool = False
    """Whether it is known yet where the games part."""
    yardstick: Yardstick | None = None
    complete: bool = False
    obstacle: Refusal | None = None
    """Why the judging has stopped early."""


@dataclass(frozen=True)
class Replayed(Event):
    """The table of a compared game after some of its moves, and the move that followed."""

    subject: Subject
    entry: Entry
    after: int
    view: View
    following: Change | None


class Score(NamedTuple):
    """In how many deals the player is ahead of a friend, behind or level, or has yet to play."""

    name: str
    ahead: int
    behind: int
    level: int
    open: int


class Duel(NamedTuple):
    """A deal that friends have sent. `own` is the player's first result, if there is one."""

    challenge: int
    variant: Variant
    deal: int | None
    daily: str | None
    received: float
    rivals: tuple[Rival, ...]
    own: Feat | None


@dataclass(frozen=True)
class FriendList(Event):
    """The score against each friend, and one page of the deals, with the open ones first."""

    scores: list[Score]
    duels: list[Duel]
    page: int
    more: bool


class Ledger:
    """All of a player's duels. `read` fills it."""

    def __init__(self, store: Store, player: int) -> None:
        self._store, self._player = store, player
        self.duels: list[Duel] = []
        """The latest comes first."""

    def read(self) -> Iterator[None]:
        """This yields after each challenge."""
        seen: set[tuple[str, Variant]] = set()
        for row in self._store.challenges.latest_first(self._player):
            if (row.cards, row.variant) not in seen:
                seen.add((row.cards, row.variant))
                self.duels.append(self._duel(row))
            yield

    def scores(self) -> list[Score]:
        """A friend is known by name, in any letter case. The one who wrote last comes first."""
        names: dict[str, str] = {}
        counts: dict[str, Counter[Standing | None]] = {}
        for duel in self.duels:
            for name, feat in duel.rivals:
                names.setdefault(key := fold(name), name)
                counts.setdefault(key, Counter())[duel.own.against(feat) if duel.own else None] += 1
        return [
            Score(names[key], count["ahead"], count["behind"], count["level"], count[None])
            for key, count in counts.items()
        ]

    def _duel(self, row: ChallengeRow) -> Duel:
        """Of several games that a friend has sent of one deal, the first attempt counts."""
        store, rivals = self._store, dict[str, Rival]()
        sent = store.challenges.of_deal(self._player, row.cards, row.variant)
        for each in sorted(sent, key=lambda each: (each.again, Feat.of_challenge(each).order)):
            rivals.setdefault(fold(each.name), Rival(each.name, Feat.of_challenge(each)))
        own = first_result(store, self._player, row.cards, row.variant)
        feat = Feat.of_game(store, own) if own else None
        day = own.daily if own else row.daily
        return Duel(row.id, row.variant, row.deal, day, row.received, (*rivals.values(),), feat)
