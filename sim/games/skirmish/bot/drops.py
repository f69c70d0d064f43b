"""What the ground is worth to whatever comes down on it, and where to aim a pod or a teleport."""

from math import tau

import numpy as np

from sim.games.skirmish.bot.chart import FAR
from sim.games.skirmish.bot.destinations import last_known, rivals
from sim.games.skirmish.bot.objective import able_fighters, evacuees, must_leave, needs_ammo
from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.bot.strikes import upwind_of
from sim.games.skirmish.odds.scatter import LandingOdds, pod_odds, teleport_odds
from sim.games.skirmish.rules.landing.hatches import no_way_out
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.placing import on_top, room_for
from sim.games.skirmish.rules.state import Skirmish
from sim.orbit.odds import ScatterOdds
from sim.orbit.scattering import wind_of
from sim.table.shapes import Array, Floats
from sim.table.terrain import Point, Spot
from sim.words import percent

SHORTLIST = 4  # the spots under the open sky whose exact odds it works out
SPACING = 4  # inches between them
SPOKE_WIDTH = 2  # inches to either side of a clock direction, within which a waypoint stands for it
INLAND_WORTH = 0.015  # each inch from the table's edge, in making a shortlist
INLAND_ENOUGH = 12
FIGHTING_RANGE = 8  # inches from the nearest enemy
ZONE_WON = 6  # the inches of walking that each spare fighter in a zone adds to it

# These are for each passenger, on the scale of the ground's worth.
OVERSHOOT = 0.5
OBSTRUCTED = 0.03


def _walk_left(state: Skirmish, outlook: Outlook, craft: Craft | None) -> Floats:
    """For each waypoint, how far it is from where the craft's load is needed."""
    chart = outlook.chart
    own = able_fighters(state)
    if craft and craft.kind == "supply" and own:
        fetchers = [each for each in own if needs_ammo(each)] or own
        return np.asarray(np.mean([chart.costs(each.at) for each in fetchers], axis=0))
    if must_leave(state) and evacuees(state):
        walks = np.sort([chart.costs(each.at) for each in evacuees(state)], axis=0)
        # The nearest, with one to spare. It counts double, since the ship waits under fire.
        return np.asarray(2 * walks[: must_leave(state) + 1].mean(axis=0))
    to_zones = []
    for zone, foes in zip(state.scenario.objective.zones, rivals(outlook), strict=True):
        if chart.inside(zone).any():
            friends = sum(zone.holds(each.at) for each in own)
            to_zones.append(chart.costs(chart.middle(zone)) + ZONE_WON * max(0, friends - foes))
    if to_zones:
        return np.asarray(np.min(to_zones, axis=0))
    if outlook.foes:
        return np.asarray(np.abs(outlook.nearest_foe - FIGHTING_RANGE))
    return chart.apart(last_known(state, outlook))


def ground_worth(state: Skirmish, outlook: Outlook, craft: Craft | None) -> Floats:
    """What it is worth to come down on each waypoint, for each fighter."""
    walk = np.minimum(_walk_left(state, outlook, craft), FAR / 2)
    return np.asarray(-outlook.temperament.haste * walk - outlook.temperament.caution * outlook.danger / 2)


def shortlist(
    outlook: Outlook, ground: Floats, among: Array, craft: Craft | None, most: int = SHORTLIST
) -> list[Spot]:
    """The best spots, well apart, but none where no one could get out of the craft."""
    chart = outlook.chart
    worth = ground + INLAND_WORTH * chart.inland.clip(0, INLAND_ENOUGH)
    left = np.where(among, worth, -np.inf)
    found: list[Spot] = []
    while len(found) < most and np.isfinite(left.max()):
        best = int(left.argmax())
        spot = chart.places[best]
        if craft and no_way_out(outlook.state, craft, spot):
            left[best] = -np.inf
        else:
            found.append(spot)
            left[chart.apart(spot) < SPACING] = -np.inf
    return found


class Rings:
    """The waypoints on which a drop may end, by their distance from its aim."""

    def __init__(self, state: Skirmish, outlook: Outlook, aim: Spot, among: Array) -> None:
        centre = wind_of(state.rules).carry(aim)
        if directions := state.rules.scatter.directions:
            among = _on_spokes(outlook, centre, directions, among)
        self._aim = outlook.chart.nearest(aim)
        self._among = among
        self._rings = np.rint(outlook.chart.apart(centre)[among]).astype(int)
        self._counts = np.bincount(self._rings)

    def means(self, worth: Floats, size: int) -> Floats:
        """The waypoints' mean worth at each whole number of inches of scatter, for so many."""
        if not self._rings.size:
            return np.full(size, worth[self._aim])
        totals = np.bincount(self._rings, weights=worth[self._among])
        known = self._counts.nonzero()[0]
        means = np.interp(np.arange(size), known, totals[known] / self._counts[known])
        means[0] = worth[self._aim]
        return np.asarray(means)


def _on_spokes(outlook: Outlook, centre: Point, directions: int, among: Array) -> Array:
    """Those of the waypoints that lie beside a bearing which a scatter can take; all, if none does."""
    east, north = (np.array(outlook.chart.places)[:, :2] - centre).T
    gap = tau / directions
    turn = np.abs((np.arctan2(east, north) + gap / 2) % gap - gap / 2)
    near = among & (np.hypot(east, north) * np.sin(turn) <= SPOKE_WIDTH)
    return np.asarray(near if near.any() else among)


def with_upwind(state: Skirmish, spots: list[Spot], craft: Craft | None) -> list[Spot]:
    """The spots, and for each the aim from which the wind carries a miss towards it."""
    aims = (upwind_of(state, spot) for spot in spots)
    upwind = [on_top(state, aim) for aim in aims if aim]
    if craft:
        room = room_for(state, craft)
        upwind = [spot for spot in upwind if not room.refusal(spot) and not no_way_out(state, craft, spot)]
    return [*spots, *upwind]


def _expected(state: Skirmish, outlook: Outlook, ground: Floats, odds: ScatterOdds, among: Array) -> float:
    """The worth of a drop, over all the ways that it may scatter."""
    by_ring = Rings(state, outlook, odds.aim, among).means(ground, len(odds.distances))
    worth = float(by_ring @ odds.distances) - OVERSHOOT * odds.off_table
    if isinstance(odds, LandingOdds):
        worth -= OBSTRUCTED * odds.obstructed
    return worth


def clear_spots(state: Skirmish, outlook: Outlook, craft: Craft) -> Array:
    """The waypoints on which a craft has room to come down."""
    clear = outlook.chart.clear_for(craft.radius, craft.height)
    for hull in state.hulls(but=craft.name):
        clear = clear & (outlook.chart.apart(hull.at) > hull.radius + craft.radius)
    return clear


def drop_point(state: Skirmish, outlook: Outlook, pod: Craft | None) -> tuple[Point, str]:
    """Where to aim a pod or, with no pod, the teleporter; and its odds in words."""
    ground = ground_worth(state, outlook, pod)
    among = clear_spots(state, outlook, pod) if pod else outlook.chart.open_sky
    middle = (state.table.width / 2, state.table.depth / 2, 0)
    spots = with_upwind(state, shortlist(outlook, ground, among, pod), pod) or [middle]
    drops = [pod_odds(state, pod, spot) if pod else teleport_odds(state, spot) for spot in spots]
    best = max(drops, key=lambda odds: _expected(state, outlook, ground, odds, among))
    return best.aim[:2], f"{percent(1 - best.off_table, 0)} to stay on the table"
