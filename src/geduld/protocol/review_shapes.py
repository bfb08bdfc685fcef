"""A review and its positions as messages to the page."""

from geduld.engine.changes import Change
from geduld.play.events import PastPosition, Reviewed, Subject
from geduld.protocol import shapes
from geduld.protocol.shapes import Json
from geduld.solver.review.commentary import Lesson
from geduld.texts import narration, reviews, sentences, trials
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
        **subject(event.subject, words),
        "complete": commentary.complete,
        "curve": commentary.curve,
        "decisions": [{k: getattr(each, k) for k in _OF_A_DECISION} for each in found.decisions],
        "lessons": [_lesson(lesson, words) for lesson in commentary.lessons],
        "summary": " ".join([*reviews.addressee(event.subject, words), *summary]),
        "habit": " ".join(reviews.habit(commentary, words)),
        "better": _move(event.better),
        "text": " ".join(turn) if commentary.complete else "",
        "way_on": " ".join(reviews.way_on(commentary, patience, words)),
        "blocked": commentary.blocked
        and {
            "after": commentary.blocked.after,
            "text": narration.reason(commentary.blocked.reason, words),
        },
    }


def position(event: PastPosition, words: Words) -> Json:
    """A past table, with a caption."""
    words, sight = words.about(event.view.patience), event.sight
    blocked = event.commentary and not event.plan and event.commentary.blocked
    blocking = blocked.places if blocked and blocked.after == event.after else ()
    is_guess = sight and sight.way == "guess"
    return {
        "type": "position",
        **subject(event.subject, words),
        "after": event.after,
        "plan": event.plan,
        "way": sight.way if sight else "played",
        "board": shapes.board(event.view),
        "next": _move(event.better if is_guess else event.following),
        "better": None if is_guess else _move(event.better),
        "marked": sight.marked if sight else blocking,
        "heading": trials.heading(sight, words)
        if sight and is_guess
        else reviews.place(event, words),
        "text": " ".join(_caption(event, words)),
    }


def _caption(event: PastPosition, words: Words) -> list[str]:
    if event.sight and event.sight.way == "guess":
        return trials.step(event.sight, words)
    what = event.following and narration.move_phrase(event.following, event.view.patience, words)
    played = [words("review.played_next", what=what)] if what else []
    return played + trials.alternative(event, words)


def _lesson(lesson: Lesson, words: Words) -> Json:
    decision, why, start = lesson.decision, lesson.explanation, lesson.start
    fall = trials.fall(decision.chance, decision.cost, words)
    return {
        **{name: getattr(lesson, name) for name in ("start", "end")},
        **{name: getattr(decision, name) for name in ("chance", "cost")},
        "played": [start, lesson.last_played],
        "better": [start + why.shared, lesson.last_better],
        "guess": why.example and [start, start + len(why.example.moves)],
        "title": trials.theme(why, words),
        "span": reviews.span(lesson, words),
        "note": fall,
        "sentences": reviews.lesson_told(lesson, words),
    }


def subject(game: Subject, words: Words) -> Json:
    """The game that a message is about."""
    return {
        "game_id": game.id,
        "name": game.variant.key,
        **shapes.variant(game.variant),
        "deal": game.deal and str(game.deal),
        "daily": game.daily,
        "length": game.length,
        "title": sentences.subject(game, words),
        "running": game.running,
        "can_retry": game.can_retry,
    }


def _move(change: Change | None) -> Json | None:
    return None if change is None else shapes.move(change.move)
