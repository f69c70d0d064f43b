"""The weeks between two battles."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.dice.limits import Amount
from sim.dice.rolls import Check, Roll
from sim.engine.events import Event
from sim.engine.rolling import Wording, cup_of, log, told
from sim.engine.rulebook import rule
from sim.games.fleet.rules.boarding import take
from sim.games.fleet.rules.orders import no_drive, strain_drive
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import Ship
from sim.games.fleet.rules.state import (
    REFIT,
    Command,
    Fleet,
    Play,
    absent,
    change,
    crew_check,
    not_yours,
    put,
)
from sim.saved import saved

DRIVE = "jump drive"


def stand_down(play: Play, winner: int | None) -> None:
    """Share out the hulks, and make every ship that is left ready for its refit."""
    for ship in play.state.ships.values():
        keeper = (
            play.state.ships[ship.held_by].side
            if ship.docked
            else winner
            if ship.exposed and ship.dead
            else None
        )
        if keeper is not None and keeper != ship.side:
            take(
                play, ship.name, keeper, f"The hulk falls to {play.state.sides[keeper].name}", "repair.refit"
            )
    kept = (
        "station",
        "hull",
        "crew",
        "fighters",
        "wings",
        "quality",
        "captain",
        "wingmen",
        "damaged",
        "wounded",
        "prize",
    )
    for ship in play.state.ships.values():
        if ship.stage in ("present", "jumped"):
            own = {key: getattr(ship, key) for key in (*kept, "drive")}
            if ship.prize:
                own["station"] = next(
                    each.station for each in play.state.scenario.ships if each.side == ship.side
                )
            if ship.drive == "burnt out":  # this is the next refit, so it can be worked on again
                own |= {"drive": "sound", "damaged": tuple(dict.fromkeys((*ship.damaged, DRIVE)))}
            weeks = play.state.rules.repair.weeks
            put(play, Ship.new(ship.name, ship.side, ship.design, own["station"], weeks=weeks, **own))


class Job(Command):
    """A week of one ship's refit."""

    ship: str

    def why_not(self, state: Fleet) -> str | None:
        ship = state.ship(self.ship)
        if state.now != REFIT:
            return "That is done in the refit between two battles."
        spent = None if ship.weeks else f"{ship.name} has no weeks left."
        return not_yours(state, ship) or absent(ship) or self.hindrance(state.rules, ship) or spent

    def run(self, play: Play) -> None:
        self.work(play, change(play, self.ship, weeks=play.state.ships[self.ship].weeks - 1))

    def hindrance(self, rules: Rules, ship: Ship) -> str | None:
        return None if ship.crew else f"{ship.name} has no crew to do the work. Hire some first."

    def work(self, play: Play, ship: Ship) -> None:
        raise NotImplementedError


@rule("repair.hull")
def patched(rules: Rules, ship: Ship, face: int) -> Amount:
    return min(ship.full_hull, ship.hull + face * ship.size)


@saved("fleet.patch")
@dataclass(frozen=True)
class Patch(Job):
    ship: str

    def hindrance(self, rules: Rules, ship: Ship) -> str | None:
        return (
            f"{ship.name}'s hull needs no work."
            if ship.hull >= ship.full_hull
            else super().hindrance(rules, ship)
        )

    def work(self, play: Play, ship: Ship) -> None:
        roll = Roll(cup_of(play, ship).roll("repair.hull"))
        hull = change(play, ship.name, hull=patched(play.state.rules, ship, roll.total)).hull
        text = f"{roll}, × class {ship.size}. Hull {hull} of {ship.design.hull}"
        log(
            play,
            ship,
            Event("repair.hull", f"{ship.name}'s hull", f"+{hull - ship.hull}", text, "good", roll=roll),
        )


def repair_check(rules: Rules, ship: Ship) -> Check:
    return crew_check(rules, ship, ("in space", rules.repair.in_space * (not ship.at_yard)))


def first_class(rules: Rules, ship: Ship) -> bool:
    return ship.at_yard and rules.yard == "first-class"


