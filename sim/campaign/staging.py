"""Setting up one battle of a campaign: its scenario, under the settings that have come to it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from sim.catalogue import FIRST, game_named, game_of
from sim.engine.battle import Battle, House, Scenario
from sim.engine.campaign import SIDES, Effect, Plan, PlannedBattle, Settings, Source
from sim.engine.rulebook import Setting, Value
from sim.errors import BadInput
from sim.files.house import is_for
from sim.files.numbers import Number, numbers_of, with_numbers
from sim.files.options import Options
from sim.files.scenario import parse_scenario, with_rules
from sim.files.swaps import FileRule
from sim.table.table import CARRIED
from sim.words import find, plain, suggest


class Order(NamedTuple):
    """One setting to change."""

    name: str
    value: Value
    adds: bool = False


def filed_scenario(plan: Plan, battle: PlannedBattle, code: Sequence[FileRule] = ()) -> Scenario:
    """A battle's scenario under the campaign's house rules, with its own forces and nothing set by name."""
    house = tuple(each for each in plan.house if is_laid(each, battle.game))
    return _parsed(plan.scenarios[battle.scenario], house, tuple(code))


def is_laid(house: House, game: str) -> bool:
    """Whether a house-rule file holds anything for that game."""
    if house.swaps:
        return not game_named(game).rules.rules.keys().isdisjoint(house.swaps)
    return is_for(house, game)


@lru_cache(64)
def _parsed(source: Source, house: tuple[House, ...], code: tuple[FileRule, ...]) -> Scenario:
    scenario: Any = parse_scenario(source.text, "scenario", Options({}, house, code))
    changes: dict[str, Any] = {"name": source.name}
    # Whatever the text says, no picture is looked for on this computer.
    if (table := getattr(scenario, "table", None)) and (table.picture or source.picture):
        picture = source.picture if source.picture.startswith(CARRIED) else ""
        changes["table"] = replace(table, picture=picture)
    named: Scenario = replace(scenario, **changes)
    return named


def setting_in(scenario: Scenario, name: str) -> Setting | None:
    """The rule's setting or the scenario's own number of that name, with its present value as default."""
    rules = scenario.rules
    if found := find(name, rules.settings):
        return replace(rules.settings[found], default=rules.values[found])
    numbers = numbers_of(scenario)
    return numbers[found].setting if (found := find(name, numbers)) else None


def spelt(text: Any, names: Sequence[str]) -> Any:
    """A setting's name or value, with a side's name in place of its number."""
    for side in SIDES:
        if isinstance(text, str) and text.startswith(mark := f"{{{side}}}"):
            return names[side] + text.removeprefix(mark)
    return text


def name_in(scenario: Scenario, name: str, names: Sequence[str]) -> str:
    """A setting's name in that scenario. Where the rules number a side, "{0}.orbit" is "side-2.orbit"."""
    order = [each.name for each in scenario.sides]
    numbered = spelt(name, [f"side-{order.index(each) + 1}" for each in names])
    own: str = numbered if find(numbered, scenario.rules.settings) else spelt(name, names)
    return own


def marked(text: Any, names: Iterable[tuple[str, int]]) -> Any:
    """The reverse of `spelt`. Each of `names` comes with the side that it means."""
    for name, side in names:
        if isinstance(text, str):
            for end in (len(text), *(at for at, letter in enumerate(text) if letter == ".")):
                if plain(text[:end]) == plain(name):
                    return f"{{{side}}}{text[end:]}"
    return text


def orders_for(plan: Plan, battle: PlannedBattle, effects: Sequence[Effect]) -> list[Order]:
    """What is set comes before what is added, so that a gain or a loss is never wiped out."""
    sets = [*battle.settings, *plan.settings, *(pair for each in effects for pair in each.sets)]
    adds = [pair for each in effects for pair in each.adds]
    seats = list(zip(battle.seats, SIDES, strict=True))
    return [
        *(Order(marked(name, seats), value) for name, value in sets),
        *(Order(marked(name, seats), amount, adds=True) for name, amount in adds),
    ]


