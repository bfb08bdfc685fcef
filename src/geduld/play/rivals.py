"""What a game achieved, and who is ahead of whom."""

from itertools import islice, takewhile
from typing import Literal, NamedTuple

from geduld.engine.variant import Variant
from geduld.store import Store
from geduld.store.challenges import ChallengeRow
from geduld.store.games import MAX_VERSIONS, GameRow

Standing = Literal["ahead", "behind", "level"]


class Feat(NamedTuple):
    """A finished game in figures. `again` is whether its player had seen the cards before."""

    won: bool
    helped: bool
    again: bool
    seconds: float
    moves: int

    @classmethod
    def of_game(cls, store: Store, row: GameRow) -> "Feat":
        """Moves made with the solution in sight are not the player's, nor is their win."""
        is_own = row.own_moves is None and row.revealed != "solution"
        earlier = takewhile(
            lambda other: other.id < row.id, _games_of(store, row.player, row.cards)
        )
        return cls(
            won=row.outcome == "won" and is_own,
            helped=bool(row.helped or row.shuffled or row.revealed or not is_own),
            again=row.origin == "loaded" or any(other.outcome != "untouched" for other in earlier),
            seconds=round(row.seconds, 3),
            moves=row.moves if row.own_moves is None else min(row.moves, row.own_moves),
        )

    @classmethod
    def of_challenge(cls, row: ChallengeRow) -> "Feat":
        """A friend's game."""
        return cls(bool(row.won), bool(row.helped), bool(row.again), row.seconds, row.moves)

    @property
    def order(self) -> tuple[float, ...]:
        """Less is better: a win, then one without help, then a quicker one, then a shorter one."""
        return (0, self.helped or self.again, self.seconds, self.moves) if self.won else (1,)

    def against(self, other: "Feat") -> Standing:
        """How this game stands to another. Two losses are level."""
        if self.order == other.order:
            return "level"
        return "ahead" if self.order < other.order else "behind"


class Rival(NamedTuple):
    """Whom to beat, and what. A friend who gave no name has an empty one."""

    name: str
    feat: Feat


def rivals_of(store: Store, row: GameRow) -> tuple[Rival, ...]:
    """The friends who have sent their games of this game's deal, the best first."""
    if row.exercise or row.played_by:
        return ()
    rows = store.challenges.of_deal(row.player, row.cards, row.variant)
    found = (Rival(each.name, Feat.of_challenge(each)) for each in rows)
    return tuple(sorted(found, key=lambda rival: rival.feat.order))


def is_result(row: GameRow) -> bool:
    """Whether a game is its owner's own, and has been played to an end."""
    has_ended = row.outcome in ("won", "lost") or (row.is_attempt and row.outcome is not None)
    return has_ended and not (row.exercise or row.played_by)


def first_result(store: Store, player: int, cards: str, variant: Variant) -> GameRow | None:
    """The player's first finished game of a deal, which is the one that counts against friends."""
    rows = _games_of(store, player, cards)
    return next((row for row in rows if row.variant == variant and is_result(row)), None)


def mark_of(row: GameRow) -> int:
    """The mark by which a challenge with this game is known again."""
    return int(row.uid[:8], 16)


def has_sent(store: Store, player: int, cards: str, mark: int) -> bool:
    """Whether a challenge with this mark holds one of the player's own games."""
    return any(mark_of(row) == mark for row in _games_of(store, player, cards))


def _games_of(store: Store, player: int, cards: str) -> list[GameRow]:
    return [*islice(store.games.of_cards(player, cards), MAX_VERSIONS)]
