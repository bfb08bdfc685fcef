"""Sentences about a game's review, the same in every front end."""

from geduld.engine.changes import Change
from geduld.engine.patience import Patience
from geduld.play.events import PastPosition, Subject
from geduld.solver.results import Decision, Review
from geduld.solver.review.commentary import Commentary, Lesson, in_steps
from geduld.texts import chances, comparisons
from geduld.texts.narration import aim, move_phrase, reason
from geduld.texts.words import Words

MUCH = 0.2
"""A game is put down to play or to the cards only if they took this much of the chance."""


def addressee(subject: Subject, words: Words) -> list[str]:
    """Whom a review speaks to, if it is of somebody else's game."""
    return [words("review.speaks_to", name=subject.played_by)] if subject.played_by else []


def course(commentary: Commentary, words: Words) -> list[str]:
    """What the chart shows, in a sentence or two."""
    if len(commentary.curve) < 2:
        return []
    (_, first), *_, (_, last) = commentary.curve
    figures = {"first": chances.about(first, words), "last": chances.about(last, words)}
    lines = [
        words(
            "review.course" if commentary.solution_shown is None else "review.own_course", **figures
        )
    ]
    halves = [n for n, (_, chance) in enumerate(commentary.curve) if chance >= 0.5]
    if halves and last < 0.5:
        lines.append(words("review.below_half", move=commentary.curve[halves[-1] + 1][0]))
    return lines


def balance(commentary: Commentary, words: Words) -> list[str]:
    """How much was play and how much was luck. Costs that may be noise are no mistakes."""
    found = commentary.review
    if not found.decisions:
        return []
    cost, luck, count = found.cost, found.luck, len(found.mistakes)
    if count:
        play = words("review.mistakes", count=count, points=in_steps(cost))
    else:
        play = words("review.small_costs" if cost >= MUCH else "review.no_mistake")
    kind = "even" if not in_steps(luck) else "gave" if luck > 0 else "took"
    lines = [play, words(f"review.luck_{kind}", points=in_steps(luck))]
    if commentary.complete and (key := _play_or_luck(found)):
        lines.insert(0, words(f"review.{key}"))
    if commentary.solution_shown is not None:
        lines.append(words("review.own", move=commentary.solution_shown))
    return lines


def _play_or_luck(found: Review) -> str | None:
    """What a loss is put down to. That never goes against what is proved of the losing move."""
    cost, luck, was_winnable = found.cost, found.luck, found.last_winnable == found.length
    if (
        found.cause == "deal"
        or was_winnable
        or cost - luck < MUCH
        or found.decisions[-1].after >= 0.5
    ):
        return None
    if not found.mistakes or (-luck > 2 * cost and found.cause != "mistake"):
        return "by_luck"
    is_unlucky = found.cause == "bad_luck" and not _little_left(found)
    return "by_play" if cost > -2 * luck and not is_unlucky else "by_both"


def span(lesson: Lesson, words: Words) -> str:
    """The numbers of the moves that a lesson is about."""
    first, last = lesson.start + 1, lesson.end
    return words("review.span" if last > first else "review.single", first=first, last=last)


def fall(lesson: Lesson, words: Words) -> str:
    """Which moves a lesson is about, and what they did to the chance."""
    before = lesson.decision.chance
    after = chances.about(before - lesson.decision.cost, words)
    return words(
        "review.fall", span=span(lesson, words), before=chances.about(before, words), after=after
    )


def lesson_told(lesson: Lesson, words: Words) -> list[str]:
    """A mistake's explanation, with the verdict on the better plan before the rule of thumb."""
    *lines, rule = comparisons.explained(lesson.explanation, words)
    return [*lines, *plans_end(lesson, words), rule]


def plans_end(lesson: Lesson, words: Words) -> list[str]:
    """What the hidden cards would have made of the better plan, unless it wins anyway."""
    if lesson.verdict is None or lesson.last_better == lesson.start + len(lesson.better):
        return []
    return [words(f"review.plans_end.{lesson.verdict}")]


def habit(commentary: Commentary, words: Words) -> list[str]:
    """The theme that is most worth practising."""
    if not (found := commentary.habit):
        return []
    facts = {"count": found.mistakes, "all": len(commentary.mistakes)}
    return [words("review.habit", theme=words(f"theme.{found.theme}.name"), **facts)]


