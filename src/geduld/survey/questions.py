"""What a survey asks about each deal, and how one worker answers."""

import math
import re
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.policies import Ending, follow
from geduld.engine.records import read_number
from geduld.engine.spelling import excerpt
from geduld.engine.variant import Variant
from geduld.solver import advice_player, casual_player
from geduld.solver.coach import plans
from geduld.solver.results import Verdict
from geduld.solver.runtime import machine
from geduld.solver.verdict.solving import check_limits, solve
from geduld.survey.players import let_play, names_a_policy
from geduld.survey.versions import Version, new_run

DEFAULT_SECONDS = 10.0
POLICY_SECONDS = 60.0
_OWN_PLAYERS: dict[str, Callable[[Game], Ending]] = {
    "coach": partial(follow, policy=plans.plan),
    "advice": partial(follow, policy=advice_player.plan),
    "casual": casual_player.play,
}


class Answer(NamedTuple):
    """One deal's result. `length` counts the moves of a win.

    A deal that a policy does not win is `unknown`, because that proves nothing about the deal.
    Its `ending` tells whether it gave up or was stopped for going in circles.
    """

    deal: int
    verdict: Verdict
    length: int | None
    seconds: float
    ending: Ending | None = None
    cards_up: int | None = None
    moves: list[str] | None = None
    modules: Mapping[str, str] | None = None
    """The digests of the user's modules that the worker had run by then."""


class Subject(NamedTuple):
    """What tells the questions in one file apart."""

    game: str
    level: int | None
    player: str
    rules: str


@dataclass(frozen=True)
class Question:
    """Which game is played, by whom, within which limits, and with which code."""

    game: str
    """The variant's key."""
    level: int | None
    player: str
    """`solver`, `coach`, `advice`, `casual`, or a policy as `MODULE:FUNCTION`."""
    seconds: float | None
    positions: int | None
    rules: str
    """The house rules, as a record writes them."""
    version: Version
    with_moves: bool = False

    @classmethod
    def checked(
        cls,
        game: str,
        level: int | None = None,
        player: str = "solver",
        seconds: float | None = None,
        positions: int | None = None,
        rules: str = "",
        with_moves: bool = False,
        run: str | None = None,
    ) -> "Question":
        """A question from what a user gave, with defaults filled in. Raises Refusal.

        The questions of one survey share a `run`, from `versions.new_run`.
        """
        variant = Variant.of(game, level, rules)
        check_limits(seconds, positions)
        if player == "advice":
            advice_player.habits_for(variant.patience)  # or refuse before any deal is played
        if player in _OWN_PLAYERS:
            seconds = positions = None
        elif names_a_policy(player):
            seconds, positions = POLICY_SECONDS if seconds is None else seconds, None
        elif player != "solver":
            raise Refusal("unknown_survey_player", word=excerpt(player))
        elif seconds is None and positions is None:
            seconds = DEFAULT_SECONDS
        version = Version.here(player, run or new_run())
        level, rules = variant.level, variant.rules
        return cls(variant.key, level, player, seconds, positions, rules, version, with_moves)

    @property
    def variant(self) -> Variant:
        """The game at its level and under its rules."""
        return Variant.of(self.game, self.level, self.rules)

    @cached_property
    def subject(self) -> Subject:
        """What the file's lines say that they are about."""
        return Subject(self.game, self.level, self.player, self.rules)

    @property
    def is_solved(self) -> bool:
        """Whether the solver searches the deals. Otherwise someone plays them."""
        return self.player == "solver"

    @property
    def limits(self) -> dict[str, float | None]:
        """The solver's limits per deal, as the survey's file notes them. None means no limit."""
        seconds = None if self.seconds == math.inf else self.seconds
        return {"seconds": seconds, "positions": self.positions}

    def allows_more_than(self, earlier: object) -> bool:
        """Whether a deal that stayed unknown within the `earlier` limits may be decided now.

        Files of release 1.0 do not note their limits, so their unknown deals are tried once more.
        """
        if not self.is_solved:
            return False
        if not isinstance(earlier, dict):
            return True
        return any(
            isinstance(then := earlier.get(name), int | float) and (now is None or now > then)
            for name, now in self.limits.items()
        )


def read_range(text: str) -> range:
    """The deals that `A-B` or a single number names. Raises Refusal."""
    ends = re.split(r"[-‐‑‒–—−]", text)
    if len(ends) <= 2 and all(re.search(r"\d", end) for end in ends):
        first, last = read_number(ends[0]), read_number(ends[-1])
        if first <= last:
            return range(first, last + 1)
    raise Refusal("bad_deal_range", word=excerpt(text))


def answer_batch(question: Question, deals: Iterable[int]) -> list[Answer]:
    """Answer the question for each of these deals. Refuses if this process has other code."""
    with question.version.required(question.player) as loaded:
        if not names_a_policy(question.player):
            machine.current()  # so that no deal's time includes loading the solver
        variant = question.variant
        answers = [_answer(question, variant, deal) for deal in deals]
        modules = dict(loaded)
    return [answer._replace(modules=modules) for answer in answers]


def _answer(question: Question, variant: Variant, deal: int) -> Answer:
    game, started = Game.of(variant, deal), time.perf_counter()
    ending = cards_up = None
    if question.is_solved:
        solution = solve(game, question.seconds, question.positions)
        verdict, line = solution.verdict, solution.moves
    else:
        if question.player in _OWN_PLAYERS:
            ending = _OWN_PLAYERS[question.player](game)
        else:
            ending = let_play(question.player, game, question.seconds or 0)
        verdict, line = "winnable" if ending == "won" else "unknown", game.moves
        cards_up, _ = game.cards_up()
    seconds = round(time.perf_counter() - started, 6)
    won = verdict == "winnable"
    moves = [*map(str, line)] if question.with_moves and (won or ending) else None
    return Answer(deal, verdict, len(line) if won else None, seconds, ending, cards_up, moves)
