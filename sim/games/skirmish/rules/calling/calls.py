"""Calling the HQ ship, and what a call can ask for."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.dice.rolls import Check, modifiers
from sim.engine.events import Event
from sim.engine.rolling import Wording, log, take_test
from sim.engine.rulebook import rule
from sim.errors import Refused
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.placing import on_top
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Command, Play, Skirmish, change, change_battery, change_side
from sim.games.skirmish.rules.strikes.pods import sweep, teleport
from sim.games.skirmish.rules.strikes.strikes import Strike, spend_ammo
from sim.saved import saved
from sim.table.standing import roof
from sim.table.terrain import Point
from sim.words import count, listed

WEATHER = ("storm", "jamming", "machinery")
COMMS = Wording("call.comms", "Comms", ("Through", "good"), ("No answer", "warning"))


def caller(state: Skirmish, side: int) -> Fighter | None:
    able = (fighter for fighter in state.deployed(side) if fighter.able)
    return max(able, key=lambda fighter: (fighter.role == "leader", fighter.profile.ld), default=None)


def weather(rules: Rules) -> tuple[str, ...]:
    """The interference that lies over the whole table."""
    switches = {"storm": rules.storm, "jamming": rules.jamming, "machinery": rules.machinery}
    return tuple(name for name, switch in switches.items() if switch == "on")


@rule("call.comms")
def comms_check(rules: Rules, communications: int, troubles: tuple[str, ...] = ()) -> Check:
    interference = {
        "storm": rules.interference.storm,
        "jamming": rules.interference.jamming,
        "machinery": rules.interference.machinery,
        "pinned": rules.interference.pinned,
        "roof": rules.interference.roof,
    }
    named = ((trouble, interference[trouble]) for trouble in troubles)
    return Check(2, rules.call.target, modifiers(("comms", communications), *named))


def comms(state: Skirmish, side: int) -> Check | None:
    """The roll that a side's call would take; None if it takes none."""
    rules, who = state.rules, caller(state, side)
    troubles = list(weather(rules))
    if who is None or (rules.channel == "clear" and not troubles):
        return None
    troubles += ["pinned"] * who.pinned + ["roof"] * bool(roof(state.table, who.at))
    return comms_check(rules, state.hq(side).communications, tuple(troubles))


def waiting(state: Skirmish, side: int) -> list[Fighter]:
    """The reserves on the HQ ship."""
    return [fighter for fighter in state.gang(side) if fighter.place == "hq"]


class Call(Command):
    def check(self, state: Skirmish) -> None:
        state.require_phase("a call", "movement", "shooting")
        state.hq(state.side)
        if state.sides[state.side].called:
            raise Refused(f"{state.sides[state.side].name} have made this turn's call.")
        self.check_request(state)
        if caller(state, state.side) is None and not self.sends_reserves(state):
            raise Refused("No one on the table is able to call, so the HQ ship can only send reserves.")

    def run(self, play: Play) -> None:
        state, side = play.state, play.state.side
        who, check = caller(state, side), comms(state, side)
        change_side(play, side, called=True)
        if who is None:
            text = f"No one can call, so {state.hq(side).name} sends reserves unasked"
            play.emit(Event("call.able", "Call", "Not needed", text, side=side))
        elif check is None:
            text = f"{who.name} reaches {state.hq(side).name} on a clear channel"
            log(play, who, Event("call.comms", "Comms", "Through", text, "good"))
        elif not take_test(play, who, COMMS, check):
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
    return not travels or state.rules.aim_at == "call"


def _check_aim(state: Skirmish, name: str, aim: Point | None, needed: bool) -> None:
    if needed != (aim is not None):
        raise Refused(f"{name} needs an aim point." if needed else f"{name} is aimed when it arrives.")
    if aim is not None:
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
        _check_aim(state, craft.name, self.aim, craft.kind != "ship" and aimed_at_call(state, True))

    def sends_reserves(self, state: Skirmish) -> bool:
        return bool(self.fighters or state.aboard(self.craft))

    def grant(self, play: Play) -> None:
        for name in self.fighters:
            change(play, name, place="aboard", craft=self.craft)
        change(play, self.craft, stage="inbound", rolls=0, aim=self.aim)
        aboard = [each.name for each in play.state.aboard(self.craft)]
        text = (f"Carries {listed(aboard)}. " if aboard else "") + "Travel rolls start next turn"
        log(
            play, play.state.craft[self.craft], Event("call.requests", self.craft, "On its way", text, "away")
        )


def free_seats(state: Skirmish, craft: Craft) -> int:
    return craft.seats - len(state.aboard(craft.name))


@saved("call-strike")
@dataclass(frozen=True)
class CallStrike(Call):
    weapon: str
    aim: Point | None = None

    def check_request(self, state: Skirmish) -> None:
        battery = state.battery(state.side, self.weapon)
        if battery.in_flight or battery.empty:
            raise Refused(
                f"The {battery.name} {'has a shot in flight' if battery.in_flight else 'is out of ammo'}."
            )
        _check_aim(state, f"The {battery.name}", self.aim, aimed_at_call(state, bool(battery.weapon.speed)))

    def grant(self, play: Play) -> None:
        weapon = play.state.battery(play.state.side, self.weapon).weapon
        spend_ammo(play, weapon)
        if weapon.speed:
            change_battery(play, weapon.name, in_flight=True, rolls=0, aim=self.aim)
            title, text = weapon.name.capitalize(), "Travel rolls start next turn"
            play.emit(Event("orbital.speed", title, "On its way", text, "away", side=play.state.side))
        else:
            play.then(Strike(weapon.name, self.aim))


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
    if (hq := state.sides[state.side].hq) is None:
        return
    middle = state.table.width / 2, state.table.depth / 2
    reserves = tuple(each.name for each in waiting(state, state.side))
    for battery in hq.batteries:
        yield CallStrike(battery.name, middle if aimed_at_call(state, bool(battery.weapon.speed)) else None)
    for craft in state.fleet(state.side):
        if craft.stage == "docked":
            aim = middle if craft.kind != "ship" and aimed_at_call(state, True) else None
            yield CallCraft(craft.name, reserves[: free_seats(state, craft)], aim)
    if hq.teleporter:
        yield Teleport(reserves[: state.rules.teleport.fighters], middle)
    if hq.scanner:
        yield Sweep(middle)
