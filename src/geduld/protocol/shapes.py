"""Layouts, boards and moves as the page gets them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from geduld.engine.cards import RANKS, SUITS, Card
from geduld.engine.catalogue import find_patience
from geduld.engine.game import Game
from geduld.engine.games import rules_for
from geduld.engine.house_rules import VALUES
from geduld.engine.moves import Move
from geduld.engine.spelling import LONGEST_NAME
from geduld.engine.variant import Variant
from geduld.engine.view import View
from geduld.play.exercises.shipped import guide_file

Json = dict[str, Any]


@lru_cache(maxsize=256)
def layout(name: str) -> Json:
    """The table of the game with this key, and which card can lie on which."""
    rules = rules_for(name)
    patience, cards = rules.patience, sorted(set(rules.pack))
    return {
        "name": name,
        "title": patience.title,
        "piles": patience.piles,
        "foundations": [SUITS[suit] for suit in patience.foundations],
        "ranks": [RANKS[rank] for rank in patience.foundation_ranks],
        "big_pile": patience.big_pile,
        "levels": patience.levels,
        "daily_level": rules.level,
        "turns": {n: rules_for(name, n).variant.cards_turned for n in patience.levels},
        "shuffles": patience.shuffles,
        "has_guide": not patience.is_own and guide_file(name).is_file(),
        "original": patience.original,
        "own": patience.is_own,
        "own_rules": patience.own_rules.values,
        "rule_values": {rule: VALUES[rule] for rule in patience.own_rules.values},
        "looser_values": _looser_values(name),
        "highest": RANKS[patience.pile_ranks[-1]],
        "opening": board(Game.of(rules.variant, 1).view()),
        "twins": patience.twins,
        "goes_on": {str(a): [str(b) for b in cards if rules.fits(a, b)] for a in cards},
    }


def own_keys(part: object) -> Iterator[str]:
    """The keys of other patiences than the five that a message has under `game` or `name`."""
    if isinstance(part, dict):
        for value in part.get("game"), part.get("name"):
            if isinstance(value, str) and "~packs=" in value and len(value) > LONGEST_NAME:
                yield value
        part = [*part.values()]
    if isinstance(part, list):
        for inner in part:
            yield from own_keys(inner)


def _looser_values(name: str) -> dict[str, list[str]]:
    """For each rule of a game, the values that halve its EP."""
    return {
        rule: [v for v in VALUES[rule] if Variant.of(name, rules=f"{rule}={v}").is_looser]
        for rule in find_patience(name).own_rules.values
    }


def variant(played: Variant) -> Json:
    """A game, its level, and the rules that differ from its own."""
    return {"game": played.key, "level": played.level, "rules": played.rules}


def board(view: View) -> Json:
    """The visible cards, and the facts of the variant that show on the table."""
    highest = RANKS[view.patience.pile_ranks[-1]]
    return {
        "piles": [{"hidden": hidden, "cards": _codes(cards)} for hidden, cards in view.piles],
        "foundations": [*map(_codes, view.foundations)],
        "deals_left": None if view.patience.big_pile else view.deals_left,
        "passes_left": view.passes_left,
        "empty_takes": highest if view.variant.only_highest_into_empty else None,
        "cards_come_back": view.variant.cards_come_back,
    }


def move(one: Move) -> Json:
    """A move whose foundation, if any, is numbered."""
    return _move(one.kind, one.source, one.target, one.count, one.cards)


def legal(view: View) -> list[Json]:
    """The legal moves, with an entry for each foundation that a card fits."""
    return [
        _move(one.kind, one.source, target, one.count, one.cards)
        for one in view.legal
        for target in (view.fitting_foundations[one.source] if one.kind == "up" else (one.target,))
    ]


@lru_cache(maxsize=4096)
def _move(kind: Any, source: int, target: int, count: int, cards: tuple[Card, ...]) -> Json:
    """Messages are only read, so they can share their parts."""
    notation = str(Move(kind, source, target, count, cards))
    return {"move": notation, "kind": kind, "source": source, "target": target, "count": count}


@lru_cache(maxsize=10_000)
def _codes(cards: tuple[Card, ...]) -> list[str]:
    return [str(card) for card in cards]
