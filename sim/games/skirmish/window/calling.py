"""Calling the HQ ship: what to ask for, and who is to come."""

from dataclasses import replace
from functools import partial

from sim.dice.sources import dice_name
from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.errors import Refused
from sim.games.skirmish.rules.calling.calls import (
    Call,
    CallCraft,
    CallStrike,
    Teleport,
    caller,
    comms,
    free_seats,
    requests,
    waiting,
)
from sim.games.skirmish.rules.calling.travel import from_orbit, speed_of, travel_odds
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.window.describe import KINDS, arms, portrait, support_weapon
from sim.games.skirmish.window.orbital import PodAiming, StrikeAiming, Sweeping, TeleportAiming
from sim.games.skirmish.window.tool import Desk, Tool
from sim.orbit.scattering import die_sides
from sim.window.column import Column
from sim.window.widgets import Button
from sim.words import count, inches, listed, percent, signed


def call_button(tool: Tool) -> Button:
    state = tool.state

    def why_not() -> str | None:
        refusals = [call.refusal(state) for call in requests(state)]
        return None if None in refusals else refusals[0] if refusals else "There is no support to call on."

    return Button(
        "Call HQ",
        lambda: tool.desk.open(Calling(tool.desk)),
        "C",
        tool.keep("call", None, why_not),
        icon="radio",
    )


def _arrival(state: Skirmish, speed: int) -> str:
    arrived = travel_odds(from_orbit(state, state.side), speed)
    rolls = next(roll for roll, chance in enumerate(arrived, 1) if chance >= 0.5)
    return f"likely turn {state.turn + rolls}"


class Calling(Tool):
    hint = "Choose what to ask for. A side has one call a turn."

    def panel(self, column: Column) -> None:
        state = self.state
        who, check = caller(state, state.side), comms(state, state.side)
        column.title(f"Call {state.hq(state.side).name}")
        if check:
            column.byline(f"{who.name if who else ''} calls", f"{percent(check.chance)} to get through")
            column.text(
                f"Two dice, {', '.join(map(str, check.modifiers))}, must reach {check.target}.",
                theme.MUTED,
                12.5,
            )
        else:
            column.byline(
                f"{who.name} calls, with no roll" if who else "No one can call: reserves only",
                "Clear channel" if who else "",
            )
        for number, call in enumerate(self.keep("requests", None, lambda: list(requests(state))), 1):
            title, detail, note, icon = self._describe(call)
            why_not = call.refusal(state)
            choose = partial(self._choose, call)
            at, _ = column.item(
                title,
                why_not or detail,
                choose,
                dim=bool(why_not),
                note="" if why_not else note,
                chip=theme.OVERSHOOT,
                tip=why_not or f"{title} (key {number})\n{self._small_print(call)}",
            )
            column.ui.key(str(number), choose)
            if isinstance(call, CallCraft):
                portrait(column.pen, state.craft[call.craft], at, 11)
            else:
                draw_icon(column.pen, icon, at, 20, theme.FAINT if why_not else theme.CREAM)
        column.y += 4
        column.buttons(Button("Cancel", lambda: self.desk.open(None), "Esc"))

    def _describe(self, call: Call) -> tuple[str, str, str, str]:
        state = self.state
        match call:
            case CallStrike():
                weapon = state.battery(state.side, call.weapon).weapon
                return (
                    weapon.name.capitalize(),
                    support_weapon(self.state.rules, weapon),
                    _arrival(state, weapon.speed) if weapon.speed else "now",
                    "strike",
                )
            case CallCraft():
                craft = state.craft[call.craft]
                load = len(call.fighters) + len(state.aboard(craft.name))
                carries = f"brings {count(load, 'reserve')}" if load else "empty, to fly fighters out"
                if craft.kind == "supply":
                    carries = "refills empty guns"
                return (
                    craft.name,
                    f"{KINDS[craft.kind]}: {carries}",
                    _arrival(state, speed_of(state, craft)),
                    "",
                )
            case Teleport():
                return (
                    "Teleporter",
                    f"Brings up to {count(state.rules.teleport.fighters, 'reserve')}",
                    "now",
                    "teleport",
                )
        return (
            "Scanner sweep",
            f"Reveals hidden enemies within {inches(state.rules.sweep.radius)}",
            "now",
            "sweep",
        )

    def _small_print(self, call: Call) -> str:
        if isinstance(call, CallStrike):
            weapon = self.state.battery(self.state.side, call.weapon).weapon
            save = signed(weapon.save)
            dice = dice_name(weapon.deviation, die_sides(self.state.rules))
            return f"Standard deviation {dice}, damage {weapon.damage}, save {save}."
        if isinstance(call, CallCraft):
            return from_orbit(self.state, self.state.side).explain("travel.roll")
        return self.state.rules.explain("teleport" if isinstance(call, Teleport) else "sweep")

    def _choose(self, call: Call) -> None:
        if reason := call.refusal(self.state):
            raise Refused(reason)
        if isinstance(call, CallCraft | Teleport) and call.fighters:
            self.desk.open(Manifest(self.desk, call))
        else:
            send(self.desk, call)


def send(desk: Desk, call: Call) -> None:
    """Make the call, or first ask for its aim point."""
    match call:
        case CallStrike() if call.aim:
            desk.open(
                StrikeAiming(
                    desk, call.weapon, lambda point, heading: replace(call, aim=point, heading=heading)
                )
            )
        case CallCraft() if call.aim:
            desk.open(PodAiming(desk, call.craft, lambda point: replace(call, aim=point)))
        case Teleport():
            desk.open(TeleportAiming(desk, listed(call.fighters), lambda point: replace(call, aim=point)))
        case CallStrike() | CallCraft():
            desk.match.give(call)
        case _:
            desk.open(Sweeping(desk))


class Manifest(Tool):
    hint = "Choose who is to come."

    def __init__(self, desk: Desk, call: CallCraft | Teleport) -> None:
        super().__init__(desk)
        self.call = call

    def _flip(self, name: str) -> None:
        names = [each.name for each in waiting(self.state, self.state.side)]
        self.call = replace(
            self.call,
            fighters=tuple(each for each in names if (each in self.call.fighters) != (each == name)),
        )

    def panel(self, column: Column) -> None:
        state, call = self.state, self.call
        craft = state.craft[call.craft] if isinstance(call, CallCraft) else None
        room = free_seats(state, craft) if craft else state.rules.teleport.fighters
        column.title(f"Load {craft.name if craft else 'the teleporter'}")
        column.byline("Reserves on the HQ ship", f"{len(call.fighters)} of {room}")
        for fighter in waiting(state, state.side):
            column.toggle(
                fighter.name,
                f"{fighter.role.capitalize()} · {arms(fighter)}",
                fighter.name in call.fighters,
                partial(self._flip, fighter.name),
            )
        column.y += 4
        go = Button(
            "Send them" if call.fighters else "Send it empty",
            partial(send, self.desk, call),
            "Enter",
            call.refusal(state),
            True,
            share=2.4,
        )
        column.buttons(go, Button("Back", lambda: self.desk.open(Calling(self.desk)), "Esc"))
