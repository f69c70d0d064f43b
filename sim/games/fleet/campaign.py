"""The fleet action in a campaign: ships keep their damage, their crews and their prizes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count

from sim.campaign.joining import Campaigning
from sim.engine.battle import Fate
from sim.engine.events import Event, Tested
from sim.engine.history import History
from sim.engine.rulebook import Value
from sim.games.fleet.game import FLEET
from sim.games.fleet.rules.events import Refitted
from sim.games.fleet.rules.refit import Squadron, back_in_line
from sim.games.fleet.rules.rounds import EndRefit, into_refit
from sim.games.fleet.rules.scenario import Scenario
from sim.games.fleet.rules.ships import Ship
from sim.games.fleet.rules.state import REFIT, Fleet
from sim.games.fleet.rules.tally import ship_fate
from sim.games.fleet.rules.victory import people_safe, weight

FLAGSHIP_SYSTEMS = ("sensors", "communications", "weapons", "engines")
FACTS = {
    "flagship_lost": "Its flagship, the first of its largest ships, was destroyed or taken",
    **{
        f"flagship_{system}_damaged": f"It still has its flagship, with damaged {system}"
        for system in FLAGSHIP_SYSTEMS
    },
    "flagship_hull": "The percentage of its flagship's hull that is left; 0 if that is lost",
    "ships_lost": "How many of its ships and wings were destroyed or taken",
    "ships_left": "How many ships and wings it has, with its prizes",
    "ships_jumped": "How many of its ships and wings jumped away",
    "prizes": "How many of the enemy's ships and wings it has taken",
    "class_left": "The total class of its ships that are still there, under power",
    "batteries_left": "How many of its batteries still stand",
    "people_safe": "How many people got away from its cities",
    "people_dead": "How many people died in its cities",
}
JOBS = {
    "patch": "patched its hull",
    "hire": "took on crew",
    "heal": "got its captain back",
    "to yard": "went to the yard",
}


class FleetCampaigning(Campaigning[Fleet, Squadron]):
    facts = FACTS
    toll = ("ships_lost", "Ships destroyed or taken")
    last_interlude = False
    interlude_name = "refit"
    interlude_about = "Each ship has a few weeks to spend on its hull, its systems and its crew."

    def facts_of(self, ended: Fleet, side: int) -> Mapping[str, Value]:
        after = _stood_down(ended)
        left = {each.name: each for each in _kept(after, side)}
        began = (each for each in ended.scenario.ships if each.side == side and each.stage == "present")
        largest = max(began, key=lambda each: each.size, default=None)
        flagship = left.get(largest.name) if largest else None
        damaged = flagship.damaged if flagship else ()
        return {
            "flagship_lost": flagship is None,
            **{f"flagship_{system}_damaged": system in damaged for system in FLAGSHIP_SYSTEMS},
            "flagship_hull": 100 * flagship.hull // flagship.design.hull if flagship else 0,
            "ships_lost": len(_gone(after, side)),
            "ships_left": len(left),
            "ships_jumped": sum(
                each.side == side and each.stage == "jumped" for each in ended.ships.values()
            ),
            "prizes": sum(each.prize for each in left.values()),
            "class_left": weight(ended, side),
            "batteries_left": sum(each.kind == "battery" for each in ended.ground(side)),
            "people_safe": people_safe(ended, side),
            "people_dead": sum(city.dead for city in ended.cities(side)),
        }

    def muster(self, scenario: Scenario, side: int) -> Squadron:
        return Squadron(tuple(each for each in scenario.ships if each.side == side))

    def why_too_weak(self, force: Squadron, scenario: Scenario, side: int) -> str | None:
        joining = (back_in_line(each) for each in _newcomers(scenario, [force]) if each.side == side)
        if any(each.powered for each in chain(force.ships, joining)):
            return None
        return f"{scenario.sides[side].name} have no ship that can fight."

    def followed(self, scenario: Scenario) -> Scenario:
        return replace(scenario, followed=True)

    def battle(self, scenario: Scenario, forces: Sequence[Squadron]) -> Fleet:
        """Forces that have fought before go straight to the second battle of a scenario that has two."""
        ships = [_stationed(each, side, scenario) for side in (0, 1) for each in forces[side].ships]
        if any(force.fought for force in forces):
            ships += _newcomers(scenario, forces)
            prize = scenario.objective.ship
            if all(each.name != prize for each in ships):  # it is gone, which settles the battle
                ships += (replace(each, stage="destroyed") for each in scenario.ships if each.name == prize)
            ships = [back_in_line(each) for each in _named_apart(ships, scenario)]
            scenario = replace(scenario, battles=1)
        return FLEET.set_up(replace(scenario, ships=tuple(replace(each, prize=False) for each in ships)))

    def interlude(
        self, ended: Fleet, forces: Sequence[Squadron], ends_round: bool, goes_on: bool = True
    ) -> Fleet | None:
        return None if _stood_down(ended).result else _before_refit(ended)

    def force_after(self, last: Fleet, side: int, before: Squadron) -> Squadron:
        after = last if last.now == REFIT else _stood_down(last)
        ships = (_as_its_own(back_in_line(each), before, last.scenario) for each in _kept(after, side))
        return Squadron(tuple(ships), (*before.lost, *_gone(after, side)), fought=True)

    def roster(self, force: Squadron) -> Sequence[Fate]:
        roster = []
        for ship in force.ships:
            role = f"{ship.design.name}, a prize" if ship.prize else ship.design.name
            roster.append(Fate(ship.name, role, ship.captain, *ship_fate(ship)))
        return [*roster, *self.fallen(force)]

    def fallen(self, force: Squadron) -> Sequence[Fate]:
        fallen = []
        for ship in force.lost:
            fate = "Destroyed" if ship.stage == "destroyed" else "Taken by the enemy"
            fallen.append(Fate(ship.name, ship.design.name, ship.captain, fate, "harm"))
        return fallen

    def news(self, event: Event) -> str:
        if isinstance(event, Refitted):
            return JOBS[event.job]
        if isinstance(event, Tested) and event.test == "mend" and event.roll and event.roll.passed:
            return f"mended its {event.subject}"
        return ""

    def lost(self, force: Squadron) -> int:
        return len(force.lost)


def _before_refit(ended: Fleet) -> Fleet:
    assert ended.result
    return into_refit(ended, ended.result.winner, EndRefit(ended.result.winner))


def _stood_down(ended: Fleet) -> Fleet:
    """A battle once its hulks are shared out, which takes no dice."""
    return History(FLEET, _before_refit(ended), seed=0).state


def _kept(state: Fleet, side: int) -> list[Ship]:
    return [each for each in state.ships.values() if each.side == side and each.stage != "destroyed"]


def _gone(state: Fleet, side: int) -> list[Ship]:
    absent = {each.name for each in state.scenario.ships if each.stage == "destroyed"}
    gone = (each for each in state.raised(side) if each.prize or each.stage == "destroyed")
    return [each for each in gone if each.name not in absent]


def _newcomers(scenario: Scenario, forces: Iterable[Squadron]) -> list[Ship]:
    """The scenario's reserves and its prize, unless the campaign has met them already."""
    known = {each.name for force in forces for each in (*force.ships, *force.lost)}
    unknown = (each for each in scenario.ships if each.name not in known)
    return [each for each in unknown if each.stage == "waiting" or each.name == scenario.objective.ship]


