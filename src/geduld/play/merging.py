"""Merges the games of a backup into a player's own, by the rules in docs/playing/backup.md.

A game has the same uid on every device, and each device may hold several versions of it. A merge
keeps those that no other version `_replaces`. That relation is transitive and looks at nothing but
the two versions, so the order in which devices exchange their backups makes no difference.
"""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from geduld.engine.errors import Refusal
from geduld.play import scoring
from geduld.store import Store
from geduld.store.backup_games import BackedUpGame
from geduld.store.games import MAX_VERSIONS, GameRow

_FINALITY = {None: 0, "untouched": 1, "uncounted": 2, "lost": 3, "won": 3}
_REVEALED = (None, "copy", "record", "solution")


class _Version(NamedTuple):
    row: GameRow
    moves: list[str]
    """The undone ones included."""

    @classmethod
    def of(cls, row: GameRow, steps: Iterable[str]) -> "_Version":
        return cls(row, " ".join(steps).split())


class Merger:
    """Adds games to a player's. All calls belong inside one transaction."""

    def __init__(self, store: Store, player: int) -> None:
        self._games, self._steps, self._player = store.games, store.steps, player
        self._last_id = store.games.last_id()
        self._deals: dict[int, int] = {}
        """For the hash of each deal that has changed, the id of one of its games."""
        self._before: dict[int, int] = {}
        """For each game that was here and has been written to, the hash of its row before."""
        self._updated: set[int] = set()
        self.added = 0
        self.ended = 0
        """How many games had been begun here and are now over."""

    @property
    def updated(self) -> int:
        """How many of the games that were here have changed."""
        return len(self._updated)

    def has_changed(self, game_id: int) -> bool:
        """Whether the merge has brought or changed this game."""
        return game_id > self._last_id or game_id in self._updated

    def merge(self, game: BackedUpGame) -> int:
        """Take in one game of the backup, and return the id of the game that stands for it."""
        theirs = _Version.of(game.row._replace(player=self._player), game.steps)
        versions = self._games.versions(theirs.row) or self._copies_of(theirs.row)
        ours = [_Version.of(row, self._steps.read(row.id)) for row in versions]
        if later := next((each.row for each in ours if _replaces(each, theirs)), None):
            row = self._update(later, _with_marks_of(theirs.row, later))
        elif earlier := next((each.row for each in ours if _replaces(theirs, each)), None):
            row = self._replace(earlier, theirs.row)
            self._steps.write(row.id, 0, game.steps)
        elif len(ours) == MAX_VERSIONS:
            raise Refusal("backup_too_many_versions", limit=MAX_VERSIONS)
        else:
            row, self.added = self._games.add(theirs.row), self.added + 1
            self._steps.write(row.id, 0, game.steps)
            self._deals[hash(row.cards)] = row.id
        if ours:
            self._share_marks(self._games.versions(row))
        return row.id

    def finish(self) -> None:
        """Let each deal that the backup brought or changed earn its EP only once."""
        for row in filter(None, map(self._games.get, list(self._deals.values()))):
            self._settle(row.cards)
        self._updated = {
            game for game, before in self._before.items() if hash(self._games.get(game)) != before
        }

    def _copies_of(self, theirs: GameRow) -> list[GameRow]:
        """Our games that may be this one under another uid, from a copy of the same data folder.

        Converting a folder worked out when each game began. If a game was played on in one of the
        copies before that, the results differ, and it is known as the other's continuation.
        """
        early = self._games.early_games(theirs, self._last_id) if theirs.early else []
        return [ours for ours in early if ours.began == theirs.began] or [
            ours for ours in early if _may_continue(ours, theirs) or _may_continue(theirs, ours)
        ]

    def _replace(self, ours: GameRow, theirs: GameRow) -> GameRow:
        """A higher revision tells a table that shows the game to look again."""
        revision = theirs.revision and max(theirs.revision, ours.revision + 1)
        self.ended += ours.outcome is None and theirs.outcome is not None and ours.revision > 0
        row = _with_marks_of(ours, theirs)._replace(id=ours.id, revision=revision)
        return self._update(ours, row)

    def _share_marks(self, versions: list[GameRow]) -> None:
        """Help that the player got in one version counts in all that are still open."""
        for row in versions:
            if row.outcome is None:
                self._update(row, reduce(lambda a, b: _with_marks_of(b, a), versions, row))

    def _settle(self, cards: str) -> None:
        """The statistics count a deal's first win in each variant. So the most EP that any win
        has earned go to the first win of the same variant, and no open game can earn more."""

        def wins() -> Iterable[GameRow]:
            return (
                row for row in self._games.of_cards(self._player, cards) if row.outcome == "won"
            )

        best = max(wins(), key=lambda row: (row.points, _counted_as(row)), default=None)
        if best is None:
            return
        alike = (row for row in wins() if _counted_as(row) == _counted_as(best))
        holder = min(alike, key=lambda row: (row.revealed == "solution", row.touched, row.id))
        for row in self._games.of_cards(self._player, cards):
            if scoring.is_rewarded(row):
                self._update(row, row._replace(revealed="copy"))
            else:
                self._update(row, row._replace(points=best.points * (row.id == holder.id)))

    def _update(self, before: GameRow, after: GameRow) -> GameRow:
        if after != before:
            self._games.update(before, after)
            self._note(before)
        return after

    def _note(self, row: GameRow) -> None:
        self._deals[hash(row.cards)] = row.id
        if row.id <= self._last_id:
            self._before.setdefault(row.id, hash(row))


def _replaces(version: _Version, other: _Version) -> bool:
    """Whether `version` holds all that `other` holds: its moves, and its result if it has one."""
    if version.moves[: len(other.moves)] != other.moves:
        return False
    row, has_more = version.row, len(version.moves) > len(other.moves)
    # The same result comes with fewer moves only where a repair has cut the game short.
    is_same = row.outcome == other.row.outcome and (
        not has_more or row.touched == other.row.touched
    )
    if other.row.outcome in ("won", "lost") and not is_same:
        return False
    return has_more or _rank(row) >= _rank(other.row)


def _may_continue(row: GameRow, other: GameRow) -> bool:
    return other.outcome is None and row.origin == other.origin and row.touched >= other.touched


def _rank(row: GameRow) -> tuple[int, bool, float, int]:
    """Orders versions with the same moves."""
    is_own_win = row.outcome == "won" and row.revealed != "solution"
    return _FINALITY[row.outcome], is_own_win, row.touched, row.moves


def _with_marks_of(other: GameRow, row: GameRow) -> GameRow:
    """`row` with the help and the EP that another version of the game has had.

    Its `own_moves` stay, since they count among the moves of this version. Removing a game from the
    list holds for the result that it had then, and not for what was played on elsewhere.
    """
    if other.removed and row.outcome == other.outcome:
        row = row._replace(removed=True)
    if row.outcome == "won":
        return row._replace(points=max(row.points, other.points))
    if row.reward is None and other.reward and row.outcome is None:
        row = row._replace(origin=other.origin, reward=other.reward)
    seen = "record" if other.revealed == "solution" else other.revealed  # a solution is moves
    revealed = max(row.revealed, seen, key=_REVEALED.index)
    return row._replace(helped=row.helped or other.helped, revealed=revealed)


def _counted_as(row: GameRow) -> str:
    return str(row.variant.counted(shuffled=row.shuffled))
