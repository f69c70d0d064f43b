"""The waypoints of one table, with the walks and sight lines between them that a bot has worked out."""

from copy import copy
from functools import cached_property, lru_cache

import numpy as np
import shapely

from sim.frozen import replace
from sim.games.skirmish.bot.sightlines import RAYS, clear_rays
from sim.games.skirmish.bot.walks import Walks
from sim.games.skirmish.rules.landing.hatches import beside
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.movement.falling import drop_beside
from sim.games.skirmish.rules.scenario import Scenario, Zone
from sim.games.skirmish.rules.state import Skirmish, fighter_body
from sim.games.skirmish.rules.turn.seeing import Cover, cover_when_seen
from sim.table.clearance import clearance
from sim.table.decks import Walker
from sim.table.kept import kept
from sim.table.network import Network, network
from sim.table.shapes import Array, Floats
from sim.table.standing import room
from sim.table.terrain import Body, Point, Spot
from sim.table.waypoints import waypoints

COVERS: tuple[Cover | None, ...] = (None, "full", "partial", "none")  # a cover's code is its index here
UNSEEN = COVERS.index(None)
OPEN = COVERS.index("none")
FAR = 99  # inches; it also stands for a walk that cannot be made
CLIMB = 3  # in finding the nearest waypoint, an inch of height counts as this many across
MANY_WAYPOINTS = 4000


class _Ground:
    """The slow part of a chart. Few rules bear on it, so the arms of a playtest share it."""

    def __init__(self, net: Network) -> None:
        self._net = net
        self.spots = waypoints(*net.walker, net.difficult).spots
        # How many answers to keep. Each is as long as the waypoints are many.
        self.memory = 2048 if len(self.spots) < MANY_WAYPOINTS else 512
        self.costs = lru_cache(self.memory)(self._costs)
        self.rays = lru_cache(self.memory)(self._rays)

    @cached_property
    def _walks(self) -> Walks:
        return Walks(self._net, self.spots)

    def _costs(self, spot: Spot) -> Floats:
        """The inches of the walk from a spot to each waypoint."""
        return np.minimum(self._walks.costs(spot), FAR)

    def _rays(self, spot: Spot) -> Array:
        table, radius, height, _ = self._net.walker
        return clear_rays(table, Body(spot, radius, height), self.spots).astype(np.int8)


_ground_of = kept(4)(_Ground)


