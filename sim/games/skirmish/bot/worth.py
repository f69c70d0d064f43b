"""What an attack is worth, where a fighter taken out is 1. The chances come from the rules."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import numpy as np

from sim.dice.exact import chances
from sim.errors import Refused
from sim.games.skirmish.bot.chart import COVERS, FAR
from sim.games.skirmish.rules.kit import Blow, Profile, Weapon
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.movement import plan_charge
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.aiming import cover_modifier, hit_chance
from sim.games.skirmish.rules.shooting.shooting import roll_shots
from sim.games.skirmish.rules.shooting.shot_odds import attack_odds, falls_of, left_to_lose
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.wounds.harm import can_be_pinned
from sim.games.skirmish.rules.wounds.melee import fight_odds, stance
from sim.table.shapes import Floats
from sim.table.terrain import Spot

PLAIN = Profile(m=4, ws=3, bs=3, s=3, t=3, w=1, i=3, a=1, ld=7)  # who a spot's fire is measured against
PIN = 0.22  # most of a turn lost
MELEE_HITS = 1.7  # a won round lands two or three hits, and the later ones often add nothing


def importance(state: Skirmish, model: Fighter | Craft) -> float:
    if isinstance(model, Craft):
        goal = state.scenario.objective
        way_out = goal.kind == "extract" and goal.side == model.side
        return 6 if way_out else 0.2 + len(state.aboard(model.name))
    if model.down:
        return left_to_lose(state.rules, model)
    return 1.3 if model.role == "leader" or any(gun.kind == "heavy" for gun in model.guns) else 1


def _on_last_wound(fighter: Fighter) -> Fighter:
    """Odds are slow to enumerate, so for planning every fighter is on its feet with one wound."""
    profile = replace(PLAIN, t=fighter.profile.t)
    return Fighter("", 0, "", profile, (), fighter.save, armour=fighter.armour)


def hit_worth(state: Skirmish, target: Fighter | Craft, blow: Blow) -> float:
    if isinstance(target, Craft):
        odds = attack_odds(state.rules, target, blow)
        return importance(state, target) * (odds.out + (odds.wounded - odds.out) / target.hull)
    falls = falls_of(state, target)
    odds = attack_odds(
        state.rules, _on_last_wound(target), blow, falls=falls, pins=can_be_pinned(state, target)
    )
    pin = 0 if target.pinned or target.down else PIN * (1 + target.overwatch)
    return importance(state, target) * (odds.taken_out / max(1, target.wounds) + pin * odds.pinned)


@lru_cache(1024)
def hits(rules: Rules, gun: Weapon, needs: int) -> float:
    """Those beyond the first count for less, since one may be enough."""
    shots = chances(lambda cup: roll_shots(rules, cup, gun)[1])
    return float(hit_chance(rules, needs)) * math.pow(sum(n * chance for n, chance in shots.items()), 0.75)


def _charges_to(state: Skirmish, fighter: Fighter, enemy: Fighter) -> Spot:
    """A spot as high as the one that a charger would fight from. Only a change of level needs the route."""
    if fighter.at[2] != enemy.at[2]:
        with suppress(Refused):
            way = plan_charge(state, fighter, enemy)
            if not way.short:
                return way.route.spots[-1]
    return enemy.at


def charge_odds(state: Skirmish, fighter: Fighter, enemy: Fighter) -> tuple[float, float]:
    """The chances that the charger wins and loses the first round."""
    rules = state.rules
    beside = replace(fighter, at=_charges_to(state, fighter, enemy))
    odds = fight_odds(rules, stance(rules, beside, enemy, True), stance(rules, enemy, beside, False))
    if odds is None:  # too many dice to count
        return (1, 0) if fighter.profile.a > enemy.profile.a else (0, 1)
    return float(odds[0]), float(odds[1])


def beating(state: Skirmish, winner: Fighter, loser: Fighter) -> float:
    blows = (each.blow(winner.profile) for each in winner.weapons if each.kind == "melee")
    odds = attack_odds(state.rules, _on_last_wound(loser), next(blows, Blow(winner.profile.s)))
    return importance(state, loser) * min(1, MELEE_HITS * odds.taken_out)


@lru_cache(1024)
def gunnery(rules: Rules, bs: int, strength: int, guns: tuple[Weapon, ...]) -> Floats:
    """The worth of the best gun's shot at a plain fighter, at `len(COVERS) * range + cover`."""
    table, ranges = np.zeros((FAR + 1, len(COVERS))), np.arange(FAR + 1)
    for gun in guns:
        odds = attack_odds(rules, Fighter("", 0, "", PLAIN, ()), Blow(gun.strength or strength, gun.damage))
        for code, cover in enumerate(COVERS[1:], 1):
            shelter = cover_modifier(rules, cover)
            landed = [
                hits(rules, gun, rules.shooting.hit_base - bs - shelter - bonus) for bonus in gun.to_hit
            ]
            worth = np.select([ranges <= each for each in gun.range], landed) * (
                odds.taken_out + PIN * odds.pinned
            )
            table[:, code] = np.maximum(table[:, code], worth)
    return table.ravel()


def firepower(rules: Rules, fighter: Fighter, moved: bool = False) -> Floats:
    guns = tuple(gun for gun in fighter.guns if not (moved and gun.kind == "heavy"))
    return gunnery(rules, fighter.bs, fighter.profile.s, guns)
