"""What house rules and settings do to the kit and the profiles of a gang that lasts."""

from dataclasses import replace
from typing import Any

from sim.files.numbers import KitNumber, numbers_of
from sim.files.scenario import read_again
from sim.games.skirmish.files.duel import kit_of
from sim.games.skirmish.files.kit import Kit
from sim.games.skirmish.rules.postgame.gang import LastingGang
from sim.games.skirmish.rules.scenario import Scenario


def house_kit(scenario: Scenario) -> Kit:
    """The stock kit under a scenario's house-rule files. Its own kit is for that battle alone."""
    return kit_of(replace(scenario, source="", numbers={}))


def _profile_numbers(scenario: Scenario) -> list[KitNumber]:
    """Those that have been set by name, such as `ganger.ws`."""
    known = numbers_of(scenario) if scenario.numbers else {}
    return [each for name in scenario.numbers if isinstance(each := known.get(name), KitNumber)]


def without_profile_numbers(scenario: Scenario) -> Scenario:
    """They are for one battle, so they must not get onto a card."""
    names = [each.setting.name for each in _profile_numbers(scenario)]
    if not names:
        return scenario
    others = {name: value for name, value in scenario.numbers.items() if name not in names}
    return read_again(scenario, scenario.house, {**scenario.rules.values, **others})


def with_profile_numbers(gang: LastingGang, scenario: Scenario) -> LastingGang:
    """Each fighter's figure moves by as much as its profile's has, so advances and injuries count."""
    for setting, _, role, key in _profile_numbers(scenario):
        filed = kit_of(replace(scenario, numbers={})).profiles[role]
        change = scenario.numbers[setting.name] - getattr(filed, key)
        for fighter in (each for each in gang.fighters if each.role == role):
            value = min(max(getattr(fighter.profile, key) + change, setting.low), setting.high)
            figure: dict[str, Any] = {key: type(setting.default)(value)}
            profile = replace(fighter.profile, **figure)
            gang = gang.with_fighter(replace(fighter, profile=profile))
    return gang
