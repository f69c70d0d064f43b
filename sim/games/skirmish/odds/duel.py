"""The odds of one attack, or of one round of a fight, between the two fighters of a scenario."""

from typing import NamedTuple

from sim.errors import BadInput, Refused
from sim.frozen import replace
from sim.games.skirmish.rules.kit import Weapon
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.scenario import Scenario
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.aiming import Shot, line_up
from sim.games.skirmish.rules.shooting.guns import ways_to_fire
from sim.games.skirmish.rules.shooting.shot_odds import shot_odds
from sim.games.skirmish.rules.shooting.to_hit import modifiers_for
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.seeing import Cover
from sim.games.skirmish.rules.wounds.melee import Corner, round_odds
from sim.words import find, listed


class Attack(NamedTuple):
    """What one attack does to its target."""

    hit: float = 0  # at least once
    pinned: float = 0  # left pinned, and on its feet
    wounded: float = 0  # a flesh wound, or worse
    down: float = 0
    out: float = 0


class Round(NamedTuple):
    """How one round of a fight goes for the attacker."""

    wins: float
    loses: float
    draws: float


class OutOfRange(NamedTuple):
    why: str


def duel_shot(duel: Scenario, mode: str | None, cover: Cover) -> Shot | OutOfRange:
    """The attack with the first fighter's first weapon, at a target in that cover."""
    state = Skirmish.of(duel)
    shooter, target = duel.fighters
    shooter, weapon = _ready(duel.rules, shooter, mode)
    try:
        shot = line_up(state, shooter, target, weapon)
    except Refused as refused:
        return OutOfRange(str(refused))

    def in_cover(shot: Shot) -> Shot:
        found = modifiers_for(duel.rules, shooter, target, shot.weapon, shot.distance, cover)
        return shot._replace(modifiers=found, further=tuple(map(in_cover, shot.further)))

    return shot if weapon.template else in_cover(shot)


def attack_of(duel: Scenario, shot: Shot | OutOfRange) -> Attack:
    if isinstance(shot, OutOfRange):
        return Attack()
    odds = shot_odds(Skirmish.of(duel), shot)
    return Attack(odds.hit, odds.pinned, odds.wounded, odds.down, odds.out)


def _ready(rules: Rules, shooter: Fighter, mode: str | None) -> tuple[Fighter, Weapon]:
    """The shooter and its gun in that mode. It has two of a pistol, in case a skill lets it fire both."""
    gun = shooter.weapons[0]
    if gun.kind == "melee":
        raise BadInput(f"The {gun.name} cannot be fired. `hotlz odds fight` gives its odds.")
    if gun.kind == "pistol":
        shooter = replace(shooter, weapons=(gun, *shooter.weapons))
    ways = ways_to_fire(rules, shooter, gun)
    if not ways:
        raise BadInput(f"The {gun.name} has nothing to fire. Name a load, as with --mode.")
    if mode is None:
        return shooter, ways[0]
    modes = {way.mode: way for way in ways if way.mode}
    if name := find(mode, modes):
        return shooter, modes[name]
    hint = f"It has {listed(modes)}." if modes else "It has none."
    raise BadInput(f"The {gun.name} has no mode or load called '{mode}'. {hint}")


def round_of(duel: Scenario, charging: bool) -> Round:
    attacker, target = duel.fighters
    odds = round_odds(duel.rules, Corner(attacker, charged=charging), Corner(target))
    if odds is None:
        raise BadInput("The house rule for melee rolls too many dice here for exact odds.")
    wins, loses = odds
    return Round(float(wins), float(loses), float(1 - wins - loses))
