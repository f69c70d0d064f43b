"""Orders that cost no action: power, jumps and launches. Each is carried out in its own phase."""

from dataclasses import dataclass
from itertools import count

from sim.dice.rolls import Check
from sim.engine.rolling import log, roll_test
from sim.engine.rulebook import rule
from sim.errors import Refused, refusal
from sim.frozen import replace
from sim.games.fleet.rules.events import JumpBarred, Jumped, Launched, Order, Ordered, PoweredDown, Woke
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import ATMOSPHERE, DRIVE, Crew, Ship
from sim.games.fleet.rules.state import (
    REFIT,
    Command,
    Fleet,
    Play,
    check_powered,
    check_present,
    check_yours,
    crew_check,
    put,
)
from sim.games.fleet.rules.ties import train, untangle
from sim.saved import saved


def _check_takes_orders(state: Fleet, ship: Ship) -> None:
    if state.now == REFIT:
        raise Refused("That order is for a battle, and this is the refit.")
    check_yours(state, ship)
    check_present(ship)


@saved("fleet.power-down")
@dataclass(frozen=True)
class PowerDown(Command):
    ship: str

    def check_rules(self, state: Fleet) -> None:
        ship = state.ship(self.ship)
        _check_takes_orders(state, ship)
        if not ship.resists:  # one with damaged engines can still surrender
            check_powered(ship)

    def run(self, play: Play) -> None:
        ship = play.state.ships[self.ship]
        put(play, replace(ship, off=True, jumping=False))
        untangle(play)
        log(play, ship, PoweredDown("grapple.dead"))


def check_wake(state: Fleet, ship: Ship) -> None:
    """Refuse a ship that cannot power up."""
    check_powered(replace(ship, off=False))
    if not ship.off:
        raise Refused(f"{ship.name} is under power.")
    captors = state.captors(ship)
    if captors and not ship.allowed:
        raise Refused(f"{ship.name} is held by {captors[0].name}, and cannot power up without its leave.")


@saved("fleet.power-up")
@dataclass(frozen=True)
class PowerUp(Command):
    ship: str

    def check_rules(self, state: Fleet) -> None:
        ship = state.ship(self.ship)
        _check_takes_orders(state, ship)
        if ship.waking:
            raise Refused(f"{ship.name} is powering up already.")
        check_wake(state, ship)

    def run(self, play: Play) -> None:
        ship = play.state.ships[self.ship]
        put(play, replace(ship, waking=True))
        log(play, ship, Ordered("grapple.dead", order="power up"))


def wake(play: Play, ship: Ship) -> None:
    """Carry out an order to power up, if the ship still can."""
    able = not refusal(check_wake, play.state, ship)
    restrained = ship.held_by or play.state.boarders(ship)
    put(play, replace(ship, waking=False, off=ship.off and not able, allowed=False))
    untangle(play)
    rule = "grapple.held" if restrained or not able else "grapple.dead"
    log(play, ship, Woke(rule, powered=able))


def _keeper(state: Fleet, ship: Ship) -> Ship:
    """The ship whose leave it needs. An enemy's hold counts before a friend's."""
    captors = state.captors(ship)
    if captors and ship.dead:
        return captors[0]
    if not ship.held_by:
        raise Refused(f"No ship is holding {ship.name}.")
    return state.ships[ship.held_by]


@saved("fleet.allow")
@dataclass(frozen=True)
class Allow(Command):
    """A ship that holds or boards a hulk gives or takes back its leave to power up."""

    target: str
    on: bool = True

    def check_rules(self, state: Fleet) -> None:
        _check_takes_orders(state, _keeper(state, state.ship(self.target)))

    def run(self, play: Play) -> None:
        hulk = play.state.ships[self.target]
        put(play, replace(hulk, allowed=self.on))
        order: Order = "give leave" if self.on else "forbid"
        log(play, _keeper(play.state, hulk), Ordered("grapple.held", target=hulk.name, order=order))


def check_drive(ship: Ship) -> None:
    """Refuse a ship that has no working jump drive, or no power for it."""
    if not ship.design.jumps:
        raise Refused(f"{ship.name} has no jump drive.")
    if ship.drive == "burnt out":
        raise Refused(f"{ship.name}'s jump drive is burnt out until the next refit.")
    if DRIVE in ship.damaged:
        raise Refused(f"{ship.name}'s jump drive is damaged.")
    check_powered(ship)


