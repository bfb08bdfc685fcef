"""What a table tells the people at it. Only records and backups hold hidden cards."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

from geduld.engine.changes import Change
from geduld.engine.game import Status
from geduld.engine.patience import Patience
from geduld.engine.variant import Variant
from geduld.engine.view import View
from geduld.play.costs import Trend, Weakness
from geduld.play.days import DayResult
from geduld.play.exercises.attempt import ExerciseState
from geduld.play.exercises.choice import Group
from geduld.play.forks import Sight
from geduld.play.results import Counting, Result, Tally
from geduld.play.rivals import Feat, Rival
from geduld.play.scoring import Stake
from geduld.play.secrecy import BehindVeil, Veil
from geduld.solver.results import Aim, Comparison, Difficulty, Reason, Verdict
from geduld.solver.review.commentary import Commentary, Lesson
from geduld.solver.themes import Theme

Cause = Literal["move", "undo", "redo", "start", "resume", "clear", "sync"]
ListedState = Literal["running", "aside", "won", "lost", "dictated", "uncounted"]


class Event:
    """Something that a front end is told. A host may add kinds of its own."""


class GameState(NamedTuple):
    """A game as someone at its table may know it."""

    id: int
    view: View
    deal: int | None
    daily: str | None
    difficulty: Difficulty | None
    """The deal's rating, if it was dealt for that."""
    status: Status
    under_way: bool
    """Whether giving up would count as a loss."""
    move_count: int
    seconds: float
    ticking: bool
    clock_runs_for: float | None
    """For how many more seconds the clock runs if nobody moves; None if it never stops."""
    stake: Stake
    can_undo: bool
    can_redo: bool
    last: tuple[Change, ...]
    can_finish: bool
    exercise: ExerciseState | None
    played_by: str | None
    """Whose game it is, if it was imported from somebody else's record."""
    came_won: bool
    """Whether it was imported after its win, so that nobody here has won it."""
    rivals: tuple[Rival, ...]
    """The friends who have challenged its player to this deal."""
    feat: Feat | None
    """What it has achieved against them, once it is won."""
    can_compare: bool
    real: bool
    """Whether it is played along with real cards."""
    has_unknown: bool
    racing: bool = False
    """Whether it has the cards of a race that goes on, so that there is no help."""

    @property
    def variant(self) -> Variant:
        """The game, its level and its house rules."""
        return self.view.variant


class GivenUp(NamedTuple):
    """The reader's game that has just left the table."""

    id: int
    can_compare: bool


@dataclass(frozen=True)
class State(Event):
    """A table after a change. `table` is None for someone who is at no table.

    `changes` are the moves just made or taken back. A jump over many moves has none. With a
    `veil`, a game lies on the table that the reader may not see.
    """

    table: int | None
    patience: Patience
    player: str | None
    present: tuple[str, ...]
    revision: str
    cause: Cause
    changes: tuple[Change, ...]
    game: GameState | None
    veil: Veil | None = None
    given_up: GivenUp | None = None
    behind_veil: BehindVeil | None = None


@dataclass(frozen=True)
class Notice(Event):
    """Something worth a sentence: the key of a text under `notice`, and its facts."""

    code: str
    details: dict[str, object] = field(default_factory=dict)
    """A list among the values may hold notices."""
    more: tuple["Notice", ...] = ()
    """Further sentences of the same message."""


@dataclass(frozen=True)
class SettingChanged(Event):
    """One of the player's settings has changed."""

    name: str


@dataclass(frozen=True)
class Advised(Event):
    """A hint. Step 1 has the aim and the pile to look at; step 2 adds the move and its reason."""

    step: int
    pile: int | None
    change: Change | None
    reason: Reason | None
    aim: Aim | None
    blocked: bool = False
    """Whether the coach has no move, and can name the cards that are to blame."""
    draws: int = 0
    """How often to draw from the big pile in a row, if the move is a draw."""


@dataclass(frozen=True)
class Explained(Event):
    """What the coach is after, if it has a plan, and what else it has to say."""

    aim: Aim | None
    remarks: tuple[Reason, ...]
    tempting: tuple[Change, Comparison] | None = None


@dataclass(frozen=True)
class Planned(Event):
    """The coach's whole plan: what it achieves, and the aim and the moves of each stage."""

    achieved: Reason | None
    stages: tuple[tuple[Aim, tuple[Change, ...]], ...]


