"""Exercises, weaknesses and the cost per game in the page's messages."""

from typing import Any, get_args

from geduld.console import exercises as typed
from geduld.console.displays import Screen
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.errors import Refusal
from geduld.engine.patience import Patience
from geduld.play.costs import Weakness
from geduld.play.events import Costs, ExerciseList
from geduld.play.exercises import shipped
from geduld.play.exercises.attempt import ExerciseState, Kind
from geduld.play.exercises.choice import Wish
from geduld.protocol import shapes
from geduld.protocol.messages import Message
from geduld.protocol.shapes import Json
from geduld.solver.themes import Theme
from geduld.texts import exercises as wording
from geduld.texts.words import Words


def wish_in(message: Message) -> Wish:
    """The exercise that a message asks for."""
    kind, theme = (
        _one_of(message, "kind", get_args(Kind)),
        _one_of(message, "theme", get_args(Theme)),
    )
    return Wish(message.optional("game", str), kind, theme, message.optional("number", int))


def exercise(state: ExerciseState, patience: Patience, words: Words) -> Json:
    """How an exercise stands."""
    change = state.guidance and state.guidance.change
    text, *details = wording.told(state, patience, words)
    return {
        "kind": state.kind,
        "result": state.result,
        "moves": state.moves,
        "title": wording.title(state, words),
        "text": text,
        "details": details,
        "move": change and shapes.move(change.move),
        "move_text": wording.next_move(state, patience, words),
        "big_pile": wording.big_pile(state, words),
    }


def listing(event: ExerciseList, words: Words) -> Json:
    """A patience's exercises by kind and theme."""
    words = words.about(CATALOGUE[event.game])
    groups = [
        {
            **group._asdict(),
            "name": group.theme and words(f"theme.{group.theme}.name"),
            "weak": group.kind == "drill" and group.theme in event.weak,
        }
        for group in event.groups
    ]
    notes = wording.list_notes(event, words)
    return {"game": event.game, "groups": groups, "waiting": event.waiting, "notes": notes}


def costs(event: Costs, words: Words) -> Json:
    """The cost per game and the costliest themes, with sentences on what is still missing."""
    trends = [
        {
            "game": trend.game,
            "points": [*map(wording.points, trend.costs)],
            "compared": trend.compared,
            "direction": trend.direction,
            "text": wording.trend(trend, words),
        }
        for trend in event.trends
    ]
    weaknesses = [
        {"heading": heading, "themes": [_weakness(each, about) for each in found]}
        for heading, found, about in wording.weaknesses(event, words)
    ]
    missing = {"waiting": event.waiting, "notes": wording.notes(event, words)}
    return {"trends": trends, "weaknesses": weaknesses, **missing}


def weakness_lines(event: Costs, words: Words) -> list[str]:
    """The answer to `schwaechen` in the page's command line."""
    return typed.weaknesses(event, Screen(words, mode="linear"))


def _weakness(found: Weakness, words: Words) -> Json:
    name, text, rule = wording.weakness(found, words)
    game = shipped.drilled_in(found.game, found.theme)
    return {"theme": found.theme, "name": name, "text": text, "rule": rule, "drilled_in": game}


def _one_of(message: Message, name: str, values: tuple[str, ...]) -> Any:
    if (value := message.optional(name, str)) not in (None, *values):
        raise Refusal("bad_message", cause=f"{name}: must be one of {', '.join(values)}")
    return value
