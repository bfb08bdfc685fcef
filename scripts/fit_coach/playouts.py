"""Positions from weak and strong play, and what the coach then makes of them.

The fit of the win chance and its benchmark both work on these. Every choice of a position depends
on seen cards alone, because anything else would bias how often it is won.
"""

import pickle
from collections.abc import Callable, Iterator
from itertools import accumulate, islice
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

from geduld.engine.game import Game
from geduld.engine.games import rules_of
from geduld.engine.moves import DRAW, Move
from geduld.engine.position import Cards, Position
from geduld.engine.variant import Variant
from geduld.solver.coach.chance import appraisal, glance, quick_plan
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.plans import plan
from geduld.solver.coach.samples import outcomes

PLAYERS = ((0.0, 0.3), (0.0, 0.0), (0.4, 0.1), (0.8, 0.0), (1.0, 0.0))
"""How often each player follows a good plan to the next new card, and moves at random if not."""
PATIENCE = 40
"""After so many moves without a new card, a player takes a hint."""
GOOD, KEPT_IF_GOOD = 1.0, 0.3
"""Bad positions are rarer and harder to judge, so most with higher log odds are passed over."""
LUCK_SAMPLES = 8


class Stop(NamedTuple):
    """A position that the coach played on from."""

    variant: str
    position: Position
    unseen: Cards
    won: bool
    luck: float
    """What all later cards added to the chance. Its mean is 0 however good the estimates are."""

    @property
    def known(self) -> Knowledge:
        """What was known there."""
        return Knowledge(rules_of(Variant.parse(self.variant)), self.position, self.unseen, ())

    @property
    def fair(self) -> float:
        """The result without the luck. It has the same mean as `won`, and mostly far less noise."""
        return self.won - self.luck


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


def play_out(game: Game, rng: Random) -> list[Stop]:
    """Let the coach finish a game. Returns each position with unseen cards in which it planned."""
    places, lucks = [], []
    while (seen := game.observe()).unseen:
        places.append(known := Knowledge.of(seen))
        if not (moves := plan(seen)):
            lucks.append(0.0)
            break
        end = known.after(moves).looked_through()
        game.play_all(moves)
        while len(game.observe().unseen) > len(end.unseen) - end.showing:
            game.play(DRAW)  # as the coach would, while looking costs nothing
        expected = fmean(map(glance, islice(outcomes(end, rng), LUCK_SAMPLES)))
        lucks.append(glance(Knowledge.of(game.observe())) - expected)
    won = not seen.unseen and (seen.position.won or bool(plan(seen)))
    later = reversed(list(accumulate(reversed(lucks))))
    return [
        Stop(str(game.variant), known.position, known.unseen, won, luck)
        for known, luck in zip(places, later, strict=True)
    ]


def playouts(deal: Callable[[int], Game], count: int, file: Path | None) -> list[list[Stop]]:
    """So many playouts, from `deal(1)` on. Those in `file` are reused, and new ones are added."""
    made = dict(_stored(file)) if file and file.exists() else {}
    number = max(made, default=0)
    while len(made) < count:
        number += 1
        game, rng = deal(number), Random(f"play {number}")
        if play_into(game, rng):
            made[number] = play_out(game, rng)
            if file:
                with file.open("ab") as out:
                    pickle.dump((number, [tuple(stop) for stop in made[number]]), out)
    return list(made.values())[:count]


def _stored(file: Path) -> Iterator[tuple[int, list[Stop]]]:
    with file.open("rb") as stored:
        while stored.peek(1):
            number, stops = pickle.load(stored)
            yield number, [Stop(*stop) for stop in stops]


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
