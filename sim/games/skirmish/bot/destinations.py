"""Where each fighter ought to be going: to a zone, a ship, a supply pod or a hidden enemy."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sim.games.skirmish.bot.chart import FAR, Chart, chart_of
from sim.games.skirmish.bot.objective import (
    DECIDED,
    able_fighters,
    evacuees,
    landed_ships,
    must_leave,
    needs_ammo,
    stance_of,
    supply_pods,
)
from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.bot.worth import has_heavy_gun
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.pace import allowance
from sim.games.skirmish.rules.scenario import Zone
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.wounds.harm import initiative_of
from sim.table.shapes import Array
from sim.table.terrain import Body, Spot, apart

GOLDEN_STEP = 0.382  # steps of the golden section spread out evenly
FETCHING_TURNS = 2  # the longest that a fighter runs for ammo

# Choosing a pick-up point. The worths are in inches of walking.
INLAND_WORTH = 0.6  # each inch from the table's edge
INLAND_ENOUGH = 10
DISTANCE_WORTH = 0.3  # each inch from the nearest enemy
DISTANCE_ENOUGH = 20
DANGER_COST = 8
WAITING_ROOM = 7  # a ship scatters, so anywhere within these inches will do

# Sharing out the zones.
NEAR_ZONE = 7  # an enemy within these inches of a zone may be about to enter it
NEAR_CLAIM = 0.4  # and counts for this much of one who is in it
PINNED_DELAY = 6  # the inches that being pinned costs
TOO_MANY = 16  # the inches that a fighter would rather walk than join a zone that is won already
SPARE = 0.4  # and how urgent that zone is, if it joins it even so
DEFENDED = 2  # the inches that a fighter would rather walk than face one more enemy in a zone
FEW_FIGHTERS = 3  # with fewer, a heavy gunner has to hold a zone too
LAST_TURNS = 2  # and so it does with fewer turns left than this


class Destination(NamedTuple):
    name: str  # as in "Runs for …"
    area: Zone | Body  # a body stands for the ground within `reach` of it
    urgency: float = 1
    reach: float = 0
    spots: tuple[Spot, ...] = ()  # the only waypoints that will do, if not all those within reach

    def waypoints(self, chart: Chart) -> Array:
        """A mask of the waypoints on which a fighter has arrived."""
        if isinstance(self.area, Zone):
            return chart.inside(self.area)
        if self.spots:
            return np.isin(np.arange(len(chart.places)), [chart.index[spot] for spot in self.spots])
        gaps = chart.gaps(self.area)
        nearest = gaps[gaps > 0].min(initial=FAR)
        return (gaps > 0) & (gaps <= max(self.reach, nearest))


def last_known(state: Skirmish, outlook: Outlook) -> Spot:
    """A guess at where the unseen enemy is: where it began, and in later turns other parts of the table."""
    own = state.deployed(state.side)
    for enemy in state.scenario.fighters:
        searched = any(apart(enemy.at, each.at) <= initiative_of(state.rules, each) for each in own)
        if enemy.name in outlook.hiding and enemy.place == "table" and not searched:
            return enemy.at
    places = outlook.chart.places
    elsewhere = (state.turn // 2 * GOLDEN_STEP) % 1
    return places[int(elsewhere * len(places))]


def destinations(state: Skirmish, outlook: Outlook) -> dict[str, Destination]:
    """By fighter's name. Whoever has none looks for the best place to fight from."""
    own = able_fighters(state)
    objective = state.scenario.objective
    given: dict[str, Destination] = {}
    if must_leave(state):
        if way_home := _way_home(state, outlook):
            return {each.name: way_home for each in evacuees(state)}
    elif objective.kind == "extract" and landed_ships(state, objective.side):
        ship = landed_ships(state, objective.side)[0]
        getaway = Destination(ship.name, ship.body(), urgency=0.7, reach=8)
        given = {each.name: getaway for each in own}
    elif objective.zones:
        given = _share_zones(state, outlook, own)
    elif not outlook.foes:
        guess = outlook.chart.body_at(last_known(state, outlook))
        search = Destination("where the enemy may be", guess, urgency=0.7, reach=3)
        given = {each.name: search for each in own}
    for fighter in filter(needs_ammo, own):
        pod = min(supply_pods(state), key=lambda each: apart(each.at, fighter.at), default=None)
        _, run = allowance(state, fighter)
        if pod and apart(pod.at, fighter.at) < run * min(FETCHING_TURNS, outlook.turns_left):
            given[fighter.name] = Destination("the supply pod", pod.body(), urgency=1.5, reach=2)
    return given


