"""Makes the games in a salvaged database playable: each keeps its moves up to the first bad one."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from itertools import starmap
from typing import Any

from geduld.engine.errors import IllegalMove, Refusal
from geduld.store import backup_challenges
from geduld.store.backup_games import BackedUpGame, BadGame, entries_of, playable_steps
from geduld.store.challenges import SELECT, ChallengeRow, Challenges
from geduld.store.database import Database
from geduld.store.games import GameRow, Games
from geduld.store.steps import Steps

_STAND_INS: dict[str, Any] = GameRow._field_defaults | {
    "origin": "loaded",
    "reward": None,
    "daily": None,
    "deal": None,
    "began": 0.0,
}
"""What takes the place of a value that makes no sense."""


class Mending:
    """Works on a database that nobody else has open."""

    def __init__(self, database: Database) -> None:
        self._database, self._games, self._steps = database, Games(database), Steps(database)
        self.games = 0
        self.cut_short: list[BadGame] = []
        self.lost: list[BadGame] = []

    def run(self, *, is_server: bool) -> None:
        """Check every game, give each an owner, and add up the EP again."""
        database = self._database
        with database.transaction():
            self._replace_lost_players(is_server)
            for game in range(1, self._games.last_id() + 1):
                sql = f"SELECT {', '.join(GameRow._fields)} FROM games WHERE id = ?"
                for values in database.rows(sql, game):
                    self._check(GameRow(*values))
            self._check_challenges()
            for table in "settings", "exercises", "logins", "racers":
                database.rows(f"DELETE FROM {table} WHERE player NOT IN (SELECT id FROM players)")
            database.rows(
                "UPDATE players SET"
                " points = (SELECT coalesce(sum(points), 0) FROM games WHERE player = players.id),"
                " current_game ="
                " (SELECT id FROM games WHERE id = current_game AND player = players.id)"
            )

    def _replace_lost_players(self, is_server: bool) -> None:
        """On a server, such games get an account without a password, which the operator can set."""
        database = self._database
        insert = "INSERT OR IGNORE INTO players (id, kind, name, key, seen)"
        if is_server:
            database.rows(
                f"{insert} SELECT player, 'account', 'Lost' || player, 'lost' || player, 0"
                " FROM games WHERE typeof(player) = 'integer'"
            )
        else:
            local = "(SELECT id FROM players WHERE key = '')"
            for wanted in "(SELECT player FROM games)", "NULL":  # their old id keeps their settings
                database.rows(f"{insert} VALUES ({wanted}, 'local', '', '', 0)")
            database.rows(f"UPDATE games SET player = {local} WHERE player != {local}")

    def _check_challenges(self) -> None:
        """A friend's game is worked out anew from its record, or else dropped."""
        database, challenges = self._database, Challenges(self._database)
        stored = database.rows(f"{SELECT} WHERE player IN (SELECT id FROM players)")
        database.rows("DELETE FROM challenges")
        for row in starmap(ChallengeRow, stored):
            with suppress(Refusal):
                checked = backup_challenges.checked_challenge(backup_challenges.entries_of(row))
                challenges.add(checked._replace(player=row.player))

    def _check(self, stored: GameRow) -> None:
        steps, name = self._steps.read(stored.id), BadGame.of(stored.id, stored._asdict())
        mended = _mended(stored._replace(origin="loaded") if stored.exercise else stored, steps)
        is_cut = mended and (mended.row.steps, mended.steps) != (stored.steps, steps)
        if mended is None or (stored.exercise and is_cut):
            self._database.rows("DELETE FROM games WHERE id = ?", stored.id)
            self.lost += [] if stored.exercise else [name]
        elif not stored.exercise:
            moves = len(" ".join(mended.steps[: mended.row.steps]).split())
            self._games.update(stored, mended.row._replace(moves=moves, tasks=None))
            self.games += 1
            if is_cut:
                self._steps.write(stored.id, 0, mended.steps)
                self.cut_short.append(name)


def _mended(row: GameRow, steps: Sequence[str]) -> BackedUpGame | None:
    """Put right one fault after the other, until the game would pass into a backup."""
    stand_ins: dict[str, Any] = _STAND_INS | {"uid": secrets.token_hex(16)}
    while True:
        try:
            entries_of(row, steps)
            return BackedUpGame(row, steps)
        except Refusal as why:
            # Apart from a bad entry or move, this may be a deal that does not give the cards.
            fault = "steps" if isinstance(why, IllegalMove) else why.details.get("key", "deal")
        if fault in ("steps", "undone") and stand_ins.pop("steps", None) is not None:
            with suppress(Refusal):
                steps = playable_steps(row._replace(deal=None), steps)
            in_force = row.steps if row.steps in range(len(steps)) else len(steps)
            row = row._replace(steps=in_force, cost=None, mistakes="", themes="")
        elif fault in stand_ins:
            row = row._replace(**{fault: stand_ins.pop(fault)})
        else:
            return None
