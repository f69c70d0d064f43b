"""A table's picture on its way into a save and out of one, and the paths that must stay behind."""

import base64
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from sim.engine.battle import Scenario
from sim.errors import BadInput
from sim.files.folders import data_folder, own_scenarios
from sim.files.terrain import PICTURES
from sim.files.text import read_text
from sim.table.table import CARRIED, Table

_KEY = "table", "picture"
_FOLDERS_UP = 4  # how far above a picture its scenario is looked for
_FULL_PATH = re.compile(r"""(?<![\w:/.])(~?/[^\s/]+/|[A-Za-z]:[\\/]|\\\\\w|file:/)[^"'\r\n]*""")


def portable(scenario: Scenario) -> Scenario:
    """The scenario as a save holds it: with its picture inside, and no path of this computer."""
    house = tuple(replace(each, text=without_paths_in_comments(each.text)) for each in scenario.house)
    scenario = replace(scenario, source=without_paths(scenario.source), house=house)
    table: Table | None = getattr(scenario, "table", None)
    if table is None or table.picture.startswith(CARRIED):
        return shareable(scenario)
    return _with_picture(scenario, carried(table.picture))


def shareable(scenario: Scenario) -> Scenario:
    """The scenario without a picture that is only for this computer's screen."""
    return _with_picture(scenario, "") if private_picture(scenario) else scenario


def private_picture(scenario: Scenario) -> str:
    """The path of such a picture, if it has one."""
    table: Table | None = getattr(scenario, "table", None)
    return table.private_picture if table else ""


def with_picture_shared(scenario: Any) -> Scenario:
    """The scenario with its picture no longer private, once the player has said so."""
    return _with_picture(scenario, scenario.table.picture)


def with_named_picture(scenario: Scenario, path: str) -> Scenario:
    """The scenario with the picture that an older save names, if that is there.

    A save from someone else could name any photo, so it is private unless a scenario here uses it too.
    """
    # Windows would go to the network to look at a name that starts with two slashes.
    remote = path.replace("\\", "/").startswith(("//", "/??/"))
    if remote or not path.lower().endswith(PICTURES) or not hasattr(scenario, "table"):
        return scenario
    if picture := carried(path):
        return _with_picture(scenario, picture, private="" if _belongs_to_a_table(Path(path)) else path)
    return scenario


def _with_picture(scenario: Any, picture: str, private: str = "") -> Scenario:
    table = replace(scenario.table, picture=picture, private_picture=private)
    changed: Scenario = replace(scenario, table=table)
    return changed


def carried(path: str) -> str:
    """Only the pixels are taken, and none of the file's tags. Empty if there is no such picture."""
    if not path:
        return ""
    from sim.files.pictures import jpeg
    from sim.images import open_picture

    try:
        picture = open_picture(Path(path), path)
    except (BadInput, OSError):
        return ""
    picture.info.clear()
    return CARRIED + base64.b64encode(jpeg(picture)).decode()


def _belongs_to_a_table(picture: Path) -> bool:
    from sim.files.editing.draft import Draft

    if picture.resolve().parent == (data_folder() / "pictures").resolve():
        return True  # the editor's, for a table that had not been saved
    for folder in (*picture.parents[:_FOLDERS_UP], own_scenarios()):
        for file in folder.glob("*.toml"):
            with suppress(BadInput, OSError, ValueError):
                name = Draft(read_text(file)).get(_KEY)
                if isinstance(name, str) and folder / name.strip().replace("\\", "/") == picture:
                    return True
    return False


def without_paths(source: str) -> str:
    """A scenario's text without its picture's name, and without the full paths in its comments."""
    if "picture" in source.lower():
        from sim.files.editing.draft import Draft

        try:
            source = Draft(source).remove(_KEY).text
        except BadInput:
            return ""  # nothing in a game depends on the text, so it must not stop a save
    return without_paths_in_comments(source)


def without_paths_in_comments(text: str) -> str:
    return re.sub(r"#.*", lambda comment: _FULL_PATH.sub("…", comment[0]), text)
