"""Writes and reads the backup file, whose format docs/playing/backup.md describes."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple, get_args

from geduld.engine import deals, records
from geduld.engine.decoding import decode
from geduld.engine.errors import BadRecord, Refusal
from geduld.engine.game import Game
from geduld.solver.results import DIFFICULTIES
from geduld.store.games import GameRow, Origin, Outcome, Revealed, Reward

FORMAT = 1
MAX_BYTES = 50_000_000
_OPENING = re.compile(rb'\{\s*"geduld_backup"\s*:\s*([0-9]{1,9})\b')
_UID = re.compile(r"[0-9a-f]{32}(\.[0-9]{1,6})?")
_MISTAKES = re.compile(r"([0-9]{1,6}:[01]\.[0-9]{1,4}( |$)){0,1000}")
_EXERCISE = re.compile(r"[a-z0-9:.]{1,100}")
_LAST_TIME = 2**37
"""Seconds since 1970 in the year 6325. Every front end can show a date up to there."""


class BackedUpGame(NamedTuple):
    """A stored game with all of its steps. The row's `id` and `player` mean nothing here."""

    row: GameRow
    steps: Sequence[str]


def _one_of(*values: object) -> Callable[[object], bool]:
    return lambda value: value in values


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value < 2**31


def _is_time(value: Any) -> bool:
    return type(value) in (int, float) and -_LAST_TIME < value < _LAST_TIME


def _is_day(value: Any) -> bool:
    try:
        return value is None or date.fromisoformat(value).isoformat() == value
    except (TypeError, ValueError):
        return False


_FIELDS: dict[str, Callable[[Any], object]] = {
    "uid": lambda value: isinstance(value, str) and _UID.fullmatch(value),
    "game": lambda value: isinstance(value, str) and value.isalpha(),
    "level": lambda value: value is None or _is_count(value),
    "house_rules": lambda value: isinstance(value, str) and re.fullmatch(r"[a-z0-9 =-]*", value),
    "deal": lambda value: value is None or (type(value) is int and 0 < value <= deals.LAST_DEAL),
    "cards": lambda value: isinstance(value, str) and re.fullmatch(r"[0-9A-Z ]+", value),
    "origin": _one_of(*{*get_args(Origin)} - {"exercise"}),
    "reward": _one_of(None, *get_args(Reward)),
    "daily": _is_day,
    "outcome": _one_of(None, *get_args(Outcome)),
    "revealed": _one_of(None, *get_args(Revealed)),
    "helped": _one_of(False, True),
    "shuffled": _one_of(False, True),
    "deal_verdict": _one_of(None, "winnable", "lost", "unknown"),
    "difficulty": _one_of(None, *DIFFICULTIES),
    "revision": _is_count,
    "points": _is_count,
    "seconds": lambda value: _is_time(value) and value >= 0,
    "began": _is_time,
    "touched": _is_time,
    "shelved": _is_time,
}
"""The entries of a game's line that are columns of its row, each with a test of its value."""
_COSTS: dict[str, Callable[[Any], object]] = {
    "cost": lambda value: type(value) in (int, float) and 0 <= value <= 1000,
    "mistakes": lambda value: isinstance(value, str) and _MISTAKES.fullmatch(value),
}
"""Like `_FIELDS`, for the entries that a game has only once its decisions were judged."""


@dataclass(frozen=True)
class Backup:
    """A backup file whose checksum is right. Its games are checked when they are read."""

    settings: dict[str, str]
    current: str | None
    """The uid of the game that lay on the table."""
    solved: Sequence[str]
    """The names of the exercises that were solved."""
    _lines: Sequence[bytes]

    def games(self) -> Iterator[BackedUpGame]:
        """Each game, after it has been replayed."""
        for number, line in enumerate(self._lines, 2):
            try:
                yield _checked_game(_entries(line))
            except Refusal as why:
                raise Refusal("backup_bad_line", line=number, why=why) from None


