"""What the solver, the coach and the review answer. Cheap to import."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import fsum
from typing import Literal, NamedTuple, cast

from geduld.engine.cards import Card
from geduld.engine.changes import Change, foreseen
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.moves import Move
from geduld.engine.position import Position
from geduld.engine.spelling import excerpt
from geduld.solver.themes import Theme

Plan = tuple[Move, ...]
Place = tuple[int, int]
"""A pile's number and a card's index in it, from 0 and with the face-down cards."""
Verdict = Literal["winnable", "lost", "unknown"]
Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard")


def checked_difficulty(word: object) -> Difficulty:
    """`word`, if it names a difficulty."""
    for known in DIFFICULTIES:
        if word == known:
            return known
    raise Refusal("unknown_difficulty", word=excerpt(word), choices=list(DIFFICULTIES))


@dataclass(frozen=True)
class Solution:
    """A verdict on a position, with a winning line if it is `winnable`."""

    verdict: Verdict
    moves: tuple[Move, ...]
    seconds: float
    positions: int


@dataclass(frozen=True)
class Reason:
    """Why the coach advises something: the key of a text in `coach.toml`, and its facts.

    A fact may be a phrase, which is a Reason too, or a tuple of cards or phrases. How a tuple is
    joined depends on its name: `sentences`, or one of those under `reason.list`.
    """

    code: str
    details: dict[str, "Fact"] = field(default_factory=dict)


Fact = int | Card | Change | Reason | tuple[Card | Reason, ...]


@dataclass(frozen=True)
class Blockade:
    """The cards that make a position a lost one, in sentences, and where the chief ones lie."""

    reason: Reason
    places: tuple[Place, ...]

    @property
    def gist(self) -> Reason:
        """The first of its sentences."""
        return cast(tuple[Reason, ...], self.reason.details["sentences"])[0]


@dataclass(frozen=True)
class Aim:
    """What a move of a plan leads to. Both numbers count moves from that one on."""

    goal: Reason
    distance: int
    """How many moves it takes to reach the goal, or to begin putting several cards up."""
    stage: int
    """How many moves are told together under this aim."""


@dataclass(frozen=True)
class Advice:
    """The coach's plan, up to the next move that shows a new card or up to the win.

    `reasons` and `aims` have one entry per move. With no moves, `reasons` has a single entry, whose
    code is `won`, `no_way_on`, `no_way_beyond`, or `shuffle` if only shuffling can help.
    """

    moves: tuple[Move, ...]
    reasons: tuple[Reason, ...]
    aims: tuple[Aim, ...] = ()
    blockade: Reason | None = field(default=None, compare=False)
    """With no moves: the seen cards that block each other, if that can be shown."""
    draws: int = field(default=0, compare=False)
    """How often the coach begins by drawing from the big pile, if no new card changes its mind."""

    def stages(self) -> Iterator[tuple[Aim, range]]:
        """The plan in stages, each with its aim and the indexes of its moves."""
        start = 0
        while start < len(self.moves):
            aim = self.aims[start]
            yield aim, range(start, start + aim.stage)
            start += aim.stage


class OwnMoves(NamedTuple):
    """The moves that are a player's: after an exercise's `given` ones, and before a shown solution.

    Both numbers count moves played.
    """

    given: int = 0
    until: int | None = None

    def end(self, game: Game) -> int:
        """How many moves the game has up to the last of them."""
        return game.move_count if self.until is None else min(self.until, game.move_count)


ALL_MOVES = OwnMoves()


@dataclass(frozen=True)
class Decision:
    """The moves from one new card to the next, judged by the cards that had been seen.

    `start` and `end` count moves played. `chance` is the win chance at the start, `cost` is what
    the moves gave away against the coach's plan `better`, and `luck` is what the new cards then
    added or took. `mistake` says whether the cost is too large to be the estimate's noise,
    and `theme` names the kind of fault, or is None without a cost.
    """

    start: int
    end: int
    chance: float
    cost: float
    luck: float
    better: tuple[Move, ...]
    mistake: bool
    theme: Theme | None = None

    @property
    def after(self) -> float:
        """The win chance at the end, which is that of the next decision."""
        return min(1.0, max(0.0, self.chance - self.cost + self.luck))


class Parting(NamedTuple):
    """Where two games part: after how many moves of each, and each one's next move, if any."""

    after: tuple[int, int]
    moves: tuple[Change | None, Change | None]