def boarding(state: Skirmish, ship: Craft) -> Destination:
    """The waypoints from which the slowest of those who must leave could board a ship."""
    slowest = min(each.profile.m for each in evacuees(state))
    spots = chart_of(state.scenario).boarding_spots(ship.body(), slowest)
    return Destination(ship.name, ship.body(), urgency=4, reach=state.rules.landing.reach, spots=spots)


def _way_home(state: Skirmish, outlook: Outlook) -> Destination | None:
    """The side's landed ship, or else a place to wait for one."""
    if not evacuees(state):
        return None
    if landed := landed_ships(state, state.side):
        return boarding(state, landed[0])
    for ship in state.fleet(state.side):
        if ship.kind == "ship" and ship.stage != "wrecked":
            return _pick_up_point(state, outlook, ship)
    return None


def _pick_up_point(state: Skirmish, outlook: Outlook, ship: Craft) -> Destination | None:
    """Open ground near the fighters, out of the enemy's fire, and away from the edges."""
    chart = outlook.chart
    clear = chart.clear_for(ship.radius, ship.height)
    if not clear.any():
        return None
    walk = np.mean([chart.costs(each.at) for each in evacuees(state)], axis=0)
    inland = INLAND_WORTH * chart.inland.clip(0, INLAND_ENOUGH)
    distance = DISTANCE_WORTH * outlook.nearest_foe.clip(0, DISTANCE_ENOUGH)
    spot = chart.best(inland + distance - walk - DANGER_COST * outlook.danger, among=clear)
    # They wait near enough to board at once, which a Touch and Go needs.
    reach = ship.radius + state.rules.landing.reach - 2 * chart.body.radius
    return Destination("the pick-up point", chart.body_at(spot), urgency=0.7, reach=reach)


@lru_cache(8)
def rivals(outlook: Outlook) -> list[float]:
    """For each zone, how many enemies are in it or about to be."""
    chart = outlook.chart

    def claim(zone: Zone, at: Spot) -> float:
        if zone.holds(at):
            return 1
        away = chart.apart(at)[chart.inside(zone)].min(initial=FAR)
        return NEAR_CLAIM if away <= NEAR_ZONE else 0

    foes = [each.at for each in outlook.foes if each.able]
    return [sum(claim(zone, at) for at in foes) for zone in outlook.state.scenario.objective.zones]


class _Walk(NamedTuple):
    inches: float
    fighter: str
    zone: int


@lru_cache(2048)
def _walk_to(chart: Chart, at: Spot, zone: Zone) -> float:
    return float(chart.costs(at)[chart.inside(zone)].min(initial=FAR))


def _walks_to_zones(state: Skirmish, outlook: Outlook, fighter: Fighter) -> list[_Walk]:
    """A walk to each zone that the fighter could reach before the game ends."""
    chart = outlook.chart
    _, run = allowance(state, fighter)
    longest = min(FAR - 1, run * (outlook.turns_left + 1))
    delay = PINNED_DELAY if fighter.pinned else 0
    walks = []
    for index, zone in enumerate(state.scenario.objective.zones):
        inches = _walk_to(chart, fighter.at, zone)
        if inches <= longest:
            walks.append(_Walk(inches + delay, fighter.name, index))
    return walks


def _share_zones(state: Skirmish, outlook: Outlook, own: list[Fighter]) -> dict[str, Destination]:
    """Gives out the zones, each time to the fighter and the zone that suit each other best."""
    zones = state.scenario.objective.zones
    enemies = rivals(outlook)
    urgency = stance_of(state).urgency
    if urgency <= DECIDED:
        return {}
    everyone_needed = len(own) < FEW_FIGHTERS or outlook.turns_left < LAST_TURNS
    walks = []
    for fighter in own:
        if everyone_needed or not has_heavy_gun(fighter):
            walks += _walks_to_zones(state, outlook, fighter)
    # Each zone's queue has its nearest fighter last.
    queues = [
        sorted((each for each in walks if each.zone == index), reverse=True) for index in range(len(zones))
    ]
    given: dict[str, Destination] = {}
    sent = [0] * len(zones)

    def effort(walk: _Walk) -> float:
        too_many = max(0, sent[walk.zone] - enemies[walk.zone])
        return walk.inches + TOO_MANY * too_many + DEFENDED * max(0, enemies[walk.zone] - sent[walk.zone])

    while any(queues):
        walk = min((queue[-1] for queue in queues if queue), key=effort)
        queues[walk.zone].pop()
        if walk.fighter not in given:
            zone = zones[walk.zone]
            spare = sent[walk.zone] > enemies[walk.zone] + 1
            given[walk.fighter] = Destination(zone.name, zone, urgency=SPARE * urgency if spare else urgency)
            sent[walk.zone] += 1
    return given