def way_on(commentary: Commentary, patience: Patience, words: Words) -> list[str]:
    """How a game that was given up could have gone on."""
    if not (found := commentary.way_on):
        return []
    lines = [words("review.way_on", what=move_phrase(found.change, patience, words))]
    return lines + [aim(found.aim, words)] * (found.change.move.kind != "draw")


def place(event: PastPosition, words: Words) -> str:
    """Where in the game, or on a better plan, a position lies, and how the game stood there."""
    commentary, after = event.commentary, event.after
    if commentary and event.plan:
        lesson = commentary.lessons[event.plan - 1]
        if done := after - lesson.start:
            where = words("review.on_plan", done=done, length=len(lesson.better))
            return " ".join([where, *plans_end(lesson, words) * (after == lesson.last_better)])
    parts = []
    if commentary and (verdict := commentary.verdict_at(after)):
        parts.append(words(f"web.verdict.{verdict}"))
    is_known = commentary and not commentary.is_mid_mistake(after) and event.view.legal
    if commentary and is_known and (chance := commentary.chance_at(after)) is not None:
        parts.append(words("review.chance", chance=chances.about(chance, words)))
    where = words("web.move_of", move=after, length=event.subject.length)
    return f"{where}: {', '.join(parts)}." if parts else f"{where}."


def alternative(event: PastPosition, words: Words) -> list[str]:
    """The better move in a position, or a better plan's next move."""
    if not event.better:
        return []
    key = "review.instead" if event.following else "review.plan_next"
    return [words(key, what=move_phrase(event.better, event.view.patience, words))]


def blocked(commentary: Commentary, words: Words) -> list[str]:
    """The cards that block each other, if they are known."""
    if not (found := commentary.blocked):
        return []
    return [words("review.blocked", move=found.after), reason(found.reason, words)]


def blocked_here(event: PastPosition, words: Words) -> list[str]:
    """The same, if this is the position that shows them."""
    found = event.commentary and not event.plan and event.commentary.blocked
    return [reason(found.reason, words)] if found and found.after == event.after else []


def turning_point(
    found: Review, losing: Change | None, better: Change | None, patience: Patience, words: Words
) -> list[str]:
    """Where a game turned and why, a sentence per line."""
    lines = [words("review.since_shuffle", move=found.start)] if found.start else []
    last, first = found.last_winnable, found.first_lost
    if found.cards_unknown:
        return [words("review.cards_unknown")]
    if found.cause == "deal":
        return [*lines, words("review.lost_after_shuffle" if found.start else "review.lost_deal")]
    if found.start == found.length:
        return [*lines, words("review.no_moves" if last is not None else "review.no_moves_unknown")]
    if last == found.length:
        return [*lines, words("review.never_lost")]
    if losing:
        lines.append(words("review.lost_by", move=first, what=move_phrase(losing, patience, words)))
    else:
        lines += _bounds(last, first, words)
    if better and (losing or not found.mistakes):
        key = "review.better" if losing else "review.safe"
        lines.append(words(key, what=move_phrase(better, patience, words)))
    if found.blamed is not None and found.blamed_verdict == "winnable" and found.cause != "mistake":
        lines.append(words("review.blamed.saves", move=found.blamed + 1))
        lines += [words("review.blamed.by_luck")] * (found.cause == "bad_luck")
    elif found.blamed is not None:
        when = "here" if found.blamed == last else "earlier"
        lines.append(words(f"review.blamed.{found.blamed_verdict}.{when}", move=found.blamed + 1))
    elif left := _little_left(found):
        lines.append(words("review.too_late", chance=chances.about(left.chance, words)))
    elif found.cause:
        lines.append(words("review.bad_luck"))
    return lines


def _little_left(found: Review) -> Decision | None:
    """The losing decision, if it was no mistake and earlier mistakes had left little chance."""
    lost = found.first_lost or 0
    is_blameless = found.cause == "bad_luck" and found.blamed is None
    if not (is_blameless and any(each.end < lost for each in found.mistakes)):
        return None
    losing = next((each for each in found.decisions if each.start < lost <= each.end), None)
    return losing if losing and losing.chance < 2 * MUCH else None


def _bounds(last: int | None, first: int | None, words: Words) -> list[str]:
    lines = [] if last is None else [words("review.winnable_until", move=last)]
    lines += [] if first is None else [words("review.lost_from", move=first)]
    return [*lines, words("review.unknown" if lines else "review.all_unknown")]
