"""A friend's game as a line of a backup holds it, and the checks that it must pass."""

from datetime import date
from typing import Any

from geduld.engine.challenges import Challenge
from geduld.engine.errors import BadRecord
from geduld.engine.game import Game
from geduld.store.backup_games import is_day, is_time, require
from geduld.store.challenges import ChallengeRow

KEY = "challenge"
"""The entry with the record. Only a friend's game has it."""


def entries_of(row: ChallengeRow) -> dict[str, object]:
    """A stored challenge's line. This raises the refusal that a restore would give for it."""
    entries = {name: getattr(row, name) for name in ("mark", "daily", "received")}
    entries |= {"helped": bool(row.helped), "again": bool(row.again), KEY: row.record}
    checked_challenge(entries)
    return entries


def checked_challenge(entries: dict[str, Any]) -> ChallengeRow:
    """The challenge of a line, after its game has been replayed. It has no `player` yet."""
    mark, day = entries.get("mark"), entries.get("daily")
    require(KEY, isinstance(entries[KEY], str))
    require("mark", type(mark) is int and 0 <= mark < 2**32)
    require("daily", is_day(day))
    require("received", is_time(entries.get("received")))
    for name in "helped", "again":
        require(name, isinstance(entries.get(name), bool))
    try:
        game = Game.loads(entries[KEY])
    except BadRecord as why:
        why.line = None
        raise
    flags, when = (entries["helped"], entries["again"]), date.fromisoformat(day) if day else None
    challenge = Challenge(game, entries["mark"], *flags, when)
    return ChallengeRow.of(challenge, game.dumps(), 0, entries["received"])
