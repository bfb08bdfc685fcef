"""Sentences about moves and about the solver's answers, the same in every front end."""

from collections.abc import Sequence
from functools import lru_cache

from geduld.engine.cards import Card
from geduld.engine.changes import Change
from geduld.engine.moves import Move
from geduld.engine.patience import Patience
from geduld.engine.position import Cards
from geduld.solver.results import Aim, Fact, Reason
from geduld.texts.words import Words

TOLD_ONE_BY_ONE = 4
"""A step with more moves than this is summed up."""


def clock(seconds: float) -> str:
    """`3:07`, or `1:03:07`."""
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def duration(seconds: float, words: Words) -> str:
    """`3 Minuten 7 Sekunden`. A screen reader would take `3:07` for a time of day."""
    minutes, rest = divmod(int(seconds), 60)
    counts = dict(zip(("hours", "minutes"), divmod(minutes, 60), strict=True), seconds=rest)
    parts = [words(f"duration.{unit}", count=count) for unit, count in counts.items() if count]
    return " ".join(parts) or words("duration.seconds", count=0)


def move_phrase(change: Change, patience: Patience, words: Words) -> str:
    """A move without a full stop: `Pik 9 von Stapel 3 auf Herz 10 (Stapel 5)`."""
    move = change.move
    if move.kind in ("draw", "shuffle"):
        return words(
            f"move.{'deal' if move.kind == 'draw' and not patience.big_pile else move.kind}"
        )
    return _card_move(change, words)


def _card_move(change: Change, words: Words) -> str:
    move, what = change.move, words.card(change.cards[0])
    if (count := len(change.cards)) > 1:
        ends = {"first": change.cards[0], "last": change.cards[-1]}
        what = words("move.pair" if count == 2 else "move.run", count=count, **ends)
    origin = words("move.from_pile", pile=move.source) if move.source else words("move.from_big")
    if move.kind == "back":
        origin = words("move.from_foundation", foundation=move.source)
    key = "move.up" if move.kind == "up" else "move.onto" if change.onto else "move.into_empty"
    return words(key, what=what, origin=origin, onto=change.onto, pile=move.target)


def told(changes: Sequence[Change], patience: Patience, words: Words) -> list[str]:
    """What a step did, a line per move."""
    if len(changes) <= TOLD_ONE_BY_ONE:
        return [_told(change, patience, words) for change in changes]
    shown = [card for change in changes if change.move.source for card in change.shown]
    gone_up = sum(change.move.kind == "up" for change in changes)
    line = words("told.many", count=len(changes), up=gone_up)
    return [f"{line} {words('told.shown', cards=shown)}" if shown else line]


def reason(why: Reason, words: Words) -> str:
    """The coach's reason."""
    text = phrase(why, words)
    return text[0].upper() + text[1:]


def aim(what: Aim, words: Words) -> str:
    """`Ziel in 3 Zügen: Spalte 2 leeren, damit später Kreuz 5 (Spalte 6) frei wird.`"""
    return words("reason.aim", count=what.distance, goal=phrase(what.goal, words))


def phrase(why: Reason, words: Words) -> str:
    """A reason as it stands within a sentence."""

    def spelt(name: str, fact: Fact) -> str | int:
        if isinstance(fact, Reason):
            return phrase(fact, words)
        if isinstance(fact, Card):
            return words.card(fact)
        if isinstance(fact, int):
            return fact
        if isinstance(fact, Change):
            return _card_move(fact, words) if fact.cards else words("reason.draw")
        if name == "sentences":
            return " ".join(reason(part, words) for part in fact if isinstance(part, Reason))
        *first, last = (str(spelt(name, part)) for part in fact)
        between = words(f"reason.list.{name}.between")
        return between.join(first) + words(f"reason.list.{name}.last") + last if first else last

    facts = {name: spelt(name, fact) for name, fact in why.details.items()}
    return words(f"reason.{why.code}", **facts)


def _told(change: Change, patience: Patience, words: Words) -> str:
    move, cards, onto, shown = change
    if move.kind == "draw":
        return _showing("told.shown" if patience.big_pile else "told.dealt", shown, words)
    if move.kind == "shuffle":
        return _showing("told.shuffled", shown, words)
    line = _carrying(move, cards, onto, patience, words)
    return f"{line} {_showing('told.shown', shown, words)}" if shown else line


@lru_cache(maxsize=20_000)  # the same few thousand moves are made at all tables
def _carrying(move: Move, cards: Cards, onto: Card | None, patience: Patience, words: Words) -> str:
    return words.sentence("told.move", what=move_phrase(Change(move, cards, onto), patience, words))


@lru_cache(maxsize=1000)
def _showing(key: str, cards: Cards, words: Words) -> str:
    return words(key, cards=cards)
