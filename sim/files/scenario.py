"""Finds a scenario, and hands it to the reader of its game."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from sim.catalogue import GAMES, usual_game
from sim.engine.battle import Scenario
from sim.errors import BrokenFile
from sim.files import values
from sim.files.folders import SUFFIX, own_scenarios
from sim.files.forms import Location, key_of
from sim.files.header import FORMAT, Header
from sim.files.text import parse_toml, read_text
from sim.lengths import with_unit
from sim.shipped import SCENARIOS
from sim.words import find, suggest

MOST_LISTED = 20
S = TypeVar("S", bound=Scenario)
# A reader takes the file's tables, the place for faults, a name to fall back on, and options.
Reader = Callable[[object, Location, str, Mapping[str, object]], Scenario]


class Listing(NamedTuple):
    id: str
    game: str
    name: str
    summary: str
    briefing: str
    path: Path


def find_scenario(path_or_shipped_name: str | Path) -> Path:
    """The file of a scenario, given its path or the name of a shipped one or of the player's own."""
    known = {each.stem: each for each in sorted(SCENARIOS.glob("*.toml"))}
    known |= {each.stem: each for each in own_scenarios().glob("*.toml") if not find(each.stem, known)}
    path = locate(path_or_shipped_name, known, "scenario")
    if path.suffix.lower() == SUFFIX:
        raise BrokenFile(
            [f"{path}: This is a saved game, not a scenario. `hotlz play` and `hotlz replay` open it."]
        )
    return path


def load_scenario(path_or_shipped_name: str | Path, options: Mapping[str, object] = {}) -> Scenario:
    """Read a scenario, with `options` over its own. Raises BrokenFile with every fault in the file."""
    path = find_scenario(path_or_shipped_name)
    return parse_scenario(read_text(path), str(path), options)


def chosen_or_first(path_or_shipped_name: str | None, options: Mapping[str, object]) -> Scenario:
    """That scenario, or with none the first on the menu."""
    return load_scenario(path_or_shipped_name or shipped_scenarios()[0].path, options)


def parse_scenario(text: str, label: str = "scenario", options: Mapping[str, object] = {}) -> Scenario:
    """`label` stands for the file in faults, and names a scenario that has no name."""
    tables = parse_toml(text, label)
    place = Location(label)
    scenario = scenario_of(tables, place, Path(label).stem, options)
    place.refuse_faults()
    return replace(scenario, source=text)


def with_rules(scenario: S, options: Mapping[str, object]) -> S:
    """The scenario with other options.

    Stock models follow the rules' numbers, so the file is read again. The table is kept for its caches.
    """
    if (rules := scenario.rules.changed(options)) is scenario.rules:
        return scenario
    fresh = parse_scenario(scenario.source, scenario.name, rules.values) if scenario.source else scenario
    kept = {key: getattr(scenario, key) for key in ("name", "table") if hasattr(scenario, key)}
    return cast(S, replace(fresh, rules=rules, **kept))


def scenario_of(
    tables: Mapping[str, Any], place: Location, title: str, options: Mapping[str, object] = {}
) -> Scenario:
    """The scenario in a file's tables. Its faults are left in `place`."""
    return _reader(tables, place)(with_unit(dict(tables)), place, title, options)


def _listed(path: Path) -> tuple[int, Listing]:
    head = Header.read(_only(parse_toml(read_text(path), str(path)), *Header.model_fields), Location(""))
    game = find(head.game or "", GAMES) or usual_game()
    return head.order, Listing(path.stem, game, head.name or path.stem, head.summary, head.briefing, path)


def shipped_scenarios() -> list[Listing]:
    """The shipped scenarios, in the menu's order. Only their headers are checked."""
    return [listing for _, listing in sorted(map(_listed, SCENARIOS.glob("*.toml")))]


def own_listings() -> list[Listing]:
    """The player's scenarios, newest first. One that cannot be read is listed too, so it can be mended."""
    found = []
    for path in sorted(own_scenarios().glob("*.toml"), key=lambda each: -each.lstat().st_mtime)[:MOST_LISTED]:
        try:
            found.append(_listed(path)[1])
        except BrokenFile:
            found.append(Listing(path.stem, usual_game(), path.stem, "", "", path))
    return found


def locate(given: str | Path, shipped: Mapping[str, Path], what: str) -> Path:
    """A file's path, or the name of a shipped one."""
    path = Path(given)
    # Unlike Path's methods, these two do not raise on a name that no file could have.
    exists, folder = os.path.exists(given), os.path.isdir(given)  # noqa: PTH110, PTH112
    if (folder or not exists) and (name := find(str(given), shipped)):
        return shipped[name]
    if exists:
        return path
    hint = suggest(path.stem[: values.LONGEST_NAME], shipped) if len(path.parts) <= 1 else ""
    raise BrokenFile([f"{given}: No such file or shipped {what} was found. {hint}".strip()])


def _only(tables: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {key_of(key): value for key, value in tables.items() if key_of(key) in keys}


def _reader(tables: Mapping[str, Any], place: Location) -> Reader:
    """The reader of the file's game. A newer format or an unknown game is refused with no other fault."""
    given = _only(tables, "format", "game")
    if isinstance(version := given.get("format"), int | float) and version >= FORMAT + 1:
        newer = f"The file is in format {version:g}, which is newer than this version's format {FORMAT}."
        raise BrokenFile([f"{place.where}: format: {newer} Update Hot LZ to open it."])
    try:
        game = values.choice("game", GAMES)(given.get("game", usual_game()))
    except ValueError as fault:
        raise BrokenFile([f"{place.where}: game: {fault}"]) from None
    return GAMES[game].reader()