def _stationed(ship: Ship, side: int, scenario: Scenario) -> Ship:
    """Where the scenario has a ship of that name on that side, or else with the side's first ship."""
    stations = {each.name: each.station for each in scenario.ships if each.side == side}
    station = stations.get(ship.name, next(iter(stations.values())))
    return replace(ship, side=side, su=station, station=station)


def _named_apart(ships: Sequence[Ship], scenario: Scenario) -> Iterator[Ship]:
    """A side that musters anew may bring a ship with the name of one that was taken from it."""
    taken = {each.name for each in scenario.sites}
    for ship in ships:
        names = chain([ship.name], (f"{ship.name} ({number})" for number in count(2)))
        name = next(each for each in names if each not in taken)
        taken.add(name)
        yield replace(ship, name=name)


def _as_its_own(ship: Ship, before: Squadron, scenario: Scenario) -> Ship:
    """Without the figures that a campaign gave it for one battle."""
    own = next((each for each in before.ships if each.name == ship.name), None)
    given = next((each for each in scenario.ships if each.name == ship.name), None)
    if own is None or given is None or ship.prize:
        return replace(ship, design=scenario.designs.get(ship.design.name, ship.design))
    return replace(
        ship, design=own.design, quality=own.quality if ship.quality == given.quality else ship.quality
    )


CAMPAIGNING = FleetCampaigning()