def check_jump(state: Fleet, ship: Ship) -> None:
    """Refuse a ship that cannot jump out of the battle."""
    check_drive(ship)
    if hulk := state.tow(ship):
        raise Refused(f"{ship.name} cannot jump with {hulk.name} in tow. Dock it or cast it off.")
    if ship.boarding or state.boarders(ship):
        raise Refused(f"{ship.name} cannot jump during a boarding.")
    if ship.su <= ATMOSPHERE:
        raise Refused(f"{ship.name} must be in space to jump.")


@saved("fleet.plot")
@dataclass(frozen=True)
class Plot(Command):
    """Plot a jump, or call it off."""

    ship: str
    on: bool = True

    def check_rules(self, state: Fleet) -> None:
        ship = state.ship(self.ship)
        _check_takes_orders(state, ship)
        if self.on:
            check_jump(state, ship)

    def run(self, play: Play) -> None:
        ship = play.state.ships[self.ship]
        put(play, replace(ship, jumping=self.on))
        log(play, ship, Ordered("fleet.jump", order="plot" if self.on else "stay"))


@rule("fleet.jump")
def navigators_check(rules: Rules, crew: Crew) -> Check:
    """The check to make a plotted jump."""
    return crew_check(rules, crew)


def jump(play: Play, ship: Ship) -> None:
    """Try a plotted jump."""
    if refusal(check_jump, play.state, ship):
        put(play, replace(ship, jumping=False))
        log(play, ship, JumpBarred("fleet.jump"))
    elif roll_test(play, ship, "fleet.jump", navigators_check(play.state.rules, ship.company)):
        going = train(play.state, ship)
        put(play, *(replace(each, stage="jumped", jumping=False, waking=False) for each in going))
        aboard = tuple(each.name for each in going[1:])
        log(play, ship, Jumped("dock" if aboard else "fleet.jump", aboard=aboard))
        strain_drive(play, ship)


@rule("repair.jump-drive")
def mechanics_check(rules: Rules, crew: Crew) -> Check:
    """The check for a jury-rigged drive to hold."""
    return crew_check(rules, crew)


def strain_drive(play: Play, ship: Ship) -> None:
    """After a jump, a jury-rigged drive may burn out."""
    if ship.drive != "jury-rigged":
        return
    check = mechanics_check(play.state.rules, ship.company)
    if not roll_test(play, ship, "repair.jump-drive", check, test="strain"):
        put(play, replace(play.state.ships[ship.name], drive="burnt out"))


@saved("fleet.launching")
@dataclass(frozen=True)
class Launching(Command):
    """Whether a carrier tries to launch at the end of each round."""

    ship: str
    on: bool

    def check_rules(self, state: Fleet) -> None:
        ship = state.ship(self.ship)
        _check_takes_orders(state, ship)
        if not ship.wings:
            raise Refused(f"{ship.name} has no wings aboard.")

    def run(self, play: Play) -> None:
        ship = play.state.ships[self.ship]
        put(play, replace(ship, launching=self.on))
        log(play, ship, Ordered("fleet.launch", order="launch" if self.on else "hold wings"))


@rule("fleet.launch")
def hangar_check(rules: Rules, crew: Crew) -> Check:
    """The check to launch a wing."""
    return crew_check(rules, crew)


def launch(play: Play, carrier: Ship) -> None:
    """A carrier tries to launch one wing."""
    state = play.state
    ready = carrier.launching and carrier.powered and "communications" not in carrier.damaged
    if not ready or not roll_test(play, carrier, "fleet.launch", hangar_check(state.rules, carrier.company)):
        return
    names = (f"{carrier.name} {number}" for number in count(1))
    name = next(each for each in names if each not in state.ships and each not in state.sites)
    wing = Ship.new(name, carrier.side, state.scenario.wing, carrier.su)
    put(play, replace(carrier, wings=carrier.wings - 1))
    put(play, replace(wing, station=carrier.station, quality=carrier.quality))
    log(play, carrier, Launched("wing.one-ship", target=name))
