"""Each ship's own figures, named like `Magpie.move`, and each type's, like `frigate.hull`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from sim.engine.rulebook import Setting
from sim.files.entries import GROUP, unwritten
from sim.files.numbers import AnyNumber, Number, kit_numbers, own_numbers
from sim.games.fleet.files.forces import LIMITS, TypeForm
from sim.games.fleet.rules.scenario import Objective, Scenario
from sim.games.fleet.rules.ships import QUALITIES, Ship, Site

DESIGN = {"ac": "Armour class", "move": "Move", "dice": "Damage dice"}


@own_numbers.register
def _numbers(scenario: Scenario) -> Iterator[AnyNumber]:
    for ship in scenario.ships:
        crew = Setting(f"{ship.name}.quality", GROUP, f"{ship.name}: Crew", ship.quality, QUALITIES)
        yield Number(crew, partial(_put, ship.name, "quality"))
        for key, title in DESIGN.items():
            low, high = LIMITS[key]
            now = getattr(ship.design, key)
            setting = Setting(f"{ship.name}.{key}", GROUP, f"{ship.name}: {title}", now, low=low, high=high)
            yield Number(setting, partial(_put, ship.name, key))
    types = {ship.design.name: scenario.designs.get(ship.design.name) for ship in scenario.ships}
    if any(ship.wings for ship in scenario.ships):
        types[scenario.wing.name] = scenario.wing
    if scenario.source:
        yield from kit_numbers("type", TypeForm, types, "in")


@unwritten.register
def _of_objective(objective: Objective, key: str) -> object:
    """A kind of objective that has one of these must give it."""
    return None if key in ("people", "home") else getattr(objective, key, None)


@unwritten.register
def _of_site(site: Site, key: str) -> object:
    if site.kind == "city":
        return {"people": site.full, "ac": site.ac}.get(key)
    return getattr(site, key, None)


def _put(name: str, key: str, scenario: Scenario, value: Any) -> Scenario:
    def changed(ship: Ship) -> Ship:
        if key == "quality":
            return replace(ship, quality=value)
        return replace(ship, design=replace(ship.design, **{key: value}))

    ships = tuple(changed(each) if each.name == name else each for each in scenario.ships)
    return replace(scenario, ships=ships)
