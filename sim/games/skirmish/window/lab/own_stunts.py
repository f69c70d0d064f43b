"""Stunts made in the lab: a house-rule file that is held in memory, and saved as any other."""

import tomllib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import tomlkit

from sim.engine.battle import House
from sim.files.house import with_house
from sim.files.scenario import with_rules
from sim.games.skirmish.files.stunts import EFFECTS
from sim.games.skirmish.rules.landing.stunts import declared, setting_of
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.window.lab.bench import Bench
from sim.games.skirmish.window.stunt_form import Stunts

UNSAVED = House("Lab stunts", "the lab's stunts")


class LabStunts(Stunts):
    kept_in = "It joins the lab's house rules. To keep it, open House rules and save them as a file."

    def __init__(self, bench: Bench) -> None:
        self.bench = bench

    @property
    def rules(self) -> Rules:
        return self.bench.scenario.rules

    def has_entry(self, name: str) -> bool:
        return name in self._entries()

    def write(self, name: str, keys: Mapping[str, object]) -> None:
        bench = self.bench
        is_new = name not in self.rules.rules
        entries = self._entries()
        entries[name] = {**entries.get(name, {}), **keys}
        self._lay(entries)
        # What was set by hand lies over every file, and must give way to the form.
        settings = {setting_of(name, key): value for key, value in keys.items() if key in EFFECTS}
        bench.use_rules(with_rules(bench.scenario, settings))
        if is_new:
            flown = declared(self.rules, [*bench.setup.stunts, name])
            bench.use(replace(bench.setup, stunts=tuple(each.name for each in flown)))

    def remove(self, name: str) -> None:
        self._lay({key: entry for key, entry in self._entries().items() if key != name})

    def _entries(self) -> dict[str, Any]:
        for each in self.bench.scenario.house:
            if each.file == UNSAVED.file:
                return dict(tomllib.loads(each.text)["stunt"])
        return {}

    def _lay(self, entries: Mapping[str, Any]) -> None:
        house = [each for each in self.bench.scenario.house if each.file != UNSAVED.file]
        if entries:
            house.append(replace(UNSAVED, text=tomlkit.dumps({"stunt": entries})))
        self.bench.use_rules(with_house(self.bench.scenario, house))
