"""Grappling, docking, boarding and the fight aboard."""

from dataclasses import dataclass

from sim.dice.limits import Score
from sim.dice.rolls import Check, Cup, Roll, modifiers
from sim.engine.rolling import cup_of, log
from sim.engine.rulebook import rule
from sim.errors import Refused, refusal
from sim.frozen import replace
from sim.games.fleet.rules.events import Boarded, Capture, Cut, Docked, Fought, Grappled, Ordered, Taken
from sim.games.fleet.rules.harm import after_casualties, lose_fighters
from sim.games.fleet.rules.piloting import can_tow, check_reach, close_with, engage, fly
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import Crew, Ship
from sim.games.fleet.rules.state import (
    Command,
    Fleet,
    Play,
    check_enemy,
    check_exposed,
    check_yours,
    crew_check,
    put,
)
from sim.games.fleet.rules.ties import release, stop_boarding, untangle
from sim.saved import saved


def _check_seize(state: Fleet, ship: Ship, hulk: Ship) -> None:
    if not hulk.dead:
        raise Refused(f"{hulk.name} is under power. Only a ship that is dead in the water can be seized.")
    check_reach(state, ship, hulk, entering=False)


def _come_alongside(play: Play, name: str, hulk: str) -> None:
    """A hulk that was clamped to another ship is pulled off it."""
    put(play, replace(play.state.ships[hulk], boarding="", cutting=0, allowed=False))
    fly(play, name, play.state.ships[hulk].su)


def _seize(play: Play, name: str, hulk: str, docked: bool) -> None:
    """Whoever held the hulk before loses it."""
    _come_alongside(play, name, hulk)
    put(play, replace(play.state.ships[hulk], held_by=name, docked=docked))
    untangle(play)


@saved("fleet.grapple")
@dataclass(frozen=True)
class Grapple(Command):
    """The ship's later moves tow the hulk."""

    ship: str
    target: str

    def check_rules(self, state: Fleet) -> None:
        hulk = state.ship(self.target)
        if hulk.held_by == self.ship:
            raise Refused(f"{self.ship} is holding {self.target} already.")
        _check_seize(state, state.ship(self.ship), hulk)

    def run(self, play: Play) -> None:
        ship = play.state.ships[self.ship]
        hulk = play.state.ships[self.target]
        _seize(play, ship.name, hulk.name, docked=False)
        able = can_tow(play.state.rules, ship, hulk)
        log(play, ship, Grappled("grapple.dead", target=hulk.name, can_tow=able, taken_from=hulk.held_by))


@rule("dock")
def smallest_host(rules: Rules, hulk_size: int) -> Score:
    """The lowest class that can take a hulk of that class aboard."""
    return hulk_size + rules.dock.larger


@saved("fleet.dock")
@dataclass(frozen=True)
class Dock(Command):
    ship: str
    target: str

    def check_rules(self, state: Fleet) -> None:
        host = state.ship(self.ship)
        hulk = state.ship(self.target)
        least = smallest_host(state.rules, hulk.size)
        if host.size < least:
            raise Refused(
                f"{hulk.name} needs class {least} or larger to dock in, and {host.name} is class {host.size}."
            )
        for each in state.boarders(hulk):
            if each.side != host.side:
                raise Refused(f"{hulk.name} cannot be docked with {each.name} boarding it.")
        _check_seize(state, host, hulk)

    def run(self, play: Play) -> None:
        _seize(play, self.ship, self.target, docked=True)
        log(play, play.state.ships[self.ship], Docked("dock", target=self.target))


@rule("board.landing")
def landing_check(rules: Rules, crew: Crew) -> Check:
    """The check to land on the hull of the ship that is to be boarded."""
    return crew_check(rules, crew, modifiers(("landing", rules.board.modifier)))


@rule("board.cutting")
def roll_cutting(rules: Rules, cup: Cup) -> int:
    """The rounds that a party needs to cut its way in."""
    return cup.roll("board.cutting")[0]


def _check_small_enough(rules: Rules, ship: Ship, target: Ship) -> None:
    most = target.size - rules.board.smaller
    if most < 1:
        raise Refused(f"{target.name} is too small to land on while it is under power.")
    if ship.size > most:
        needs = f"Landing on {target.name} under power needs class {most} or smaller"
        raise Refused(f"{needs}, and {ship.name} is class {ship.size}.")


def small_enough_to_land(rules: Rules, ship: Ship, target: Ship) -> bool:
    return not refusal(_check_small_enough, rules, ship, target)


