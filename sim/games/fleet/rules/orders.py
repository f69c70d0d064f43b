"""Orders that cost no action: power, jumps and launches. Each is carried out in its own phase."""

from dataclasses import dataclass

from sim.engine.events import Event
from sim.engine.rolling import Wording, log, take_test
from sim.games.fleet.rules.events import Jumped, Turning
from sim.games.fleet.rules.harm import untangle
from sim.games.fleet.rules.piloting import train
from sim.games.fleet.rules.ships import ATMOSPHERE, Ship
from sim.games.fleet.rules.state import (
    REFIT,
    Command,
    Fleet,
    Play,
    absent,
    adrift,
    change,
    crew_check,
    not_yours,
    put,
)
from sim.saved import saved

JUMP = Wording("fleet.jump", "{}'s navigator", ("Course set", "good"), ("Not yet", "plain"))
MECHANICS = Wording("repair.jump-drive", "{}'s jury-rigged drive", ("Holds", "good"), ("Burns out", "harm"))
LAUNCH = Wording("fleet.launch", "{}'s hangar", ("Launches", "good"), ("Not ready", "plain"))


def _cannot_order(state: Fleet, ship: Ship) -> str | None:
    if state.now == REFIT:
        return "That order is for a battle, and this is the refit."
    return not_yours(state, ship) or (absent(ship) if ship.stage != "present" else None)


@saved("fleet.power-down")
@dataclass(frozen=True)
class PowerDown(Command):
    ship: str

    def why_not(self, state: Fleet) -> str | None:
        ship = state.ship(self.ship)
        return _cannot_order(state, ship) or (adrift(ship) if ship.off or not ship.crew else None)

    def run(self, play: Play) -> None:
        ship = change(play, self.ship, off=True, jumping=False)
        untangle(play)
        text = "It is dead in the water, and will not resist boarders"
        log(play, ship, Turning("grapple.dead", self.ship, "Powers down", text, "away"))


def cannot_wake(state: Fleet, ship: Ship) -> str | None:
    if reason := adrift(ship.but(off=False)):
        return reason
    if not ship.off:
        return f"{ship.name} is under power."
    if (captors := state.captors(ship)) and not ship.allowed:
        return f"{ship.name} is held by {captors[0].name}, and cannot power up without its leave."
    return None


@saved("fleet.power-up")
@dataclass(frozen=True)
class PowerUp(Command):
    ship: str

    def why_not(self, state: Fleet) -> str | None:
        ship = state.ship(self.ship)
        busy = f"{ship.name} is powering up already." if ship.waking else None
        return _cannot_order(state, ship) or busy or cannot_wake(state, ship)

    def run(self, play: Play) -> None:
        ship = change(play, self.ship, waking=True)
        log(
            play,
            ship,
            Event("grapple.dead", self.ship, "Powering up", "It takes until the next engineering phase"),
        )


def wake(play: Play, ship: Ship) -> None:
    reason = cannot_wake(play.state, ship)
    restrained = ship.held_by or play.state.boarders(ship)
    change(play, ship.name, waking=False, off=ship.off and bool(reason), allowed=False)
    untangle(play)
    if reason:
        log(play, ship, Event("grapple.held", ship.name, "Stays dark", reason, "warning"))
    else:
        rule = "grapple.held" if restrained else "grapple.dead"
        log(play, ship, Event(rule, ship.name, "Powers up", "Its crew are at their posts again", "good"))


def _keeper(state: Fleet, ship: Ship) -> Ship | None:
    """The ship whose leave it needs. An enemy's hold counts before a friend's."""
    captors = state.captors(ship)
    return captors[0] if captors and ship.dead else state.ships.get(ship.held_by)


@saved("fleet.allow")
@dataclass(frozen=True)
class Allow(Command):
    """A ship that holds or boards a hulk gives or takes back its leave to power up."""

    target: str
    on: bool = True

    def why_not(self, state: Fleet) -> str | None:
        target = state.ship(self.target)
        if holder := _keeper(state, target):
            return _cannot_order(state, holder)
        return f"No ship is holding {target.name}."

    def run(self, play: Play) -> None:
        holder = _keeper(play.state, change(play, self.target, allowed=self.on))
        assert holder
        verdict, text = (
            "Gives leave" if self.on else "Forbids",
            f"{self.target} may{' not' * (not self.on)} power up",
        )
        log(play, holder, Event("grapple.held", holder.name, verdict, text, target=self.target))


