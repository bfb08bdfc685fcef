"""Lets one of the crowd that rates deals play a game, so that it can be measured."""

from geduld.engine.game import Game
from geduld.engine.policies import Ending
from geduld.solver.kernels.board.encoding import decode, encode
from geduld.solver.kernels.crowd import MOST_TURNS, play_out
from geduld.solver.runtime.arrays import Array, int64
from geduld.solver.verdict.difficulty import PLAYERS


def play(game: Game) -> Ending:
    """Play the game to its end, and return how that went.

    The crowd's players take turns by the deal's number. So many deals measure the crowd's average,
    and a deal has the same player under all rules.
    """
    (setups, boards), line = encode(game.rules, game.position), Array.empty(int64, MOST_TURNS)
    length = play_out(setups[0], boards[0], (game.number or 0) % PLAYERS, line)
    if length:
        game.play_all(decode(game.rules, game.position, line[:length].tolist()))
    return "won" if game.position.won else "gave_up"