@saved("fleet.mend")
@dataclass(frozen=True)
class Mend(Job):
    ship: str
    system: str

    def hindrance(self, rules: Rules, ship: Ship) -> str | None:
        if self.system == "crew":
            return "Crew cannot be repaired. Hire new hands, or give the wounded a week's care."
        if self.system == DRIVE and ship.drive == "burnt out":
            return no_drive(ship)
        if self.system in ship.damaged:
            return super().hindrance(rules, ship)
        if self.system != DRIVE or ship.drive == "sound":
            return f"{ship.name} has no damage to its {self.system}."
        if not first_class(rules, ship):
            return "Only a first-class yard can do better than a jury rig."
        return super().hindrance(rules, ship)

    def work(self, play: Play, ship: Ship) -> None:
        rigged = self.system == DRIVE and not first_class(play.state.rules, ship)
        rule, done = ("repair.jump-drive", "Jury-rigged") if rigged else ("repair.system", "Mended")
        check = repair_check(play.state.rules, ship)
        roll = cup_of(play, ship).test(rule, check)
        if roll.passed:
            drive = "jury-rigged" if rigged else "sound" if self.system == DRIVE else ship.drive
            change(
                play,
                ship.name,
                damaged=tuple(each for each in ship.damaged if each != self.system),
                drive=drive,
            )
        wording = Wording(rule, "{}'s " + self.system, (done, "good"), ("No luck", "warning"))
        play.emit(told(ship, wording, check, roll))


def recruits(rules: Rules, ship: Ship) -> int:
    """How many a week's hiring would bring aboard. A wing's pilots come together."""
    crew = ship.design.crew
    if not ship.at_yard:
        crew = min(crew, ship.crew + rules.repair.recruits)
    return max(0, ship.but(crew=crew).hands - ship.hands)


@saved("fleet.hire")
@dataclass(frozen=True)
class Hire(Job):
    ship: str

    def hindrance(self, rules: Rules, ship: Ship) -> str | None:
        if ship.hands >= ship.full_hands:
            return f"{ship.name} has a full crew."
        return None if recruits(rules, ship) else "No one can be hired in space."

    def work(self, play: Play, ship: Ship) -> None:
        hands = ship.hands + recruits(play.state.rules, ship)
        change(play, ship.name, crew=min(hands, ship.design.crew))
        text = f"Crew {hands} of {ship.full_hands}"
        log(play, ship, Event("repair.crew", ship.name, f"Hires {hands - ship.hands}", text, "good"))


@saved("fleet.heal")
@dataclass(frozen=True)
class Heal(Job):
    ship: str

    def hindrance(self, rules: Rules, ship: Ship) -> str | None:
        return None if ship.wounded else f"No one aboard {ship.name} is wounded."

    def work(self, play: Play, ship: Ship) -> None:
        change(play, ship.name, wounded=False)
        log(
            play,
            ship,
            Event("repair.crew", ship.captain, "Healed", f"Back in command of {ship.name}", "good"),
        )


@saved("fleet.to-yard")
@dataclass(frozen=True)
class ToYard(Job):
    ship: str

    def hindrance(self, rules: Rules, ship: Ship) -> str | None:
        if rules.yard == "none":
            return "There is no yard within a jump."
        return f"{ship.name} is at the yard." if ship.at_yard else no_drive(ship)

    def work(self, play: Play, ship: Ship) -> None:
        change(play, ship.name, at_yard=True)
        text = f"It jumps to the {play.state.rules.yard} yard"
        log(play, ship, Event("repair.refit", ship.name, "At the yard", text, "away"))
        strain_drive(play, ship)


def jobs(ship: Ship) -> Iterator[Job]:
    """All that it might want done, allowed or not."""
    drive = [DRIVE] * (ship.drive != "sound" and DRIVE not in ship.damaged)
    yield Patch(ship.name)
    yield from (Mend(ship.name, system) for system in (*ship.damaged, *drive))
    yield from (Hire(ship.name), Heal(ship.name), ToYard(ship.name))


def open_jobs(state: Fleet, ship: Ship) -> list[Job]:
    return [job for job in jobs(ship) if not job.refusal(state)]
