"""The command `uebung`, and the lines about exercises, weaknesses and the cost per game."""

from contextlib import suppress
from dataclasses import replace
from functools import cache, reduce
from typing import get_args

from geduld.console import listings
from geduld.console.choosing import command_for
from geduld.console.displays import Screen
from geduld.console.request import Request
from geduld.console.wrapping import wrap
from geduld.engine.catalogue import CATALOGUE, find_patience
from geduld.engine.errors import Refusal
from geduld.engine.spelling import excerpt, fold
from geduld.play.actions import exercises, reports
from geduld.play.events import Costs, ExerciseList, GameState
from geduld.play.exercises import shipped
from geduld.play.exercises.attempt import ExerciseState, Kind
from geduld.play.exercises.choice import Group, Wish
from geduld.solver.themes import Theme
from geduld.texts import exercises as wording
from geduld.texts.words import LANGUAGES, Words, words_in

_KINDS, _THEMES = get_args(Kind), get_args(Theme)
_MEANINGS = ("list", *_KINDS, *_THEMES, "end")


async def exercise(request: Request) -> None:
    """Begin an exercise, list them all, or end the present one."""
    line = " ".join(request.rest.replace(",", " ").split())
    parts = reduce(lambda text, pair: text.replace(*pair), _titles(), f" {line} ").split()
    wish, meant = _wish(request, parts), [*map(_spellings().get, parts)]
    if meant == ["end"]:
        await exercises.end(request.session)
    elif "list" in meant and wish == Wish(wish.game):
        await exercises.list_all(request.session, wish.game, seconds_for_costs(request))
    elif "end" in meant or "list" in meant:
        raise request.misused()
    else:
        await exercises.begin(request.session, wish)


def options(words: Words) -> list[str]:
    """The words that may follow `uebung`."""
    return [words(f"exercise.word.{meaning}") for meaning in _MEANINGS]


def seconds_for_costs(request: Request) -> float:
    """How long a report waits for games' costs. A pipe may not be there to ask again."""
    return 1.5 if request.reader.asks else reports.COSTING_SECONDS


def lines(game: GameState, screen: Screen, before: ExerciseState | None) -> list[str]:
    """The task or the result with what to type next, unless that was said for `before`."""
    assert game.exercise
    state, patience, words = game.exercise, game.variant.patience, screen.words
    step = state.guidance
    text, *details = paragraphs = wording.told(state, patience, words)
    is_news = before is None or paragraphs != wording.told(before, patience, words)
    told = [screen.paint(text, "heading"), *details] * (is_news and state.result != "judging")
    face_down = replace(state, turned=())  # the table lists the face-up cards itself
    told += wording.big_pile(face_down, words, "full" if screen.mode == "linear" else "tiny")
    if step and step.change:
        card = next(iter(step.change.cards), None)
        command = command_for(step.change.move, card, words, name_pile=patience.twins)
        return [*told, words("hint.type", command=screen.paint(command, "typed"))]
    if step:
        return [*told, words("exercise.how.finish")]
    if game.can_finish and state.result == "open":
        told.append(words("told.can_finish"))
    elif is_news and state.result != "judging":
        how = "guided" if state.kind == "guide" else state.result
        told.append(words(f"exercise.how.{how}"))
    return told


def listing(event: ExerciseList, screen: Screen, on_table: str) -> list[str]:
    """A patience's exercises by kind and theme, each group with the command that opens it."""
    words = screen.words.about(patience := CATALOGUE[event.game])
    here = "" if event.game == on_table else f" {event.game}"
    rows = [
        (
            wording.group_title(group, words),
            f"{words('exercise.word.command')}{here} {_word_for(group, words)}",
            listings.spans(group.numbers),
            listings.spans(group.solved),
        )
        for group in event.groups
    ]
    heading = screen.paint(words("exercise.list.title", title=patience.title), "heading")
    notes = wording.list_notes(event, words)
    return [heading, *listings.exercises(rows, screen), *notes, words("exercise.list.how")]


