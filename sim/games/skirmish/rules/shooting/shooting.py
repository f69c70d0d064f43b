"""Firing a shot that has been lined up."""

from dataclasses import dataclass
from itertools import cycle
from typing import Self

from sim.dice.rolls import Cup, Roll
from sim.dice.sources import Faces
from sim.engine.rolling import cup_of, log
from sim.engine.rulebook import rule
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.effects import save_against
from sim.games.skirmish.rules.events.shooting import (
    Bounced,
    ExtraShots,
    Fired,
    Flamed,
    GunSpent,
    SustainedFire,
    TriedToAvoid,
)
from sim.games.skirmish.rules.events.support import Struck
from sim.games.skirmish.rules.kit import Weapon
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.aiming import Shot, share, take_aim
from sim.games.skirmish.rules.shooting.ammo import calls_for_ammo, gang_ammo, roll_ammo
from sim.games.skirmish.rules.shooting.guns import firings, situation_of
from sim.games.skirmish.rules.shooting.template import roll_for, teardrop
from sim.games.skirmish.rules.shooting.to_hit import avoid_check, hit_chance, roll_to_hit
from sim.games.skirmish.rules.state import Command, Play, Skirmish, put
from sim.games.skirmish.rules.strikes.blast import burst, land_hits
from sim.games.skirmish.rules.wounds.harm import can_be_hit, d3, land_hit
from sim.orbit.scattering import stray
from sim.saved import saved
from sim.table.blasts import resting_height
from sim.table.kept import planned_once
from sim.table.terrain import Point, toward
from sim.words import find, suggest


@rule("shooting.sustained")
def roll_shots(rules: Rules, cup: Cup, weapon: Weapon) -> tuple[Faces, int]:
    """The sustained-fire dice, and how many shots they give. A weapon with none fires once."""
    if not weapon.sustained:
        return (), 1
    faces = cup.roll("shooting.sustained", weapon.sustained)
    return faces, sum(map(d3, faces))


@rule("shooting.blast")
def roll_miss(rules: Rules, cup: Cup, distance: float) -> tuple[Faces, float]:
    """The die, and how far it scatters a blast that missed at that range."""
    faces = cup.roll("shooting.blast", sides=rules.shooting.blast_die)
    return faces, min(faces[0] * rules.shooting.blast_step, distance * rules.shooting.blast_limit)


@rule("shooting.thrown-miss")
def roll_bounce(rules: Rules, cup: Cup) -> tuple[Faces, float]:
    """The die, and how far it scatters a thrown grenade that missed."""
    faces = cup.roll("shooting.thrown-miss", sides=rules.shooting.blast_die)
    return faces, faces[0] * rules.shooting.blast_step * rules.throw.scatter


def roll_scatter(rules: Rules, cup: Cup, shot: Shot) -> tuple[Faces, float]:
    """The die, and how far it scatters a blast that missed, whether fired or thrown."""
    if shot.weapon.kind == "grenade":
        return roll_bounce(rules, cup)
    return roll_miss(rules, cup, shot.distance)


def fire(play: Play, shot: Shot, overwatch: bool = False) -> None:
    """Roll each shot of an attack, and then settle the ammo of each gun."""
    shooter = shot.shooter
    now = play.state.fighters[shooter.name]
    put(play, replace(now, hidden=False, fired=now.fired + tuple(each.weapon.name for each in shot.in_turn)))
    if shot.weapon.template:
        _flame(play, shot, overwatch)
        _after_firing(play, shot, ammo_due=False)
        return
    if shot.further:
        weapons = tuple(each.weapon.label for each in shot.in_turn)
        log(play, shooter, ExtraShots("shooting.extra-shots", skill=shot.skill, weapons=weapons))
    targets = cycle((shot, *shot.shared))
    ammo_due: dict[int, bool] = {}  # for each gun that fires, by the number of its first shot
    for nth, lined_up in enumerate(shot.in_turn):
        gun = nth if shot.two_guns else 0
        for _ in range(_count_shots(play, lined_up)):
            aimed = next(targets).in_turn[nth]
            if can_be_hit(play.state.model(aimed.target.name)):
                faces = _fire_once(play, aimed, overwatch)
                ammo_due[gun] = calls_for_ammo(play.state.rules, faces) or ammo_due.get(gun, False)
    for gun, due in ammo_due.items():
        _after_firing(play, shot.in_turn[gun], due)


def _count_shots(play: Play, shot: Shot) -> int:
    faces, shots = roll_shots(play.state.rules, cup_of(play, shot.shooter), shot.weapon)
    if faces:
        event = SustainedFire("shooting.sustained", roll=Roll(faces), weapon=shot.weapon.name, shots=shots)
        log(play, shot.shooter, event)
    return shots


def _fire_once(play: Play, shot: Shot, overwatch: bool) -> Faces:
    """Resolve one shot, and return its dice to hit."""
    rules = play.state.rules
    faces, hit = roll_to_hit(rules, cup_of(play, shot.shooter), shot.needs)
    chance = float(hit_chance(rules, shot.needs))
    event = Fired(
        "shooting.hit",
        target=shot.target.name,
        roll=Roll(faces, shot.modifiers, target=shot.base, passed=hit, chance=chance),
        start=shot.shooter.at,
        end=shot.at,
        hit=hit,
        weapon=shot.weapon.name,
        overwatch=overwatch,
        mode=shot.weapon.mode,
        helped_by=shot.helped_by,
    )
    log(play, shot.shooter, event)
    if hit and shot.avoid:
        roll = cup_of(play, shot.target).test("shooting.avoid", avoid_check(rules, int(shot.avoid.value)))
        log(play, shot.target, TriedToAvoid("shooting.avoid", roll=roll, because=shot.avoid.name))
        hit = not roll.passed
    if shot.weapon.radius:
        _blast(play, shot, hit)
    elif hit:
        land_hit(play, shot.target.name, shot.blow, by=shot.shooter.name)
    return faces


