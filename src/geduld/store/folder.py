"""Finds the folder in which a user's data lives."""

import os
import sys
from pathlib import Path

from geduld.store import app_data
from geduld.store.failures import explaining

ON_WINDOWS = sys.platform == "win32"


def data_folder() -> Path:
    """`GEDULD_HOME`, or the platform's folder for user data.

    On Windows that lies outside AppData, of which each Python from the Microsoft Store has a
    private copy that is deleted with it. What earlier releases stored there is fetched.
    """
    if home := os.environ.get("GEDULD_HOME"):
        return Path(home).expanduser()
    if not ON_WINDOWS:
        return _platform_folder()
    folder = Path.home() / ".geduld"
    app_data.fetch(_platform_folder(), folder)
    return folder


def left_behind(name: str) -> list[Path]:
    """The files of this name that other Pythons wrote, and that the data folder did not take."""
    if not ON_WINDOWS or os.environ.get("GEDULD_HOME"):
        return []
    with explaining(data_folder() / name):
        return app_data.copies(_platform_folder(), name)


def _platform_folder() -> Path:
    import platformdirs

    return platformdirs.user_data_path("geduld", appauthor=False)
