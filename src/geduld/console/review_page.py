"""A review, its positions and its better plans as lines of text."""

from geduld.console import displays, review_chart
from geduld.console.displays import Screen
from geduld.console.displays.screen import UNLIMITED
from geduld.console.wrapping import flow, wrap
from geduld.engine.game import Game
from geduld.play.events import PastPosition, Reviewed
from geduld.solver.results import turning_moves
from geduld.solver.review.commentary import Commentary
from geduld.texts import narration, reviews, sentences


def opening(event: Reviewed, screen: Screen) -> list[str]:
    """What can be said as soon as the chance's course is known."""
    words = screen.words.about(event.subject.variant.patience)
    title = words("review.of", subject=sentences.subject(event.subject, words))
    return [title, *filter(None, [" ".join(reviews.course(event.commentary, words))])]


def result(event: Reviewed, screen: Screen, *, elsewhere: bool) -> list[str]:
    """The rest of a complete review. `elsewhere` is whether another game is on the table."""
    subject, commentary = event.subject, event.commentary
    found, patience = commentary.review, subject.variant.patience
    screen = screen._replace(words=screen.words.about(patience))
    words = screen.words
    turn = reviews.turning_point(found, event.losing, event.better, patience, words)
    lines = _body(commentary, turn, screen)
    if commentary.lessons:
        lines.append(words("review.how_better", number=commentary.costliest))
    elif subject.can_retry and found.last_winnable not in (None, found.length):
        lines.append(words("review.how", move=found.last_winnable))
    if subject.can_retry and elsewhere:
        lines.append(words("review.now_meant", id=subject.id))
    return lines


def report(game: Game, commentary: Commentary, screen: Screen) -> list[str]:
    """A whole review for someone who cannot ask for more, so with each better plan's moves."""
    found, words = commentary.review, screen.words
    turn = reviews.turning_point(found, *turning_moves(game, found), game.rules.patience, words)
    lines = reviews.course(commentary, words) + _body(commentary, turn, screen)
    for number, lesson in enumerate(commentary.lessons, 1):
        lead = words("review.plan_of", number=number, move=lesson.start)
        lines += flow([lead, *map(str, lesson.better)], screen.width)
    return lines


def position(event: PastPosition, screen: Screen, *, elsewhere: bool) -> list[str]:
    """A past table, and the moves that were or could have been made on it."""
    words = screen.words.about(event.view.patience)
    heading = words("review.position", count=event.after)
    if event.plan and not event.following:
        heading = reviews.place(event, words)
    if elsewhere:
        heading = words("review.in_game", id=event.subject.id, heading=heading)
    lines = [heading, *displays.draw(event.view, screen)]
    if event.following:
        what = narration.move_phrase(event.following, event.view.patience, words)
        lines.append(words("review.following", move=event.after + 1, what=what))
    return lines + reviews.alternative(event, words) + reviews.blocked_here(event, words)


def _body(commentary: Commentary, turn: list[str], screen: Screen) -> list[str]:
    words = screen.words
    chart = review_chart.draw(commentary, screen)
    lines = [*chart, *filter(None, [" ".join(reviews.balance(commentary, words))])]
    for number, lesson in enumerate(commentary.lessons, 1):
        told = reviews.lesson_told(lesson, words)
        lines += _marked(f"{number}.", [reviews.fall(lesson, words), *told], screen)
    if chart and commentary.review.first_lost is not None:
        turn = _marked("X", turn, screen)
    blocked = [" ".join(told)] if (told := reviews.blocked(commentary, words)) else []
    habit = [screen.paint(each, "strong") for each in reviews.habit(commentary, words)]
    return lines + turn + blocked + habit


def _marked(sign: str, told: list[str], screen: Screen) -> list[str]:
    """Sentences that hang from the sign by which the chart shows them."""
    if screen.mode == "linear":
        return [f"{sign} {' '.join(told)}"]
    if screen.columns != UNLIMITED:
        told = wrap(" ".join(told), screen.width - 3)
    first, *more = told
    return [screen.paint(f"{sign:<3}", "heading") + first, *(f"   {line}" for line in more)]
