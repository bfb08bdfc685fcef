"""The solver and the coach as the package exports them. Numba loads on the first call."""

from dataclasses import dataclass

from geduld.engine.game import Game
from geduld.engine.moves import Move
from geduld.solver.results import Review, Solution


@dataclass(frozen=True)
class Hint:
    """The coach's plan, and the reason for its first move or for having none."""

    moves: tuple[Move, ...]
    reason: str


def solve(game: Game, seconds: float | None = None, *, positions: int | None = None) -> Solution:
    """Decide, knowing all cards, whether the game can be won from its present position.

    The search stops after `seconds`, or after a number of `positions`, which gives the same
    answer on every machine; with neither, after ten seconds. `lost` is always proved, and a
    `winnable` line has been replayed.

    >>> solve(Game.deal("kontraer", 28)).verdict
    'lost'
    """
    from geduld.solver import verdicts

    return verdicts.solve(game, 10.0 if seconds is positions is None else seconds, positions)


def hint(game: Game, lang: str | None = None) -> Hint:
    """The coach's advice, from the cards that the player has seen.

    The plan ends with the next move that shows a new card, or with the win. It is empty if the
    coach sees no way on. `lang` is `de` or `en`, and by default follows the locale.
    """
    from geduld.solver.coach import advise
    from geduld.solver.seen import Seen
    from geduld.texts import narration, words

    reader = words.words_in(lang or words.system_language(), layout=game.rules.layout)
    advice = advise(Seen.of(game))
    return Hint(advice.moves, narration.reason(advice.reasons[0], reader))


def review(game: Game, seconds: float = 4.0) -> Review:
    """Find the last position that is proved winnable and the first that is proved lost."""
    from geduld.solver import review as reviewing

    return reviewing.review(game, seconds)
