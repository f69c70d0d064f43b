"""A scenario's own numbers, which are set by name as a rule's are: `Shrike.ld`, `objective.fighters`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, singledispatch
from typing import Any, NamedTuple, TypeVar

from sim.catalogue import box_of
from sim.engine.battle import Scenario
from sim.engine.rulebook import Setting, Value
from sim.errors import BadInput
from sim.files.entries import TERRAIN, Keys, Written, setting_for, written_numbers
from sim.files.forms import Form, Layer, Location
from sim.files.header import settings_among
from sim.words import find, plain, suggest

S = TypeVar("S", bound=Scenario)


class Number(NamedTuple):
    """A number that is changed in the scenario as it stands, so it needs no file."""

    setting: Setting  # its default is the present value
    put: Callable[[Any, Any], Any]  # from a scenario and a value, the changed scenario


class KitNumber(NamedTuple):
    """A number of a named entry, stock or not, which is set as the last house-rule file would set it."""

    setting: Setting
    table: str
    entry: str
    key: str


AnyNumber = Number | KitNumber | Written


@singledispatch
def own_numbers(scenario: Scenario) -> Iterable[AnyNumber]:
    """Those that its file's entries do not show. A game registers its function as its reader is imported."""
    return ()


def kit_numbers(table: str, form: type[Form], things: Mapping[str, object], unit: str) -> Iterator[KitNumber]:
    for name, thing in things.items():
        for key in form.model_fields:
            if setting := setting_for(name, form, key, getattr(thing, key, None), unit):
                yield KitNumber(setting, table, name, key)


def numbers_of(scenario: Scenario) -> dict[str, AnyNumber]:
    """By name. A name is a rule's setting before it is a game's own number, and that before the file's."""
    return dict(_numbers(scenario))


@lru_cache(4)
def _numbers(scenario: Scenario) -> dict[str, AnyNumber]:
    box_of(scenario).reader()  # a scenario from a save has not been through it
    found = {plain(each.setting.name): each for each in own_numbers(scenario)}
    for each in written_numbers(scenario):
        found.setdefault(plain(each.setting.name), each)
    for name in scenario.rules.settings:
        found.pop(plain(name), None)
    numbers = {each.setting.name: each for each in found.values()}
    for name, value in scenario.numbers.items():
        if isinstance(number := numbers.get(name), Written):
            numbers[name] = number._replace(setting=replace(number.setting, default=value))
    return numbers


def numbers_among(options: Mapping[str, object], scenario: Scenario) -> dict[str, Value]:
    """Those of `options` that are not its rules' settings, under their proper names and checked."""
    settings = settings_among(options, scenario.rules)
    found = {}
    for given in (name for name in options if name not in settings):
        numbers = _numbers(scenario)
        name = given if given in numbers else find(given, numbers)
        if name is None:
            hint = suggest(given, [*scenario.rules.settings, *numbers])
            raise BadInput(f"No switch or number is called '{given}'. {hint}".strip())
        found[name] = numbers[name].setting.read(options[given])
    return found


def to_be_read(scenario: Scenario, wanted: Mapping[str, Value]) -> dict[str, Value]:
    """Those of the numbers that only reading the file again can set."""
    return {
        name: value
        for name, value in wanted.items()
        if scenario.numbers.get(name) != value and not isinstance(_numbers(scenario)[name], Number)
    }


def amended(place: Location, scenario: Scenario, wanted: Mapping[str, Value]) -> Location:
    """The place from which the scenario's file reads as if it held those numbers."""
    numbers = _numbers(scenario)
    written = {each.setting.name: each for each in written_numbers(scenario)}
    kit: dict[str, Any] = {}
    edits: list[tuple[Written, Value]] = []
    for name, value in wanted.items():
        number = numbers[name]
        if isinstance(number, Number):  # the limits of others may hang on it, as damage does on hull
            number = written.get(name, number)
        if isinstance(number, KitNumber):
            kit.setdefault(number.table, {}).setdefault(number.entry, {})[number.key] = value
        elif isinstance(number, Written):
            edits.append((number, value))

    def amend(form: type[Form], keys: Keys, where: str) -> Keys:
        for number, value in edits:
            if where == place.where + number.where:
                keys = keys | number.edit(keys, value)
        return keys

    last = Layer(kit, Location(place.where, place.faults))
    return replace(place, layers=(*place.layers, last), amend=amend)


def same_table(one: Scenario, other: Scenario) -> bool:
    """Whether two readings of a file agree in every number of its table."""
    differing = {name for name, _ in one.numbers.items() ^ other.numbers.items()}
    numbers = _numbers(other) if differing else {}
    return not any(numbers[name].setting.rule == TERRAIN for name in differing & numbers.keys())


def with_numbers(scenario: S, options: Mapping[str, object]) -> S:
    """The scenario with those of `options` set that need no file. `with_rules` sets any."""
    wanted = numbers_among(options, scenario)
    numbers = _numbers(scenario) if wanted else {}
    for name, value in wanted.items():
        number = numbers[name]
        if scenario.numbers.get(name) != value and isinstance(number, Number):
            scenario = replace(number.put(scenario, value), numbers={**scenario.numbers, name: value})
    return scenario
