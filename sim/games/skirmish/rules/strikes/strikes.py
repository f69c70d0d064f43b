"""Support weapons: the shot, its ammo, and where it bursts."""

from dataclasses import dataclass, replace

from sim.dice.rolls import Roll
from sim.engine.events import Event
from sim.engine.rolling import Who, Wording, against, cup_of, log, take_test
from sim.errors import Refused
from sim.games.skirmish.rules.events.support import Struck
from sim.games.skirmish.rules.kit import Blow, SupportWeapon
from sim.games.skirmish.rules.landing.scattering import target_from_orbit
from sim.games.skirmish.rules.placing import on_top, surface_name
from sim.games.skirmish.rules.shooting.ammo import roll_ammo
from sim.games.skirmish.rules.state import Command, Play, Skirmish, Step, change_battery, change_side
from sim.games.skirmish.rules.strikes.blast import burst
from sim.games.skirmish.rules.wounds.harm import wound_check
from sim.saved import saved
from sim.table.terrain import Point

SYSTEMS = ("communications", "communications", "targeting", "targeting", "speed", "speed")  # by face
BLAST_ABOARD = Wording("orbital.explodes", "Blast aboard {}", ("Damaged", "harm"), ("Unharmed", "plain"))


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

    def check(self, state: Skirmish) -> None:
        if not isinstance(state.decision, ChooseAim):
            raise Refused("Nothing is waiting for an aim point.")
        on_top(state, self.at)

    def run(self, play: Play) -> None:
        waiting = play.state.decision
        assert isinstance(waiting, ChooseAim)
        play.pop()
        play.then(replace(waiting, aim=self.at))


@saved("strike")
@dataclass(frozen=True)
class Strike(ChooseAim):
    def run(self, play: Play) -> None:
        assert self.aim
        change_battery(play, self.name, in_flight=False, rolls=0, aim=None)
        strike(play, play.state.battery(play.state.side, self.name).weapon, self.aim)


def strike(play: Play, weapon: SupportWeapon, point: Point) -> None:
    state, aim = play.state, on_top(play.state, point)
    end = target_from_orbit(play, weapon.name, aim, weapon.deviation)
    at = on_top(state, end) if state.table.holds(end) else None
    title, who = weapon.name.capitalize(), Who(weapon.name, state.side)
    event = Struck("orbital.highest", title, aim=aim, end=end, at=at, radius=weapon.radius)
    if at is None:
        text = "Its centre is beyond the edge, so it does nothing"
        log(play, who, replace(event, old_verdict="Off the table", old_text=text, old_tone="away"))
        return
    text = f"Bursts on {surface_name(state, at)}" + ", and reaches every level" * weapon.penetrating
    log(
        play,
        who,
        replace(event, old_verdict="Impact", old_text=text, old_tone="harm", penetrating=weapon.penetrating),
    )
    burst(play, at, weapon.radius, weapon.blow, weapon.penetrating)


def spend_ammo(play: Play, weapon: SupportWeapon) -> None:
    user = Who(weapon.name, play.state.side)
    ammo = roll_ammo(play, user, "orbital.ammo", weapon.name, weapon.ammo, weapon.blow)
    change_battery(play, weapon.name, empty=ammo.empty)
    if ammo.explosion:
        _hit_hq(play, ammo.explosion)


def _hit_hq(play: Play, blow: Blow) -> None:
    hq, rule = play.state.hq(play.state.side), BLAST_ABOARD.rule
    ship = Who(hq.name, play.state.side)
    if (check := wound_check(play.state.rules, blow.strength, hq.armour)) is None:
        text = f"Strength {blow.strength} cannot harm Armour {hq.armour}"
        log(play, ship, Event(rule, hq.name, "Unharmed", text))
    elif take_test(play, against(ship), BLAST_ABOARD, check):
        roll = Roll(cup_of(play, ship).roll(rule))
        system = SYSTEMS[roll.total - 1]
        left = getattr(hq, system) - 1
        change_side(play, ship.side, hq=replace(hq, **{system: left}))
        verdict, text = f"{system.title()} −1", f"{roll}: {system.title()} is now {left}"
        log(play, ship, Event(rule, hq.name, verdict, text, "harm", roll=roll))