def no_drive(ship: Ship) -> str | None:
    if not ship.design.jumps:
        return f"{ship.name} has no jump drive."
    if ship.drive == "burnt out":
        return f"{ship.name}'s jump drive is burnt out until the next refit."
    return f"{ship.name}'s jump drive is damaged." if "jump drive" in ship.damaged else adrift(ship)


def cannot_jump(state: Fleet, ship: Ship) -> str | None:
    if reason := no_drive(ship):
        return reason
    if hulk := state.tow(ship):
        return f"{ship.name} cannot jump with {hulk.name} in tow. Dock it or cast it off."
    if ship.boarding or state.boarders(ship):
        return f"{ship.name} cannot jump during a boarding."
    return f"{ship.name} must be in space to jump." if ship.su <= ATMOSPHERE else None


@saved("fleet.plot")
@dataclass(frozen=True)
class Plot(Command):
    """Plot a jump, or call it off."""

    ship: str
    on: bool = True

    def why_not(self, state: Fleet) -> str | None:
        ship = state.ship(self.ship)
        return _cannot_order(state, ship) or (cannot_jump(state, ship) if self.on else None)

    def run(self, play: Play) -> None:
        ship = change(play, self.ship, jumping=self.on)
        verdict = "Plots a jump" if self.on else "Stays"
        text = "It will try in the next navigation phase" if self.on else "Its jump is called off"
        log(play, ship, Event("fleet.jump", self.ship, verdict, text, "away"))


def jump(play: Play, ship: Ship) -> None:
    if reason := cannot_jump(play.state, ship):
        log(
            play,
            change(play, ship.name, jumping=False),
            Event("fleet.jump", ship.name, "No jump", reason, "warning"),
        )
    elif take_test(play, ship, JUMP, crew_check(play.state.rules, ship)):
        going = train(play.state, ship)
        put(play, *(each.but(stage="jumped", jumping=False, waking=False) for each in going))
        text = "It leaves the battle" + "".join(f", with {each.name} aboard" for each in going[1:])
        log(play, ship, Jumped("dock" if going[1:] else "fleet.jump", ship.name, "Jumps", text, "away"))
        strain_drive(play, ship)


def strain_drive(play: Play, ship: Ship) -> None:
    """After a jump."""
    if ship.drive == "jury-rigged" and not take_test(
        play, ship, MECHANICS, crew_check(play.state.rules, ship)
    ):
        change(play, ship.name, drive="burnt out")


@saved("fleet.launching")
@dataclass(frozen=True)
class Launching(Command):
    """Whether a carrier tries to launch at the end of each round."""

    ship: str
    on: bool

    def why_not(self, state: Fleet) -> str | None:
        ship = state.ship(self.ship)
        return _cannot_order(state, ship) or (None if ship.wings else f"{ship.name} has no wings aboard.")

    def run(self, play: Play) -> None:
        ship = change(play, self.ship, launching=self.on)
        verdict = "Will launch" if self.on else "Holds its wings"
        log(play, ship, Event("fleet.launch", self.ship, verdict, f"It has {ship.wings} aboard"))


def launch(play: Play, carrier: Ship) -> None:
    state = play.state
    ready = carrier.launching and carrier.powered and "communications" not in carrier.damaged
    if not ready or not take_test(play, carrier, LAUNCH, crew_check(state.rules, carrier)):
        return
    names = (f"{carrier.name} {number}" for number in range(1, len(state.ships) + len(state.sites) + 2))
    name = next(each for each in names if each not in state.ships and each not in state.sites)
    wing = Ship.new(
        name, carrier.side, state.scenario.wing, carrier.su, station=carrier.station, quality=carrier.quality
    )
    put(play, carrier.but(wings=carrier.wings - 1), wing)
    log(
        play,
        carrier,
        Event(
            "wing.one-ship", name, "In flight", f"{wing.fighters} fighters, as one ship", "good", target=name
        ),
    )
