"""Positions from weak and strong play, and what the coach then makes of them.

The fit of the win chance and its benchmark both work on these. Every choice of a position depends
on seen cards alone, because anything else would bias how often it is won.
"""

import pickle
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TypeVar

from geduld.engine.game import Game
from geduld.engine.moves import Move
from geduld.solver.coach.chance import appraisal, quick_plan
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.plans import plan
from geduld.solver.coach.samples import outcomes

PLAYERS = ((0.0, 0.3), (0.0, 0.0), (0.4, 0.1), (0.8, 0.0), (1.0, 0.0))
"""How often each player follows a good plan to the next new card, and moves at random if not."""
PATIENCE = 40
"""After so many moves without a new card, a player takes a hint."""
GOOD, KEPT_IF_GOOD = 1.0, 0.3
"""Bad positions are rarer and harder to judge, so most with higher log odds are passed over."""
LUCK_SAMPLES = 16


Result = TypeVar("Result")


class Stop(NamedTuple):
    """A position with unseen cards in which the coach planned."""

    known: Knowledge
    end: Knowledge | None
    """Where its plan led, with the new cards about to show; None if it saw no way on."""

    def alternatives(self, rng: Random) -> list[Knowledge]:
        """Samples of what might have shown. What did show was luck as far as it was better."""
        return list(islice(outcomes(self.end, rng), LUCK_SAMPLES)) if self.end else []


class Playout(NamedTuple):
    """The rest of a game as the coach played it."""

    stops: list[Stop]
    last: Knowledge
    """What was known when all cards had been seen, or when the coach gave up."""
    won: bool


def play_into(game: Game, rng: Random) -> bool:
    """Let a random player make a random share of a game. False if that gives no position."""
    skill, whim = rng.choice(PLAYERS)
    until = rng.randint(1, len(game.observe().unseen))
    while len((known := Knowledge.of(game.observe())).unseen) > until:
        if rng.random() >= skill and _play_plainly(game, rng, whim, PATIENCE):
            continue
        if not (moves := quick_plan(Knowledge.of(game.observe()))):
            return False
        game.play_all(moves)
    if known.unseen and rng.random() < 0.3:
        _play_plainly(game, rng, whim, rng.randint(1, 4))
    known = Knowledge.of(game.observe())
    if not known.unseen or game.status != "playing":
        return False
    return rng.random() < KEPT_IF_GOOD or appraisal(known) < GOOD


def play_out(game: Game) -> Playout:
    """Let the coach finish a game."""
    stops: list[Stop] = []
    while (seen := game.seen()).unseen:
        known = Knowledge.of(seen)
        if not (moves := plan(seen)):
            return Playout([*stops, Stop(known, None)], known, won=False)
        end = known.after(moves)
        stops.append(Stop(known, end.looked_through()))
        game.play_all([*moves, *end.free_moves()])
    return Playout(stops, Knowledge.of(seen), seen.position.won or bool(plan(seen)))


def collect(make: Callable[[int], Result | None], count: int, file: Path | None) -> list[Result]:
    """So many results, from `make(1)` on. Those in `file` are reused, and new ones are added."""
    made: dict[int, Result] = dict(_stored(file)) if file and file.exists() else {}
    number = max(made, default=0)
    while len(made) < count:
        number += 1
        if (result := make(number)) is not None:
            made[number] = result
            if file:
                with file.open("ab") as out:
                    out.write(pickle.dumps((number, result)))
    return list(made.values())[:count]


def _stored(file: Path) -> Iterator[Any]:
    with file.open("rb") as stored:
        while stored.peek(1):
            yield pickle.load(stored)


def _play_plainly(game: Game, rng: Random, whim: float, most: int) -> bool:
    """Make moves that look good by themselves, and say whether a new card showed."""
    reveals = game.history.reveals
    for _ in range(most):
        legal = game.legal_moves()
        merits = {move: merit for move in legal if (merit := _merit(game, move))}
        if not merits:
            break
        best = max(merits, key=lambda move: merits[move] + rng.random())
        game.play(rng.choice(legal) if rng.random() < whim else best)
        if game.history.reveals > reveals:
            return True
    return False


def _merit(game: Game, move: Move) -> int:
    """Up first, then what frees a card, then the stock's card, then a draw; 0 for no progress."""
    if move.kind != "build":
        return {"up": 4, "draw": 1}.get(move.kind, 0)
    if move.source == 0:
        return 2
    piles = game.position.piles
    down, up = piles[move.source]
    if move.count == len(up):
        return 3 * bool(down or piles[move.target].up)
    return 3 * (not game.rules.fits(up[-move.count], up[-move.count - 1]))
