"""Keeps games, players and settings in one SQLite file, with numbered migrations."""

from pathlib import Path

from geduld.store.database import Database
from geduld.store.exercises import Exercises
from geduld.store.failures import StoreError
from geduld.store.folder import data_folder
from geduld.store.games import Games
from geduld.store.logins import Logins
from geduld.store.players import Players
from geduld.store.rankings import Rankings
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
        self.exercises = Exercises(self.database)
        self.players = Players(self.database)
        self.logins = Logins(self.database)
        self.rankings = Rankings(self.database)

    @classmethod
    def local(cls) -> "Store":
        """The games of whoever plays on this computer."""
        return cls(data_folder() / "geduld.sqlite3")

    @classmethod
    def of_server(cls, *, has_lock: bool = False) -> "Store":
        """The accounts and games of a shared server, which must not wait for the disk."""
        return cls(server_file(), sync_each_commit=False, has_lock=has_lock)

    def close(self) -> None:
        """Close the file."""
        self.database.close()
