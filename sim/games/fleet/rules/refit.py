"""The weeks between two battles."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.dice.limits import Amount
from sim.dice.rolls import Check, Cup, Roll, modifiers
from sim.engine.campaign import Force
from sim.engine.events import Tested
from sim.engine.rolling import cup_of, log
from sim.engine.rulebook import rule
from sim.errors import Refused
from sim.frozen import replace
from sim.games.fleet.rules.boarding import take
from sim.games.fleet.rules.events import Refitted
from sim.games.fleet.rules.orders import check_drive, strain_drive
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import DRIVE, Crew, Ship
from sim.games.fleet.rules.state import (
    REFIT,
    Command,
    Fleet,
    Play,
    check_exposed,
    check_yours,
    crew_check,
    put,
)
from sim.saved import saved


@saved("fleet.squadron")
@dataclass(frozen=True)
class Squadron(Force):
    """A side's ships between the battles of a campaign."""

    ships: tuple[Ship, ...]
    lost: tuple[Ship, ...] = ()  # destroyed or taken
    fought: bool = False


def stand_down(play: Play, winner: int | None) -> None:
    """Share out the hulks, and make every ship that is left ready for its refit."""
    for ship in play.state.ships.values():
        keeper = None
        if ship.docked:
            keeper = play.state.ships[ship.held_by].side
        elif ship.exposed and ship.dead:
            keeper = winner
        if keeper is not None and keeper != ship.side:
            take(play, ship.name, keeper, "salvaged")
    for ship in play.state.ships.values():
        if ship.stage in ("present", "jumped"):
            put(play, _ready_for_refit(play.state, ship))


def _ready_for_refit(state: Fleet, ship: Ship) -> Ship:
    """The ship back at its station, with its harm and its people but none of its orders or ties."""
    station = ship.station
    if ship.prize:
        station = next(each.station for each in state.scenario.ships if each.side == ship.side)
    if ship.drive == "burnt out":  # this is the next refit, so it can be worked on again
        ship = replace(ship, drive="sound", damaged=tuple(dict.fromkeys((*ship.damaged, DRIVE))))
    return replace(
        Ship.new(ship.name, ship.side, ship.design, station),
        hull=ship.hull,
        crew=ship.crew,
        fighters=ship.fighters,
        wings=ship.wings,
        quality=ship.quality,
        captain=ship.captain,
        wingmen=ship.wingmen,
        damaged=ship.damaged,
        wounded=ship.wounded,
        drive=ship.drive,
        prize=ship.prize,
        weeks=state.rules.repair.weeks,
    )


def back_in_line(ship: Ship) -> Ship:
    """The ship as it goes from the refit into the next battle."""
    return ship if ship.stage == "destroyed" else replace(ship, stage="present", weeks=0, at_yard=False)


class Job(Command):
    """A week of one ship's refit."""

    ship: str

    def check_rules(self, state: Fleet) -> None:
        ship = state.ship(self.ship)
        if state.now != REFIT:
            raise Refused("That is done in the refit between two battles.")
        check_yours(state, ship)
        check_exposed(ship)
        self.check_job(state.rules, ship)
        if not ship.weeks:
            raise Refused(f"{ship.name} has no weeks left.")

    def run(self, play: Play) -> None:
        ship = play.state.ships[self.ship]
        ship = replace(ship, weeks=ship.weeks - 1)
        put(play, ship)
        self.work(play, ship)

    def check_job(self, rules: Rules, ship: Ship) -> None:
        """Raise Refused if the ship does not need this job, or cannot do it."""
        raise NotImplementedError

    def work(self, play: Play, ship: Ship) -> None:
        raise NotImplementedError


def _check_crewed(ship: Ship) -> None:
    if not ship.crew:
        raise Refused(f"{ship.name} has no crew to do the work. Hire some first.")


@rule("repair.hull")
def roll_repairs(rules: Rules, cup: Cup, size: int) -> tuple[Roll, Amount]:
    """The roll for a week's work on a ship of that class, and the hull points that it can mend."""
    roll = Roll(cup.roll("repair.hull"))
    return roll, roll.total * size


def patched(rules: Rules, cup: Cup, ship: Ship) -> tuple[Roll, int]:
    """The roll for a week's work, and the ship's hull points after it."""
    roll, mended = roll_repairs(rules, cup, ship.size)
    return roll, min(ship.full_hull, ship.hull + mended)


@saved("fleet.patch")
@dataclass(frozen=True)
class Patch(Job):
    ship: str

    def check_job(self, rules: Rules, ship: Ship) -> None:
        if ship.hull >= ship.full_hull:
            raise Refused(f"{ship.name}'s hull needs no work.")
        _check_crewed(ship)

    def work(self, play: Play, ship: Ship) -> None:
        roll, hull = patched(play.state.rules, cup_of(play, ship), ship)
        put(play, replace(ship, hull=hull))
        log(play, ship, Refitted("repair.hull", roll=roll, job="patch", gained=hull - ship.hull))