@dataclass(frozen=True)
class Judged(Event):
    """Whether the game can still be won. `live` verdicts come unasked."""

    verdict: Verdict
    live: bool = False


@dataclass(frozen=True)
class Estimated(Event):
    """The win chance. `live` estimates come unasked, and have none if there was no answer."""

    chance: float | None
    live: bool = False


@dataclass(frozen=True)
class Solved(Event):
    """A winning line from the position after `start` moves. It now waits as redo steps."""

    start: int
    notation: tuple[str, ...]


@dataclass(frozen=True)
class Progress(Event):
    """How much of a review is done, from 0 to 1."""

    share: float


class Subject(NamedTuple):
    """The game that a review or a past position is about."""

    id: int
    variant: Variant
    deal: int | None
    daily: str | None
    length: int
    running: bool
    can_retry: bool
    aside: bool = False
    """Whether it is unfinished, but not on the reader's table."""
    played_by: str | None = None
    was_entered: bool = False


@dataclass(frozen=True)
class Reviewed(Event):
    """A stage of a game's review, with the losing move and the better one as they looked."""

    subject: Subject
    commentary: Commentary
    losing: Change | None
    better: Change | None


@dataclass(frozen=True)
class PastPosition(Event):
    """A game's table after some moves, the move that followed, and a better one if one is known.

    With `plan`, the last moves are those of that lesson's better plan or guess. `sight` has the
    same table as a lesson shows it.
    """

    subject: Subject
    after: int
    view: View
    following: Change | None
    better: Change | None
    plan: int | None
    commentary: Commentary | None
    sight: Sight | None


@dataclass(frozen=True)
class Compared(Event):
    """The moves that were played in a lesson, and its better plan from where it differs."""

    subject: Subject
    lesson: Lesson
    played: tuple[Change, ...]
    better: tuple[Change, ...]


@dataclass(frozen=True)
class Exported(Event):
    """A game record."""

    filename: str
    text: str


@dataclass(frozen=True)
class BackedUp(Event):
    """A backup file, or a piece of one."""

    filename: str
    text: str
    more: bool
    complaint: Notice | None


@dataclass(frozen=True)
class DamagedFiles(Event):
    """The names of the damaged databases that repairs have set aside."""

    names: list[str]


@dataclass(frozen=True)
class DamagedFile(Event):
    """A piece of a damaged database."""

    content: bytes
    more: bool


@dataclass(frozen=True)
class Costs(Event):
    """What a player's latest games cost, and how many are `waiting` to be worked out."""

    trends: list[Trend]
    weaknesses: list[Weakness]
    waiting: int
    solved: int
    """How many exercises the player has solved."""


@dataclass(frozen=True)
class Weaknesses(Event):
    """The player's costliest themes, asked for on their own."""

    costs: Costs


@dataclass(frozen=True)
class ExerciseList(Event):
    """A patience's exercises. `waiting` games are yet to be searched for costly decisions."""

    game: str
    groups: list[Group]
    weak: list[Theme]
    waiting: int


@dataclass(frozen=True)
class Stats(Event):
    """A player's results, and the EP that the next rank needs."""

    points: int
    rank: int
    next_points: int | None
    daily_streak: int
    tallies: list[Tally]
    recent: list[Result]
    uncounted: int
    """How many of the listed games are finished, but in none of the tallies."""
    costs: Costs


class ListedGame(NamedTuple):
    """One of a player's games. `counting` is None while it is open."""

    id: int
    state: ListedState
    counting: Counting | None
    stake: Stake
    moves: int
    seconds: float
    points: int
    when: float
    played_by: str | None
    can_share: bool


class ListedDeal(NamedTuple):
    """A row of the list: the game that stands for a deal's `attempts`, and the latest `others`."""

    variant: Variant
    deal: int | None
    daily: str | None
    when: float
    game: ListedGame
    others: list[ListedGame]
    attempts: int


@dataclass(frozen=True)
class GameList(Event):
    """One page of a player's deals, counted from 0, with the one last played first."""

    rows: list[ListedDeal]
    page: int
    more: bool
    only_unfinished: bool
    unfinished: int
    """How many rows of the whole list have an unfinished game."""


@dataclass(frozen=True)
class Calendar(Event):
    """How the player did with one game's deals of the day in the month that begins on `month`."""

    game: str
    level: int | None
    month: date
    first: date
    today: date
    streak: int
    days: dict[str, DayResult]
    """The days of that month that were played, and today if it was."""
    last: date
    """The latest day on offer. A guest gets a day's deal only once the day is over."""
