"""Sentences about tried moves, and about the ways that an explanation shows on the table."""

from collections.abc import Sequence

from geduld.engine.changes import Change
from geduld.engine.patience import Patience
from geduld.play.events import Compared, PastPosition
from geduld.play.forks import Fork, Sight
from geduld.play.trials import Cautioned, Weighed
from geduld.solver.results import Explanation
from geduld.texts import chances, comparisons, hints, reviews
from geduld.texts.narration import move_phrase, reason
from geduld.texts.words import Words

MOST_MOVES_TOLD = 12
"""Of a longer way only the beginning is told in words."""


def answer(event: Weighed, words: Words) -> list[str]:
    """What tried moves cost, and why."""
    told = comparisons.told(event.trial.comparison, words)
    return told + [words("comparison.cut")] * event.were_more


def caution(event: Cautioned, words: Words) -> list[str]:
    """The same as a warning."""
    price, *why = comparisons.told(event.trial.comparison, words)
    return [words("trial.careful", price=price), *why]


def theme(why: Explanation, words: Words) -> str:
    """The name of a mistake's theme."""
    return words(f"theme.{why.theme}.name")


def fall(chance: float, cost: float, words: Words) -> str:
    """`von 85 % auf 60 %`."""
    before, after = chances.figure(chance, words), chances.figure(chance - cost, words)
    return words("review.from_to", before=before, after=after)


def in_short(
    changes: Sequence[Change], patience: Patience, words: Words, most: int = MOST_MOVES_TOLD
) -> str:
    """Moves in few words, as a sentence without its beginning."""
    told = ", ".join(hints.short_moves(changes[:most], patience, words)) + "."
    more = len(changes[most:])
    return f"{told} {words('review.more_moves', count=more)}" if more else told


def plan_in_short(fork: Fork, words: Words) -> str:
    """The coach's way from where it differs."""
    moves = in_short(fork.changes("better"), fork.rules.patience, words)
    return words("trial.plan", count=fork.shared, moves=moves)


def two_ways(event: Compared, words: Words) -> list[str]:
    """A lesson's moves and its better plan one by one, and why the plan is better."""
    patience, lesson = event.subject.variant.patience, event.lesson
    words, shared = words.about(patience), lesson.explanation.shared

    def numbered(changes: Sequence[Change], first: int) -> list[str]:
        told = (move_phrase(change, patience, words) for change in changes[:MOST_MOVES_TOLD])
        lines = [
            f"{n:>4}. {words.sentence('told.move', what=what)}"
            for n, what in enumerate(told, first)
        ]
        more = len(changes[MOST_MOVES_TOLD:])
        return [*lines, "      " + words("review.more_moves", count=more)] if more else lines

    return [
        words("review.played", count=len(event.played)),
        *numbered(event.played, lesson.start + 1),
        words("review.planned", count=shared + len(event.better)),
        *["      " + words("trial.shared", count=shared)] * bool(shared),
        *numbered(event.better, lesson.start + shared + 1),
        *reviews.lesson_told(lesson, words),
    ]


def alternative(event: PastPosition, words: Words) -> list[str]:
    """The better move on a past table, a better plan's next move, or a game's way on."""
    found = event.commentary
    if found and found.way_on and not event.plan and event.after == event.subject.length:
        return reviews.way_on(found, event.view.patience, words)
    return (_skipped(event.sight, words) if event.sight else []) + reviews.alternative(event, words)


def heading(sight: Sight, words: Words) -> str:
    """How far along the coach's way or a guess a table lies."""
    return words(f"trial.on_{sight.way}", count=sight.done, length=len(sight.fork.moves(sight.way)))


def step(sight: Sight, words: Words) -> list[str]:
    """What happens next on the coach's way or in a guess, or how the guess ends."""
    example = sight.fork.example if sight.way == "guess" else None
    if not sight.following:
        return [reason(example.outcome, words)] if example else []
    what = move_phrase(sight.following, sight.view.patience, words)
    if not example:
        return [*_skipped(sight, words), words("trial.next", what=what)]
    key = "trial.own_move" if sight.done < example.own else "trial.coachs_move"
    return [words("trial.guess")] * (not sight.done) + [words(key, what=what)]


def _skipped(sight: Sight, words: Words) -> list[str]:
    """Why the coach's way is not shown from its first move."""
    is_first = sight.way == "better" and 0 < sight.done == sight.fork.shared
    return [words("trial.shared", count=sight.done)] if is_first else []
