"""House-rule files as layers over a scenario's file: what each game takes from one, and what it passes over.

A reader needs no word of them. `Header.rulebook` and `entries_of` read the scenario's table and then the same
table in each layer, so any table of named entries that a game reads can be in a house-rule file.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Annotated, Any

from pydantic import PlainValidator

from sim.catalogue import GAMES, game_named
from sim.engine.battle import House
from sim.engine.rulebook import Book
from sim.errors import BrokenFile
from sim.files.forms import Form, Layer, Location, key_of
from sim.files.header import FORMAT, dotted, with_options
from sim.files.named import entries_in
from sim.files.text import parse_toml
from sim.files.values import LONGEST_NAME, Name, Text, choice, within
from sim.lengths import with_unit
from sim.words import find, suggest


class HouseKeys(Form):
    """The top-level keys of a house-rule file, besides its tables of named entries."""

    format: Annotated[int, within(1, FORMAT)] = FORMAT
    game: Annotated[str | None, PlainValidator(choice("game", GAMES))] = None  # that its tables are for
    name: Name = None
    summary: Text = ""
    options: Any = None


@cache
def _probed(game: str) -> Layer:
    """An empty layer that the game's reader has been through, which shows the tables that it asks for."""
    probe = Layer({}, Location(""))
    GAMES[game].reader()({}, Location("", layers=(probe,)), "", {})
    return probe


def named_tables(game: str) -> frozenset[str]:
    """The keys of a game's tables of named entries."""
    return frozenset(_probed(game).asked)


def rule_tables(game: str) -> frozenset[str]:
    """The keys of those of its tables whose entries are rules, such as stunts."""
    return frozenset(_probed(game).rule_tables)


def is_named_table(key: str) -> bool:
    return any(key_of(key) in named_tables(game) for game in GAMES)


def split(tables: Mapping[str, Any], place: Location) -> tuple[HouseKeys, dict[str, Any]]:
    """A house-rule file's own keys, and its tables of named entries. Faults are left in `place`."""
    own = {}
    named = {}
    for key, value in tables.items():
        if key_of(key) in HouseKeys.model_fields:
            own[key] = value
        elif key_of(key) in named:
            place.fault(key, "This key is given twice.")
        elif is_named_table(key):
            named[key_of(key)] = value
        elif any(_is_setting(name, GAMES) for name, _ in dotted({key: value})):
            place.fault(key, "A setting goes under the header [options].")
        else:
            known = [*HouseKeys.model_fields, *(each for game in GAMES for each in named_tables(game))]
            place.fault(key, f"A house-rule file has no such key. {suggest(key[:LONGEST_NAME], known)}")
    return HouseKeys.read(own, place), named


def layer_of(house: House, game: str, faults: list[str]) -> Layer:
    """What a file holds for that game. Other games' settings and tables are left out."""
    place = Location(house.file, faults)
    keys, named = split(parse_toml(house.text, house.file), place)
    given = list(dotted(place.inside("options").table(keys.options)))
    tables = {}
    if keys.game in (None, game):
        tables = {key: entries for key, entries in named.items() if key in named_tables(game)}
    # A name that no game has stays, to be reported.
    options = [
        (name, value) for name, value in given if _is_setting(name, [game]) or not _is_setting(name, GAMES)
    ]
    if (given or named) and not (options or tables):
        raise nothing_for(house, game)
    tables = with_unit({**tables, "game": game})
    del tables["game"]
    return Layer(tables, place, options)


def nothing_for(house: House, game: str) -> BrokenFile:
    return BrokenFile([f"{house.file}: These house rules are all for another game than the {game} game."])


def rules_under(rules: Book, house: Sequence[House]) -> Book:
    """A rulebook with those of the files' settings that it has, for a question that needs no scenario."""
    faults: list[str] = []
    for each in house:
        place = Location(each.file, faults)
        keys, named = split(parse_toml(each.text, each.file), place)
        if named:
            rules = _with_rule_tables(rules, named, place)
        given = dotted(place.inside("options").table(keys.options))
        options = [pair for pair in given if find(pair[0], rules.settings) or not _is_setting(pair[0], GAMES)]
        rules = with_options(rules, options, place)
    if faults:
        raise BrokenFile(faults)
    return rules


def _with_rule_tables(rules: Book, named: Mapping[str, object], file: Location) -> Book:
    """The rulebook with the entries that are rules, such as stunts, if it is of a game that has them."""
    for game in GAMES:
        if game_named(game).rules.rules.keys() <= rules.rules.keys():
            for key, read in _probed(game).rule_tables.items():
                for name, entry, place in entries_in(named.get(key), file, key, {}):
                    rules = read(rules, name, entry, place)
    return rules


def _is_setting(name: str, games: Iterable[str]) -> bool:
    return any(find(name, game_named(game).rules.settings) for game in games)
