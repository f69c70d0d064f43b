"""Every figure for one plan at one aim point."""

from dataclasses import dataclass
from math import tau

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sim.games.skirmish.lab.fire import Fire, pot_shot_odds
from sim.games.skirmish.lab.goals import Judge, resting_place
from sim.games.skirmish.lab.plan import Odds, Plan
from sim.games.skirmish.odds.scatter import StrikeOdds
from sim.games.skirmish.rules.calling.travel import arrival_chances, from_orbit, speed_of
from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.placing import room_for
from sim.table.grid import Grid
from sim.table.shapes import Floats
from sim.table.touchdown import touchdowns


@dataclass(frozen=True, eq=False)
class Study:
    plan: Plan
    odds: Odds
    score: float
    levels: dict[float, float]  # the chance of ending at each height; for a craft, approximate
    arrival: tuple[float, ...]  # by each turn after the call; empty if it is there at once
    fire: Fire | None = None
    density: Floats | None = None  # of a craft's touchdowns off target, per square inch, at each node


def study(plan: Plan, odds: Odds) -> Study:
    state = plan.state
    load = plan.load
    score = Judge(plan).score(odds)
    speed = load.speed if isinstance(load, SupportWeapon) else speed_of(state, load)
    arrival = tuple(arrival_chances(from_orbit(state, state.side), speed)) if speed else ()
    if isinstance(odds, StrikeOdds):
        return Study(plan, odds, score, odds.levels, arrival)
    assert isinstance(load, Craft)
    fire = pot_shot_odds(plan, load, odds.aim) if plan.ship else None
    return Study(plan, odds, score, _levels(plan, load, odds), arrival, fire, _density(plan, load, odds))


def _levels(plan: Plan, craft: Craft, odds: Odds) -> dict[float, float]:
    room = touchdowns(room_for(plan.state, craft))
    rest = resting_place(plan, craft, odds.aim)
    if rest is None:
        return {}
    sample, weights = room.grid.ends(odds.aim, odds.spread)
    stays = plan.crashes_if_obstructed
    heights = room.grid.tops[1].flat[sample] if stays else room.spots[room.rests.flat[sample], 2]
    found = {
        z: float(weights[heights == z].sum())
        for z in sorted({rest[2], *heights[~np.isnan(heights)].tolist()})
    }
    found[rest[2]] += odds.on_target
    return {height: chance for height, chance in found.items() if chance}


def _density(plan: Plan, craft: Craft, odds: Odds) -> Floats:
    """The chance per square inch of touching down at each node, after a miss."""
    room = touchdowns(room_for(plan.state, craft))
    grid = room.grid
    falls = _falls(grid, odds)
    if room.room.levels and not plan.crashes_if_obstructed:
        shifted = grid.sample_at(*room.spots.T[:2])[room.rests]
        ends = np.where(room.clear_samples.ravel(), np.arange(falls.size), shifted.ravel())
        falls = np.bincount(ends, falls.ravel(), falls.size).astype(float).reshape(falls.shape)
    density = grid.by_node(falls)
    if odds.spread.directions:  # a point has no area, so it is shared with the nodes round it
        return np.asarray(sliding_window_view(np.pad(density, 1), (3, 3)).mean(axis=(2, 3)))
    return density


def _falls(grid: Grid, odds: Odds) -> Floats:
    """The chance per square inch of a miss ending at each sample, before any shift."""
    x, y = grid.samples
    if odds.spread.directions:
        sample, chances = grid.ends(odds.aim, odds.spread)
        sample_area = (grid.step / 2) ** 2
        return np.bincount(sample, chances, x.size * y.size).reshape(x.size, y.size) / sample_area
    # As on the scatter map, the chance of each whole distance is spread over an inch.
    centre = odds.spread.centre(odds.aim)
    radii = np.arange(1, len(odds.distances) + 1)
    away = np.sqrt((x - centre[0]) ** 2 + (y - centre[1]) ** 2)
    falls = np.interp(away, radii, [*odds.distances[1:], 0] / (tau * radii))
    return np.asarray(falls * ~np.isnan(grid.tops[1]))