@rule("repair.system")
def repair_check(rules: Rules, crew: Crew, at_yard: bool) -> Check:
    """The check to mend one system."""
    added = () if at_yard else modifiers(("in space", rules.repair.in_space))
    return crew_check(rules, crew, added)


def at_first_class_yard(rules: Rules, ship: Ship) -> bool:
    return ship.at_yard and rules.yard == "first-class"


@saved("fleet.mend")
@dataclass(frozen=True)
class Mend(Job):
    ship: str
    system: str

    def check_job(self, rules: Rules, ship: Ship) -> None:
        if self.system == "crew":
            raise Refused("Crew cannot be repaired. Hire new hands, or give the wounded a week's care.")
        if self.system == DRIVE and ship.drive == "burnt out":
            check_drive(ship)
        if self.system not in ship.damaged:
            if self.system != DRIVE or ship.drive == "sound":
                raise Refused(f"{ship.name} has no damage to its {self.system}.")
            if not at_first_class_yard(rules, ship):
                raise Refused("Only a first-class yard can do better than a jury rig.")
        _check_crewed(ship)

    def work(self, play: Play, ship: Ship) -> None:
        rigged = self.system == DRIVE and not at_first_class_yard(play.state.rules, ship)
        rule = "repair.jump-drive" if rigged else "repair.system"
        check = repair_check(play.state.rules, ship.company, ship.at_yard)
        roll = cup_of(play, ship).test(rule, check)
        if roll.passed:
            ship = replace(ship, damaged=tuple(each for each in ship.damaged if each != self.system))
            if self.system == DRIVE:
                ship = replace(ship, drive="jury-rigged" if rigged else "sound")
            put(play, ship)
        log(play, ship, Tested(rule, roll=roll, check=check, test="mend", subject=self.system))


@rule("repair.crew")
def crew_after_hiring(rules: Rules, aboard: int, full: int, at_yard: bool) -> Amount:
    """How many are aboard after a week's hiring. Any above the full crew are turned away."""
    return full if at_yard else aboard + rules.repair.recruits


def recruits(rules: Rules, ship: Ship) -> int:
    """How many a week's hiring would bring aboard. A wing's pilots come together."""
    crew = min(ship.design.crew, crew_after_hiring(rules, ship.crew, ship.design.crew, ship.at_yard))
    return max(0, replace(ship, crew=crew).hands - ship.hands)


@saved("fleet.hire")
@dataclass(frozen=True)
class Hire(Job):
    ship: str

    def check_job(self, rules: Rules, ship: Ship) -> None:
        if ship.hands >= ship.full_hands:
            raise Refused(f"{ship.name} has a full crew.")
        if not recruits(rules, ship):
            raise Refused("No one can be hired in space.")

    def work(self, play: Play, ship: Ship) -> None:
        hired = recruits(play.state.rules, ship)
        put(play, replace(ship, crew=min(ship.hands + hired, ship.design.crew)))
        log(play, ship, Refitted("repair.crew", job="hire", gained=hired))


@saved("fleet.heal")
@dataclass(frozen=True)
class Heal(Job):
    ship: str

    def check_job(self, rules: Rules, ship: Ship) -> None:
        if not ship.wounded:
            raise Refused(f"No one aboard {ship.name} is wounded.")

    def work(self, play: Play, ship: Ship) -> None:
        put(play, replace(ship, wounded=False))
        log(play, ship, Refitted("repair.crew", job="heal"))


@saved("fleet.to-yard")
@dataclass(frozen=True)
class ToYard(Job):
    ship: str

    def check_job(self, rules: Rules, ship: Ship) -> None:
        if rules.yard == "none":
            raise Refused("There is no yard within a jump.")
        if ship.at_yard:
            raise Refused(f"{ship.name} is at the yard.")
        check_drive(ship)

    def work(self, play: Play, ship: Ship) -> None:
        put(play, replace(ship, at_yard=True))
        log(play, ship, Refitted("repair.refit", job="to yard"))
        strain_drive(play, ship)


def jobs(ship: Ship) -> Iterator[Job]:
    """All that it might want done, allowed or not."""
    yield Patch(ship.name)
    for system in ship.damaged:
        yield Mend(ship.name, system)
    if ship.drive != "sound" and DRIVE not in ship.damaged:
        yield Mend(ship.name, DRIVE)
    yield Hire(ship.name)
    yield Heal(ship.name)
    yield ToYard(ship.name)
