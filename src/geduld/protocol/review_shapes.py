"""A review and its positions as messages to the page."""

from geduld.engine.changes import Change
from geduld.play.events import PastPosition, Reviewed, Subject
from geduld.protocol import shapes
from geduld.protocol.shapes import Json
from geduld.solver.review.commentary import Lesson
from geduld.texts import chances, narration, reviews, sentences
from geduld.texts.words import Words

_OF_A_DECISION = "start", "end", "chance", "cost", "luck", "mistake"


def review(event: Reviewed, words: Words) -> Json:
    """One stage of a review."""
    commentary, patience = event.commentary, event.subject.variant.patience
    found, words = commentary.review, words.about(patience)
    turn = reviews.turning_point(found, event.losing, event.better, patience, words)
    summary = reviews.balance(commentary, words) or reviews.course(commentary, words)
    return {
        "type": "review",
        **{
            name: getattr(found, name) for name in ("start", "last_winnable", "first_lost", "cause")
        },
        **_subject(event.subject, words),
        "complete": commentary.complete,
        "curve": commentary.curve,
        "decisions": [{k: getattr(each, k) for k in _OF_A_DECISION} for each in found.decisions],
        "lessons": [_lesson(lesson, words) for lesson in commentary.lessons],
        "summary": " ".join(summary),
        "habit": " ".join(reviews.habit(commentary, words)),
        "better": _move(event.better),
        "text": " ".join(turn) if commentary.complete else "",
        "blocked": commentary.blocked
        and {
            "after": commentary.blocked.after,
            "text": narration.reason(commentary.blocked.reason, words),
        },
    }


def position(event: PastPosition, words: Words) -> Json:
    """A past table, with a caption."""
    words, change = words.about(event.view.patience), event.following
    what = change and narration.move_phrase(change, event.view.patience, words)
    played = [words("review.played_next", what=what)] if what else []
    blocked = event.commentary and not event.plan and event.commentary.blocked
    return {
        "type": "position",
        **_subject(event.subject, words),
        "after": event.after,
        "plan": event.plan,
        "board": shapes.board(event.view),
        "next": _move(change),
        "better": _move(event.better),
        "blocking": blocked.places if blocked and blocked.after == event.after else (),
        "heading": reviews.place(event, words),
        "text": " ".join(played + reviews.alternative(event, words)),
    }


def _lesson(lesson: Lesson, words: Words) -> Json:
    decision = lesson.decision
    before, after = decision.chance, decision.chance - decision.cost
    figures = {"before": chances.figure(before, words), "after": chances.figure(after, words)}
    return {
        **{name: getattr(lesson, name) for name in ("start", "end", "last_played", "last_better")},
        **{name: getattr(decision, name) for name in ("chance", "cost")},
        "title": reviews.span(lesson, words),
        "note": words("review.from_to", **figures),
        "sentences": reviews.lesson_told(lesson, words),
    }


def _subject(subject: Subject, words: Words) -> Json:
    return {
        "game_id": subject.id,
        "name": subject.variant.name,
        **shapes.variant(subject.variant),
        "deal": subject.deal and str(subject.deal),
        "length": subject.length,
        "title": sentences.subject(subject, words),
        "running": subject.running,
        "can_retry": subject.can_retry,
    }


def _move(change: Change | None) -> Json | None:
    return None if change is None else shapes.move(change.move)
