"""Grappling, docking, boarding and the fight aboard."""

from dataclasses import dataclass

from sim.dice.limits import Score
from sim.dice.rolls import Check, Cup, Roll
from sim.engine.events import Event, Tone
from sim.engine.rolling import Wording, cup_of, log
from sim.engine.rulebook import rule
from sim.games.fleet.rules.events import Boarded, Taken, Turning
from sim.games.fleet.rules.harm import after_casualties, lose_fighters, untangle
from sim.games.fleet.rules.piloting import cannot_reach, cannot_tow, close_with, fly
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import Ship
from sim.games.fleet.rules.state import Command, Fleet, Play, absent, change, crew_check, not_yours, put
from sim.saved import saved
from sim.words import count

LANDING = Wording("board.landing", "{}", ("Clamps on", "good"), ("Misses", "plain"))


def _cannot_seize(state: Fleet, ship: Ship, hulk: Ship) -> str | None:
    if not hulk.dead:
        return f"{hulk.name} is under power. Only a ship that is dead in the water can be seized."
    return cannot_reach(state, ship, hulk, entering=False)


def _come_alongside(play: Play, name: str, hulk: str) -> None:
    """A hulk that was clamped to another ship is pulled off it."""
    change(play, hulk, boarding="", cutting=0, allowed=False)
    fly(play, name, play.state.ships[hulk].su)


def _seize(play: Play, name: str, hulk: str, docked: bool = False) -> Ship:
    """Whoever held the hulk before loses it."""
    _come_alongside(play, name, hulk)
    change(play, hulk, held_by=name, docked=docked)
    untangle(play)
    return play.state.ships[name]


@saved("fleet.grapple")
@dataclass(frozen=True)
class Grapple(Command):
    """Its later moves tow the hulk."""

    ship: str
    target: str

    def why_not(self, state: Fleet) -> str | None:
        if state.ship(self.target).held_by == self.ship:
            return f"{self.ship} is holding {self.target} already."
        return _cannot_seize(state, state.ship(self.ship), state.ship(self.target))

    def run(self, play: Play) -> None:
        holder = play.state.ships[self.target].held_by
        ship = _seize(play, self.ship, self.target)
        text = (
            cannot_tow(play.state.rules, ship, play.state.ships[self.target]) or "It can tow from next round"
        )
        if holder:
            text = f"{holder} loses its hold. {text}"
        title = f"{self.ship} grapples {self.target}"
        log(play, ship, Event("grapple.dead", title, "Held", text, "good", target=self.target))


@saved("fleet.dock")
@dataclass(frozen=True)
class Dock(Command):
    ship: str
    target: str

    def why_not(self, state: Fleet) -> str | None:
        host, hulk = state.ship(self.ship), state.ship(self.target)
        if host.size < (least := hulk.size + state.rules.dock.larger):
            return (
                f"{hulk.name} needs class {least} or larger to dock in, and {host.name} is class {host.size}."
            )
        for each in state.boarders(hulk):
            if each.side != host.side:
                return f"{hulk.name} cannot be docked with {each.name} boarding it."
        return _cannot_seize(state, host, hulk)

    def run(self, play: Play) -> None:
        host, title = _seize(play, self.ship, self.target, docked=True), f"{self.ship} docks {self.target}"
        log(
            play,
            host,
            Turning("dock", title, "Aboard", "It can jump with the hulk inside", "good", target=self.target),
        )


def landing_check(rules: Rules, ship: Ship) -> Check:
    return crew_check(rules, ship, ("landing", rules.board.modifier))


def cannot_land(rules: Rules, ship: Ship, target: Ship) -> str | None:
    if ship.size <= (most := target.size - rules.board.smaller):
        return None
    if most < 1:
        return f"{target.name} is too small to land on while it is under power."
    needs = f"Landing on {target.name} under power needs class {most} or smaller"
    return f"{needs}, and {ship.name} is class {ship.size}."


