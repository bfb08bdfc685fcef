"""The rule of a race at the table: while it goes on, nobody gets help with its cards.

That holds for further copies of the deal too, or one who has given up could have it solved for
another. A finished game may be reviewed once the race is won, for a review names hidden cards.
"""

from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.play import secrecy
from geduld.play.services import Services
from geduld.store.games import GameRow


def is_raced(services: Services, row: GameRow) -> bool:
    """Whether this is an unfinished game with the cards of a race that goes on."""
    return not (row.outcome or row.exercise) and _is_on(services, row)


def is_undecided(services: Services, row: GameRow) -> bool:
    """Whether a game has the cards of a race that goes on, and that nobody has won yet."""
    return _is_on(services, row) and not services.store.games.has_winner(row.contest or 0)


def refuse_help(services: Services, row: GameRow) -> None:
    """Refuse whatever asks the coach or the solver about a race's cards too early."""
    if is_raced(services, row) or is_undecided(services, row):
        raise Refusal("no_help_in_race")


def refuse_shuffle(services: Services, row: GameRow) -> None:
    """All racers keep the same cards in the same order."""
    if is_raced(services, row):
        raise Refusal("no_shuffle_in_race")


def refuse_way_back(services: Services, row: GameRow, game: Game, move_count: int) -> None:
    """Refuse to go back to that many moves, if a later one has shown a new card."""
    if move_count < game.history.last_reveal and is_raced(services, row):
        raise Refusal("no_undo_in_race")


def refuse_undo(services: Services, row: GameRow, game: Game, steps: int) -> None:
    """The same, for going back by up to that many steps."""
    if is_raced(services, row):
        earlier = game.copy().history
        earlier.go_to_step(max(earlier.steps - steps, 0))
        refuse_way_back(services, row, game, earlier.move_count)


def may_undo(game: Game) -> bool:
    """Whether a racer may take the last step back."""
    return game.history.last_step_start >= game.history.last_reveal


def _is_on(services: Services, row: GameRow) -> bool:
    contest = None if row.daily else secrecy.open_contest(services, row)
    return contest is not None and contest.day is None
