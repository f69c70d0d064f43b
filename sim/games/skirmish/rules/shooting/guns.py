"""The ways in which a fighter can fire what it carries: modes, loads, throws and a skill's extra shots."""

from collections.abc import Iterable
from typing import NamedTuple

from sim.engine.rulebook import rule
from sim.frozen import replace
from sim.games.skirmish.rules.effects import (
    Condition,
    Given,
    Trait,
    extra_shots,
    multipliers_of,
    permission,
)
from sim.games.skirmish.rules.kit import Weapon
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.settings import Rules


def has_moved(fighter: Fighter) -> bool:
    return fighter.action not in ("", "overwatch", "sat out")


def situation_of(fighter: Fighter, weapon: Weapon) -> list[Condition]:
    """What is true of a fighter's move, and of the weapon that is fired."""
    situation: list[Condition] = ["moved" if has_moved(fighter) else "stood-still"]
    if fighter.action == "run":
        situation.append("ran")
    if fighter.action == "charge":
        situation.append("charging")
    if weapon.kind in ("pistol", "basic"):
        situation.append("pistol-or-basic")
    if weapon.kind in ("pistol", "basic", "heavy"):
        situation.append(weapon.kind)
    return situation


def traits_with(fighter: Fighter, weapon: Weapon) -> tuple[Trait, ...]:
    """The skills and wargear that bear on a shot. There is no sight on a thrown grenade."""
    return fighter.skills if weapon.kind == "grenade" else fighter.traits


@rule("shooting.throw")
def throwing_range(rules: Rules, strength: int) -> float:
    """How far a fighter of that Strength throws a grenade."""
    return min(rules.throw.furthest, rules.throw.base + strength * rules.throw.per_strength)


def ways_to_fire(rules: Rules, fighter: Fighter, gun: Weapon) -> list[Weapon]:
    """A gun as it is, and then in each mode and with each load that the fighter has for it."""
    if gun.kind == "grenade":
        reach = throwing_range(rules, fighter.profile.s)
        gun = replace(gun, range=(reach, reach))
    elif gun.launches and not gun.mode:
        return [_launching(gun, load) for load in _loads(fighter, gun)]
    elif gun.launched_as and any(each.launches == gun.launched_as for each in fighter.weapons):
        return []  # a missile is its launcher's load
    ways = [gun]
    for mode in gun.modes:
        if not mode.needs or any(each.played and each.name == mode.needs for each in fighter.wargear):
            ways.append(gun.in_mode(mode))
    return ways


def _loads(fighter: Fighter, launcher: Weapon) -> list[Weapon]:
    carried = [each for each in fighter.weapons if each.launched_as == launcher.launches]
    if not carried and launcher.usual_load:
        return [launcher.usual_load]
    return [each for each in carried if each in fighter.guns]


def _launching(launcher: Weapon, load: Weapon) -> Weapon:
    """The launcher aims, and the load does the harm."""
    return replace(
        launcher,
        mode=load.name,
        usual_load=None,
        strength=load.strength,
        strength_bonus=load.strength_bonus,
        damage=load.damage,
        save=load.save,
        radius=load.radius,
        high_impact=load.high_impact,
        always_wounds=load.always_wounds,
        web=load.web,
        takes_out=load.takes_out,
    )


def ready_guns(fighter: Fighter) -> list[Weapon]:
    """The guns that have ammo, and are not resting. Of two alike, one may rest while the other fires."""
    guns = fighter.guns
    for name in fighter.resting + fighter.overheated:
        resting = next((each for each in guns if each.name == name), None)
        if resting:
            guns.remove(resting)
    return guns


def firings(rules: Rules, fighter: Fighter, guns: Iterable[Weapon] | None = None) -> list[Weapon]:
    """Every way in which a fighter can fire those guns, or else the ones that are ready."""
    if guns is None:
        guns = ready_guns(fighter)
    found = {way.label: way for gun in guns for way in ways_to_fire(rules, fighter, gun)}
    return list(found.values())


def stretched(fighter: Fighter, weapon: Weapon) -> tuple[Weapon, list[Given]]:
    """The weapon with the ranges that skills and sights give it, and the effects that gave them."""
    traits = traits_with(fighter, weapon)
    if not traits or weapon.template:
        return weapon, []
    situation = situation_of(fighter, weapon)
    for_short = multipliers_of(traits, "short-range", situation)
    for_long = multipliers_of(traits, "long-range", situation)
    short, long = weapon.range
    for each in for_short:
        short *= each.value
    for each in for_long:
        long *= each.value
    return replace(weapon, range=(min(short, long), long)), for_short + for_long


def must_stand_still(fighter: Fighter, weapon: Weapon) -> bool:
    """Whether the weapon is one that this fighter cannot fire after a move."""
    if weapon.kind != "heavy" and not weapon.move_or_fire:
        return False
    return not permission(fighter.traits, "move-and-fire", situation_of(fighter, weapon))


def may_fire_running(fighter: Fighter, weapon: Weapon) -> bool:
    return bool(permission(fighter.traits, "run-and-shoot", situation_of(fighter, weapon)))


class Further(NamedTuple):
    """The shots that a skill adds to the first."""

    skill: str
    guns: list[Weapon]  # one for each shot
    two_guns: bool = False  # they are not the gun that fired first


def further_guns(fighter: Fighter, weapon: Weapon) -> list[Further]:
    """What each of a fighter's skills would add to a shot with this weapon. Only one may be used."""
    if not fighter.traits or weapon.template or weapon.radius or weapon.launches:
        return []
    situation = situation_of(fighter, weapon)
    offers = []
    if not (weapon.one_shot or weapon.rests or weapon.sustained):
        if given := extra_shots(fighter.traits, "one-an-attack", situation):
            offers.append(Further(given.name, [weapon] * (fighter.profile.a - 1)))
        if given := extra_shots(fighter.traits, "same-weapon", situation):
            offers.append(Further(given.name, [weapon] * (int(given.value) - 1)))
    if given := extra_shots(fighter.traits, "pistols", situation):
        pistols = _other_pistols(fighter, weapon)[: max(0, int(given.value) - 1)]
        offers.append(Further(given.name, pistols, two_guns=True))
    return offers


def _other_pistols(fighter: Fighter, first: Weapon) -> list[Weapon]:
    """A twin of the first is fired in the same mode, and any other as it is."""
    guns = ready_guns(fighter)
    in_hand = next((each for each in guns if each.name == first.name), None)
    if in_hand:
        guns.remove(in_hand)
    pistols = (each for each in guns if each.kind == "pistol" and not each.template and not each.radius)
    return [first if each.name == first.name else each for each in pistols]