@saved("fleet.board")
@dataclass(frozen=True)
class Board(Command):
    ship: str
    target: str

    def why_not(self, state: Fleet) -> str | None:
        ship, target = state.ship(self.ship), state.ship(self.target)
        if target.side == ship.side:
            return f"{target.name} is on {ship.name}'s own side."
        if ship.boarding:
            return f"{ship.name} is boarding {ship.boarding} already."
        if target.dead:
            return _cannot_seize(state, ship, target)
        if not ship.design.tools:
            return f"{ship.name} carries no cutting tools, so it can board only a hulk."
        return cannot_land(state.rules, ship, target) or cannot_reach(state, ship, target, entering=True)

    def run(self, play: Play) -> None:
        if play.state.ships[self.target].dead:
            self._walk_in(play)
        else:
            self._land(play)

    def _walk_in(self, play: Play) -> None:
        _come_alongside(play, self.ship, self.target)
        ship = change(play, self.ship, boarding=self.target, engaged=True)
        hulk = change(play, self.target, held_by=play.state.ships[self.target].held_by or self.ship)
        title = f"{ship.name} boards {hulk.name}"
        text = "A ship that is dead in the water takes no roll and no cutting"
        if hulk.resists:
            text += ". Its crew will fight next round"
        log(play, ship, Boarded("board.cutting", title, "Inside", text, "good", target=hulk.name))
        if not hulk.resists:
            _take_unopposed(play, ship, hulk)

    def _land(self, play: Play) -> None:
        ship = play.state.ships[self.ship]
        check = landing_check(play.state.rules, ship)
        if not close_with(
            play, self.ship, self.target, LANDING, check, f"{self.ship} lands on {self.target}"
        ):
            return
        roll = Roll(cup_of(play, ship).roll("board.cutting"))
        change(play, self.ship, boarding=self.target, cutting=roll.total)
        change(play, self.target, allowed=False)
        title = f"{self.ship} boards {self.target}"
        text = f"The party needs {count(roll.total, 'round')} to cut in"
        log(play, ship, Event("board.cutting", title, "Cutting", text, "good", target=self.target, roll=roll))


@saved("fleet.cast-off")
@dataclass(frozen=True)
class CastOff(Command):
    """Let go of a ship that it holds, has docked or is boarding. This is no action."""

    ship: str
    target: str

    def why_not(self, state: Fleet) -> str | None:
        ship, target = state.ship(self.ship), state.ship(self.target)
        if target.held_by != ship.name and ship.boarding != target.name:
            return f"{ship.name} has no hold on {target.name}."
        return not_yours(state, ship) or absent(ship)

    def run(self, play: Play) -> None:
        ship = play.state.ships[self.ship]
        if ship.boarding == self.target:
            change(play, self.ship, boarding="", cutting=0)
        if play.state.ships[self.target].held_by == self.ship:
            change(play, self.target, held_by="", docked=False, allowed=False)
        log(
            play,
            ship,
            Event("grapple.dead", self.ship, "Casts off", f"Lets go of {self.target}", target=self.target),
        )


@rule("board.fight")
def clash(rules: Rules, boarders: Cup, defenders: Cup) -> tuple[Score, Score]:
    """Each crew's score. The lower loses one."""
    return boarders.roll("board.fight")[0], defenders.roll("board.fight")[0]


def press_on(play: Play, name: str) -> None:
    """A boarding party's round."""
    untangle(play)
    ship = play.state.ships[name]
    if not ship.boarding:
        return
    target = change(play, ship.boarding, engaged=True)
    ship = change(play, name, engaged=True)
    if ship.cutting:
        left = change(play, name, cutting=ship.cutting - 1).cutting
        verdict = f"{count(left, 'round')} to go" if left else "Through"
        text = f"Its party {'cuts at' if left else 'is inside'} {target.name}"
        log(
            play,
            ship,
            Event("board.cutting", name, verdict, text, "plain" if left else "good", target=target.name),
        )
        return
    if target.resists:
        _fight(play, ship, target)
    else:
        _take_unopposed(play, ship, target)


def _take_unopposed(play: Play, ship: Ship, target: Ship) -> None:
    take(play, target.name, ship.side, f"No one resists the party from {ship.name}")


def _fight(play: Play, ship: Ship, target: Ship) -> None:
    ours, theirs = clash(play.state.rules, cup_of(play, ship), cup_of(play, target))
    winner, loser = (ship, target) if ours > theirs else (target, ship)
    before = loser
    if ours != theirs:
        loser = after_casualties(before, 1)
        put(play, loser)
    verdict = "Tied" if ours == theirs else "Boarders gain" if ours > theirs else "Boarders lose one"
    tone: Tone = "plain" if ours == theirs else "good" if ours > theirs else "harm"
    crews = (play.state.ships[each.name].hands for each in (ship, target))
    text = "{} rolls {} against {}. Crews {} and {}".format(ship.name, ours, theirs, *crews)
    title, roll = f"Fight on {target.name}", Roll((ours, theirs))
    log(play, ship, Event("board.fight", title, verdict, text, tone, target=target.name, roll=roll))
    lose_fighters(play, before, loser, "wing.pilots")
    if not loser.crew:
        take(play, loser.name, winner.side, f"Its last hand falls to the crew of {winner.name}")


def take(play: Play, name: str, side: int, text: str, rule: str = "board.fight") -> None:
    ship = play.state.ships[name]
    orders = dict.fromkeys(("off", "waking", "jumping", "wounded"), False)
    change(
        play,
        name,
        side=side,
        crew=0,
        wings=0,
        captain="",
        wingmen=(),
        quality="average",
        prize=not ship.prize,
        **orders,
    )
    untangle(play)
    play.emit(Taken(rule, name, "Taken", text, "good", side=side, target=name))
