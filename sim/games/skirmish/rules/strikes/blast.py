"""Who is caught under a blast marker."""

from collections.abc import Iterable
from math import inf

import numpy as np
import shapely

from sim.dice.rolls import Check
from sim.engine.rolling import against, cup_of, on
from sim.engine.rulebook import rule
from sim.games.skirmish.rules.events.support import Caught
from sim.games.skirmish.rules.kit import Blow
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Play, Skirmish
from sim.games.skirmish.rules.wounds.harm import can_be_hit, can_be_pinned, land_hit
from sim.table.blasts import Danger, danger_shares
from sim.table.marker import Marker
from sim.table.shapes import Array, Floats
from sim.table.terrain import Body, Spot, apart


def danger(
    rules: Rules, body: Body, marker: Marker | float, penetrating: bool, dropped_from: float = inf
) -> Danger:
    """From where a marker, or a disc of that radius, reaches a model. One from orbit drops from above all."""
    radius, length, heading = marker if isinstance(marker, Marker) else Marker(marker)
    return Danger(
        body,
        radius,
        rise=inf if penetrating else rules.blast.level,
        stopped_by_walls=not penetrating and rules.blast_walls == "shelter",
        dropped_from=dropped_from,
        length=length,
        heading=heading,
    )


@rule("orbital.blast")
def partial_check(rules: Rules) -> Check:
    """The roll that hits a base which is only partly under the marker."""
    return Check(1, rules.blast.partial)


def exposed(state: Skirmish) -> list[Fighter | Craft]:
    """The models that a blast can hit, in the order in which they roll."""
    return [*state.on_table, *(each for each in state.craft.values() if each.on_table and can_be_hit(each))]


def hit_chance(rules: Rules, wholly: Array, at_all: Array) -> Floats:
    """The chance of a hit, from how often a base is wholly under the marker and how often under it at all."""
    return np.asarray(wholly + (at_all - wholly) * float(partial_check(rules).chance))


def hit_shares(state: Skirmish, dangers: tuple[Danger, ...], aim: Spot, distances: Array) -> Floats:
    """For each model, the chance that it is hit when the marker scatters each of those distances."""
    wholly, at_all = danger_shares(state.table, dangers, aim, distances)
    return hit_chance(state.rules, wholly, at_all)


def hit_grid(state: Skirmish, zone: Danger, x: Floats, y: Floats, z: Floats) -> Floats:
    """The chance that one model is hit by a burst at each of many spots: `caught` for a whole grid."""
    x, y = zone.marker.nearest(x, y, *zone.body.at[:2])
    away = np.hypot(x - zone.body.at[0], y - zone.body.at[1])
    on_its_level = (zone.low <= z) & (z <= zone.high)
    reached = on_its_level & ~shapely.intersects_xy(zone.behind_walls(state.table), x, y)
    wholly = np.where(reached & (away <= zone.wholly), 1.0, 0.0)
    at_all = np.where(reached & (away <= zone.partly), 1.0, 0.0)
    return hit_chance(state.rules, wholly, at_all)


def burst(
    play: Play, at: Spot, radius: float, blow: Blow, passing: Craft | None = None, by: str = ""
) -> None:
    """A gun's blast. `passing` is a ship shot at on its way in."""
    models = {each.name: each for each in exposed(play.state)}
    if passing:
        models[passing.name] = passing
    land_hits(play, caught(play, models.values(), at, Marker(radius), penetrating=False), blow, by)


def caught(
    play: Play, models: Iterable[Fighter | Craft], at: Spot, marker: Marker, penetrating: bool
) -> list[Fighter | Craft]:
    """Settle which of the models a marker hits."""
    return [model for model in models if _is_hit(play, model, at, marker, penetrating)]


def land_hits(play: Play, hit: list[Fighter | Craft], blow: Blow, by: str = "") -> None:
    """All are hit at once, so a fighter is still in its fight though the same attack fells its enemy."""
    pins = {model.name: can_be_pinned(play.state, model) for model in hit}
    for model in hit:
        land_hit(play, model.name, blow, pins[model.name], by)


def _is_hit(play: Play, model: Fighter | Craft, at: Spot, marker: Marker, penetrating: bool) -> bool:
    """Unless it is sheltered, a base wholly under the marker is hit, and one partly under is rolled for."""
    rules = play.state.rules
    zone = danger(rules, play.state.body(model), marker, penetrating)
    away = apart(zone.source(at), model.at)
    if away > zone.partly:
        return False
    if not zone.reached_from(play.state.table, at):
        play.emit(on(model, _sheltered(play.state, zone, at)))
        return False
    roll = None
    if away > zone.wholly:
        roll = cup_of(play, against(model)).test("orbital.blast", partial_check(rules))
    hit = roll is None or bool(roll.passed)
    play.emit(on(against(model), Caught("orbital.blast", roll=roll, fate="hit" if hit else "missed")))
    return hit


def _sheltered(state: Skirmish, zone: Danger, at: Spot) -> Caught:
    """The event that says what keeps a blast from a model under its marker."""
    height = zone.body.at[2]
    wall = zone.wall_before(state.table, at)
    if wall and zone.low <= at[2] <= zone.high:
        return Caught("blast.walls", fate="sheltered", shelter="wall", wall=wall.name, height=height)
    return Caught(
        "orbital.blast", fate="sheltered", shelter="below" if height < at[2] else "above", height=height
    )
