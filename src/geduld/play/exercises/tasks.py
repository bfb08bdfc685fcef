"""Tasks as a game's row holds them: an exercise has its own, and a game those of its mistakes."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from geduld.engine.moves import Move
from geduld.solver.results import Plan
from geduld.solver.tasks import OwnTask, Task
from geduld.store.games import GameRow


def line(notation: str) -> Plan:
    """The moves in a text."""
    return tuple(map(Move.parse, notation.split()))


def notation(moves: Iterable[Move]) -> str:
    """The moves as a text."""
    return " ".join(map(str, moves))


def read(entry: dict[str, Any]) -> Task:
    """The task in an entry of a row or of a shipped file."""
    return Task(line(entry["solution"]), line(entry.get("wrong", "")), entry.get("theme"))


def of_exercise(row: GameRow) -> Task | None:
    """An exercise's task. A guided game has none, nor has an exercise from before format 4."""
    return _parsed(row.tasks) if row.tasks else None


def of_game(row: GameRow) -> list[OwnTask]:
    """The tasks that a game's mistakes are known to make."""
    entries = json.loads(row.tasks or "[]")
    return [OwnTask(e["decision"], e["start"], e["cost"], read(e)) for e in entries]


def for_exercise(task: Task) -> str:
    """What `of_exercise` reads."""
    return json.dumps(_entry(task))


def for_game(found: Iterable[OwnTask]) -> str:
    """What `of_game` reads."""
    return json.dumps(
        [{"decision": o.decision, "start": o.start, "cost": o.cost} | _entry(o.task) for o in found]
    )


@lru_cache(maxsize=256)
def _parsed(text: str) -> Task:
    return read(json.loads(text))


def _entry(task: Task) -> dict[str, Any]:
    return {"theme": task.theme, "solution": notation(task.solution), "wrong": notation(task.wrong)}
