"""Finds the endgames that Geduld ships as exercises: `python -m scripts.find_endgames GAME`.

A deal is played along the solver's line for a while, and then on by a careless player. A position
of that game becomes an endgame if every card has been seen and none lies face down on a pile, if
it can be won in few moves, and if the careless player nearly always turns it into a lost one.
"""

import argparse
import json
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from itertools import chain, combinations
from random import Random
from typing import NamedTuple

from geduld.engine import autoplay
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.errors import IllegalMove
from geduld.engine.game import Game
from geduld.engine.moves import Move
from geduld.engine.position import Position
from geduld.engine.rules import Rules
from geduld.play.exercises.shipped import endgames_file
from geduld.play.exercises.tasks import notation
from geduld.solver.budget import Limit
from geduld.solver.results import Solution
from geduld.solver.verdict.solving import solve_position

POSITIONS = 20_000
TRIES = 20
MOST_SURVIVORS = 3
"""How many of the careless player's tries may come through."""
FEWEST_MOVES, MOST_MOVES, MOST_RUSHED_MOVES = 4, 35, 45
"""How many moves it may take until the win is certain, not counting turns of the big pile."""
LONGEST_TRY = 120
BRANCHES_PER_DEAL = 6
SHIPPED = 25

Line = list[Move]


class Found(NamedTuple):
    """An endgame. `effort` counts the moves of its solution that take thought."""

    effort: int
    deal: int
    moves: Line
    solution: Line


def careless(
    rules: Rules, position: Position, rng: Random, most: int = LONGEST_TRY
) -> Iterator[tuple[Move, Position]]:
    """Random moves to new positions. Cards mostly go up if they can, and a talon is dealt last."""
    visited = {_shape(position)}
    for _ in range(most):
        moves = [move for move in rules.legal_moves(position) if move.kind != "back"]
        rng.shuffle(moves)
        if rng.random() < 0.9:
            late = None if rules.patience.big_pile else "draw"
            moves.sort(key=lambda move: (move.kind != "up", move.kind == late))
        for move in moves:
            if (shape := _shape(after := rules.apply(position, move))) not in visited:
                visited.add(shape)
                yield move, (position := after)
                break
        else:
            return


def survivors(rules: Rules, position: Position, rng: Random, *, must_win: bool) -> int:
    """How many careless tries are not proved lost, or else win. TRIES stands for too many."""
    survived = 0
    for tried in range(1, TRIES + 1):
        way = careless(rules, position, rng, LONGEST_TRY * (3 if must_win else 1))
        *_, end = position, *(after for _, after in way)
        survived += end.won if must_win else _solve(rules, end).verdict != "lost"
        if survived > MOST_SURVIVORS or survived == tried == 2:
            return TRIES
    return survived


def endgame_of(name: str, deal: int) -> Found | None:
    """An endgame that arises from this deal, if one is found."""
    opening, rng = Game.deal(name, deal), Random(deal)
    rules, line = opening.rules, list(_solve(opening.rules, opening.position).moves)
    opening.play_all(line)
    first_open = _first_open(opening)
    for _ in range(BRANCHES_PER_DEAL if line else 0):
        game = opening.beginning(max(0, first_open - rng.randrange(25)))
        game.play_all([move for move, _ in careless(rules, game.position, rng)])
        if not game.position.won and (found := _before_the_loss(game, rng)):
            return found
    return None


