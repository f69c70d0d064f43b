"""What an attack is worth, where a fighter taken out is 1. The chances come from the rules."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from sim.dice.exact import chances
from sim.engine.rulebook import Rulebook
from sim.skirmish.aiming import hit_chance
from sim.skirmish.bot.chart import COVERS, FAR
from sim.skirmish.kit import Blow, Profile, Weapon
from sim.skirmish.melee import fight_odds, stance
from sim.skirmish.models import Craft, Fighter
from sim.skirmish.shooting import roll_shots
from sim.skirmish.shot_odds import ShotOdds, attack_odds
from sim.skirmish.state import Skirmish
from sim.table.shapes import Floats

PIN = 0.22  # most of a turn lost
MELEE_HITS = 1.7  # a won round lands two or three hits, and the later ones often add nothing


def importance(state: Skirmish, model: Fighter | Craft) -> float:
    if isinstance(model, Craft):
        goal = state.scenario.objective
        return (
            6 if goal.kind == "extract" and goal.side == model.side else 0.2 + len(state.aboard(model.name))
        )
    if model.down:
        return 0.1
    return 1.3 if model.role == "leader" or any(gun.kind == "heavy" for gun in model.guns) else 1


def harm(odds: ShotOdds, target: Fighter | Craft) -> float:
    if isinstance(target, Craft):
        return odds.out + (odds.wounded - odds.out) / target.hull
    pin = 0 if target.pinned else PIN * (1 + target.overwatch)
    return odds.taken_out + pin * odds.pinned


def hit_worth(state: Skirmish, target: Fighter | Craft, blow: Blow) -> float:
    return importance(state, target) * harm(attack_odds(state.rules, target, blow), target)


def charge_odds(state: Skirmish, fighter: Fighter, enemy: Fighter) -> tuple[float, float]:
    """The chances that the charger wins and loses the first round."""
    if enemy.down:
        return 1, 0
    rules, beside = state.rules, replace(fighter, at=enemy.at)
    odds = fight_odds(rules, stance(rules, beside, enemy, True), stance(rules, enemy, beside, False))
    if odds is None:  # too many dice to count
        return (1, 0) if fighter.profile.a > enemy.profile.a else (0, 1)
    return float(odds[0]), float(odds[1])


def beating(state: Skirmish, winner: Fighter, loser: Fighter) -> float:
    blows = (each.blow(winner.profile) for each in winner.weapons if each.kind == "melee")
    odds = attack_odds(state.rules, loser, next(blows, Blow(winner.profile.s)))
    return importance(state, loser) * min(1, MELEE_HITS * odds.taken_out)


@lru_cache(1024)
def gunnery(rules: Rulebook, bs: int, strength: int, guns: tuple[Weapon, ...]) -> Floats:
    """The worth of the best gun's shot at a plain fighter, at `len(COVERS) * range + cover`."""
    table, ranges = np.zeros((FAR + 1, len(COVERS))), np.arange(FAR + 1)
    for gun in guns:
        odds = attack_odds(rules, _DUMMY, Blow(gun.strength or strength))
        shots = sum(n * chance for n, chance in chances(lambda cup: roll_shots(rules, cup, gun)[1]).items())  # noqa: B023
        for code, cover in enumerate(COVERS[1:], 1):
            needs = (
                rules["shooting.hit-base"] - bs - (0 if cover == "none" else rules[f"shooting.{cover}-cover"])
            )
            # Hits beyond the first are worth less, since one may be enough.
            hits = [float(hit_chance(rules, needs - bonus)) * float(shots) ** 0.75 for bonus in gun.to_hit]
            worth = np.select([ranges <= each for each in gun.range], hits) * harm(odds, _DUMMY)
            table[:, code] = np.maximum(table[:, code], worth)
    return table.ravel()


def firepower(rules: Rulebook, fighter: Fighter, moved: bool = False) -> Floats:
    guns = tuple(gun for gun in fighter.guns if not (moved and gun.kind == "heavy"))
    return gunnery(rules, fighter.bs, fighter.profile.s, guns)


_DUMMY = Fighter("", 0, "", Profile(m=4, ws=3, bs=3, s=3, t=3, w=1, i=3, a=1, ld=7), ())
