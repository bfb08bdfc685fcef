"""Keeps games, players and settings in one SQLite file, with numbered migrations."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path

from geduld.store.challenges import Challenges, Courses
from geduld.store.contests import Contests
from geduld.store.database import Database, damage_note
from geduld.store.exercises import Exercises
from geduld.store.failures import StoreError
from geduld.store.files import is_being_written
from geduld.store.folder import data_folder
from geduld.store.games import Games
from geduld.store.locks import lock_beside
from geduld.store.logins import Logins
from geduld.store.players import Players
from geduld.store.rankings import Rankings
from geduld.store.repair import Repair, rebuild
from geduld.store.standings import Standings
from geduld.store.steps import Steps

__all__ = ["Store", "StoreError", "server_file"]


def server_file() -> Path:
    """Where a shared server keeps its database."""
    return data_folder() / "server.sqlite3"


class Store:
    """An open database and the queries on it."""

    def __init__(
        self, path: Path, *, sync_each_commit: bool = True, has_lock: bool = False
    ) -> None:
        self.database = Database(path, sync_each_commit=sync_each_commit, has_lock=has_lock)
        self.games = Games(self.database)
        self.steps = Steps(self.database)
        self.contests = Contests(self.database)
        self.challenges = Challenges(self.database)
        self.courses = Courses(self.database)
        self.exercises = Exercises(self.database)
        self.players = Players(self.database)
        self.logins = Logins(self.database)
        self.rankings = Rankings(self.database)
        self.standings = Standings(self.database)
        self.repair: Repair | None = None
        """What was done to open the store, until the player has been told."""

    @classmethod
    def local(cls, path: Path | None = None) -> "Store":
        """The games of whoever plays on this computer. A damaged database is repaired."""
        path = path or data_folder() / "geduld.sqlite3"
        return _opened(path, partial(cls._with_playable_table, path), lock_beside(path))

    @classmethod
    def for_serving(cls) -> "Store":
        """The accounts and games for a server that holds the lock file, and syncs by itself."""
        opening = partial(cls, server_file(), sync_each_commit=False, has_lock=True)
        return _opened(server_file(), opening, nullcontext(), is_server=True)

    @classmethod
    def for_operator(cls) -> "Store":
        """The same for a command, which may run beside the server."""
        opening = partial(cls, server_file())
        return _opened(server_file(), opening, lock_beside(server_file()), is_server=True)

    def close(self) -> None:
        """Close the file."""
        self.database.close()

    @classmethod
    def _with_playable_table(cls, path: Path) -> "Store":
        store = cls(path)
        try:
            current = store.players.current_game(store.players.local().id)
            if row := store.games.get(current or 0):
                store.steps.replay(row)
        except BaseException:
            store.close()
            raise
        return store


def _opened(
    path: Path,
    opening: Callable[[], Store],
    lock: AbstractContextManager[None],
    *,
    is_server: bool = False,
) -> Store:
    """Open a store. It is repaired first if it is damaged, or was found to be when last used."""
    if not damage_note(path).exists():
        try:
            return opening()
        except StoreError as error:
            if error.code != "store_damaged":
                raise
    done, obstacle = None, None
    try:
        with lock:
            done = rebuild(path, is_server=is_server)
    except StoreError as error:  # the file is in use, or there is no room for a second one
        if is_being_written(path):  # another's repair would replace the file under us
            raise
        obstacle = error
    try:
        store = opening()
    except StoreError as error:
        raise obstacle or error from None
    store.repair = done
    return store
