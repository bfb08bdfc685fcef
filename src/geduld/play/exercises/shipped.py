"""The guided games, the drills and the endgames that come with Geduld."""

import hashlib
import json
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from geduld.engine import autoplay
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.game import Game
from geduld.engine.moves import Move
from geduld.play.exercises import tasks
from geduld.solver.tasks import Task
from geduld.solver.themes import Theme

_FOLDER = Path(__file__).parent
Line = tuple[Move, ...]


class GuideStep(NamedTuple):
    """Moves that one text explains. The text's key is `guide.GAME.NAME`."""

    name: str
    moves: Line


class Guide(NamedTuple):
    """A guided game. After its steps, putting the cards up wins."""

    name: str
    opening: Game
    steps: tuple[GuideStep, ...]

    @property
    def moves(self) -> Line:
        """The moves of all steps."""
        return tuple(move for step in self.steps for move in step.moves)

    @property
    def solution(self) -> Line:
        """All moves up to the win."""
        game = self.opening.copy()
        return game.play_all(self.moves) + tuple(autoplay.finish(game.rules, game.position))


class Puzzle(NamedTuple):
    """A drill or an endgame: the position after `moves` in a deal under the game's own rules.

    It is named after that position.
    """

    name: str
    deal: int
    moves: str
    task: Task


@cache
def guide(game: str) -> Guide | None:
    """A game's guided game, if it has one."""
    if not (path := guide_file(game)).is_file():
        return None
    data = tomllib.loads(path.read_text("ascii"))
    steps = [GuideStep(name, tasks.line(moves)) for name, moves in data["steps"].items()]
    return Guide(f"guide:{game}", Game.loads(data["record"]), tuple(steps))


def endgames(game: str) -> tuple[Puzzle, ...]:
    """A game's endgames, the shortest first."""
    return _puzzles("endgame", game, endgames_file(game))


@cache
def drills(game: str, theme: Theme) -> tuple[Puzzle, ...]:
    """A game's drills on a theme: the manual's worked position, and then the easiest first."""
    worked, found = (_puzzles("drill", game, f) for f in (worked_file(game), drills_file(game)))
    taken = {each.name for each in worked}  # the manual may have chosen one of the script's
    others = (each for each in found if each.name not in taken)
    return tuple(each for each in (*worked, *others) if each.task.theme == theme)


def drilled_in(game: str, theme: Theme) -> str | None:
    """Where to practise a theme: in this patience if it has drills on it, or else in the one most
    like it."""
    here = CATALOGUE[game]
    having = [other for other in CATALOGUE.values() if drills(other.name, theme)]
    having.sort(key=lambda other: (other.name != game, other.big_pile != here.big_pile))
    return having[0].name if having else None


def guide_file(game: str) -> Path:
    """Where a game's guided game is, if it has one."""
    return _FOLDER / "guides" / f"{game}.toml"


def endgames_file(game: str) -> Path:
    """The file that `scripts/find_endgames.py` writes."""
    return _FOLDER / "endgames" / f"{game}.jsonl"


def drills_file(game: str) -> Path:
    """The file that `scripts/find_drills.py` writes."""
    return _FOLDER / "drills" / f"{game}.jsonl"


def worked_file(game: str) -> Path:
    """The file with the manual's worked positions."""
    return _FOLDER / "drills" / f"{game}.worked.jsonl"


@cache
def _puzzles(kind: str, game: str, path: Path) -> tuple[Puzzle, ...]:
    found = []
    for entry in map(json.loads, path.read_text("ascii").splitlines() if path.is_file() else ()):
        deal, moves = entry["deal"], entry["moves"]
        digest = hashlib.sha256(f"{deal} {moves}".encode()).hexdigest()[:8]
        found.append(Puzzle(f"{kind}:{game}:{digest}", deal, moves, tasks.read(entry)))
    return tuple(found)
