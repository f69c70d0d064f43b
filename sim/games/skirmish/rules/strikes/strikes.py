"""Support weapons: the shot, its ammo, and where it bursts."""

from dataclasses import dataclass

from sim.dice.rolls import Cup, Roll
from sim.engine.rolling import Who, against, cup_of, log, roll_test
from sim.engine.rulebook import rule
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.events.support import HQDamaged, HQUnharmed, Struck, System
from sim.games.skirmish.rules.kit import Blow, SupportWeapon
from sim.games.skirmish.rules.placing import on_top
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.ammo import roll_ammo
from sim.games.skirmish.rules.state import (
    Command,
    Play,
    Skirmish,
    Step,
    put_battery,
    put_hq,
)
from sim.games.skirmish.rules.strikes.blast import caught, exposed, land_hits
from sim.games.skirmish.rules.wounds.harm import wound_check
from sim.orbit.scattering import scatter, target
from sim.saved import saved
from sim.table.terrain import Point


@saved("choose-aim")
@dataclass(frozen=True)
class ChooseAim(Step):
    """Something has arrived from orbit. It needs an aim point, unless it was given one at the call."""

    name: str
    aim: Point | None = None

    def waits(self, state: Skirmish) -> bool:
        return self.aim is None


@saved("aim")
@dataclass(frozen=True)
class Aim(Command):
    """Answers `ChooseAim`."""

    at: Point
    heading: float = 0  # of a strip

    def check(self, state: Skirmish) -> None:
        if not isinstance(state.decision, ChooseAim):
            raise Refused("Nothing is waiting for an aim point.")
        on_top(state, self.at)

    def run(self, play: Play) -> None:
        waiting = play.state.decision
        assert isinstance(waiting, ChooseAim)
        play.pop()
        if isinstance(waiting, Strike):
            waiting = replace(waiting, heading=self.heading)
        play.then(replace(waiting, aim=self.at))


@saved("strike")
@dataclass(frozen=True)
class Strike(ChooseAim):
    heading: float = 0

    def run(self, play: Play) -> None:
        assert self.aim
        battery = play.state.battery(play.state.side, self.name)
        put_battery(play, replace(battery, in_flight=False, rolls=0, aim=None, heading=0))
        strike(play, battery.weapon, self.aim, self.heading)


def strike(play: Play, weapon: SupportWeapon, point: Point, heading: float = 0) -> None:
    """After one targeting roll each marker scatters, and bursts on the highest surface there.

    Beyond the edge a marker does nothing. What the hits do is settled once every marker is down.
    """
    state = play.state
    who = Who(weapon.name, state.side)
    aim = on_top(state, point)
    marker = weapon.marker(heading % 360)
    dice = target(play, who, aim, state.hq(who.side).targeting, weapon.deviation)
    hit = []
    for blast in range(1, weapon.blasts + 1):
        end, scattered = scatter(play, who, aim, dice)
        at = on_top(state, end) if state.table.holds(end) else None
        event = Struck(
            "orbital.highest",
            aim=aim,
            end=end,
            at=at,
            radius=marker.radius,
            length=marker.length,
            heading=marker.heading,
            penetrating=weapon.penetrating,
            blown_back=scattered and end == aim[:2],
            blast=blast,
            blasts=weapon.blasts,
        )
        log(play, who, event)
        if at:
            hit += caught(play, exposed(state), at, marker, weapon.penetrating)
    land_hits(play, hit, weapon.blow, by=weapon.name)


def spend_ammo(play: Play, weapon: SupportWeapon) -> None:
    """Make the ammo roll that every use of a support weapon takes."""
    side = play.state.side
    ammo = roll_ammo(play, Who(weapon.name, side), "orbital.ammo", weapon.name, weapon.ammo, weapon.blow)
    put_battery(play, replace(play.state.battery(side, weapon.name), empty=ammo.empty))
    if ammo.explosion:
        _hit_hq(play, ammo.explosion)


@rule("orbital.explodes")
def roll_hq_damage(rules: Rules, cup: Cup) -> tuple[Roll, System]:
    """A d6 picks which of the HQ ship's systems an explosion damages."""
    roll = Roll(cup.roll("orbital.explodes"))
    if roll.total <= rules.hq_damage.communications:
        return roll, "communications"
    if roll.total <= rules.hq_damage.targeting:
        return roll, "targeting"
    return roll, "speed"


def _hit_hq(play: Play, blow: Blow) -> None:
    """An explosion aboard rolls to wound against the HQ ship's Armour."""
    hq = play.state.hq(play.state.side)
    ship = Who(hq.name, play.state.side)
    check = wound_check(play.state.rules, blow.strength, hq.armour)
    if check is None:
        log(play, ship, HQUnharmed("orbital.explodes", strength=blow.strength, armour=hq.armour))
    elif roll_test(play, against(ship), "orbital.explodes", check):
        _damage_hq(play, ship)


def _damage_hq(play: Play, ship: Who) -> None:
    hq = play.state.hq(ship.side)
    roll, system = roll_hq_damage(play.state.rules, cup_of(play, ship))
    lost = play.state.rules.hq_damage.loss
    if system == "communications":
        hq = replace(hq, communications=hq.communications - lost)
    elif system == "targeting":
        hq = replace(hq, targeting=hq.targeting - lost)
    else:
        hq = replace(hq, speed=hq.speed - lost)
    put_hq(play, ship.side, hq)
    log(
        play,
        ship,
        HQDamaged("orbital.explodes", roll=roll, system=system, lost=lost, left=getattr(hq, system)),
    )
