"""What an attack is worth, where a fighter taken out is 1. The chances come from the rules."""

import math
from contextlib import suppress
from functools import lru_cache

import numpy as np

from sim.dice.exact import chances
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.bot.chart import COVERS, FAR
from sim.games.skirmish.rules.kit import Blow, Profile, Weapon
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.movement import plan_charge
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.aiming import hit_chance, needs_to_hit
from sim.games.skirmish.rules.shooting.shooting import roll_shots
from sim.games.skirmish.rules.shooting.shot_odds import attack_odds, falls_of, left_to_lose
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.wounds.harm import can_be_pinned
from sim.games.skirmish.rules.wounds.melee import fight_odds, stance
from sim.table.shapes import Floats
from sim.table.terrain import Spot

PLAIN = Profile(m=4, ws=3, bs=3, s=3, t=3, w=1, i=3, a=1, ld=7)
ANYONE = Fighter(name="", side=0, role="", profile=PLAIN, weapons=())  # who a spot's fire is measured against
PIN = 0.22  # most of a turn lost
MELEE_HITS = 1.7  # a won round lands two or three hits, and the later ones often add nothing
FURTHER_SHOTS = 0.75  # a burst is worth its shots to this power, since one hit may be enough
KEY_FIGHTER = 1.3  # a leader or a heavy gunner
EMPTY_CRAFT = 0.2
GETAWAY_SHIP = 6  # one that the objective needs, to fly its side out


def has_heavy_gun(fighter: Fighter) -> bool:
    return any(gun.kind == "heavy" for gun in fighter.guns)


def importance(state: Skirmish, model: Fighter | Craft) -> float:
    """What it is worth to take a model out."""
    if isinstance(model, Craft):
        objective = state.scenario.objective
        if objective.kind == "extract" and objective.side == model.side:
            return GETAWAY_SHIP
        return EMPTY_CRAFT + len(state.aboard(model.name))
    if model.down:
        return left_to_lose(state.rules, model)
    return KEY_FIGHTER if model.is_leader or has_heavy_gun(model) else 1


def _on_last_wound(fighter: Fighter) -> Fighter:
    """Odds are slow to enumerate, so for planning every fighter is on its feet with one wound."""
    profile = replace(PLAIN, t=fighter.profile.t)
    return replace(ANYONE, profile=profile, save=fighter.save, armour=fighter.armour)


def hit_worth(state: Skirmish, target: Fighter | Craft, blow: Blow) -> float:
    """What one hit on a target is worth."""
    if isinstance(target, Craft):
        odds = attack_odds(state.rules, target, blow)
        return importance(state, target) * (odds.out + (odds.wounded - odds.out) / target.hull)
    falls = falls_of(state, target)
    pins = can_be_pinned(state, target)
    odds = attack_odds(state.rules, _on_last_wound(target), blow, falls=falls, pins=pins)
    worth = odds.taken_out / max(1, target.wounds)
    if not target.pinned and not target.down:
        pin = 2 * PIN if target.overwatch else PIN  # it would lose its overwatch as well
        worth += pin * odds.pinned
    return importance(state, target) * worth


@lru_cache(1024)
def hits(rules: Rules, gun: Weapon, needs: int) -> float:
    """How many hits a gun's fire is worth."""
    shots = chances(lambda cup: roll_shots(rules, cup, gun)[1])
    mean_shots = sum(number * chance for number, chance in shots.items())
    return float(hit_chance(rules, needs)) * math.pow(mean_shots, FURTHER_SHOTS)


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
    """What it is worth to win a round of hand-to-hand."""
    blows = (each.blow(winner.profile) for each in winner.weapons if each.kind == "melee")
    odds = attack_odds(state.rules, _on_last_wound(loser), next(blows, Blow(winner.profile.s)))
    return importance(state, loser) * min(1, MELEE_HITS * odds.taken_out)


@lru_cache(1024)
def gunnery(rules: Rules, bs: int, strength: int, guns: tuple[Weapon, ...]) -> Floats:
    """The worth of the best gun's shot at a plain fighter, by inch of range and then by cover."""
    table = np.zeros((FAR + 1, len(COVERS)))
    for gun in guns:
        odds = attack_odds(rules, ANYONE, Blow(gun.strength or strength, gun.damage))
        each_hit = odds.taken_out + PIN * odds.pinned
        in_range = range(min(FAR, int(gun.range[1])) + 1)
        for code, cover in enumerate(COVERS):
            if cover is None:
                continue
            for distance in in_range:
                worth = hits(rules, gun, needs_to_hit(rules, bs, gun, distance, cover)) * each_hit
                table[distance, code] = max(table[distance, code], worth)
    return table


def firepower(rules: Rules, fighter: Fighter, moved: bool = False) -> Floats:
    """The `gunnery` of the guns that a fighter could fire."""
    guns = tuple(gun for gun in fighter.guns if not (moved and gun.kind == "heavy"))
    return gunnery(rules, fighter.bs, fighter.profile.s, guns)