def is_of_a_model(scenario: Scenario, name: str) -> bool:
    """Whether a setting belongs to something that a side brings, and so must wait until that is in place."""
    if find(name, scenario.rules.settings) or plain(name) == FIRST:
        return False
    numbers = numbers_of(scenario)
    found = find(name, numbers)
    return found is None or isinstance(numbers[found], Number)


def before_forces(scenario: Scenario, orders: Sequence[Order], seats: Sequence[str]) -> Scenario:
    """The scenario under those of the orders that are about the rules, the table and the objective."""
    own = [each for each in orders if not is_of_a_model(scenario, name_in(scenario, each.name, seats))]
    return _with_settings(scenario, _values(scenario, own, seats))


def after_forces(
    start: Battle, filed: Scenario, orders: Sequence[Order], seats: Sequence[str], places: Sequence[int]
) -> Battle:
    """The battle under the rest. An order about a model that is no longer there is passed over."""
    scenario = start.scenario
    own = [each for each in orders if is_of_a_model(filed, name_in(filed, each.name, seats))]
    if not own:
        return start
    names = [scenario.sides[place].name for place in places]
    changed = with_numbers(scenario, dict(_values(scenario, own, names)))
    again: Battle = start if changed is scenario else game_of(scenario).set_up(changed)
    return again


def _values(scenario: Scenario, orders: Iterable[Order], names: Sequence[str]) -> Settings:
    settings: dict[str, Setting] = {}
    values: dict[str, Value] = {}
    for name, value, adds in orders:
        if setting := setting_in(scenario, name_in(scenario, name, names)):
            settings[setting.name] = setting
            if adds:
                values[setting.name] = float(values.get(setting.name, setting.default)) + float(value)
            else:
                values[setting.name] = _set_to(setting, spelt(value, names))
    return tuple((name, within_bounds(settings[name], value)) for name, value in values.items())


def _set_to(setting: Setting, value: Value) -> Value:
    """A number that suited the scenario's own model may be beyond the bounds of the one that has come."""
    return setting.read(value if isinstance(value, str) else within_bounds(setting, value))


def within_bounds(setting: Setting, value: Value) -> Value:
    if isinstance(value, str) or setting.choices:
        return value
    number = min(max(value, setting.low), setting.high)
    if number in setting.never:
        number += 1 if float(setting.default) > number else -1
    return round(number) if isinstance(setting.default, int) else number


@lru_cache(64)
def _with_settings(scenario: Scenario, settings: Settings) -> Scenario:
    try:
        return with_rules(scenario, dict(settings))
    except BadInput:
        # Each was checked alone. If together they spoil the scenario, the battle has those that fit.
        for name, value in settings:
            with suppress(BadInput):
                scenario = with_rules(scenario, {name: value})
        return scenario


@lru_cache(256)
def why_not_set(scenario: Scenario, name: str, value: Value, adds: bool = False) -> str | None:
    """What is wrong with that change to that scenario, if anything."""
    setting = setting_in(scenario, name)
    if setting is None:
        known = [*scenario.rules.settings, *numbers_of(scenario)]
        return f"No switch or number is called '{name}'. {suggest(name, known)}"
    try:
        wanted = _added(setting, float(value)) if adds else setting.read(value)
        if not (find(name, scenario.rules.settings) or is_of_a_model(scenario, name)):
            with_rules(scenario, {name: wanted})  # a zone that is moved may be off the table
    except BadInput as fault:
        return " ".join(str(fault).splitlines()[:3])
    return None


def _added(setting: Setting, amount: float) -> Value:
    if setting.choices:
        raise BadInput(f"{setting.name} is a switch, so it can be set but not added to.")
    if isinstance(setting.default, int) and not amount.is_integer():
        raise BadInput(f"{setting.name} is a whole number, so {amount:g} cannot be added to it.")
    return within_bounds(setting, float(setting.default) + amount)
