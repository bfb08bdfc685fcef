"""One game as a line of a backup holds it, and the checks that it must pass."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple, get_args

from geduld.engine import deals, records
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.errors import IllegalMove, Refusal
from geduld.engine.game import Game
from geduld.engine.spelling import plain_name
from geduld.engine.variant import Variant
from geduld.solver.results import DIFFICULTIES
from geduld.store.games import GameRow, Origin, Outcome, Revealed, Reward

_UID = re.compile(r"[0-9a-f]{32}(\.[0-9]{1,6})?")
_MISTAKES = re.compile(r"([0-9]{1,6}:[01]\.[0-9]{1,4}( |$)){0,1000}")
_THEMES = re.compile(r"([a-z]{1,20}( |$)){0,1000}")
_LAST_TIME = 2**37
"""Seconds since 1970 in the year 6325. Every front end can show a date up to there."""


class BackedUpGame(NamedTuple):
    """A stored game with all of its steps. The row's `id` and `player` mean nothing here."""

    row: GameRow
    steps: Sequence[str]


class BadGame(NamedTuple):
    """What is known of a game that is damaged. `number` is its id, or its line in a backup."""

    number: int
    game: str | None = None
    deal: int | None = None

    @classmethod
    def of(cls, number: int, entries: dict[str, Any]) -> "BadGame":
        """Takes from the entries only what can be shown."""
        game, deal = entries.get("game"), entries.get("deal")
        if isinstance(game, str) and game in CATALOGUE and deal and _FIELDS["deal"](deal):
            return cls(number, game, deal)
        return cls(number)


def _one_of(*values: object) -> Callable[[object], bool]:
    return lambda value: value in values


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value < 2**31


def is_time(value: Any) -> bool:
    """Whether an entry is a time that can be shown."""
    return type(value) in (int, float) and -_LAST_TIME < value < _LAST_TIME


def is_day(value: Any) -> bool:
    """Whether an entry is an ISO date, or null."""
    try:
        return value is None or date.fromisoformat(value).isoformat() == value
    except (TypeError, ValueError):
        return False


_FIELDS: dict[str, Callable[[Any], object]] = {
    "uid": lambda value: isinstance(value, str) and _UID.fullmatch(value),
    "game": lambda value: isinstance(value, str) and re.fullmatch(r"[\w~=,()-]+", value),
    "level": lambda value: value is None or _is_count(value),
    "house_rules": lambda value: isinstance(value, str) and re.fullmatch(r"[a-z0-9 =-]*", value),
    "deal": lambda value: value is None or (type(value) is int and 0 < value <= deals.LAST_DEAL),
    "cards": lambda value: isinstance(value, str) and re.fullmatch(r"[0-9A-Za-z ?<>:/-]+", value),
    "origin": _one_of(*{*get_args(Origin)} - {"exercise"}),
    "reward": _one_of(None, *get_args(Reward)),
    "daily": is_day,
    "outcome": _one_of(None, *get_args(Outcome)),
    "revealed": _one_of(None, *get_args(Revealed)),
    "helped": _one_of(False, True),
    "shuffled": _one_of(False, True),
    "deal_verdict": _one_of(None, "winnable", "lost", "unknown"),
    "difficulty": _one_of(None, *DIFFICULTIES),
    "revision": _is_count,
    "points": _is_count,
    "seconds": lambda value: is_time(value) and value >= 0,
    "began": is_time,
    "touched": is_time,
    "shelved": is_time,
    "early": _one_of(False, True),
    "removed": _one_of(False, True),
    "played_by": lambda value: value is None or (type(value) is str and plain_name(value) == value),
}
"""The entries of a game's line that are columns of its row, each with a test of its value."""
_COSTS: dict[str, Callable[[Any], object]] = {
    "cost": lambda value: type(value) in (int, float) and 0 <= value <= 1000,
    "mistakes": lambda value: isinstance(value, str) and _MISTAKES.fullmatch(value),
    "themes": lambda value: isinstance(value, str) and _THEMES.fullmatch(value),
}
"""Like `_FIELDS`, for the entries that a game has only once its decisions were judged."""


