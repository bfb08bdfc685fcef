"""Reviews a game: joins its decisions with the move that is proved to have lost it.

Without a shuffle, a position before a winnable one is winnable and a position after a lost one is
lost. So a few searches bracket the turning point, by halving the stretch that is still open.
"""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from geduld.engine.game import Game
from geduld.engine.moves import Move
from geduld.engine.position import Position
from geduld.solver.budget import Limit
from geduld.solver.coach.plans import plan
from geduld.solver.results import ALL_MOVES, Decision, OwnMoves, Plan, Review, Solution, Verdict
from geduld.solver.review.comparison import parting_of
from geduld.solver.review.decisions import decision_with, decisions
from geduld.solver.runtime import machine
from geduld.solver.verdict.solving import check_limits, solve_position

FIRST_EFFORT = 20_000
"""The limit in positions of the first round. Each later one has `EFFORT_GROWTH` times more."""
EFFORT_GROWTH = 4
SHARE_FOR_VERDICTS = 0.8
"""The share of a review's limit for finding the losing move. The rest is for the coach's way."""
_CAUSES: dict[Verdict, Literal["mistake", "bad_luck"] | None] = {
    "winnable": "mistake",
    "lost": "bad_luck",
    "unknown": None,
}
"""The cause of a loss by a mistake, by the verdict on the end of the coach's plan."""


def review(
    game: Game,
    seconds: float = 4.0,
    progress: Callable[[float], None] | None = None,
    cancelled: Callable[[], bool] | None = None,
) -> Review:
    """The game's decisions, and its turning point as far as that is proved within `seconds`.

    `progress` is called now and then with a share that rises to 1.
    """
    check_limits(seconds)
    report = progress or (lambda _: None)
    judged = decisions(game, lambda share: report(share / 2), cancelled)
    found = turning_point(
        game, Limit(seconds=seconds), lambda share: report((1 + share) / 2), cancelled
    )
    return replace(found, decisions=judged)


def turning_point(
    game: Game,
    limit: Limit,
    progress: Callable[[float], None] | None = None,
    cancelled: Callable[[], bool] | None = None,
    own: OwnMoves = ALL_MOVES,
) -> Review:
    """Where the game turned since its last shuffle. What the limit leaves open is unknown.

    Only the player's `own` moves can be blamed.
    """
    if game.unknown:
        return Review(0, game.move_count, None, None, cards_unknown=True)
    bracket = _Bracket(game, limit, cancelled, progress)
    bracket.narrow(SHARE_FOR_VERDICTS)
    found = Review(bracket.start, game.move_count, bracket.last_winnable, bracket.first_lost)
    if found.first_lost == found.start:
        found = replace(found, cause="deal")
    elif found.first_lost is not None and found.last_winnable == found.first_lost - 1:
        if own.given <= (losing := found.first_lost - 1) < own.end(game):
            found = _with_cause(game, found, losing, decision_with(game, losing, own), bracket)
        found = replace(found, better=_better(game, losing, bracket))
    elif found.first_lost is not None and bracket.line:
        found = replace(found, better=bracket.line[0])
    if progress:
        progress(1.0)
    return found


def last_winnable(
    game: Game, limit: Limit, cancelled: Callable[[], bool] | None = None
) -> int | None:
    """After how many moves the game was last proved winnable, if ever."""
    while True:
        bracket = _Bracket(game, limit, cancelled)
        bracket.narrow(1.0)
        limit = bracket.left()
        if bracket.last_winnable is not None or not bracket.start or 0 in limit:
            return bracket.last_winnable
        game = game.beginning(bracket.start - 1)  # the stretch before the last shuffle


