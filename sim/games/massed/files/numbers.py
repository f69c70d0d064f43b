"""How many stands each unit has, as in `Anvil.stands`, and the figures of the stands and their weapons."""

from collections.abc import Iterator
from functools import partial

from sim.engine.rulebook import Setting
from sim.files import values
from sim.files.entries import GROUP, Keys, Written, entries_of_file
from sim.files.numbers import AnyNumber, kit_numbers, own_numbers
from sim.games.massed.files.kit import StandForm, WeaponForm
from sim.games.massed.rules.scenario import Scenario


@own_numbers.register
def _numbers(scenario: Scenario) -> Iterator[AnyNumber]:
    from sim.games.massed.files.scenario import MOST_STANDS, UnitForm  # which imports this module

    for entry in entries_of_file(scenario):
        kinds = entry.keys.get("stands", {}) if entry.form is UnitForm else {}
        for kind, many in kinds.items():
            name = f"{entry.name}.stands" if len(kinds) == 1 else f"{entry.name}.stands.{kind}"
            now = values.whole(1, MOST_STANDS)(many)
            setting = Setting(name, GROUP, f"{entry.name}: Stands of {kind}", now, low=1, high=MOST_STANDS)
            yield Written(setting, entry.where, partial(_with_stands, kind))
    profiles = {stand.profile.name: stand.profile for unit in scenario.units for stand in unit.stands}
    weapons = {weapon.name: weapon for profile in profiles.values() for weapon in profile.weapons}
    if scenario.source:
        yield from kit_numbers("weapon", WeaponForm, weapons, "cm")
        yield from kit_numbers("stand", StandForm, profiles, "cm")


def _with_stands(kind: str, keys: Keys, many: int) -> Keys:
    return {"stands": {**keys["stands"], kind: many}}
