"""A review, its positions and its better plans as lines of text."""

from geduld.console import displays, review_chart, trying
from geduld.console.displays import Screen
from geduld.console.displays.screen import UNLIMITED
from geduld.console.wrapping import wrap
from geduld.engine.game import Game
from geduld.engine.patience import Patience
from geduld.play.events import Compared, PastPosition, Reviewed
from geduld.play.forks import Fork
from geduld.solver.results import turning_moves
from geduld.solver.review.commentary import Commentary
from geduld.texts import narration, reviews, sentences, trials


def opening(event: Reviewed, screen: Screen) -> list[str]:
    """What can be said as soon as the chance's course is known."""
    words = screen.words.about(event.subject.variant.patience)
    title = words("review.of", subject=sentences.subject(event.subject, words))
    told = [*reviews.addressee(event.subject, words), *reviews.course(event.commentary, words)]
    return [title, *filter(None, [" ".join(told)])]


def result(event: Reviewed, screen: Screen, *, elsewhere: bool) -> list[str]:
    """The rest of a complete review. `elsewhere` is whether another game is on the table."""
    subject, commentary = event.subject, event.commentary
    found, patience = commentary.review, subject.variant.patience
    screen = screen._replace(words=screen.words.about(patience))
    words = screen.words
    turn = reviews.turning_point(found, event.losing, event.better, patience, words)
    lines = _body(commentary, turn, patience, screen)
    if commentary.way_on and subject.can_retry:
        lines.append(words("trial.how_way_on", move=found.length))
    if commentary.lessons:
        lines.append(words("review.how_better", number=commentary.costliest))
    elif subject.can_retry and found.last_winnable not in (None, found.length):
        lines.append(words("review.how", move=found.last_winnable))
    if subject.can_retry and elsewhere:
        lines.append(words("review.now_meant", id=subject.id))
    return lines


def report(game: Game, commentary: Commentary, screen: Screen) -> list[str]:
    """A whole review for someone who cannot ask for more, so with each better plan's moves."""
    found, words, patience = commentary.review, screen.words, game.rules.patience
    turn = reviews.turning_point(found, *turning_moves(game, found), patience, words)
    lines = reviews.course(commentary, words) + _body(commentary, turn, patience, screen)
    for number, lesson in enumerate(commentary.lessons, 1):
        fork = Fork.of_lesson(game, lesson)
        moves = trials.in_short(fork.changes("better"), patience, words)
        lead = words("review.plan_of", number=number, move=lesson.start)
        skipped = [words("trial.shared", count=fork.shared), words("trial.then")] * bool(
            fork.shared
        )
        lines.append(" ".join([lead, *skipped, moves]))
    return lines


def two_ways(event: Compared, screen: Screen) -> list[str]:
    """A lesson's moves beside its better plan, and the commands that show more."""
    lesson, words = event.lesson, screen.words
    how = [words("review.how_plan", end=lesson.last_played, move=lesson.start)]
    how += [words("trial.how_lessons_example")] * bool(lesson.explanation.example)
    return [*trials.two_ways(event, words), " ".join(how)]


def position(event: PastPosition, screen: Screen, *, elsewhere: bool) -> list[str]:
    """A past table, and the moves that were or could have been made on it."""
    if event.sight and event.sight.way == "guess":
        return trying.guess(event.sight, screen)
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
    return lines + trials.alternative(event, words) + reviews.blocked_here(event, words)


def _body(commentary: Commentary, turn: list[str], patience: Patience, screen: Screen) -> list[str]:
    words = screen.words
    chart = review_chart.draw(commentary, screen)
    lines = [*chart, *filter(None, [" ".join(reviews.balance(commentary, words))])]
    for number, lesson in enumerate(commentary.lessons, 1):
        theme = words("trial.theme", theme=trials.theme(lesson.explanation, words))
        told = [f"{reviews.fall(lesson, words)} {theme}", *reviews.lesson_told(lesson, words)]
        lines += _marked(f"{number}.", told, screen)
    if chart and commentary.review.first_lost is not None:
        turn = _marked("X", turn, screen)
    blocked = [" ".join(told)] if (told := reviews.blocked(commentary, words)) else []
    habit = [screen.paint(each, "strong") for each in reviews.habit(commentary, words)]
    way_on = [" ".join(told)] if (told := reviews.way_on(commentary, patience, words)) else []
    return lines + habit + turn + way_on if way_on else lines + turn + blocked + habit


def _marked(sign: str, told: list[str], screen: Screen) -> list[str]:
    """Sentences that hang from the sign by which the chart shows them."""
    if screen.mode == "linear":
        return [f"{sign} {' '.join(told)}"]
    if screen.columns != UNLIMITED:
        told = wrap(" ".join(told), screen.width - 3)
    first, *more = told
    return [screen.paint(f"{sign:<3}", "heading") + first, *(f"   {line}" for line in more)]
