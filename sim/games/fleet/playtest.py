"""A fleet action between two bots."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast

from sim.engine.history import History
from sim.engine.rulebook import Setting
from sim.games.fleet.files.forces import LIMITS
from sim.games.fleet.rules.events import Boarded, Closed, Critical, Fired, Taken
from sim.games.fleet.rules.scenario import Scenario
from sim.games.fleet.rules.ships import QUALITIES
from sim.games.fleet.rules.state import Fleet
from sim.games.fleet.rules.victory import TIME_UP, lost
from sim.playtest.bots import TIMEOUTS, Bots, Score
from sim.playtest.contest import Measure, Unit

SURFACE, GROUP = "The surface", "scenario"
DESIGN = {"ac": "Armour class", "move": "Move", "dice": "Damage dice"}
# Each side has one of each: its group, its label, its unit, and the measure that counts its occasions.
MEASURES = {
    "ships_lost": ("Game", "Ships lost or adrift", "count", ""),
    "shots": ("Gunnery", "Shots a game", "count", ""),
    "hits": ("Gunnery", "Shots that hit", "share", "shots"),
    "criticals": ("Gunnery", "Critical rolls suffered", "count", ""),
    "rams": ("Ramming and boarding", "Rams a game", "count", ""),
    "collisions": ("Ramming and boarding", "Rams that connect", "share", "rams"),
    "boardings": ("Ramming and boarding", "Boardings begun", "count", ""),
    "prizes": ("Ramming and boarding", "Ships taken", "count", ""),
    "bombardments": (SURFACE, "Bombardments a game", "count", ""),
    "people": (SURFACE, "People in its cities", "count", ""),
    "saved": (SURFACE, "People who reach safety", "share", "people"),
    "dead": (SURFACE, "People killed", "share", "people"),
}


class Games(Bots):
    scenario: Scenario
    # These shape a game, or belong to its players, but leave no event of their own in one between bots.
    uncounted = ("fleet.check", "board.defence", "grapple.held", "referee")

    def own_settings(self) -> Iterator[Setting]:
        yield from super().own_settings()
        yield from self._ships()
        scenario = self.scenario
        cities = any(each.kind == "city" for each in scenario.sites)
        self.measures = (
            TIMEOUTS,
            *(
                Measure(name, group, label, cast(Unit, unit), side, per)
                for name, (group, label, unit, per) in MEASURES.items()
                if cities or group != SURFACE
                for side in (0, 1)
            ),
        )
        other = "1-2" if self.scenario.rules.ram_larger_ignores == "7-8" else "7-8"
        self.questions = (
            ("Is ramming too deadly?", "ram_larger_ignores", other),
            ("Do longer guns matter?", "gunnery.range", "2..6:2"),
            *[("How fast must cities empty?", "evacuation.percent", "6..12:2")] * cities,
            *[("Is landing too hard?", "board.modifier", "-4..0:2")] * (scenario.objective.kind == "prize"),
            *[("Does the refit matter?", "repair.weeks", "0..6:3")] * (scenario.battles > 1),
        )

    def _ships(self) -> Iterator[Setting]:
        """Each ship's own numbers, named like `Magpie.move`. Those that are changed go into the scenario."""
        ships = []
        for ship in self.scenario.ships:
            now: dict[str, Any] = {key: getattr(ship.design, key) for key in DESIGN} | {
                "quality": ship.quality
            }
            now |= {key: self.changes[name] for key in now if (name := f"{ship.name}.{key}") in self.changes}
            yield Setting(f"{ship.name}.quality", GROUP, f"{ship.name}: Crew", now["quality"], QUALITIES)
            for key, title in DESIGN.items():
                low, high = LIMITS[key]
                yield Setting(
                    f"{ship.name}.{key}", GROUP, f"{ship.name}: {title}", now[key], low=low, high=high
                )
            ships.append(ship.but(quality=now.pop("quality"), design=replace(ship.design, **now)))
        if tuple(ships) != self.scenario.ships:
            self.scenario = replace(self.scenario, ships=tuple(ships))

    def scores(self, history: History[Fleet]) -> Iterator[Score]:
        state = history.state
        yield None, TIMEOUTS.name, bool(state.result and state.result.reason.startswith(TIME_UP))
        for side in 0, 1:
            yield side, "ships_lost", lost(state, side)
            for city in state.cities(side):
                yield from (
                    (side, "people", city.full),
                    (side, "saved", city.saved),
                    (side, "dead", city.dead),
                )
        for event in history.events:
            side = event.side
            if isinstance(event, Fired):
                yield from ((side, "shots", 1), (side, "hits", event.hit))
                yield side, "bombardments", event.rule == "surface.bombardment"
            elif isinstance(event, Closed) and event.rule == "ram.attempt":
                yield from ((side, "rams", 1), (side, "collisions", event.hit))
            elif isinstance(event, Critical | Taken):
                yield side, "criticals" if isinstance(event, Critical) else "prizes", 1
            elif isinstance(event, Boarded) or (event.rule == "board.cutting" and event.roll):
                yield side, "boardings", 1
