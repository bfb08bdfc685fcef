"""Which later move of a plan each move prepares."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from geduld.engine.stuck import big_pile_tops
from geduld.solver.explain.course import Course


class FollowUp(NamedTuple):
    """The later move, and what it gets from the earlier one.

    It puts the uncovered card `up`, lays cards on it as a `base`, `moves` it, or fills the `gap`.
    It lays cards on the `newcomer` from the big pile or a foundation, or `follows` a card up. It
    takes the big pile's card that lay `beneath`, that the taking has `shifted` into reach, or that
    was `drawn`.
    """

    later: int
    kind: Literal[
        "up", "base", "moves", "gap", "newcomer", "follows", "beneath", "shifted", "drawn"
    ]


def follow_ups(course: Course) -> list[FollowUp | None]:
    """For each move, the first that needs it."""
    return [
        min(_follow_ups(course, index), key=lambda follow_up: follow_up.later, default=None)
        for index in range(len(course.moves))
    ]


def _follow_ups(course: Course, index: int) -> Iterator[FollowUp]:
    move = course.moves[index]
    if move.kind == "draw":
        if course.has_big_pile and (later := _next_at(course, index, 0)):
            yield FollowUp(later, "drawn")
        return
    if move.kind != "back":
        yield from _at_pile(course, index) if move.source else _at_big_pile(course, index)
    if move.kind == "up":
        yield from _at_foundation(course, index)
    elif move.kind == "back" or not move.source:
        later = _next_at(course, index, move.target)
        if later and course.adds_to(later, move.target):
            yield FollowUp(later, "newcomer")


def _at_pile(course: Course, index: int) -> Iterator[FollowUp]:
    pile, left = course.moves[index].source, course.left(index)
    if not (later := _next_at(course, index, pile)):
        return
    if course.adds_to(later, pile):
        yield FollowUp(later, "base" if left else "gap")
    elif course.moves[later].kind == "up":
        yield FollowUp(later, "up")
    elif not course.rules.fits(course.carried(index)[0], left[-1]):
        yield FollowUp(later, "moves")
    elif not course.rules.any_run_moves and course.moves[later].count < len(left):
        yield FollowUp(later, "moves")  # only the top card may leave a run alone


def _at_big_pile(course: Course, index: int) -> Iterator[FollowUp]:
    if not (later := _next_at(course, index, 0)):
        return
    if all(move.kind != "draw" for move in course.moves[index:later]):
        yield FollowUp(later, "beneath")
    elif course.carried(later)[0] not in big_pile_tops(course.rules, course.positions[index]):
        yield FollowUp(later, "shifted")


def _at_foundation(course: Course, index: int) -> Iterator[FollowUp]:
    fitting, before, after = course.rules.foundations_for, *course.positions[index : index + 2]
    for later in range(index + 1, len(course.moves)):
        if course.moves[later].kind == "up":
            (card,) = course.carried(later)
            if fitting(after, card) and not fitting(before, card):
                yield FollowUp(later, "follows")
                return


def _next_at(course: Course, index: int, pile: int) -> int | None:
    """The next move that takes from this pile or adds to it."""
    for later in range(index + 1, len(course.moves)):
        if course.takes_from(later, pile) or course.adds_to(later, pile):
            return later
    return None