def write(
    games: Sequence[BackedUpGame],
    settings: dict[str, str],
    current: str | None,
    solved: Sequence[str] = (),
) -> str:
    """The text of a backup file."""
    head: dict[str, object] = {"geduld_backup": FORMAT, "current": current, "settings": settings}
    head |= {"solved": solved} if solved else {}
    lines = [json.dumps(entries) for entries in (head, *map(_game_entries, games))]
    lines.append(json.dumps({"sha256": _checksum([line.encode() for line in lines])}))
    text = "\n".join(lines) + "\n"
    if len(text) > MAX_BYTES:
        raise Refusal("backup_too_large", megabytes=MAX_BYTES // 10**6)
    return text


def read(data: bytes) -> Backup:
    """Check a file as a whole. Another encoding and other line ends, as mail makes, do no harm."""
    if len(data) > MAX_BYTES:
        raise Refusal("backup_too_large", megabytes=MAX_BYTES // 10**6)
    data = (decode(data) or "").strip().encode()
    if not (opening := _OPENING.match(data)):
        is_record = data.startswith(b"geduld:")
        raise Refusal("backup_is_record" if is_record else "backup_foreign")
    if (found := int(opening[1])) > FORMAT:
        raise Refusal("backup_newer", found=found, known=FORMAT)
    *lines, last = data.splitlines()
    if not lines or found < 1 or _entries(last).get("sha256") != _checksum(lines):
        raise Refusal("backup_damaged")
    head = _entries(lines[0])
    settings, current = head.get("settings"), head.get("current")
    if not (isinstance(settings, dict) and isinstance(current, str | None)):
        raise Refusal("backup_damaged")
    solved = head.get("solved", [])
    if not (isinstance(solved, list) and all(map(_is_exercise, solved))):
        raise Refusal("backup_damaged")
    if settings.pop("winnable_only", None) == "on" and settings.get("difficulty", "any") == "any":
        settings["difficulty"] = "winnable"  # as the database's third migration does
    return Backup(settings, current, solved, lines[1:])


def _checksum(lines: Sequence[bytes]) -> str:
    return hashlib.sha256(b"".join(line + b"\n" for line in lines)).hexdigest()


def _entries(line: bytes) -> dict[str, Any]:
    try:
        entries = json.loads(line)
    except (ValueError, RecursionError):
        entries = None
    if not isinstance(entries, dict):
        raise Refusal("backup_damaged")
    return entries


def _game_entries(game: BackedUpGame) -> dict[str, object]:
    row, steps = game
    entries = {name: getattr(row, name) for name in _FIELDS}
    entries |= {name: getattr(row, name) for name in _COSTS if row.cost is not None}
    flags = {"helped": bool(row.helped), "shuffled": bool(row.shuffled)}
    return entries | flags | {"steps": steps[: row.steps], "undone": steps[row.steps :]}


def _checked_game(entries: dict[str, Any]) -> BackedUpGame:
    entries.setdefault("difficulty", None)
    for name, is_good in _FIELDS.items():
        _require(name, name in entries and is_good(entries[name]))
    costs = {name: entries[name] for name in _COSTS if name in entries}
    for name, value in costs.items():
        _require(name, _COSTS[name](value) and entries["outcome"] in ("won", "lost"))
    for name in ("steps", "undone"):
        steps = entries.get(name)
        _require(name, isinstance(steps, list) and all(_is_step(step) for step in steps))
    game = _opening(entries)
    for step in (*entries["steps"], *entries["undone"]):
        game.play_all(step)
    game.history.go_to_step(len(entries["steps"]))

    outcome, is_won = entries["outcome"], game.position.won
    _require("outcome", outcome == "uncounted" or is_won == (outcome == "won"))
    _require("points", entries["points"] <= is_won * game.rules.variant.points)
    starts = re.findall(r"([0-9]+):", costs.get("mistakes", ""))
    _require("mistakes", all(int(start) < game.move_count for start in starts))
    row = GameRow(0, player=0, **{name: entries[name] for name in _FIELDS}, **costs)
    row = row._replace(
        game=game.name,
        level=game.level,
        house_rules=game.rules.variant.rules,
        cards=" ".join(map(str, game.cards)),
        steps=game.history.steps,
        moves=game.move_count,
    )
    return BackedUpGame(row, [*game.history.written_steps()])


def _opening(entries: dict[str, Any]) -> Game:
    """A record's reader checks the variant and the cards, and that the deal gives those cards."""
    lines = {key: entries[key] for key in ("game", "level", "deal", "cards")}
    lines["rules"] = entries["house_rules"] or None
    try:
        found = records.read("\n".join(f"{k}: {v}" for k, v in lines.items() if v is not None))
    except BadRecord as why:
        why.line = None
        raise
    return Game(found.rules, found.cards, found.number)


def _is_exercise(name: object) -> bool:
    return isinstance(name, str) and bool(_EXERCISE.fullmatch(name))


def _is_step(step: object) -> bool:
    return isinstance(step, str) and bool(step.strip())


def _require(name: str, condition: object) -> None:
    if not condition:
        raise Refusal("backup_bad_entry", key=name)