def _flame(play: Play, shot: Shot, overwatch: bool) -> None:
    shooter = shot.shooter
    event = Flamed(
        "shooting.template",
        target=shot.target.name,
        weapon=shot.weapon.label,
        shape=teardrop(play.state, shooter, shot.weapon, shot.at),
        overwatch=overwatch,
    )
    log(play, shooter, event)
    hit = [each.model for each in shot.under if roll_for(play, each)]
    land_hits(play, hit, shot.blow, by=shooter.name)


def _after_firing(play: Play, shot: Shot, ammo_due: bool) -> None:
    """A gun may have to rest, be used up, or roll for ammo."""
    weapon = shot.weapon
    shooter = play.state.fighters[shot.shooter.name]
    if shooter.place != "table":
        return
    if weapon.one_shot:
        put(play, replace(shooter, empty=(*shooter.empty, weapon.name)))
        log(play, shooter, GunSpent("shooting.one-shot", weapon=weapon.name, rests=False))
        return
    if (ammo_due or weapon.ammo_every_shot) and _runs_dry(play, shot):
        return
    if weapon.rests:
        put(play, replace(shooter, overheated=(*shooter.overheated, weapon.name)))
        log(play, shooter, GunSpent("shooting.modes", weapon=weapon.name, rests=True))


def _runs_dry(play: Play, shot: Shot) -> bool:
    """Make the ammo roll, and say whether the gun is out."""
    weapon = shot.weapon
    shooter = play.state.fighters[shot.shooter.name]
    ammo = roll_ammo(
        play,
        shooter,
        "shooting.ammo",
        weapon.name,
        weapon.ammo,
        shot.blow,
        helps=gang_ammo(play.state, shooter.side),
        save=save_against(shooter.traits, "ammo", situation_of(shooter, weapon)),
    )
    if ammo.empty:
        put(play, replace(shooter, empty=(*shooter.empty, weapon.name)))
    if ammo.explosion:
        land_hit(play, shooter.name, ammo.explosion)
    return ammo.empty


def _blast(play: Play, shot: Shot, hit: bool) -> None:
    shooter = shot.shooter
    radius = shot.weapon.radius
    end = shot.at[:2] if hit else _scatter(play, shot)
    table = play.state.table
    height = shot.at[2] if end == shot.at[:2] else resting_height(table, end, shot.at[2])
    at = (*end, height) if table.holds(end) else None
    log(play, shooter, Struck("shooting.blast", aim=shot.at, end=end, at=at, radius=radius, orbital=False))
    if at:
        # A ship shot at over its LZ is caught there, wherever it went on to.
        passing = replace(shot.target, at=shot.at) if isinstance(shot.target, Craft) else None
        burst(play, at, radius, shot.blow, passing=passing, by=shooter.name)


def _scatter(play: Play, shot: Shot) -> Point:
    cup = cup_of(play, shot.shooter)
    faces, distance = roll_scatter(play.state.rules, cup, shot)
    if shot.weapon.kind != "grenade":
        return stray(play, shot.shooter, "shooting.blast", shot.at, Roll(faces), distance)
    bearing = cup.bearing("scatter.direction")
    end = toward(shot.at, bearing, distance)
    roll = Roll(faces, sides=play.state.rules.shooting.blast_die)
    event = Bounced(
        "shooting.thrown-miss", roll=roll, aim=shot.at, end=end, distance=distance, bearing=bearing
    )
    log(play, shot.shooter, event)
    return end


def weapon_named(rules: Rules, shooter: Fighter, given: str) -> Weapon:
    """A weapon by its name, or in a mode by its label. A missile's name means its launcher, so loaded."""
    ways = firings(rules, shooter, shooter.weapons)
    known = {weapon.name: weapon for weapon in shooter.weapons}
    known |= {way.mode: way for way in ways if way.launches}
    known |= {way.label: way for way in ways}
    name = find(given, known)
    if name is None:
        raise Refused(f"{shooter.name} has no {given}. {suggest(given, known)}".strip())
    weapon = known[name]
    if weapon.launched_as and weapon not in ways:
        raise Refused(f"The {weapon.name} is out of ammo.")
    return weapon


@saved("shoot")
@dataclass(frozen=True)
class Shoot(Command):
    fighter: str
    target: str
    weapon: str  # its name, or with a mode or load its label: "plasma gun (full power)"
    shared_with: tuple[str, ...] = ()  # further targets, to which the shots are dealt in turn

    @classmethod
    def of(cls, shot: Shot) -> Self:
        others = tuple(each.target.name for each in shot.shared)
        return cls(shot.shooter.name, shot.target.name, shot.weapon.label, others)

    @planned_once
    def shot(self, state: Skirmish) -> Shot:
        shooter = state.own_fighter(self.fighter)
        weapon = weapon_named(state.rules, shooter, self.weapon)
        shot = take_aim(state, shooter, state.model(self.target), weapon)
        return share(state, shot, map(state.model, self.shared_with))

    def check(self, state: Skirmish) -> None:
        state.require_phase("shooting", "shooting")
        self.shot(state)

    def run(self, play: Play) -> None:
        shot = self.shot(play.state)
        put(play, replace(shot.shooter, shot=True))
        fire(play, shot)
