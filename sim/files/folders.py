"""Where a player's own files are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path

SUFFIX = ".hotlz"  # of a save


def data_folder() -> Path:
    """The folder of the player's files. It does not exist until something is saved in it."""
    return Path(os.environ.get("HOTLZ_HOME") or user_data_path("hotlz", appauthor=False)).expanduser()


def own_scenarios() -> Path:
    return data_folder() / "scenarios"


def own_gangs() -> Path:
    return data_folder() / "gangs"


def own_house_rules() -> Path:
    return data_folder() / "house"


def saves_folder() -> Path:
    return data_folder() / "saves"
