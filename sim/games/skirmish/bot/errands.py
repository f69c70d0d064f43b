"""The objective, shared out: where each fighter ought to be going."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sim.games.skirmish.bot.chart import FAR, Chart, chart_of
from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.movement import allowance
from sim.games.skirmish.rules.scenario import Zone
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.victory import extracted
from sim.table.shapes import Array
from sim.table.terrain import Body, Spot, apart

TOO_MANY = 12  # the inches that a fighter would rather walk than join a zone that is won already
SPARE = 0.4  # and how urgent that zone is, if it joins it even so


class Errand(NamedTuple):
    name: str  # as in "Runs for …"
    area: Zone | Body  # a body stands for the ground within `reach` of it
    urgency: float = 1
    reach: float = 0
    spots: tuple[Spot, ...] = ()  # the only waypoints that will do, if not all those within reach

    def waypoints(self, chart: Chart) -> Array:
        if isinstance(self.area, Zone):
            return chart.inside(self.area)
        if self.spots:
            return np.isin(np.arange(len(chart.places)), [chart.index[spot] for spot in self.spots])
        gaps = chart.gaps(self.area)
        return (gaps > 0) & (gaps <= max(self.reach, gaps[gaps > 0].min(initial=FAR)))


def must_leave(state: Skirmish) -> int:
    """How many more fighters the side to play has to fly out."""
    goal = state.scenario.objective
    ours = goal.kind == "extract" and goal.side == state.side
    return goal.fighters - extracted(state, state.side) if ours else 0


def evacuees(state: Skirmish) -> list[Fighter]:
    return [each for each in state.deployed(state.side) if each.able and not each.reinforcement]


def landed_ships(state: Skirmish, side: int) -> list[Craft]:
    return [each for each in state.fleet(side) if each.kind == "ship" and each.stage == "landed"]


def supply_pods(state: Skirmish) -> list[Craft]:
    return [each for each in state.craft.values() if each.kind == "supply" and each.on_table]


def needs_ammo(fighter: Fighter) -> bool:
    return bool(fighter.empty) and all(gun.kind == "pistol" for gun in fighter.guns)


def last_known(state: Skirmish, outlook: Outlook) -> Spot:
    """A guess at where the unseen enemy is: where it began, and in later turns other parts of the table."""
    chart = outlook.chart
    began = [
        each.at for each in state.scenario.fighters if each.name in outlook.hiding and each.place == "table"
    ]
    own = state.deployed(state.side)
    unsearched = (spot for spot in began if all(apart(spot, each.at) > each.initiative for each in own))
    elsewhere = (state.turn // 2 * 0.382) % 1  # steps of the golden section spread out evenly
    return next(unsearched, chart.places[int(elsewhere * len(chart.places))])


def errands(state: Skirmish, outlook: Outlook) -> dict[str, Errand]:
    """Whoever has none looks for the best place to fight from."""
    own = [each for each in state.deployed(state.side) if each.able]
    goal, given = state.scenario.objective, {}
    if must_leave(state):
        if errand := _way_home(state, outlook):
            return dict.fromkeys((each.name for each in evacuees(state)), errand)
    elif goal.kind == "extract" and (ships := landed_ships(state, goal.side)):
        given = dict.fromkeys(
            (each.name for each in own), Errand(ships[0].name, ships[0].body(), urgency=0.7, reach=8)
        )
    elif goal.zones:
        given = _share_zones(state, outlook, own)
    elif not outlook.foes:
        guess = outlook.chart.body._replace(at=last_known(state, outlook))
        search = Errand("where the enemy may be", guess, urgency=0.7, reach=3)
        given = dict.fromkeys((each.name for each in own), search)
    for fighter in filter(needs_ammo, own):
        pod = min(supply_pods(state), key=lambda each: apart(each.at, fighter.at), default=None)
        if pod and apart(pod.at, fighter.at) < allowance(state, fighter)[1] * min(2, outlook.turns_left):
            given[fighter.name] = Errand("the supply pod", pod.body(), urgency=1.5, reach=2)
    return given


def boarding(state: Skirmish, ship: Craft) -> Errand:
    """To the waypoints from which the slowest of those who must leave could board a ship."""
    slowest = min(evacuees(state), key=lambda each: each.profile.m)
    spots = chart_of(state.scenario).boarding_spots(ship.body(), slowest.profile.m)
    return Errand(ship.name, ship.body(), urgency=4, reach=state.rules.landing.reach, spots=spots)


def _way_home(state: Skirmish, outlook: Outlook) -> Errand | None:
    if ships := landed_ships(state, state.side):
        return boarding(state, ships[0]) if evacuees(state) else None
    ship = next(
        (each for each in state.fleet(state.side) if each.kind == "ship" and each.stage != "wrecked"), None
    )
    spot = ship and _rendezvous(state, outlook, ship)
    return Errand("the pick-up point", outlook.chart.body._replace(at=spot), reach=4) if spot else None


def _rendezvous(state: Skirmish, outlook: Outlook, ship: Craft) -> Spot | None:
    """Open ground near the fighters, out of the enemy's fire, and away from the edges."""
    chart, own = outlook.chart, evacuees(state)
    clear = chart.clear_for(ship.radius, ship.height)
    if not own or not clear.any():
        return None
    walk = np.mean([chart.costs(each.at) for each in own], axis=0)
    worth = 0.6 * chart.inland.clip(0, 10) + 0.3 * outlook.nearest_foe.clip(0, 20) - walk - 8 * outlook.danger
    return chart.places[int(np.where(clear, worth, -np.inf).argmax())]


@lru_cache(256)
def _walks(outlook: Outlook, spot: Spot) -> list[float]:
    chart = outlook.chart
    return [
        float(chart.costs(spot)[chart.inside(zone)].min(initial=FAR))
        for zone in chart.scenario.objective.zones
    ]


@lru_cache(8)
def rivals(outlook: Outlook) -> list[float]:
    """For each zone, how many enemies are in it or about to be."""
    chart, foes = outlook.chart, [each.at for each in outlook.foes if each.able]

    def claim(zone: Zone, at: Spot) -> float:
        near = chart.apart(at)[chart.inside(zone)].min(initial=FAR) <= 7
        return 1 if zone.holds(at) else 0.4 * bool(near)

    return [sum(claim(zone, at) for at in foes) for zone in chart.scenario.objective.zones]


def _share_zones(state: Skirmish, outlook: Outlook, own: list[Fighter]) -> dict[str, Errand]:
    """Over and over, the fighter and the zone that suit each other best."""
    zones, enemies = state.scenario.objective.zones, rivals(outlook)
    behind = state.sides[1 - state.side].points - state.sides[state.side].points
    urgency = min(3, 1 + max(0, behind) / (outlook.turns_left + 1))
    offers = [
        (walk + 6 * fighter.pinned, fighter.name, index)
        for fighter in own
        if not any(gun.kind == "heavy" for gun in fighter.guns) or len(own) < 3 or outlook.turns_left < 2
        for index, walk in enumerate(_walks(outlook, fighter.at))
        if walk <= min(FAR - 1, 2 * fighter.profile.m * (outlook.turns_left + 1))
    ]
    given: dict[str, Errand] = {}
    sent = [0] * len(zones)
    while offers:
        _, name, index = min(
            offers, key=lambda each: each[0] + TOO_MANY * max(0, sent[each[2]] - enemies[each[2]])
        )
        spare = sent[index] > enemies[index] + 1
        given[name] = Errand(zones[index].name, zones[index], urgency * (SPARE if spare else 1))
        sent[index] += 1
        offers = [each for each in offers if each[1] != name]
    return given
