"""Each ship's own numbers, named like `Magpie.move`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from sim.engine.rulebook import Setting
from sim.files.numbers import GROUP, Number, own_numbers
from sim.games.fleet.files.forces import LIMITS
from sim.games.fleet.rules.scenario import Scenario
from sim.games.fleet.rules.ships import QUALITIES, Ship

DESIGN = {"ac": "Armour class", "move": "Move", "dice": "Damage dice"}


@own_numbers.register
def _numbers(scenario: Scenario) -> Iterator[Number]:
    for ship in scenario.ships:
        crew = Setting(f"{ship.name}.quality", GROUP, f"{ship.name}: Crew", ship.quality, QUALITIES)
        yield Number(crew, partial(_put, ship.name, "quality"))
        for key, title in DESIGN.items():
            low, high = LIMITS[key]
            now = getattr(ship.design, key)
            setting = Setting(f"{ship.name}.{key}", GROUP, f"{ship.name}: {title}", now, low=low, high=high)
            yield Number(setting, partial(_put, ship.name, key))


def _put(name: str, key: str, scenario: Scenario, value: Any) -> Scenario:
    def changed(ship: Ship) -> Ship:
        if key == "quality":
            return replace(ship, quality=value)
        return replace(ship, design=replace(ship.design, **{key: value}))

    ships = tuple(changed(each) if each.name == name else each for each in scenario.ships)
    return replace(scenario, ships=ships)
