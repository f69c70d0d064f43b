"""The waypoints of one table, and all that a bot has so far needed to know about them."""

from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np
import shapely

from sim.games.skirmish.bot.sightlines import RAYS, clear_rays
from sim.games.skirmish.bot.walks import Walks
from sim.games.skirmish.rules.landing.hatches import beside
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.movement.falling import drop_beside
from sim.games.skirmish.rules.scenario import Scenario, Zone
from sim.games.skirmish.rules.state import Skirmish, fighter_body
from sim.table.clearance import clearance
from sim.table.decks import Walker
from sim.table.network import network
from sim.table.shapes import Array, Floats
from sim.table.standing import room
from sim.table.terrain import Body, Point, Spot
from sim.table.waypoints import waypoints

COVERS = (None, "full", "partial", "none")  # a cover's code is its place here
UNSEEN, FULL, PARTIAL, OPEN = range(4)
FAR = 99  # inches; it also stands for a walk that cannot be made


class Chart:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.table, rules = scenario, scenario.table, scenario.rules
        self.body = fighter_body(rules, (0, 0, 0))
        walker = Walker(self.table, self.body.radius, self.body.height, rules.move.step)
        self.spots = waypoints(*walker, rules.move.difficult).spots
        self._walks = Walks(network(walker, rules.move.difficult), self.spots)
        self.x, self.y, self.z = self.spots.T.copy()
        self.places: list[Spot] = list(map(tuple, self.spots.tolist()))
        self.index = {spot: index for index, spot in enumerate(self.places)}
        self.costs = lru_cache(2048)(self._costs)
        self.sight = lru_cache(4096)(self._sight)
        self._terrain_sight = lru_cache(2048)(self._past_terrain)
        self.inside = lru_cache(16)(self._inside)
        self.clear_for = lru_cache(8)(self._clear_for)
        self.on_lip = lru_cache(2048)(self._on_lip)
        self.hangars = lru_cache(8)(self._hangars)
        self.boarding_spots = lru_cache(16)(self._boarding_spots)

    @cached_property
    def open_sky(self) -> Array:
        return np.array([self.table.highest(spot).height == spot[2] for spot in self.places])

    @cached_property
    def inland(self) -> Floats:
        """How far each waypoint is from the table's edge."""
        return np.asarray(
            np.min([self.x, self.y, self.table.width - self.x, self.table.depth - self.y], axis=0)
        )

    def middle(self, zone: Zone) -> Spot:
        away = self.apart((zone.shape.centroid.x, zone.shape.centroid.y))
        return self.places[int(np.where(self.inside(zone), away, np.inf).argmin())]

    def _costs(self, spot: Spot) -> Floats:
        return np.minimum(self._walks.costs(spot), FAR)

    def apart(self, point: Point | Spot) -> Floats:
        return np.asarray(np.hypot(self.x - point[0], self.y - point[1]))

    def gaps(self, other: Body) -> Floats:
        """From a fighter on each waypoint to a model."""
        across = np.maximum(0, self.apart(other.at) - other.radius - self.body.radius)
        up = np.maximum(self.z - other.at[2] - other.height, other.at[2] - self.z - self.body.height)
        return np.asarray(np.hypot(across, np.maximum(0, up)))

    def nearest(self, spot: Spot) -> int:
        if spot in self.index:
            return self.index[spot]
        return int((self.apart(spot) + 3 * np.abs(self.z - spot[2])).argmin())

    def _past_terrain(self, spot: Spot) -> Array:
        body = self.body._replace(at=spot)
        rays = clear_rays(self.table, body, self.spots)
        covers = np.where(rays == RAYS, OPEN, np.where(2 * rays >= RAYS, PARTIAL, FULL)) * rays.any(axis=0)
        return np.vstack([np.ceil(self.gaps(body)).clip(0, FAR), covers]).astype(np.int16)

    def _sight(self, spot: Spot, hulls: tuple[Body, ...]) -> Array:
        """Three rows: the range to each waypoint in whole inches, its cover from the spot, and back."""
        rows = self._terrain_sight(spot)
        for hull in hulls:
            east, north = self.x - spot[0], self.y - spot[1]
            x, y = hull.at[0] - spot[0], hull.at[1] - spot[1]
            share = ((east * x + north * y) / (east * east + north * north + 1e-9)).clip(0, 1)
            eye = spot[2] + share * (self.z - spot[2]) + self.body.height - hull.at[2]
            behind = np.hypot(east * share - x, north * share - y) < hull.radius - self.body.radius / 2
            rows = rows.copy()
            rows[1:, behind & (eye > 0) & (eye < hull.height)] = UNSEEN
        return rows

    def _inside(self, zone: Zone) -> Array:
        held = shapely.intersects_xy(zone.shape, self.x, self.y)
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
        fits, step = ~self.open_sky, self.scenario.rules.landing.step
        for level in set(self.z[fits].tolist()):
            area = room(self.table, level, radius, height, step)
            fits &= (self.z != level) | shapely.intersects_xy(area, self.x, self.y)
        return fits

    def _boarding_spots(self, hull: Body, move: float) -> tuple[Spot, ...]:
        """The waypoints from which a fighter with that M could board a ship on the bare table."""
        state = Skirmish.of(self.scenario).but(fighters={}, craft={})
        ship = Craft(hull.name, 0, "ship", hull.radius, hull.height, at=hull.at)
        anyone = self.scenario.fighters[0]
        fighter = replace(anyone, profile=replace(anyone.profile, m=move))
        reach = hull.radius + self.body.radius + state.rules.landing.reach
        near = np.flatnonzero((self.apart(hull.at) <= reach) & (self.gaps(hull) > 0))
        return tuple(self.places[each] for each in near if beside(state, ship, fighter, self.places[each]))

    def _on_lip(self, spot: Spot) -> bool:
        return drop_beside(Skirmish.of(self.scenario), self.scenario.fighters[0], spot) is not None


chart_of = lru_cache(8)(Chart)
