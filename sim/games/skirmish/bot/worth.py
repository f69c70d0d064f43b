"""What an attack is worth, where a fighter taken out is 1. The chances come from the rules."""

import math
from functools import lru_cache

import numpy as np

from sim.dice.exact import chances
from sim.frozen import replace
from sim.games.skirmish.bot.chart import COVERS, FAR
from sim.games.skirmish.rules.kit import Blow, Profile, Weapon
from sim.games.skirmish.rules.models import NOWHERE, Craft, Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.aiming import too_hurried
from sim.games.skirmish.rules.shooting.ammo import ammo_check, calls_for_ammo
from sim.games.skirmish.rules.shooting.guns import firings, further_guns, stretched
from sim.games.skirmish.rules.shooting.shooting import roll_shots
from sim.games.skirmish.rules.shooting.shot_odds import ShotOdds, attack_odds, falls_of, left_to_lose
from sim.games.skirmish.rules.shooting.to_hit import base_to_hit, hit_chance, modifiers_for
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.seeing import Cover
from sim.games.skirmish.rules.wounds.blows import hits_of
from sim.games.skirmish.rules.wounds.harm import can_be_pinned
from sim.table.shapes import Floats

PLAIN = Profile(m=4, ws=3, bs=3, s=3, t=3, w=1, i=3, a=1, ld=7)
ANYONE = Fighter(name="", side=0, role="", profile=PLAIN, weapons=())  # who a spot's fire is measured against
PIN = 0.22  # most of a turn lost
MELEE_HITS = 1.7  # a won round lands two or three hits, and the later ones often add nothing
FURTHER_SHOTS = 0.75  # a burst is worth its shots to this power, since one hit may be enough
COSTLY_SHOT = 0.7  # one that rests the gun, or uses it up
UNDER_A_TEMPLATE = 0.8  # the chance of a hit, between a base wholly under and one partly under
TYPICAL_RANGES = [6, 12, 18]  # inches at which a fighter's fire is sampled
PLAIN_SHOT = 0.28  # what a ganger's shot is worth at those, against partial cover
HEAD_COUNT = 0.65  # the part of a ganger's worth that any fighter has, whatever its gun
MOST_FIRE = 4  # no one's fire counts for more than this many gangers'
LEADING = 0.1  # a leader's worth beyond its gun
IN_A_ZONE = 1.45  # how much more an enemy matters who is scoring
SHOTS_A_TURN = 0.4  # how many shots a gun is good for in each turn to come
MOST_SHOTS = 1.6  # and in all, since its owner may not last
EMPTY_CRAFT = 0.2
GETAWAY_SHIP = 6  # one that the objective needs, to fly its side out or to survive


def has_heavy_gun(fighter: Fighter) -> bool:
    return any(gun.kind == "heavy" for gun in fighter.guns)


def importance(state: Skirmish, model: Fighter | Craft) -> float:
    """What it is worth to take a model out."""
    if isinstance(model, Craft):
        objective = state.scenario.objective
        if model.must_survive or (objective.kind == "extract" and objective.side == model.side):
            return GETAWAY_SHIP
        return EMPTY_CRAFT + len(state.aboard(model.name))
    if model.down:
        return left_to_lose(state.rules, model)
    fire = min(MOST_FIRE, typical_shot(state.rules, model) / PLAIN_SHOT)
    worth = HEAD_COUNT + (1 - HEAD_COUNT) * fire
    if model.is_leader:
        worth += LEADING
    zones = state.scenario.objective.zones
    if model.side != state.side and model.able and any(zone.holds(model.at) for zone in zones):
        worth *= IN_A_ZONE
    return worth


@lru_cache(1024)
def typical_shot(rules: Rules, fighter: Fighter) -> float:
    """What a fighter's shot is worth in the usual run of a game."""
    return float(firepower(rules, fighter)[TYPICAL_RANGES, COVERS.index("partial")].mean())


@lru_cache(1024)
def _runs_dry(rules: Rules, gun: Weapon) -> float:
    """The chance that one attack empties a gun."""
    quiet = sum(not calls_for_ammo(rules, (face,)) for face in range(1, 7)) / 6
    shots = chances(lambda cup: roll_shots(rules, cup, gun)[1])
    due = 1 if gun.ammo_every_shot else sum(chance * (1 - quiet**number) for number, chance in shots.items())
    return float(due * (1 - ammo_check(rules, gun.ammo).chance))


def ammo_cost(state: Skirmish, fighter: Fighter, gun: Weapon) -> float:
    """The later shots that one attack may lose, by emptying the gun."""
    if gun.kind == "grenade" or gun.one_shot:  # there is another gun, or `thrift` has allowed for it
        return 0
    later = min(MOST_SHOTS, SHOTS_A_TURN * (state.rules.victory.turns - state.turn))
    return _runs_dry(state.rules, gun) * later * typical_shot(state.rules, fighter)


