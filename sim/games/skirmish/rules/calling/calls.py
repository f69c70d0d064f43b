"""Calling the HQ ship, and what a call can ask for."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.dice.rolls import Check
from sim.engine.rolling import log, roll_test
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.events.support import GotThrough, Launched, Sent
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.placing import on_top
from sim.games.skirmish.rules.state import (
    Command,
    Play,
    Skirmish,
    put,
    put_battery,
    put_side,
)
from sim.games.skirmish.rules.strikes.pods import sweep, teleport
from sim.games.skirmish.rules.strikes.strikes import Strike, spend_ammo
from sim.orbit.comms import comms_check, takes_a_roll, weather
from sim.saved import saved
from sim.table.standing import roof
from sim.table.terrain import Point
from sim.words import count


def caller(state: Skirmish, side: int) -> Fighter | None:
    """The leader or, failing that, the able fighter with the best Leadership."""
    able = (fighter for fighter in state.deployed(side) if fighter.able)
    return max(able, key=lambda fighter: (fighter.is_leader, fighter.profile.ld), default=None)


def comms(state: Skirmish, side: int) -> Check | None:
    """The roll that a side's call would take; None if it takes none."""
    rules = state.rules
    who = caller(state, side)
    troubles = list(weather(rules))
    if who is None or not takes_a_roll(rules, troubles):
        return None
    if who.pinned:
        troubles.append("pinned")
    if roof(state.table, who.at):
        troubles.append("roof")
    return comms_check(rules, state.hq(side).communications, tuple(troubles))


def waiting(state: Skirmish, side: int) -> list[Fighter]:
    """The reserves on the HQ ship."""
    return [fighter for fighter in state.gang(side) if fighter.place == "hq"]


class Call(Command):
    """The turn's one call. Each subclass is a request, which is granted if the call gets through."""

    def check(self, state: Skirmish) -> None:
        state.require_phase("a call", "movement", "shooting")
        state.hq(state.side)
        if state.sides[state.side].called:
            raise Refused(f"{state.sides[state.side].name} have made this turn's call.")
        self.check_request(state)
        if caller(state, state.side) is None and not self.sends_reserves(state):
            raise Refused("No one on the table is able to call, so the HQ ship can only send reserves.")

    def run(self, play: Play) -> None:
        side = play.state.side
        who = caller(play.state, side)
        check = comms(play.state, side)
        put_side(play, side, replace(play.state.sides[side], called=True))
        if who is None:
            play.emit(GotThrough("call.able", side=side, why="no caller"))
        elif check is None:
            log(play, who, GotThrough("call.comms", why="clear channel"))
        elif not roll_test(play, who, "call.comms", check):
            return
        self.grant(play)

    def check_request(self, state: Skirmish) -> None:
        raise NotImplementedError

    def grant(self, play: Play) -> None:
        raise NotImplementedError

    def sends_reserves(self, state: Skirmish) -> bool:
        return False


def _check_reserves(state: Skirmish, names: tuple[str, ...], room: int, transport: str) -> None:
    for name in names:
        if state.own_fighter(name).place != "hq" or names.count(name) > 1:
            raise Refused(f"{name} is not waiting on the HQ ship.")
    if len(names) > room:
        raise Refused(f"{transport} has room for {count(room, 'more fighter')}.")


def aimed_at_call(state: Skirmish, travels: bool) -> bool:
    """Whether a pod or a shot is aimed when it is called, and not when it arrives."""
    return not travels or state.rules.aim_at == "call"


def _check_aim(state: Skirmish, name: str, aim: Point | None, needed: bool) -> None:
    if aim is None and needed:
        raise Refused(f"{name} needs an aim point.")
    if aim is not None:
        if not needed:
            raise Refused(f"{name} is aimed when it arrives.")
        on_top(state, aim)


