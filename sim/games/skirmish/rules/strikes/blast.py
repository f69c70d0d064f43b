"""Who is caught under a blast marker."""

from math import inf

import numpy as np

from sim.dice.rolls import Check
from sim.engine.rolling import against, cup_of, on
from sim.games.skirmish.rules.events.support import Caught
from sim.games.skirmish.rules.kit import Blow
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Play, Skirmish
from sim.games.skirmish.rules.wounds.harm import can_be_hit, can_be_pinned, land_hit
from sim.table.blasts import Danger, danger_shares
from sim.table.shapes import Array, Floats
from sim.table.terrain import Body, Spot, apart
from sim.words import level


def danger(rules: Rules, body: Body, radius: float, penetrating: bool, dropped_from: float = inf) -> Danger:
    """From where a marker reaches a model. One from orbit drops from above everything."""
    if penetrating:
        return Danger(body, radius, rise=inf, stopped_by_walls=False, dropped_from=dropped_from)
    return Danger(
        body,
        radius,
        rise=rules.blast.level,
        stopped_by_walls=rules.blast_walls == "shelter",
        dropped_from=dropped_from,
    )


def partial_check(rules: Rules) -> Check:
    return Check(1, rules.blast.partial)


def exposed(state: Skirmish) -> list[Fighter | Craft]:
    """The models that a blast can hit, in the order in which they roll."""
    return [*state.on_table, *(each for each in state.craft.values() if each.on_table and can_be_hit(each))]


def hit_shares(state: Skirmish, dangers: tuple[Danger, ...], aim: Spot, distances: Array) -> Floats:
    """For each model, the chance that it is hit when the marker scatters each of those distances."""
    whole, partly = danger_shares(state.table, dangers, aim, distances)
    return np.asarray(whole + (partly - whole) * float(partial_check(state.rules).chance))


def burst(
    play: Play, at: Spot, radius: float, blow: Blow, penetrating: bool = False, passing: Craft | None = None
) -> None:
    """Settle who is hit, and only then what each hit does. `passing` is a ship shot at on its way in."""
    models = {each.name: each for each in (*exposed(play.state), *filter(None, [passing]))}
    hit = [name for name, model in models.items() if _caught(play, model, at, radius, penetrating)]
    # All are hit at once, so a fighter is still in its fight though the same blast fells its enemy.
    pins = {name: can_be_pinned(play.state, models[name]) for name in hit}
    for name in hit:
        land_hit(play, name, blow, pins[name])


def _caught(play: Play, model: Fighter | Craft, at: Spot, radius: float, penetrating: bool) -> bool:
    rules, name, rule = play.state.rules, model.name, "orbital.blast"
    zone = danger(rules, play.state.body(model), radius, penetrating)
    away = apart(at, model.at)
    if away > zone.partly:
        return False
    if not zone.reached_from(play.state.table, at):
        play.emit(on(model, _sheltered(play.state, name, zone, at)))
        return False
    roll = None
    text = "Wholly under the marker"
    if away > zone.wholly:
        roll = cup_of(play, against(model)).test(rule, partial_check(rules))
        text = f"Partly under the marker. {roll}, needed {roll.target} or more"
    if roll and not roll.passed:
        play.emit(on(against(model), Caught(rule, name, "Missed", text, roll=roll, fate="missed")))
        return False
    play.emit(on(against(model), Caught(rule, name, "Hit", text, "harm", roll=roll, fate="hit")))
    return True


def _sheltered(state: Skirmish, name: str, zone: Danger, at: Spot) -> Caught:
    """The event that says what keeps a blast from a model under its marker."""
    if zone.low <= at[2] <= zone.high and (wall := zone.wall_before(state.table, at)):
        text = f"{wall.name} stands between it and the blast"
        return Caught("blast.walls", name, "Sheltered", text, fate="sheltered")
    height = zone.body.at[2]
    text = f"{level(height).capitalize()}, {'below' if height < at[2] else 'above'} the blast"
    return Caught("orbital.blast", name, "Sheltered", text, fate="sheltered")
