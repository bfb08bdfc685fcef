"""What the coach is after with each move of a plan.

Each move prepares a later one, and that the next. A move's aim is the first *goal* along this
chain: a card that is turned, goes up or leaves the big pile, or a pile that is emptied. The goal
after that is its purpose. An aim looks only forward, so the rest of a plan has the same aims as if
it had been made anew.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from geduld.solver.explain.course import Course
from geduld.solver.explain.follow_ups import FollowUp
from geduld.solver.results import Aim, Reason

HORIZON = 10
"""A move that is needed only after more moves than this, draws aside, starts no chain."""
LOOKED_AHEAD = 3
"""So many further goals are considered as a purpose."""
LONGEST_STAGE = 8
"""A stage with more moves ends where the plan first turns to something else."""


def aims_of(course: Course, follow_ups: Sequence[FollowUp | None]) -> tuple[Aim, ...]:
    """The aim of each move."""
    made = list(accumulate((move.kind != "draw" for move in course.moves), initial=0))
    follow_ups = [
        follow_up if follow_up and made[follow_up.later] - made[index] <= HORIZON else None
        for index, follow_up in enumerate(follow_ups)
    ]
    return tuple(_Outlook(course, follow_ups, now).aim() for now in range(len(course.moves)))


class _Outlook:
    """The rest of a plan, as it looks before move `now`."""

    def __init__(self, course: Course, follow_ups: Sequence[FollowUp | None], now: int) -> None:
        self.course = course
        self.follow_ups = follow_ups
        self.now = now

    def aim(self) -> Aim:
        course, now = self.course, self.now
        index, goal = self._goal_from(now)
        last = self._last_up(index)
        if index == now and course.moves[now].kind == "up":
            count = last - now + 1
            if course.positions[last + 1].won:
                return Aim(Reason("goal.win", {"count": count}), 1, count)
            if goal.code == "goal.up":
                goal = Reason("goal.cards_up", {"count": count})
        elif index == now and goal.code == "goal.take":
            goal = Reason("goal.take_top")
        if purpose := self._purpose(goal, index):
            goal = Reason("goal.so_that", {"goal": goal, "purpose": purpose})
        return Aim(goal, index - now + 1, self._stage(index))

    def _chain(self, index: int) -> Iterator[int]:
        """A move, the one that it prepares, and so on."""
        yield index
        while follow_up := self.follow_ups[index]:
            yield (index := follow_up.later)

    def _goal_from(self, start: int) -> tuple[int, Reason]:
        """The first goal along a move's chain, or else the last card that the chain frees."""
        course, chain = self.course, []
        for index in self._chain(start):
            if goal := self._goal_at(index):
                return index, goal
            chain.append(index)
        for index in reversed(chain):
            move = course.moves[index]
            if move.kind == "build" and (left := course.left(index)):
                card = course.named(index, move.source, move.count + 1, self.now)
                if index == self.now or not self._is_free(card):
                    fits = course.rules.fits(course.carried(index)[0], left[-1])
                    return index, Reason("goal.uncover" if fits else "goal.free", {"card": card})
        kind = course.moves[start].kind
        return start, Reason(f"goal.{'deal' if course.deals(start) else kind}")

    def _goal_at(self, index: int) -> Reason | None:
        course, move = self.course, self.course.moves[index]
        if course.turns(index):
            return Reason("goal.turn", {"pile": move.source})
        follow_up = self.follow_ups[index]
        alone = self._last_up(index) == self.now and not (follow_up and follow_up.kind == "follows")
        if self._gains_gap(index) and (move.kind == "build" or alone):
            return Reason("goal.empty", {"pile": move.source})
        if move.kind == "up":
            return Reason("goal.up", {"card": course.mover(index, self.now)})
        if course.takes_from(index, 0):
            return Reason("goal.take", {"card": course.carried(index)[0]})
        return None

    def _gains_gap(self, index: int) -> bool:
        """Whether a move empties a pile that is in use until then, without filling another."""
        move, positions = self.course.moves[index], self.course.positions[self.now : index + 1]
        return (
            self.course.empties(index)
            and (move.kind == "up" or bool(positions[-1].piles[move.target].up))
            and all(position.piles[move.source].up for position in positions)
        )

    def _is_free(self, card: Reason) -> bool:
        pile = card.details.get("pile")
        up = self.course.positions[self.now].piles[pile].up if isinstance(pile, int) else ()
        return not up or up[-1] == card.details["card"]

    def _purpose(self, goal: Reason, first: int) -> Reason | None:
        """What a goal that is reached with move `first`, or from there on, is good for."""
        course, final = self.course, len(self.course.moves) - 1
        if goal.code == "goal.turn":
            return None
        last = self._last_up(first) if goal.code == "goal.cards_up" else first
        reaching = range(first, last + 1)
        if course.turns(final) and any(final in self._chain(index) for index in reaching):
            return Reason("purpose.turn", {"pile": course.moves[final].source})
        if emptying := [index for index in reaching[1:] if self._gains_gap(index)]:
            return Reason("purpose.empty", {"pile": course.moves[emptying[0]].source})
        for index in reversed(reaching):
            if (follow_up := self.follow_ups[index]) and follow_up.later > last:
                goals = list(islice(self._goals_from(follow_up.later), LOOKED_AHEAD))
                # To empty a column in order to empty a column explains little.
                for other in sorted(goals, key=lambda other: other.code == goal.code)[:1]:
                    return Reason(other.code.replace("goal.", "purpose."), other.details)
        if goal.code == "goal.empty" and not self.follow_ups[first] and course.deals(final):
            return None if self._is_refilled(first) else Reason("purpose.deal")
        return None

    def _goals_from(self, start: int) -> Iterator[Reason]:
        """The goals along a move's chain that name a card or a pile."""
        while True:
            index, goal = self._goal_from(start)
            yield from [goal] if goal.details else ()
            if not (self._goal_at(index) and (follow_up := self.follow_ups[index])):
                return
            start = follow_up.later

    def _is_refilled(self, index: int) -> bool:
        pile = self.course.moves[index].source
        return any(position.piles[pile].up for position in self.course.positions[index + 1 : -1])

    def _last_up(self, index: int) -> int:
        """The last of the moves to the foundations that follow a move at once, or that move."""
        moves = self.course.moves
        while index + 1 < len(moves) and moves[index + 1].kind == "up":
            index += 1
        return index

    def _stage(self, goal: int) -> int:
        """How many moves are told together: up to the goal, and the cards that then follow up."""
        if goal - self.now >= LONGEST_STAGE:
            for index in range(self.now, goal):
                if goal not in self._chain(index):
                    return index - self.now
        is_up = self.course.moves[goal].kind == "up"
        return (self._last_up(goal) if is_up else goal) - self.now + 1
