"""Why each move of a plan is made: what it changes, and which later move needs that.

A reason never repeats its move. It names a card that is not in front of the player together with
its place, and it says whether something can happen next or only later.
"""

from collections.abc import Iterator, Sequence

from geduld.engine.cards import UNSEEN
from geduld.engine.moves import Move
from geduld.engine.position import Position
from geduld.engine.rules import Rules
from geduld.engine.seen import looks_for_free
from geduld.solver.explain.aims import aims_of
from geduld.solver.explain.course import Course, card_in
from geduld.solver.explain.follow_ups import FollowUp, follow_ups
from geduld.solver.results import Advice, Fact, Reason


def explain(rules: Rules, position: Position, moves: Sequence[Move]) -> Advice:
    """A plan that starts in the player's `position`, with a reason and an aim for each move."""
    course = Course(rules, position, moves)
    found = follow_ups(course)
    reasons = tuple(
        next(_reasons(course, index, follow_up)) for index, follow_up in enumerate(found)
    )
    return Advice(tuple(moves), reasons, aims_of(course, found))


def _reasons(course: Course, index: int, follow_up: FollowUp | None) -> Iterator[Reason]:
    """The reasons for a move, the best first."""
    move, before = course.moves[index], course.positions[index]
    if course.positions[index + 1].won:
        yield Reason("last_card")
    if course.turns(index):
        yield Reason("turns_card", {"count": len(before.piles[move.source].down) - 1})
    if follow_up:
        yield _for_follow_up(course, index, follow_up)
    if move.kind == "draw":
        yield _for_draw(course, index)
    if move.kind == "back":
        yield Reason("offers_base")
    if course.empties(index) and not (move.kind == "up" and course.positions[-1].won):
        swaps = move.kind == "build" and not before.piles[move.target].up
        deals = course.deals(len(course.moves) - 1) and not swaps
        code = "moves_gap" if swaps else "empties_for_deal" if deals else "empties"
        yield Reason(code, {"pile": move.source})
    if move.kind == "up":
        yield from _for_up(course, index)
    yield _for_build(course, index) if move.source else _for_taking(course, index)


def _for_follow_up(course: Course, index: int, follow_up: FollowUp) -> Reason:
    if follow_up.kind == "drawn":
        count = sum(move.kind == "draw" for move in course.moves[index : follow_up.later])
        return Reason("for.drawn", {"card": course.carried(follow_up.later)[0], "count": count})
    facts: dict[str, Fact] = {
        "when": Reason("when.next" if follow_up.later == index + 1 else "when.later")
    }
    if follow_up.kind in ("up", "base", "moves", "beneath"):
        facts["card"] = course.left(index)[-1]
    if follow_up.kind == "shifted":
        facts = {"card": course.carried(follow_up.later)[0]}
    if follow_up.kind in ("base", "gap", "newcomer", "follows"):
        facts["other"] = course.mover(follow_up.later, index)
    if follow_up.kind == "gap":
        facts["pile"] = course.moves[index].source
    return Reason(f"for.{follow_up.kind}", facts)


def _for_draw(course: Course, index: int) -> Reason:
    rules, before = course.rules, course.positions[index]
    if len(rules.legal_moves(before)) == 1:
        return Reason("only_move")
    if not course.has_big_pile:
        for move in rules.up_moves(before):
            (card,) = rules.carried(before, move)
            if other := course.waiting_for(card, index, index):
                return Reason("deal_holding", {"card": card_in(card, move.source), "other": other})
        return Reason("deal")
    if UNSEEN not in course.positions[index + 1].stock.up:
        return Reason("draw_on")
    return Reason("look_first" if looks_for_free(rules, before) else "draw_new")


def _for_up(course: Course, index: int) -> Iterator[Reason]:
    rules, before, left = course.rules, course.positions[index], course.left(index)
    (card,) = course.carried(index)
    if course.moves[index].source and left and not rules.fits(card, left[-1]):
        yield _for_unblocking(course, index)
    others = rules.pack if rules.variant.cards_come_back else rules.not_up(before.foundations)
    if not any(rules.fits(other, card) for other in others):
        yield Reason("up_unneeded", {"card": card})
    if not course.waiting_for(card, index, index):
        yield Reason("up_not_waited_for", {"card": card})
    cards = rules.full_foundations[card.suit]
    if card == cards[-1]:
        yield Reason("up_completes")
    yield Reason("up_prepares", {"other": course.anywhere(cards[cards.index(card) + 1], index)})


def _for_taking(course: Course, index: int) -> Reason:
    if course.positions[index].stock.down:
        return Reason("taken_in_time", {"card": course.carried(index)[0]})
    left = course.left(index)
    return Reason("taken_uncovers", {"card": left[-1]}) if left else Reason("taken_last")


def _for_build(course: Course, index: int) -> Reason:
    rules, move, after = course.rules, course.moves[index], course.positions[index + 1]
    head, uncovered = course.carried(index)[0], course.left(index)[-1]
    onto = course.positions[index].piles[move.target].up
    if rules.foundations_for(after, uncovered):
        return Reason("uncovers_fitting", {"card": uncovered})
    if rules.fits(head, uncovered):
        if why := _as_a_base(course, index):
            return why
        facts: dict[str, Fact] = {"card": uncovered}
        return Reason("swaps", {**facts, "other": onto[-1]}) if onto else Reason("uncovers", facts)
    if onto and (count := rules.run_length(after.piles[move.target].up)) > 2:
        return Reason("joins", {"card": uncovered, "count": count})
    if head.rank == rules.pile_ranks[-1]:
        return Reason("highest_alone", {"card": uncovered})
    return _for_unblocking(course, index)


def _for_unblocking(course: Course, index: int) -> Reason:
    return _as_a_base(course, index) or Reason("unblocks", {"card": course.left(index)[-1]})


def _as_a_base(course: Course, index: int) -> Reason | None:
    """The card that a move uncovers is good for another, which has no base."""
    card = course.left(index)[-1]
    other = course.waiting_for(card, index + 1, index)
    is_mover = other and other == course.mover(index, index)
    return Reason("as_a_base", {"card": card, "other": other}) if other and not is_mover else None