class Yardstick(NamedTuple):
    """What a result is measured against. `par` is the length of the solver's line, if it wins."""

    difficulty: Difficulty
    verdict: Verdict
    par: int | None


@dataclass(frozen=True)
class Example:
    """One typical guess at the unseen cards, played out after the player's moves.

    `positions` has the table before each move and after the last. The first `own` moves are the
    player's, from the one that is to blame, and the coach makes the others as well as it can. Every
    card that shows on the way is a guess. `places` are where the suffering card lies in the end.
    """

    moves: Plan
    positions: tuple[Position, ...]
    own: int
    outcome: Reason
    places: tuple[Place, ...]


@dataclass(frozen=True)
class Explanation:
    """Why some moves are worse than the coach's way, by the seen cards alone.

    The first `harmless` moves are not to blame. `played` is the way from there: the player's `own`
    moves, and the best way on if those stop short of a new card. `better` is the hint at that
    point, and its first `shared` moves are only the player's own in another order. `places` are
    where the cards that `fault` names lie at that point.
    """

    theme: Theme
    harmless: int
    played: Plan
    own: int
    better: Plan
    shared: int
    fault: Reason
    """What goes wrong, and which card or pile suffers."""
    remedy: Reason
    """What the coach's way does instead."""
    places: tuple[Place, ...]
    consequence: Reason | None = None
    """What follows from it on guesses of the unseen cards, if that is beyond doubt."""
    example: Example | None = None


@dataclass(frozen=True)
class Comparison:
    """Some moves against the coach's plan. All but `explanation` is as in a `Decision`."""

    chance: float
    cost: float
    mistake: bool
    better: Plan
    explanation: Explanation | None
    """None if the moves cost nothing."""


@dataclass(frozen=True)
class Reasoning:
    """A hint, what its plan achieves, and how the most tempting other move compares with it."""

    advice: Advice
    achieved: Reason | None = None
    tempting: tuple[Change, Comparison] | None = None


@dataclass(frozen=True)
class Review:
    """Where a game turned. All numbers count moves played, since the game's start.

    The review covers the positions from `start` (0, or just after the last shuffle) to `length`.
    They are winnable up to `last_winnable`, lost from `first_lost`, and unknown otherwise.
    `better` is a move that would have kept the game winnable after `last_winnable` moves.

    `cause` is `mistake` if the losing move is part of a mistake that the coach is proved to get
    through, both from the decision's start and from the move to blame. It is `bad_luck` if there
    was no mistake or the coach loses too, `deal` if the stretch was lost from its start, and None
    if too little is proved. `blamed` counts the moves before the one to blame, and
    `blamed_verdict` is the verdict after the coach's plan from there.

    The `decisions` use no hidden card, and also cover the moves before a shuffle.
    """

    start: int
    length: int
    last_winnable: int | None
    first_lost: int | None
    better: Move | None = None
    cause: Literal["mistake", "bad_luck", "deal"] | None = None
    decisions: tuple[Decision, ...] = field(default=(), compare=False, repr=False)
    blamed: int | None = field(default=None, compare=False)
    blamed_verdict: Verdict | None = field(default=None, compare=False)
    cards_unknown: bool = field(default=False, repr=False)
    """Whether nothing can be proved, because cards of a real table were never named."""

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        """The decisions whose cost is above noise, the costliest first."""
        mistakes = (decision for decision in self.decisions if decision.mistake)
        return tuple(sorted(mistakes, key=lambda decision: -decision.cost))

    @property
    def cost(self) -> float:
        """What all decisions together gave away."""
        return fsum(decision.cost for decision in self.decisions)

    @property
    def luck(self) -> float:
        """What all new cards together added, or took if it is negative."""
        return fsum(decision.luck for decision in self.decisions)

    @property
    def timeline(self) -> tuple[Verdict, ...]:
        """The verdict on each position from `start` to `length`."""
        return tuple(self._verdict(played) for played in range(self.start, self.length + 1))

    def _verdict(self, played: int) -> Verdict:
        if self.last_winnable is not None and played <= self.last_winnable:
            return "winnable"
        return "lost" if self.first_lost is not None and played >= self.first_lost else "unknown"


def turning_moves(game: Game, found: Review) -> tuple[Change | None, Change | None]:
    """The move that is proved to have lost the game, and a move that keeps it winnable."""
    last = found.last_winnable
    if last is None:
        return None, None
    losing = game.change(last) if found.first_lost == last + 1 else None
    position = game.history.position_after(last)
    return losing, foreseen(game.rules, position, found.better) if found.better else None
