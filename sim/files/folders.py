"""Where a player's own files are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path

SUFFIX = ".hotlz"  # of a save


def data_folder() -> Path:
    """This and the folder of saves are made by the first save that goes into them."""
    return Path(os.environ.get("HOTLZ_HOME") or user_data_path("hotlz", appauthor=False)).expanduser()


def own_scenarios() -> Path:
    return data_folder() / "scenarios"


def saves_folder() -> Path:
    return data_folder() / "saves"
