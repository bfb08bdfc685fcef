"""Tells a user on Windows about databases that other Pythons have left in AppData."""

import sys

from geduld.cli.language import chosen_words
from geduld.console import stdio


def mention(command: str | None) -> None:
    """Say where they are and how to fetch them, if this command opens a table or a server."""
    if command not in (None, "play", "serve"):
        return
    from geduld.store.folder import left_behind

    for file in left_behind("server.sqlite3" if command == "serve" else "geduld.sqlite3"):
        key = "folder.server_left" if command == "serve" else "folder.games_left"
        text = chosen_words()(key, folder=str(file.parent), name=file.name)
        stdio.say(text.splitlines(), sys.stderr)