def rushed_endgame_of(name: str, deal: int) -> Found | None:
    """Like `endgame_of`, for a game that can hardly be lost once all cards are in sight.

    The last cards of the stock are drawn with no move between them, which buries some. Later
    a player takes over who only moves from the big pile and to the foundations, while that lasts.
    It is enough that careless tries from there do not win.
    """
    game, rng = Game.deal(name, deal), Random(deal)
    rules, left = game.rules, rng.randrange(10, 30)
    for move in _solve(rules, game.position).moves:
        if len(game.position.stock.down) > left or any(p.down for p in game.position.piles[1:]):
            game.play(move)
    while game.position.stock.down:
        game.play("d")
    rushed = game.move_count
    if game.observe().unseen or not game.play_all(_solve(rules, game.position).moves):
        return None
    for _ in range(BRANCHES_PER_DEAL):
        branch = game.beginning(rng.randint(rushed, (rushed + game.move_count) // 2))
        while hasty := [move for move in branch.legal_moves() if _is_hasty(move)]:
            branch.play(rng.choice(hasty))
        if found := _as_endgame(branch, branch.move_count, rng, rushed=True):
            return found
    return None


def _is_hasty(move: Move) -> bool:
    return move.kind == "up" or (move.kind == "build" and move.source == 0)


def _before_the_loss(game: Game, rng: Random) -> Found | None:
    """The last winnable position of a carelessly lost game, if it makes an endgame."""
    rules, positions = game.rules, game.positions
    in_sight = range(_first_open(game), game.move_count + 1)
    winnable = bisect_left(
        in_sight, True, key=lambda played: _solve(rules, positions[played]).verdict != "winnable"
    )
    if not 0 < winnable < len(in_sight):
        return None
    return _as_endgame(game, in_sight[winnable - 1], rng)


def _as_endgame(game: Game, played: int, rng: Random, *, rushed: bool = False) -> Found | None:
    """The position after that many moves, if it has a short solution and few other ways win."""
    rules, position = game.rules, game.history.position_after(played)
    most = MOST_RUSHED_MOVES if rushed else MOST_MOVES
    line = _with_plain_finish(rules, position, list(_solve(rules, position).moves))
    if not FEWEST_MOVES <= _effort(rules, position, line) <= (most if rushed else 2 * most):
        return None
    if survivors(rules, position, rng, must_win=rushed) > MOST_SURVIVORS:
        return None
    line = _with_plain_finish(rules, position, _shortened(rules, position, line))
    if not FEWEST_MOVES <= (effort := _effort(rules, position, line)) <= most:
        return None
    return Found(effort, game.number or 0, list(game.moves[:played]), line)


def _first_open(game: Game) -> int:
    """After how many moves all cards were in sight; more than the game has, if they never were."""
    return game.move_count + 1 if game.observe().unseen else game.history.last_reveal


def _shortened(rules: Rules, position: Position, line: Line) -> Line:
    """A winning line without those moves, and pairs of moves, that it can do without."""
    while True:
        spare = [index for index, move in enumerate(line) if move.kind != "up"]
        for left_out in chain(combinations(spare, 1), combinations(spare, 2)):
            shorter = [move for index, move in enumerate(line) if index not in left_out]
            with suppress(IllegalMove):
                if reduce(rules.apply, shorter, position).won:
                    line = shorter
                    break
        else:
            return line


def _with_plain_finish(rules: Rules, position: Position, line: Line) -> Line:
    for index, move in enumerate(line):
        if finish := autoplay.finish(rules, position):
            return line[:index] + finish
        position = rules.apply(position, move)
    return line


def _effort(rules: Rules, position: Position, line: Line) -> int:
    effort = 0
    for move in line:
        if autoplay.finish(rules, position):
            break
        effort += move.kind != "draw"
        position = rules.apply(position, move)
    return effort


def _shape(position: Position) -> object:
    return position.stock, frozenset(position.piles[1:])


def _solve(rules: Rules, position: Position) -> Solution:
    return solve_position(rules, position, Limit(POSITIONS))


def main() -> None:
    """Search the first deals of a game, and write its file with the shortest endgames first."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=CATALOGUE)
    parser.add_argument("--deals", type=int, default=500, help="how many deals to search")
    parser.add_argument("--rushed", action="store_true", help="draw the stock's last cards at once")
    arguments = parser.parse_args()
    find = rushed_endgame_of if arguments.rushed else endgame_of
    found = filter(None, (find(arguments.game, n + 1) for n in range(arguments.deals)))
    lines = [
        json.dumps({"deal": deal, "moves": notation(moves), "solution": notation(solution)})
        for _, deal, moves, solution in sorted(found, key=lambda each: each[:2])[:SHIPPED]
    ]
    endgames_file(arguments.game).write_text("".join(line + "\n" for line in lines), "ascii")
    print(f"{arguments.game}: {len(lines)} endgames")


if __name__ == "__main__":
    main()