def entries_of(row: GameRow, steps: Sequence[str]) -> dict[str, object]:
    """A stored game's line. This raises the refusal that a restore would give for it."""
    require("steps", row.steps in range(len(steps) + 1))
    entries = {name: getattr(row, name) for name in _FIELDS}
    entries |= {name: getattr(row, name) for name in _COSTS if row.cost is not None}
    entries |= {} if row.own_moves is None else {"own_moves": row.own_moves}
    entries |= {"steps": steps[: row.steps], "undone": steps[row.steps :]}
    if not _replayed(entries | {"cut_short": row.outcome == "won"}).position.won:
        entries |= {"cut_short": True} if row.outcome == "won" else {}
    flags = "helped", "shuffled", "early", "removed"
    return entries | {name: bool(entries[name]) for name in flags}


def checked_game(entries: dict[str, Any]) -> BackedUpGame:
    """The game of a line, after it has been replayed."""
    entries = {"difficulty": None, "early": True, "removed": False, "played_by": None} | entries
    game = _replayed(entries)
    columns = {name: entries[name] for name in (*_FIELDS, *_COSTS, "own_moves") if name in entries}
    if entries["revealed"] == "solution" and "own_moves" not in entries:
        # Its mistakes may be the solution's moves.
        columns |= {"own_moves": 0, "cost": None, "mistakes": "", "themes": ""}
    row = GameRow(0, player=0, **columns)._replace(
        uid=entries["uid"].partition(".")[0],
        game=game.variant.key,
        level=game.level,
        house_rules=game.rules.variant.rules,
        cards=game.cards_in_one_line,
        steps=game.history.steps,
        moves=game.move_count,
    )
    return BackedUpGame(row, [*game.history.written_steps()])


def playable_steps(row: GameRow, steps: Sequence[str]) -> Sequence[str]:
    """A game's steps up to the first that cannot be played."""
    game = _opening(row._asdict())
    with suppress(IllegalMove):
        all(map(game.play_all, steps))
    return steps[: game.history.steps]


def _replayed(entries: dict[str, Any]) -> Game:
    for name, is_good in _FIELDS.items():
        require(name, name in entries and is_good(entries[name]))
    for name in (name for name in _COSTS if name in entries):
        require(name, _COSTS[name](entries[name]) and entries["outcome"] in ("won", "lost"))
    require("own_moves", _is_count(entries.get("own_moves", 0)))
    for name in ("steps", "undone"):
        steps = entries.get(name)
        require(name, isinstance(steps, list) and all(_is_step(step) for step in steps))
    game = _opening(entries)
    for step in (*entries["steps"], *entries["undone"]):
        game.play_all(step)
    game.history.go_to_step(len(entries["steps"]))

    outcome, is_won = entries["outcome"], game.position.won or entries.get("cut_short") is True
    require("outcome", outcome == "uncounted" or is_won == (outcome == "won"))
    require("removed", outcome or not entries["removed"])
    require("points", entries["points"] <= is_won * max(game.rules.patience.points))
    starts = re.findall(r"([0-9]+):", entries.get("mistakes", ""))
    require("mistakes", all(int(start) < game.move_count for start in starts))
    return game


def _opening(entries: dict[str, Any]) -> Game:
    variant = Variant.of(entries["game"], entries["level"], entries["house_rules"])
    game = Game.from_one_line(variant, str(entries["cards"]), entries["deal"])
    require("cards", entries["origin"] == "table" or not game.unknown)
    if game.number:
        require("deal", not game.frame)
        records.check_deal(game.rules, game.number, game.cards)
    return game


def _is_step(step: object) -> bool:
    return isinstance(step, str) and bool(step.strip())


def require(name: str, condition: object) -> None:
    """Refuse a line because of the entry with this name, unless the condition holds."""
    if not condition:
        raise Refusal("backup_bad_entry", key=name)
