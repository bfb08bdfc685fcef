"""Finds the folder in which a user's data lives."""

import os
from pathlib import Path


def data_folder() -> Path:
    """`GEDULD_HOME`, or the platform's folder for user data."""
    if home := os.environ.get("GEDULD_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("geduld", appauthor=False)