def costs(event: Costs, screen: Screen) -> list[str]:
    """The part of the statistics on the cost per game and on the costliest themes."""
    words, told = screen.words, []
    for trend in event.trends:
        told.append(wording.trend(trend, words))
        if len(trend.costs) > 1:
            told.append("  " + words("costs.each", costs=[*map(wording.points, trend.costs)]))
    told = [words("costs.explained"), *told] if told else []
    told += [*[""] * bool(told), *_weak_themes(event, screen)] if event.weaknesses else []
    told += wording.notes(event, words)
    return ["", *told] if told else []


def weaknesses(event: Costs, screen: Screen) -> list[str]:
    """The answer to `schwaechen`."""
    waiting = wording.notes(replace(event, solved=0), screen.words)
    return [*_weak_themes(event, screen), *waiting] or [screen.words("weakness.none")]


def _weak_themes(event: Costs, screen: Screen) -> list[str]:
    told = []
    for heading, found, words in wording.weaknesses(event, screen.words):
        told.append(screen.paint(heading, "heading"))
        for number, each in enumerate(found, 1):
            name, figures, rule = wording.weakness(each, words)
            advice = [rule]
            if game := shipped.drilled_in(each.game, each.theme):
                command = screen.paint(_drill_command(game, each.theme, words), "typed")
                advice.append(words("weakness.practise", command=command))
            told.append(f"{number:>2}. {name}: {figures}")
            told += [part for line in advice for part in wrap(f"    {line}", screen.width)]
    return told


def _drill_command(game: str, theme: Theme, words: Words) -> str:
    """It works at any table, so it names the patience if several have drills on the theme."""
    is_shared = sum(bool(shipped.drills(other, theme)) for other in CATALOGUE) > 1
    parts = words("exercise.word.command"), *[game] * is_shared, words(f"exercise.word.{theme}")
    return " ".join(parts)


def _word_for(group: Group, words: Words) -> str:
    meanings = None if group.kind == "drill" else group.kind, group.theme
    return " ".join(words(f"exercise.word.{meaning}") for meaning in meanings if meaning)


def _wish(request: Request, parts: list[str]) -> Wish:
    """A patience, a kind, a theme and a number, each at most once and in any order."""
    fields = [field for part in parts if (field := _field(request, part))]
    if len(dict(fields)) < len(fields):
        raise request.misused()
    return Wish(**dict(fields))  # type: ignore[arg-type]


def _field(request: Request, word: str) -> tuple[str, object] | None:
    if meaning := _spellings().get(word):
        field = "kind" if meaning in _KINDS else "theme" if meaning in _THEMES else None
        return (field, meaning) if field else None
    if word[0].isdigit():
        return "number", request.number(word)
    with suppress(Refusal):
        return "game", find_patience(word).key
    words = request.reader.words
    themes = [words(f"exercise.word.{theme}") for theme in _THEMES]
    others = [option for option in options(words) if option not in themes]
    raise Refusal("unknown_exercise", word=excerpt(word), themes=themes, others=others)


@cache
def _spellings() -> dict[str, str]:
    """What each word of either language means. The English word for a theme is its code."""
    found: dict[str, str] = {}
    for words in map(words_in, LANGUAGES):
        found |= zip(options(words), _MEANINGS, strict=True)
        found |= {word: t for t in _THEMES for word in words(f"exercise.also.{t}").split()}
    return found


@cache
def _titles() -> list[tuple[str, str]]:
    """The themes' names as a review prints them, which can be typed too, with their codes."""
    readers = [words_in(each, topic=game) for each in LANGUAGES for game in CATALOGUE.values()]
    names = {fold(words(f"theme.{t}.name")): t for words in readers for t in _THEMES}
    return [(f" {name} ", f" {theme} ") for name, theme in names.items()]