class Chart:
    """Unless a method says otherwise, an array has one item for each waypoint."""

    def __init__(self, scenario: Scenario) -> None:
        rules = scenario.rules
        self.scenario = scenario
        self.table = scenario.table
        self.body = fighter_body(rules, (0, 0, 0))
        walker = Walker(self.table, self.body.radius, self.body.height, rules.move.step)
        self._ground = _ground_of(network(walker, rules.move.difficult))
        self.spots = self._ground.spots
        self.x, self.y, self.z = self.spots.T.copy()
        self.places: list[Spot] = [(x, y, z) for x, y, z in self.spots.tolist()]
        self.index = {spot: index for index, spot in enumerate(self.places)}
        # Each of these remembers its answers for as long as the chart lasts.
        self.costs = self._ground.costs
        self.sight = lru_cache(2 * self._ground.memory)(self._sight)
        self._terrain_sight = lru_cache(self._ground.memory)(self._past_terrain)
        self.nearest = lru_cache(4096)(self._nearest)
        self.inside = lru_cache(16)(self._inside)
        self.clear_for = lru_cache(8)(self._clear_for)
        self.on_lip = lru_cache(2048)(self._on_lip)
        self.hangars = lru_cache(8)(self._hangars)
        self.boarding_spots = lru_cache(16)(self._boarding_spots)

    @cached_property
    def open_sky(self) -> Array:
        """Which waypoints have nothing above them."""
        return np.array([self.table.highest(spot).height == spot[2] for spot in self.places])

    @cached_property
    def inland(self) -> Floats:
        """How far each waypoint is from the table's edge."""
        to_edges = [self.x, self.y, self.table.width - self.x, self.table.depth - self.y]
        return np.asarray(np.min(to_edges, axis=0))

    def body_at(self, spot: Spot) -> Body:
        return self.body._replace(at=spot)

    def best(self, worth: Floats, among: Array) -> Spot:
        """The waypoint that is worth most, of those in a mask."""
        return self.places[int(np.where(among, worth, -np.inf).argmax())]

    def middle(self, zone: Zone) -> Spot:
        centre = zone.shape.centroid
        return self.best(-self.apart((centre.x, centre.y)), among=self.inside(zone))

    def apart(self, point: Point | Spot) -> Floats:
        """How far each waypoint is from a point, seen from above."""
        return np.asarray(np.hypot(self.x - point[0], self.y - point[1]))

    def gaps(self, other: Body) -> Floats:
        """The gap between a model and a fighter on each waypoint."""
        across = np.maximum(0, self.apart(other.at) - other.radius - self.body.radius)
        up = np.maximum(self.z - other.at[2] - other.height, other.at[2] - self.z - self.body.height)
        return np.asarray(np.hypot(across, np.maximum(0, up)))

    def _nearest(self, spot: Spot) -> int:
        """The index of the waypoint nearest to a spot."""
        if spot in self.index:
            return self.index[spot]
        return int((self.apart(spot) + CLIMB * np.abs(self.z - spot[2])).argmin())

    def _past_terrain(self, spot: Spot) -> Array:
        """The rows of `sight`, with no craft in the way."""
        body = self.body_at(spot)
        rays = self._ground.rays(spot)
        rules = self.scenario.rules
        code_by_rays = np.array(
            [COVERS.index(cover_when_seen(rules, each / RAYS)) for each in range(RAYS + 1)]
        )
        covers = np.where(rays.any(axis=0), code_by_rays[rays], UNSEEN)
        ranges = np.ceil(self.gaps(body)).clip(0, FAR)
        return np.vstack([ranges, covers]).astype(np.int16)

    def _sight(self, spot: Spot, hulls: tuple[Body, ...]) -> Array:
        """Three rows: the range to each waypoint in whole inches, its cover from the spot, and back."""
        rows = self._terrain_sight(spot)
        for hull in hulls:
            rows = rows.copy()
            rows[1:, self._behind(hull, spot)] = UNSEEN
        return rows

    def _behind(self, hull: Body, spot: Spot) -> Array:
        """Roughly which waypoints a hull hides from a spot: those with it across the line from eye to eye."""
        east = self.x - spot[0]
        north = self.y - spot[1]
        hull_east = hull.at[0] - spot[0]
        hull_north = hull.at[1] - spot[1]
        # How far along each line it passes nearest to the hull.
        share = ((east * hull_east + north * hull_north) / (east * east + north * north + 1e-9)).clip(0, 1)
        aside = np.hypot(east * share - hull_east, north * share - hull_north)
        height = spot[2] + share * (self.z - spot[2]) + self.body.height - hull.at[2]
        return np.asarray(
            (aside < hull.radius - self.body.radius / 2) & (height > 0) & (height < hull.height)
        )

    def _inside(self, zone: Zone) -> Array:
        held = shapely.intersects_xy(copy(zone.shape), self.x, self.y)  # this prepares the shape
        held[held] = [zone.holds(self.places[index]) for index in held.nonzero()[0]]
        return np.asarray(held)

    def _clear_for(self, radius: float, height: float) -> Array:
        """Where such a hull could come down on the bare table."""
        sky = clearance(self.table, radius, height, self.scenario.rules.landing.step)
        clear = np.zeros(len(self.spots), bool)
        for level, area in sky.levels.items():
            clear |= (self.z == level) & shapely.intersects_xy(area, self.x, self.y)
        return clear

    def _hangars(self, radius: float, height: float) -> Array:
        """Where such a hull would fit under a roof. There may be no way in."""
        fits = ~self.open_sky
        step = self.scenario.rules.landing.step
        for level in set(self.z[fits].tolist()):
            area = room(self.table, level, radius, height, step)
            fits &= (self.z != level) | shapely.intersects_xy(area, self.x, self.y)
        return fits

    def _boarding_spots(self, hull: Body, move: float) -> tuple[Spot, ...]:
        """The waypoints from which a fighter with that M could board a ship on the bare table."""
        state = replace(Skirmish.of(self.scenario), fighters={}, craft={})
        ship = Craft(hull.name, side=0, kind="ship", radius=hull.radius, height=hull.height, at=hull.at)
        anyone = self.scenario.fighters[0]
        fighter = replace(anyone, profile=replace(anyone.profile, m=move))
        reach = hull.radius + self.body.radius + state.rules.landing.reach
        near = np.flatnonzero((self.apart(hull.at) <= reach) & (self.gaps(hull) > 0))
        return tuple(self.places[each] for each in near if beside(state, ship, fighter, self.places[each]))

    def _on_lip(self, spot: Spot) -> bool:
        """Whether a fighter who is hit on a spot might fall."""
        return drop_beside(Skirmish.of(self.scenario), self.scenario.fighters[0], spot) is not None


@kept(8)
def chart_of(scenario: Scenario) -> Chart:
    return Chart(scenario)
