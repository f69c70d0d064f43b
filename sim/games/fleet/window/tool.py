"""What a fleet action's tools share, beyond any game's."""

from collections.abc import Sequence
from functools import partial

from sim.games.fleet.rules.boarding import CastOff
from sim.games.fleet.rules.orders import Allow, Launching, Plot, PowerDown, PowerUp
from sim.games.fleet.rules.rounds import Done
from sim.games.fleet.rules.ships import Ship, Site
from sim.games.fleet.rules.state import Fleet
from sim.window.column import Column
from sim.window.play import tool
from sim.window.widgets import Button


class Desk(tool.Desk[Fleet]):
    pointed: Ship | Site | None
    level: int | None = None  # the row under the mouse
    delegated: object = None  # the decision that the player has left to the crews

    @property
    def decision(self) -> object:
        state = self.match.state
        return state.turn, state.side, state.decision


class Tool(tool.Tool[Fleet]):
    desk: Desk

    def ready(self) -> Sequence[Ship | Site]:
        """Those that have yet to act."""
        return []

    def model(self) -> Ship | Site | None:
        return self.state.ships.get(self.desk.selected) or self.state.sites.get(self.desk.selected)

    def update(self) -> None:
        model = self.model()
        if not model or model.side != self.state.side:
            self.desk.selected = next((each.name for each in self.ready()), "")

    def next_model(self) -> None:
        names = [each.name for each in self.ready()]
        if names:
            after = names.index(self.desk.selected) + 1 if self.desk.selected in names else 0
            self.desk.select(names[after % len(names)])

    def last_buttons(self) -> list[Button]:
        alone = None if any(each.name != self.desk.selected for each in self.ready()) else "No other is left."
        return [
            Button("Next", self.next_model, "Space", alone),
            self.order(f"End {self.state.now}", Done(), "E", share=1.5),
        ]

    def delegate(self, label: str, tip: str) -> Button:
        return Button(label, partial(setattr, self.desk, "delegated", self.desk.decision), "F", tip=tip)

    def show_orders(self, column: Column, ship: Ship) -> None:
        """Those that cost no action."""
        if not self.desk.shows("orders"):
            return
        name = ship.name
        state = self.state
        explain = self.state.rules.explain
        jump = "Stay" if ship.jumping else "Jump out"
        power = PowerUp(name) if ship.off else PowerDown(name)
        row = [
            self.order(jump, Plot(name, not ship.jumping), "J", on=ship.jumping, tip=explain("fleet.jump")),
            self.order("Power up" if ship.off else "Power down", power, tip=explain("grapple.dead")),
        ]
        if ship.wings:
            row.append(
                self.order(
                    "Hold wings",
                    Launching(name, not ship.launching),
                    on=not ship.launching,
                    tip=explain("fleet.launch"),
                )
            )
        column.buttons(*row, height=28)
        for other in dict.fromkeys(
            [*(each.name for each in state.held(ship)), *filter(None, [ship.boarding])]
        ):
            held = state.ships[other]
            row = [self.order(f"Cast off {other}", CastOff(name, other))]
            if held.off and held.side != ship.side:
                row.append(self.order("Let it power up", Allow(other, not held.allowed), on=held.allowed))
            column.buttons(*row, height=28)