@saved("call-craft")
@dataclass(frozen=True)
class CallCraft(Call):
    """A drop ship or a pod, with any reserves who are to join those already aboard."""

    craft: str
    fighters: tuple[str, ...] = ()
    aim: Point | None = None

    def check_request(self, state: Skirmish) -> None:
        craft = state.own_craft(self.craft)
        if craft.stage != "docked":
            raise Refused(f"{craft.name} is not at the HQ ship.")
        _check_reserves(state, self.fighters, free_seats(state, craft), craft.name)
        if craft.kind == "pod" and not self.sends_reserves(state):
            raise Refused("A drop pod needs reserves to carry.")
        _check_aim(state, craft.name, self.aim, craft.kind != "ship" and aimed_at_call(state, travels=True))

    def sends_reserves(self, state: Skirmish) -> bool:
        return bool(self.fighters or state.aboard(self.craft))

    def grant(self, play: Play) -> None:
        for name in self.fighters:
            put(play, replace(play.state.fighters[name], place="aboard", craft=self.craft))
        craft = replace(play.state.craft[self.craft], stage="inbound", rolls=0, aim=self.aim)
        put(play, craft)
        passengers = tuple(each.name for each in play.state.aboard(craft.name))
        log(play, craft, Sent("call.requests", passengers=passengers))


def free_seats(state: Skirmish, craft: Craft) -> int:
    return craft.seats - len(state.aboard(craft.name))


@saved("call-strike")
@dataclass(frozen=True)
class CallStrike(Call):
    weapon: str
    aim: Point | None = None
    heading: float = 0  # of a strip

    def check_request(self, state: Skirmish) -> None:
        battery = state.battery(state.side, self.weapon)
        if battery.in_flight:
            raise Refused(f"The {battery.name} has a shot in flight.")
        if battery.empty:
            raise Refused(f"The {battery.name} is out of ammo.")
        _check_aim(state, f"The {battery.name}", self.aim, aimed_at_call(state, bool(battery.weapon.speed)))
        if self.heading and self.aim is None:
            raise Refused(f"The {battery.name} is given its heading when it arrives.")

    def grant(self, play: Play) -> None:
        side = play.state.side
        weapon = play.state.battery(side, self.weapon).weapon
        spend_ammo(play, weapon)
        if weapon.speed:
            battery = play.state.battery(side, weapon.name)
            put_battery(play, replace(battery, in_flight=True, rolls=0, aim=self.aim, heading=self.heading))
            play.emit(Launched("orbital.speed", side=side, weapon=weapon.name))
        else:
            play.then(Strike(weapon.name, self.aim, self.heading))


@saved("teleport")
@dataclass(frozen=True)
class Teleport(Call):
    fighters: tuple[str, ...]
    aim: Point

    def check_request(self, state: Skirmish) -> None:
        if not state.hq(state.side).teleporter:
            raise Refused(f"{state.hq(state.side).name} has no teleporter.")
        if not self.fighters:
            raise Refused("The teleporter needs reserves to send.")
        _check_reserves(state, self.fighters, state.rules.teleport.fighters, "The teleporter")
        on_top(state, self.aim)

    def sends_reserves(self, state: Skirmish) -> bool:
        return True

    def grant(self, play: Play) -> None:
        teleport(play, self.fighters, self.aim)


@saved("sweep")
@dataclass(frozen=True)
class Sweep(Call):
    aim: Point

    def check_request(self, state: Skirmish) -> None:
        if not state.hq(state.side).scanner:
            raise Refused(f"{state.hq(state.side).name} has no scanner.")
        on_top(state, self.aim)

    def grant(self, play: Play) -> None:
        sweep(play, self.aim)


def requests(state: Skirmish) -> Iterator[Call]:
    """One call of each sort that the HQ ship is equipped for, fully loaded, and aimed at the middle."""
    hq = state.sides[state.side].hq
    if hq is None:
        return
    middle = state.table.width / 2, state.table.depth / 2
    reserves = tuple(each.name for each in waiting(state, state.side))
    for battery in hq.batteries:
        yield CallStrike(battery.name, middle if aimed_at_call(state, bool(battery.weapon.speed)) else None)
    for craft in state.fleet(state.side):
        if craft.stage == "docked":
            aim = middle if craft.kind != "ship" and aimed_at_call(state, travels=True) else None
            yield CallCraft(craft.name, reserves[: free_seats(state, craft)], aim)
    if hq.teleporter:
        yield Teleport(reserves[: state.rules.teleport.fighters], middle)
    if hq.scanner:
        yield Sweep(middle)