@saved("fleet.board")
@dataclass(frozen=True)
class Board(Command):
    ship: str
    target: str

    def check_rules(self, state: Fleet) -> None:
        ship = state.ship(self.ship)
        target = state.ship(self.target)
        check_enemy(ship, target)
        if ship.boarding:
            raise Refused(f"{ship.name} is boarding {ship.boarding} already.")
        if target.dead:
            _check_seize(state, ship, target)
            return
        if not ship.design.tools:
            raise Refused(f"{ship.name} carries no cutting tools, so it can board only a hulk.")
        _check_small_enough(state.rules, ship, target)
        check_reach(state, ship, target, entering=True)

    def run(self, play: Play) -> None:
        if play.state.ships[self.target].dead:
            self._walk_in(play)
        else:
            self._land(play)

    def _walk_in(self, play: Play) -> None:
        _come_alongside(play, self.ship, self.target)
        ship = play.state.ships[self.ship]
        hulk = play.state.ships[self.target]
        put(play, replace(ship, boarding=hulk.name, engaged=True))
        put(play, replace(hulk, held_by=hulk.held_by or ship.name))
        log(play, ship, Boarded("board.cutting", target=hulk.name))
        if not hulk.resists:
            take(play, hulk.name, ship.side, "unopposed", captor=ship.name)

    def _land(self, play: Play) -> None:
        check = landing_check(play.state.rules, play.state.ships[self.ship].company)
        if not close_with(play, self.ship, self.target, "board.landing", check):
            return
        ship = play.state.ships[self.ship]
        rounds = roll_cutting(play.state.rules, cup_of(play, ship))
        put(play, replace(ship, boarding=self.target, cutting=rounds))
        put(play, replace(play.state.ships[self.target], allowed=False))
        log(play, ship, Cut("board.cutting", target=self.target, roll=Roll((rounds,)), progress="begun"))


@saved("fleet.cast-off")
@dataclass(frozen=True)
class CastOff(Command):
    """Let go of a ship that it holds, has docked or is boarding. This is no action."""

    ship: str
    target: str

    def check_rules(self, state: Fleet) -> None:
        ship = state.ship(self.ship)
        target = state.ship(self.target)
        if target.held_by != ship.name and ship.boarding != target.name:
            raise Refused(f"{ship.name} has no hold on {target.name}.")
        check_yours(state, ship)
        check_exposed(ship)

    def run(self, play: Play) -> None:
        ship = play.state.ships[self.ship]
        if ship.boarding == self.target:
            stop_boarding(play, self.ship)
        if play.state.ships[self.target].held_by == self.ship:
            release(play, self.target)
        log(play, ship, Ordered("grapple.dead", target=self.target, order="cast off"))


@rule("board.fight")
def clash(rules: Rules, boarders: Cup, defenders: Cup) -> tuple[Score, Score]:
    """Each crew's score. The lower loses one."""
    return boarders.roll("board.fight")[0], defenders.roll("board.fight")[0]


def press_on(play: Play, name: str) -> None:
    """A boarding party's round: it cuts, fights, or takes the ship."""
    untangle(play)
    boarded = play.state.ships[name].boarding
    if not boarded:
        return
    engage(play, name, boarded)
    ship = play.state.ships[name]
    target = play.state.ships[boarded]
    if ship.cutting:
        left = ship.cutting - 1
        put(play, replace(ship, cutting=left))
        log(play, ship, Cut("board.cutting", target=boarded, progress="cutting" if left else "through"))
    elif target.resists:
        _fight(play, ship, target)
    else:
        take(play, boarded, ship.side, "unopposed", captor=name)


def _fight(play: Play, ship: Ship, target: Ship) -> None:
    ours, theirs = clash(play.state.rules, cup_of(play, ship), cup_of(play, target))
    fought = Fought("board.fight", target=target.name, roll=Roll((ours, theirs)), result="tied")
    if ours == theirs:
        log(play, ship, fought)
        return
    winner = ship if ours > theirs else target
    loser = target if ours > theirs else ship
    survivors = after_casualties(loser, 1)
    put(play, survivors)
    log(play, ship, replace(fought, result="won" if winner is ship else "lost"))
    lose_fighters(play, loser, survivors, "wing.pilots")
    if not survivors.crew:
        take(play, loser.name, winner.side, "overrun", captor=winner.name)


def take(play: Play, name: str, side: int, how: Capture, captor: str = "") -> None:
    """The ship goes over to that side, as a hulk with no one aboard."""
    ship = play.state.ships[name]
    emptied = replace(ship, crew=0, wings=0, captain="", wounded=False, wingmen=(), quality="average")
    put(play, replace(emptied, side=side, prize=not ship.prize, off=False, waking=False, jumping=False))
    untangle(play)
    rule = "repair.refit" if how == "salvaged" else "board.fight"
    play.emit(Taken(rule, side=side, target=name, how=how, captor=captor))
