"""Where campaigns' files are, and the files that one may name."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from sim.catalogue import GAMES, usual_game
from sim.errors import BadInput, BrokenFile
from sim.files.folders import data_folder, own_gangs
from sim.files.forms import Location, key_of
from sim.files.header import Header
from sim.files.save import is_save
from sim.files.scenario import MOST_LISTED, locate
from sim.files.text import parse_toml, read_text
from sim.files.values import LONGEST_NAME
from sim.shipped import ASSETS, CAMPAIGNS, SCENARIOS
from sim.words import find, suggest

SHIPPED = {"scenario": SCENARIOS, "gang": ASSETS / "gangs"}


class Listing(NamedTuple):
    id: str
    name: str
    summary: str
    briefing: str
    battles: tuple[str, ...]  # the game of each
    path: Path


def own_campaigns() -> Path:
    return data_folder() / "campaigns"


def id_of(path: Path) -> str:
    """What names a listed campaign in every command, even if a shipped scenario has its file's name."""
    return f"{path.stem}-campaign" if find(path.stem, _by_name(SCENARIOS)) else path.stem


def find_campaign(path_or_name: str | Path) -> Path:
    """A campaign's file, given its path or the name of a shipped one or of the player's own."""
    known = _by_name(CAMPAIGNS)
    known |= {name: path for name, path in _by_name(own_campaigns()).items() if not find(name, known)}
    return locate(path_or_name, {id_of(each): each for each in known.values()} | known, "campaign")


def names_campaign(path_or_name: str | Path, to_play: bool = False) -> bool:
    """Whether it is meant as a campaign's file, which may still have faults.

    A shipped scenario's name means that scenario, unless it is to be played and is shipped as a campaign too.
    """
    try:
        path = find_campaign(path_or_name)
        if to_play and path.parent == CAMPAIGNS:
            return True
        is_listed = path != Path(path_or_name)
        if is_save(path) or (is_listed and find(str(path_or_name), _by_name(SCENARIOS))):
            return False
        # Looking into a pipe would use up the scenario that is coming through it.
        text = read_text(path) if path.is_file() else ""
    except BrokenFile:
        return False
    try:
        return "battle" in text.lower() and is_campaign(parse_toml(text, str(path)))
    except BrokenFile:
        return is_listed or "[[battle]]" in text.lower()


def is_campaign(tables: Mapping[str, Any]) -> bool:
    return any(key_of(key) == "battle" and isinstance(value, list | dict) for key, value in tables.items())


def shipped_campaigns() -> list[Listing]:
    """In the menu's order. Only their headers are read."""
    return [listing for _, listing in sorted(map(_listed, CAMPAIGNS.glob("*.toml")))]


def own_campaign_listings() -> list[Listing]:
    """The player's, newest first. One that cannot be read is listed too, so that it can be mended."""
    paths = sorted(own_campaigns().glob("*.toml"), key=lambda each: -each.lstat().st_mtime)
    return [_listed(path)[1] for path in paths if names_campaign(path)][:MOST_LISTED]


def named_file(given: str, campaign: Path, what: str) -> Path:
    """The scenario or gang that a campaign names: a file within its own folder, or else a shipped one.

    The text goes into saves, which people share. So a campaign from a stranger can name nothing else.
    """
    folder = campaign.parent
    name = given.replace("\\", "/")
    outside = BadInput(f"{given} is outside the campaign's folder. Put a copy of it in that folder.")
    if name.startswith(("/", "~")) or ":" in name or ".." in name.split("/"):
        raise outside
    for path in folder / name, folder / f"{name}.toml":
        # Unlike `is_file`, this does not raise on a name that no file could have.
        if os.path.isfile(path) and not path.samefile(campaign):  # noqa: PTH113
            if not path.resolve().is_relative_to(folder.resolve()):
                raise outside
            return path
    shipped = _by_name(SHIPPED[what])
    if found := find(name.removesuffix(".toml"), shipped):
        return shipped[found]
    hint = suggest(name[:LONGEST_NAME], [*shipped, *_by_name(folder)])
    if what == "gang" and find(name, _by_name(own_gangs())):
        hint = "It is in your library. Copy its file here, or say any_gang = true and choose it as you begin."
    raise BadInput(f"No shipped {what} and no file beside the campaign is called {given}. {hint}")


def _by_name(folder: Path) -> dict[str, Path]:
    return {each.stem: each for each in sorted(folder.glob("*.toml"))}


def _keys(table: object) -> dict[str, Any]:
    return {key_of(key): value for key, value in table.items()} if isinstance(table, dict) else {}


def _listed(path: Path) -> tuple[int, Listing]:
    keys = {}
    with suppress(BrokenFile):
        keys = _keys(parse_toml(read_text(path), str(path)))
    head = Header.read({key: keys[key] for key in keys.keys() & Header.model_fields}, Location(""))
    entries = keys.get("battle")
    games = []
    for entry in entries if isinstance(entries, list) else [entries]:
        with suppress(BadInput):
            file = named_file(str(_keys(entry).get("scenario")), path, "scenario")
            game = _keys(parse_toml(read_text(file), str(file))).get("game")
            games.append(find(str(game), GAMES) or usual_game())
    name = head.name or path.stem
    return head.order, Listing(id_of(path), name, head.summary, head.briefing, tuple(games), path)