def _on_last_wound(fighter: Fighter) -> Fighter:
    """Odds are slow to enumerate, so for planning every fighter is on its feet with one wound."""
    profile = replace(PLAIN, t=fighter.profile.t)
    return replace(ANYONE, profile=profile, save=fighter.save, armour=fighter.armour, skills=fighter.skills)


def _hull_harm(craft: Craft, odds: ShotOdds) -> float:
    """The share of a craft that an attack can be expected to destroy."""
    return odds.out + (odds.wounded - odds.out) / craft.hull


def hit_worth(state: Skirmish, target: Fighter | Craft, blow: Blow) -> float:
    """What one hit on a target is worth."""
    if isinstance(target, Craft):
        odds = attack_odds(state.rules, target, blow)
        return importance(state, target) * _hull_harm(target, odds)
    falls = falls_of(state, target)
    pins = can_be_pinned(state, target)
    weakened = _on_last_wound(target)
    odds = attack_odds(state.rules, weakened, blow, falls=falls, pins=pins)
    worth = odds.taken_out / max(1, target.wounds)
    if target.wounds > 1 and blow.damage != 1:
        # A hit that takes every wound at once is worth the whole fighter, and not one wound's share.
        whole = replace(weakened, profile=replace(weakened.profile, w=target.wounds))
        at_once = attack_odds(state.rules, whole, blow).taken_out
        worth += at_once * (1 - 1 / target.wounds)
    if not target.pinned and not target.down:
        pin = 2 * PIN if target.overwatch else PIN  # it would lose its overwatch as well
        worth += pin * odds.pinned
    if not target.webbed:
        worth += PIN * odds.webbed  # it may well lose a second turn
    return importance(state, target) * worth


@lru_cache(1024)
def burst_of(rules: Rules, gun: Weapon) -> float:
    """How many single shots a gun's fire is worth."""
    shots = chances(lambda cup: roll_shots(rules, cup, gun)[1])
    mean_shots = sum(number * chance for number, chance in shots.items())
    return math.pow(mean_shots, FURTHER_SHOTS)


def thrift(gun: Weapon) -> float:
    """The share of a shot's worth that is left, after what it costs in later shots."""
    return COSTLY_SHOT if gun.rests or gun.one_shot else 1


def beating(state: Skirmish, winner: Fighter, loser: Fighter) -> float:
    """What it is worth to win a round of hand-to-hand."""
    return importance(state, loser) * felling(state.rules, winner, loser)


def felling(rules: Rules, winner: Fighter, loser: Fighter) -> float:
    """About the chance that winning a round takes the loser out."""
    blow = hits_of(rules, winner, loser, 1).blow
    return min(1, MELEE_HITS * attack_odds(rules, _on_last_wound(loser), blow).taken_out)


@lru_cache(1024)
def gunnery(rules: Rules, shooter: Fighter, target: Fighter | Craft) -> Floats:
    """The harm of the best shot at a target, by inch of range and then by cover."""
    table = np.zeros((FAR + 1, len(COVERS)))
    for gun in firings(rules, shooter):
        if too_hurried(shooter, gun):
            continue
        odds = attack_odds(rules, target, gun.blow(shooter.profile))
        shots = 1 + max((len(each.guns) for each in further_guns(shooter, gun)), default=0)
        each_hit = odds.taken_out + PIN * (odds.pinned + odds.webbed)
        if isinstance(target, Craft):
            each_hit = _hull_harm(target, odds)
        if not each_hit:
            continue
        if_it_hits = burst_of(rules, gun) * each_hit * thrift(gun) * shots**FURTHER_SHOTS
        in_range = range(min(FAR, int(stretched(shooter, gun)[0].range[1])) + 1)
        for code, cover in enumerate(COVERS):
            if cover is None:
                continue
            for distance in in_range:
                worth = _chance_to_hit(rules, shooter, target, gun, distance, cover) * if_it_hits
                table[distance, code] = max(table[distance, code], worth)
    return table


def _chance_to_hit(
    rules: Rules, shooter: Fighter, target: Fighter | Craft, gun: Weapon, distance: float, cover: Cover
) -> float:
    if gun.template:
        return UNDER_A_TEMPLATE
    found = modifiers_for(rules, shooter, target, gun, distance, cover)
    return float(hit_chance(rules, base_to_hit(rules, shooter.bs) - sum(each.value for each in found)))


def firepower(rules: Rules, fighter: Fighter, moved: bool = False, ship: Craft | None = None) -> Floats:
    """The `gunnery` of a fighter against a plain one, or a ship. Like fighters share it."""
    shooter = replace(
        ANYONE,
        profile=fighter.profile,
        flesh_wounds=fighter.flesh_wounds,
        weapons=fighter.weapons,
        empty=fighter.empty,
        skills=fighter.skills,
        wargear=fighter.wargear,
        action="walk" if moved else "",
    )
    return gunnery(rules, shooter, replace(ship, at=NOWHERE, heading=0, rolls=0) if ship else ANYONE)
