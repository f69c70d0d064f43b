"""House-rule files: finding and reading them, laying them over a scenario, and writing one.

Only `read_options` runs a Python file, for `--house` and a script's `house=`. The window uses the rest.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from sim.engine.battle import House, Scenario
from sim.errors import BadInput, BrokenFile
from sim.files.folders import own_house_rules
from sim.files.forms import Location, key_of
from sim.files.layers import is_named_table, layer_of, rule_tables, split
from sim.files.options import Options
from sim.files.scenario import S, as_filed, changed_settings, locate, read_again
from sim.files.swaps import FileRule, file_rules
from sim.files.terrain import TableKeys
from sim.files.text import parse_toml, read_text
from sim.shipped import ASSETS
from sim.words import find

MOST_FILES = 50
SHIPPED = ASSETS / "house"
NOT_HOUSE_KEYS = frozenset({*TableKeys.model_fields, "side", "objective", "space", "step", "battle"})


class Listing(NamedTuple):
    id: str  # what `--house` takes
    name: str
    summary: str
    path: Path
    own: bool  # the player's, and not shipped


def house_files(game: str | None = None) -> list[Listing]:
    """The shipped TOML files and then the player's own; with a game, those that hold something for it.

    One that cannot be read is listed too, so that choosing it tells why.
    """
    found = []
    for folder in SHIPPED, own_house_rules():
        for path in sorted(folder.glob("*.toml")):
            try:
                house = read_house(path)
            except BrokenFile:
                house = House(path.stem, path.name)
            if game is None or is_for(house, game):
                found.append(Listing(path.stem, house.name, house.summary, path, own=folder != SHIPPED))
    return found


def find_house(path_or_name: str | Path) -> Path:
    """A house-rule file, given its path or the name of a shipped one or of the player's own."""
    known = {each.stem: each for each in sorted(SHIPPED.glob("*.toml"))}
    known |= {each.stem: each for each in own_house_rules().glob("*.toml") if not find(each.stem, known)}
    return locate(path_or_name, known, "house-rule file")


def is_house_file(path: Path) -> bool:
    """Whether a file is TOML that holds settings, stunts or kit, and no table or sides."""
    try:
        keys = set(map(key_of, parse_toml(read_text(path), str(path))))
    except BrokenFile:
        return False
    return keys.isdisjoint(NOT_HOUSE_KEYS) and ("options" in keys or any(map(is_named_table, keys)))


def read_house(path_or_name: str | Path) -> House:
    """A TOML file. Raises BrokenFile. Its values are checked when it is laid over a scenario."""
    path = find_house(path_or_name)
    if _is_python(path):
        raise BrokenFile([f"{path}: House rules in Python are run only by --house, on the command line."])
    text = read_text(path)
    tables = parse_toml(text, str(path))
    if not NOT_HOUSE_KEYS.isdisjoint(map(key_of, tables)):
        raise BrokenFile([f"{path}: This has a table or sides, so it is a scenario, not a house-rule file."])
    place = Location(str(path))
    keys, named = split(tables, place)
    if keys.options is None and not named and not place.faults:
        place.fault("", "The file holds no house rules. Put settings under the header [options].")
    place.refuse_faults()
    return House(keys.name or path.stem, path.name, text, keys.summary)


def read_options(settings: Mapping[str, object], files: Iterable[str | Path]) -> Options:
    """Settings over house-rule files of either kind. The Python files among them are run."""
    paths = list(map(find_house, files))
    if len(paths) > MOST_FILES:
        raise BadInput(f"There are {len(paths):,} house-rule files, and the limit is {MOST_FILES}.")
    house = []
    code: list[FileRule] = []
    # A file that is given twice is laid once, in its last place.
    last = {path.resolve(): index for index, path in enumerate(paths)}
    for path in (paths[index] for index in sorted(last.values())):
        if _is_python(path):
            rules = file_rules(path.name, read_text(path))
            house.append(House(path.name, path.name, swaps=tuple(each.rule for each in rules)))
            code += rules
        else:
            house.append(read_house(path))
    return Options(settings, house, code)


def resumed_with(scenario: S, options: Options) -> S:
    """A saved game's scenario, with the Python house rules that it was played under given again."""
    if options or not all(each.swaps for each in options.house):
        raise BadInput("A saved game keeps its own settings, and its house rules unless they are in Python.")
    played = {rule for each in scenario.house for rule in each.swaps}
    for each in options.code:
        if each.rule in scenario.rules.rules and each.rule not in played:
            raise BadInput(f"{each.file}: This game was not played with a file's house rule for {each.rule}.")
    house = tuple(dict.fromkeys((*scenario.house, *options.house)))
    return replace(scenario, rules=options.swapped_into(scenario.rules), house=house)


def typed_as(house: House) -> str:
    """What to give `--house` for these rules: the name of a listed file, or else the file's own name."""
    for each in house_files():
        with suppress(BrokenFile):
            if each.path.name == house.file and read_house(each.id) == house:
                return each.id
    return house.file


def with_house(scenario: S, house: Sequence[House]) -> S:
    """The scenario under just these TOML house rules, in this order; with none, they are all taken off.

    Settings that were changed by name stay on top, rules in Python stay, and the table keeps its caches.
    To add a file: `with_house(scenario, [*scenario.house, read_house(path)])`. Raises BrokenFile.
    """
    python = [each for each in scenario.house if each.swaps]
    toml = [each for each in dict.fromkeys(house) if not each.swaps]
    if not scenario.source:
        raise BadInput(f"{scenario.name} has no file of its own for house rules to be laid over.")
    laid = (*toml, *python)
    # A file that is taken off takes the settings of its own rules with it.
    gone = scenario.rules.settings.keys() - as_filed(scenario, laid).rules.settings.keys()
    kept = {name: value for name, value in changed_settings(scenario).items() if name not in gone}
    return read_again(scenario, laid, kept)


def house_text(scenario: Scenario, name: str = "") -> str:
    """A house-rule file with the scenario's present settings and stunts, and the kit laid over it.

    It has each setting that differs from the stock rules or from the scenario's own file.
    """
    import tomlkit

    tables: dict[str, Any] = {}
    # The scenario's own stunts go too, since no other scenario knows their settings without them.
    for key, entries in parse_toml(scenario.source, scenario.name).items():
        if key_of(key) in rule_tables(scenario.game) and entries:
            merge(tables, {key_of(key): entries})
    for each in scenario.house:
        merge(tables, layer_of(each, scenario.game, []).tables)
    head = {"name": name} if name else {}
    if tables:
        head["game"] = scenario.game
    # Stunts hold settings too, so the options are what is left to say once the tables are laid.
    laid = [House(name, name, tomlkit.dumps({**head, **tables}))] if tables else []
    filed = as_filed(scenario, laid).rules.values
    rules = scenario.rules
    options = {
        key: value
        for key, value in rules.values.items()
        if value != rules.settings[key].default or value != filed.get(key)
    }
    return tomlkit.dumps({**head, "options": options, **tables})


def merge(tables: dict[str, Any], later: Mapping[str, Any]) -> None:
    """Add `later` to `tables`, key by key, however each is spelt."""
    for typed, value in later.items():
        key = find(typed, tables) or typed
        if isinstance(value, dict):
            merge(tables.setdefault(key, {}), value)
        else:
            tables[key] = value


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def is_for(house: House, game: str) -> bool:
    try:
        layer_of(house, game, [])
    except BrokenFile:
        return False
    return True