class _Bracket:
    """Narrows the gap between the last position proved winnable and the first proved lost."""

    def __init__(
        self,
        game: Game,
        limit: Limit,
        cancelled: Callable[[], bool] | None,
        progress: Callable[[float], None] | None = None,
    ) -> None:
        machine.current()  # loading the solver counts against no limit
        self.cancelled = cancelled or (lambda: False)
        self._rules, self._positions = game.rules, game.positions
        shuffles = [played for played, move in enumerate(game.moves, 1) if move.kind == "shuffle"]
        self.start = max(shuffles, default=0)
        self.last_winnable: int | None = None
        self.first_lost: int | None = None
        self.line: tuple[Move, ...] = ()
        """A win from the last winnable position."""
        self._limit, self._started, self._searched = limit, time.perf_counter(), 0
        self._progress, self._reported = progress, 0.0

    def left(self, share: float = 1.0) -> Limit:
        """What remains of that share of the limit."""
        (positions, seconds, nodes), (searched, passed) = self._limit, self._spent()
        return Limit(
            positions and max(0, int(positions * share) - searched),
            seconds and max(0.0, seconds * share - passed),
            nodes,
        )

    def solve(self, position: Position, share: float = 1.0, effort: int | None = None) -> Solution:
        """The verdict within that share of the limit, and within an effort in positions."""
        positions, seconds, nodes = self.left(share)
        most = min((each for each in (positions, effort) if each is not None), default=None)
        solution = solve_position(self._rules, position, Limit(most, seconds, nodes), self.tick)
        self._searched += solution.positions
        return solution

    def narrow(self, share: float) -> None:
        """Search until no position is open, more effort is of no use, or the share is spent."""
        effort, worth_more = FIRST_EFFORT, True
        while worth_more:
            tried: list[int] = []
            worth_more = False
            while (played := self._next_to_try(tried)) is not None:
                solution = self.solve(self._positions[played], share, effort)
                self._note(played, solution)
                if self.cancelled() or 0 in self.left(share):
                    return
                if solution.verdict == "unknown":
                    tried.append(played)
                    worth_more |= 2 * solution.positions > effort
            effort *= EFFORT_GROWTH

    def _spent(self) -> tuple[int, float]:
        return self._searched, time.perf_counter() - self._started

    def _bounds(self) -> tuple[int, int]:
        """The positions that are still open lie strictly between these."""
        low = self.start - 1 if self.last_winnable is None else self.last_winnable
        return low, len(self._positions) if self.first_lost is None else self.first_lost

    def _next_to_try(self, unknown: list[int]) -> int | None:
        """The position to solve next.

        The game's last position comes first. After that it is the one halfway between a proved
        position and the nearest unknown one.
        """
        low, high = self._bounds()
        unknown = [played for played in unknown if low < played < high]
        if self.first_lost is None and high - 1 > low and high - 1 not in unknown:
            return high - 1
        gaps = (low, min(unknown, default=high)), (max(unknown, default=low), high)
        before, after = max(gaps, key=lambda gap: gap[1] - gap[0])
        return (before + after) // 2 if after - before > 1 else None

    def _note(self, played: int, solution: Solution) -> None:
        """Record a verdict for each point at which the game was in this position."""
        position = self._positions[played]
        if solution.verdict == "lost":
            self.first_lost = self._positions.index(position, self.start)
        elif solution.verdict == "winnable":
            self.last_winnable = len(self._positions) - 1 - self._positions[::-1].index(position)
            self.line = solution.moves

    def tick(self) -> bool:
        """Called between the slices of a search: report progress, and say whether to stop.

        The review ends when the bracket has closed or the limit is reached, whichever comes first.
        """
        if self._progress:
            low, high = self._bounds()
            halved = 1 - math.log(high - low) / math.log(len(self._positions) + 1)
            pairs = zip(self._spent(), self._limit[:2], strict=True)
            share = max(
                [SHARE_FOR_VERDICTS * halved, *(done / most for done, most in pairs if most)]
            )
            if self._reported + 0.02 <= share < 1:
                self._reported = share
                self._progress(share)
        return self.cancelled()


def _with_cause(
    game: Game, found: Review, losing: int, decision: Decision, bracket: _Bracket
) -> Review:
    """Whether the move with the index `losing` is part of a mistake that the coach survives."""

    def verdict_after(start: int, moves: Plan) -> Verdict:
        there = game.beginning(start)
        there.play_all(moves)
        return bracket.solve(there.position).verdict

    for start, end in [(decision.start, decision.end), (losing, losing + 1)] * decision.mistake:
        parting = parting_of(game.beginning(start).seen(), game.history.line(start, end))
        if parting and (blamed := start + parting.harmless) <= losing:
            shown = verdict_after(blamed, parting.better)
            whole = verdict_after(decision.start, decision.better) if shown == "winnable" else shown
            return replace(found, cause=_CAUSES[whole], blamed=blamed, blamed_verdict=shown)
    return replace(found, cause="bad_luck")


def _better(game: Game, played: int, bracket: _Bracket) -> Move:
    """A move that keeps the game winnable: the coach's if its whole plan does, or the solver's."""
    by_coach = game.beginning(played)
    if moves := plan(by_coach.seen()):
        by_coach.play_all(moves)
        if bracket.solve(by_coach.position).verdict == "winnable":
            return moves[0]
    return bracket.line[0]
