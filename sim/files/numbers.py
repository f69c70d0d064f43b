"""A scenario's own numbers, which are set by name as a rule's are: `Shrike.ld`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import singledispatch
from typing import Any, NamedTuple, TypeVar

from sim.catalogue import box_of
from sim.engine.battle import Scenario
from sim.engine.rulebook import Setting
from sim.errors import BadInput
from sim.files.header import settings_among
from sim.words import find, suggest

S = TypeVar("S", bound=Scenario)
GROUP = "scenario"  # stands for the rule that such a setting belongs to


class Number(NamedTuple):
    setting: Setting  # its default is the present value
    put: Callable[[Any, Any], Any]  # from a scenario and a value, the changed scenario


@singledispatch
def own_numbers(scenario: Scenario) -> Iterable[Number]:
    """A game whose scenarios have such numbers registers its function here, as its reader is imported."""
    return ()


def numbers_of(scenario: Scenario) -> dict[str, Number]:
    """By name. Where a rule's setting has the same name, the name is the rule's."""
    box_of(scenario).reader()  # a scenario from a save has not been through it
    found = {each.setting.name: each for each in own_numbers(scenario)}
    return {name: each for name, each in found.items() if name not in scenario.rules.settings}


def with_numbers(scenario: S, options: Mapping[str, object]) -> S:
    """The scenario with those of `options` set that are not its rules' settings."""
    settings = settings_among(options, scenario.rules)
    wanted = {name: value for name, value in options.items() if name not in settings}
    if not wanted:
        return scenario
    numbers = numbers_of(scenario)
    for given, typed in wanted.items():
        name = find(given, numbers)
        if name is None:
            hint = suggest(given, [*scenario.rules.settings, *numbers])
            raise BadInput(f"No switch or number is called '{given}'. {hint}".strip())
        value = numbers[name].setting.read(typed)
        if scenario.numbers.get(name) != value:
            changed = numbers[name].put(scenario, value)
            scenario = replace(changed, numbers={**scenario.numbers, name: value})
    return scenario
