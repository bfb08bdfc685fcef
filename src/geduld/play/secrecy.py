"""What a server keeps from whom, so that nobody knows a deal's cards before playing it."""

from typing import Literal, NamedTuple

from geduld.engine.errors import Refusal
from geduld.play import scoring
from geduld.play.player import Player
from geduld.play.services import Services
from geduld.store.contests import Contest
from geduld.store.games import GameRow

Veil = Literal["daily", "race"]
"""Why a game's cards and moves are kept from a watcher."""


class BehindVeil(NamedTuple):
    """All that a watcher learns of a veiled game, and their own way to its cards."""

    won: bool
    way: Literal["play", "resume", "guest", "wait", "out", "race_on"]


def open_contest(services: Services, row: GameRow) -> Contest | None:
    """The contest whose cards the game has, for as long as others may still play in it."""
    contest = services.store.contests.get(row.contest) if row.contest else None
    return contest if contest and contest.is_open(services.clock.now()) else None


def is_secret(services: Services, row: GameRow) -> bool:
    """Whether even a game's own player must not learn its number or its record yet."""
    return _guards_its_points(services, row) or open_contest(services, row) is not None


def refuse_if_secret(services: Services, row: GameRow) -> None:
    """Refuse to hand out anything that holds the whole pack of a secret game."""
    if contest := open_contest(services, row):
        raise Refusal("day_is_secret" if contest.day else "race_is_secret")
    if _guards_its_points(services, row):
        raise Refusal("record_is_secret")


def veil(services: Services, row: GameRow, reader: int) -> Veil | None:
    """Why somebody else's game is hidden from a player, if it is."""
    if row.player == reader or not (contest := open_contest(services, row)):
        return None
    if is_through(services, contest, reader):
        return None
    return "daily" if contest.day else "race"


def is_through(services: Services, contest: Contest, player: int) -> bool:
    """Whether the player's attempt in a contest has ended, and a race has been won.

    Otherwise a racer could give up at once, look at the leader's cards, and tell a friend.
    """
    games = services.store.games
    own = games.attempt(contest.id, player)
    return bool(own and own.outcome and (contest.day or games.has_winner(contest.id)))


def behind(services: Services, row: GameRow, why: Veil, reader: Player) -> BehindVeil:
    """What takes the place of a game that is veiled from this reader."""
    own = services.store.games.attempt(row.contest, reader.id) if row.contest else None
    won = row.outcome == "won"
    if why == "race":
        return BehindVeil(won, "wait" if not own else "out" if own.outcome else "race_on")
    if reader.row.kind == "guest":
        return BehindVeil(won, "guest")
    return BehindVeil(won, "resume" if own else "play")


def refuse_if_veiled(services: Services, row: GameRow, reader: int) -> None:
    """Refuse to show a game that is hidden from this player."""
    if why := veil(services, row, reader):
        raise Refusal("day_is_veiled" if why == "daily" else "race_is_veiled")


def _guards_its_points(services: Services, row: GameRow) -> bool:
    return services.policy.guards_points and row.reward == "points" and scoring.is_rewarded(row)
