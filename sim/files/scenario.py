"""Finds a scenario, and hands it to the reader of its game."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from sim.catalogue import GAMES, usual_game
from sim.engine.battle import House, Scenario
from sim.engine.rulebook import Value
from sim.errors import BrokenFile
from sim.files import values
from sim.files.folders import SUFFIX, own_scenarios
from sim.files.forms import Location, key_of
from sim.files.header import FORMAT, Header, settings_among
from sim.files.layers import layer_of, nothing_for
from sim.files.numbers import amended, numbers_among, same_table, to_be_read, with_numbers
from sim.files.options import Options
from sim.files.text import parse_toml, read_text
from sim.lengths import with_unit
from sim.shipped import CAMPAIGNS, SCENARIOS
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
    # So that a campaign's name is suggested, and is told apart from a scenario's.
    known |= {each.stem: each for each in sorted(CAMPAIGNS.glob("*.toml")) if not find(each.stem, known)}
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
    """`label` stands for the file in faults, and names a scenario that has no name.

    `options` may be `Options`, which bring house rules with them.
    """
    given = options if isinstance(options, Options) else Options(options)
    tables = parse_toml(text, label)
    game = _game(tables, label)
    faults: list[str] = []
    layers = tuple(layer_of(each, game, faults) for each in given.house)
    place = Location(label, faults, layers)
    scenario = scenario_of(tables, place, Path(label).stem, given)
    place.refuse_faults()
    for each in given.house:
        if each.swaps and scenario.rules.rules.keys().isdisjoint(each.swaps):
            raise nothing_for(each, game)
    scenario = replace(scenario, source=text, house=given.house, rules=given.swapped_into(scenario.rules))
    wanted = numbers_among(given, scenario)
    if numbers := to_be_read(scenario, wanted):
        changed = scenario_of(tables, amended(place, scenario, wanted), Path(label).stem, given)
        place.refuse_faults()
        scenario = replace(changed, source=text, house=given.house, rules=scenario.rules, numbers=numbers)
    return with_numbers(scenario, given)


def with_rules(scenario: S, options: Mapping[str, object]) -> S:
    """The scenario with other settings: its rules', or its own numbers.

    Stock models follow the rules' numbers, so the file is read again.
    """
    rules = scenario.rules.changed(settings_among(options, scenario.rules))
    numbers = numbers_among(options, scenario)
    if scenario.source and (rules is not scenario.rules or to_be_read(scenario, numbers)):
        scenario = read_again(scenario, scenario.house, {**rules.values, **scenario.numbers, **numbers})
    elif rules is not scenario.rules:
        scenario = replace(scenario, rules=rules)
    return with_numbers(scenario, options)


def read_again(scenario: S, house: Sequence[House], settings: Mapping[str, object]) -> S:
    """The scenario's file under these. It keeps its swapped rules, and its table for the caches."""
    fresh = parse_scenario(scenario.source, scenario.name, Options(settings, house))
    kept = {key: getattr(scenario, key) for key in ("name", "table") if hasattr(scenario, key)}
    if not same_table(scenario, fresh):
        kept["table"] = replace(vars(fresh)["table"], picture=kept["table"].picture)
    rules = replace(fresh.rules, functions=scenario.rules.functions)
    return cast(S, replace(fresh, rules=rules, **kept))


def as_filed(scenario: S, house: Sequence[House]) -> S:
    """The scenario as its file and these house rules have it, with nothing set by name."""
    return read_again(scenario, house, {}) if scenario.source else scenario


def changed_settings(scenario: Scenario) -> dict[str, Value]:
    """What has been set by name, over the scenario's file and its house rules."""
    if not scenario.source:
        return dict(scenario.numbers)
    filed = _filed_settings(scenario.source, scenario.name, scenario.house)
    changed = {name: value for name, value in scenario.rules.values.items() if value != filed.get(name)}
    return {**changed, **scenario.numbers}


@lru_cache(32)
def _filed_settings(text: str, name: str, house: tuple[House, ...]) -> Mapping[str, Value]:
    return parse_scenario(text, name, Options({}, house)).rules.values


def scenario_of(
    tables: Mapping[str, Any], place: Location, title: str, options: Mapping[str, object] = {}
) -> Scenario:
    """The scenario in a file's tables. Its faults are left in `place`."""
    return GAMES[_game(tables, place.where)].reader()(with_unit(dict(tables)), place, title, options)


def _listed(path: Path) -> tuple[int, Listing]:
    head = Header.read(_only(parse_toml(read_text(path), str(path)), *Header.model_fields), Location(""))
    game = find(head.game or "", GAMES) or usual_game()
    return head.order, Listing(path.stem, game, head.name or path.stem, head.summary, head.briefing, path)


def shipped_scenarios() -> list[Listing]:
    """The shipped scenarios, in the menu's order. Only their headers are checked."""
    return list(_shipped_in(SCENARIOS))


@cache
def _shipped_in(folder: Path) -> list[Listing]:
    return [listing for _, listing in sorted(map(_listed, folder.glob("*.toml")))]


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


def refuse_newer(tables: Mapping[str, Any], label: str) -> None:
    if isinstance(version := _only(tables, "format").get("format"), int | float) and version >= FORMAT + 1:
        newer = f"The file is in format {version:g}, which is newer than this version's format {FORMAT}."
        raise BrokenFile([f"{label}: format: {newer} Update Hot LZ to open it."])


def _game(tables: Mapping[str, Any], label: str) -> str:
    """The file's game. A newer format, an unknown game or a campaign is refused with no other fault."""
    refuse_newer(tables, label)
    if isinstance(_only(tables, "battle").get("battle"), list):
        raise BrokenFile([f"{label}: This is a campaign, not a scenario. `hotlz play` opens it."])
    try:
        return values.choice("game", GAMES)(_only(tables, "game").get("game", usual_game()))
    except ValueError as fault:
        raise BrokenFile([f"{label}: game: {fault}"]) from None
