"""Who is caught under a blast marker."""

from math import dist, inf

import numpy as np

from sim.dice.rolls import Check
from sim.engine.rolling import against, cup_of, on
from sim.engine.rulebook import Rulebook
from sim.skirmish.events import Caught
from sim.skirmish.harm import can_be_hit, land_hit
from sim.skirmish.kit import Blow
from sim.skirmish.models import Craft, Fighter
from sim.skirmish.state import Play, Skirmish
from sim.table.scatter import Near, near_shares
from sim.table.shapes import Array, Floats
from sim.table.terrain import Body, Spot
from sim.words import level

HAIR = 1e-7  # settles a base that touches the rim


def danger(rules: Rulebook, body: Body, radius: float, penetrating: bool) -> tuple[Near, Near]:
    """Where a marker's centre must be to cover a base wholly, and to cover any of it."""
    spread = inf if penetrating else rules.length("blast.level") + HAIR
    low, high = body.at[2] - spread, body.at[2] + spread
    return Near(body.at, radius - body.radius + HAIR, low, high), Near(
        body.at, radius + body.radius - HAIR, low, high
    )


def partial_check(rules: Rulebook) -> Check:
    return Check(1, rules["blast.partial"])


def exposed(state: Skirmish) -> list[Fighter | Craft]:
    """The models that a blast can hit, in the order in which they roll."""
    return [*state.on_table, *(each for each in state.craft.values() if each.on_table and can_be_hit(each))]


def hit_shares(
    state: Skirmish, bodies: list[Body], radius: float, penetrating: bool, aim: Spot, distances: Array
) -> Floats:
    """For each body, the chance that it is hit when the marker scatters each of those distances."""
    if not bodies:
        return np.zeros((0, len(distances)))
    nears = [near for body in bodies for near in danger(state.rules, body, radius, penetrating)]
    shares = near_shares(
        state.table, tuple(near._replace(radius=abs(near.radius)) for near in nears), aim, distances
    )
    shares = shares * np.array([[near.radius > 0] for near in nears])  # a small marker covers no base wholly
    whole, partly = shares[0::2], shares[1::2]
    return np.asarray(whole + (partly - whole) * float(partial_check(state.rules).chance))


def burst(
    play: Play, at: Spot, radius: float, blow: Blow, penetrating: bool = False, passing: Craft | None = None
) -> None:
    """Settle who is hit, and only then what each hit does. `passing` is a ship shot at on its way in."""
    models = {each.name: each for each in (*exposed(play.state), *filter(None, [passing]))}
    hit = [name for name, model in models.items() if _caught(play, model, at, radius, penetrating)]
    for name in hit:
        land_hit(play, name, blow)


def _caught(play: Play, model: Fighter | Craft, at: Spot, radius: float, penetrating: bool) -> bool:
    rules, name, rule = play.state.rules, model.name, "orbital.blast"
    whole, partly = danger(rules, play.state.body(model), radius, penetrating)
    away, roll, text = dist(at[:2], model.at[:2]), None, "Wholly under the marker"
    if away > partly.radius:
        return False
    if not partly.low <= at[2] <= partly.high:
        text = f"{level(model.at[2]).capitalize()}, {'below' if model.at[2] < at[2] else 'above'} the blast"
        play.emit(on(model, Caught(rule, name, "Sheltered", text, fate="sheltered")))
        return False
    if away > whole.radius:
        roll = cup_of(play, against(model)).test(rule, partial_check(rules))
        text = f"Partly under the marker. {roll}, needed {roll.target} or more"
    if roll and not roll.passed:
        play.emit(on(against(model), Caught(rule, name, "Missed", text, roll=roll, fate="missed")))
        return False
    play.emit(on(against(model), Caught(rule, name, "Hit", text, "harm", roll=roll, fate="hit")))
    return True
