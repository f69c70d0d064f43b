"""Moving a unit as a whole, or charging with it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sim.draw import theme
from sim.draw.marks import draw_path, draw_ring
from sim.draw.theme import Colour, side_ink
from sim.errors import Refused
from sim.games.massed.draw.board import MassedBoard
from sim.games.massed.draw.pieces import ORDERS
from sim.games.massed.draw.sight import Sight
from sim.games.massed.draw.traces import draw_reach, middle_path
from sim.games.massed.odds import expected_losses
from sim.games.massed.rules.fighting.aiming import exchange
from sim.games.massed.rules.fighting.sight import in_contact
from sim.games.massed.rules.movement.marching import March
from sim.games.massed.rules.movement.movement import Charge, Move, reach_of
from sim.games.massed.rules.turn.victory import stands_near
from sim.games.massed.rules.units import Unit
from sim.games.massed.window.describe import cover_of
from sim.games.massed.window.tool import Activating, Desk
from sim.table.terrain import apart, bearing_to, toward
from sim.window.column import Column
from sim.window.widgets import Button
from sim.words import centimetres, count

WHEEL = 15
MOST_RANKS = 4


class Preview(NamedTuple):
    command: Move | Charge | None  # None is standing still
    unit: Unit  # as it would then be
    going: March | None = None
    refusal: str = ""


class Moving(Activating):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.forms: dict[str, tuple[float, int]] = {}  # the facing and ranks chosen for a unit
        self._looking: Unit | None = None  # the unit, placed where the mouse last rested

    @property
    def form(self) -> tuple[float, int]:
        return self.forms.get(self.unit.name, (self.unit.facing, self.unit.ranks))

    def wheel(self, by: float) -> None:
        self.forms[self.unit.name] = (round((self.form[0] + by) / WHEEL) * WHEEL) % 360, self.form[1]

    def next_ranks(self) -> None:
        self.forms[self.unit.name] = self.form[0], self.form[1] % min(MOST_RANKS, self.unit.models) + 1

    def right_click(self) -> None:
        if self.desk.pointer:
            self.wheel(bearing_to(self.unit.centre, self.desk.pointer) - self.form[0])

    def command(self) -> Move | Charge | None:
        """What a click would do. A point beyond the unit's move stands for as far as it can go that way."""
        unit = self.unit
        pointed = self.desk.pointed
        to = self.desk.pointer
        if pointed and pointed.side != unit.side and unit.order == "charge":
            return Charge(unit.name, pointed.name)
        if to is None or (pointed and pointed.name != unit.name and pointed in self.ready()):
            return None
        far = reach_of(self.state.rules, unit)
        if apart(unit.centre, to) > far:
            to = toward(unit.centre, bearing_to(unit.centre, to), far)
        return Move(unit.name, to, *self.form)

    def preview(self) -> Preview:
        command = self.command()
        unit = self.unit

        def work() -> Preview:
            if command is None:
                return Preview(None, unit)
            try:
                going = command.plan(self.state)
            except Refused as refused:
                return Preview(command, unit, refusal=str(refused))
            return Preview(command, replace(unit.at(going.ends), facing=self.form[0]), going)

        return self.keep("preview", (command, unit.name), work)

    def exchange(self) -> dict[str, tuple[int, int]]:
        seen = self.preview()
        return self.keep("exchange", (seen.command, seen.unit.name), partial(exchange, self.state, seen.unit))

    def update(self) -> None:
        super().update()
        charging = self.unit.order == "charge"
        self.hint = "Click where the unit should go" + (", or an enemy to charge." if charging else ".")
        self.desk.ui.key("Right click", None, "face that way")

    def click(self) -> None:
        if command := self.command():
            self.match.give(command)
        else:
            super().click()

    def aim(self, enemy: Unit) -> None:
        self.match.give(Charge(self.unit.name, enemy.name))

    def tips(self, model: Unit) -> bool:
        return model.name != self.unit.name and not isinstance(self.command(), Charge)

    def lit(self) -> Mapping[str, Colour]:
        if self.unit.order != "charge":
            return {}
        state = self.state
        name = self.unit.name
        able = (
            each.name for each in state.deployed(1 - state.side) if not Charge(name, each.name).refusal(state)
        )
        return self.keep("chargeable", name, lambda: dict.fromkeys(able, theme.HIT))

    def sight(self) -> Sight | None:
        """From where the unit would stand. It is slow to work out, so it waits for the mouse to rest."""
        if self._looking is None or self._looking.name != self.unit.name:
            self._looking = self.unit
        elif self.desk.resting:
            self._looking = self.preview().unit
        return self.sight_from(self._looking)

    def panel(self, column: Column) -> None:
        unit = self.unit
        seen = self.preview()
        far = centimetres(reach_of(self.state.rules, unit))
        about = (
            f"Charge: up to {far}, and no shot"
            if unit.order == "charge"
            else f"Advance: up to {far}, then fire"
        )
        self.introduce(column, f"Move {unit.name}", about)
        column.buttons(
            Button("Wheel left", partial(self.wheel, -WHEEL), "Q"),
            Button("Wheel right", partial(self.wheel, WHEEL), "W"),
            Button(count(min(self.form[1], unit.models), "rank"), self.next_ranks, "R", share=0.85),
        )
        if isinstance(seen.command, Charge) and seen.going:
            self._show_charge(column, seen.unit, self.state.units[seen.command.target])
        else:
            self._show_place(column, seen)
        self.tell_passed_over(column)

    def _show_place(self, column: Column, seen: Preview) -> None:
        state = self.state
        unit = seen.unit
        fire = self.exchange().values()
        moved = centimetres(apart(self.unit.centre, unit.centre)) if seen.going else ""
        column.heading("If it goes there" if seen.going else "Where it stands", moved)
        column.figure("Cover", cover_of(state, unit).capitalize() or "None")
        near = [(stands_near(state, unit, each), each.name) for each in state.scenario.objectives]
        if near:
            many, name = max(near)
            column.figure("Objective", f"{many} at {name}" if many else "None")
        targets = sum(bool(given) for given, _ in fire)
        column.figure(
            "Enemies that it could shoot",
            str(targets),
            side_ink(unit.side),
            "next turn" if unit.order == "charge" else "",
        )
        column.figure(
            "Enemy dice that reach it", str(sum(taken for _, taken in fire)), side_ink(1 - unit.side)
        )

    def _losses(self, unit: Unit) -> dict[str, float]:
        after = replace(self.state, units={**self.state.units, unit.name: unit})
        return self.keep("losses", self.command(), partial(expected_losses, after))

    def _show_charge(self, column: Column, unit: Unit, target: Unit) -> None:
        losses = self._losses(unit)
        arrived = in_contact(self.state, unit, target)
        column.heading(f"If it charges {target.name}", "before any first fire")
        column.figure("Stands that reach it", f"{arrived} of {unit.models}")
        column.figure("Assault factors", f"{unit.kind.assault} against {target.kind.assault}")
        column.figure("Expected enemy losses", f"{losses[target.name]:.1f}", side_ink(target.side))
        column.figure("Expected own losses", f"{losses[unit.name]:.1f}", side_ink(unit.side))

    def footer(self) -> list[list[Button]]:
        if not self.desk.shows("advice"):
            return [self.holding()]
        return [[*self.holding(), self.at_will("Move all")]]

    def under(self, board: MassedBoard) -> None:
        unit = self.unit
        seen = self.preview()
        far = reach_of(self.state.rules, unit)
        colour = ORDERS[unit.order][1]
        draw_ring(board.pen, board.at(unit.centre), far * board.cm, colour)
        if isinstance(seen.command, Move) and unit.order == "advance":
            reached = (self.state.units[name] for name, (given, _) in self.exchange().items() if given)
            draw_reach(board, seen.unit, reached)
        if seen.going:
            draw_path(board.pen, [board.at(each) for each in middle_path(seen.going.paths)], colour)

    def over(self, board: MassedBoard) -> None:
        seen = self.preview()
        if seen.refusal and isinstance(seen.command, Move | Charge):
            at = (
                seen.command.to
                if isinstance(seen.command, Move)
                else self.state.units[seen.command.target].centre
            )
            board.labels.say(seen.refusal, board.at(at))
        elif seen.going:
            board.draw_ghost(seen.unit)
            if isinstance(seen.command, Charge):
                losses = self._losses(seen.unit)
                text = f"Charge: kills {losses[seen.command.target]:.1f}, loses {losses[seen.unit.name]:.1f}"
                board.flag(text, seen.unit.centre, theme.HIT, 2 * board.token)
            else:
                text = centimetres(apart(self.unit.centre, seen.unit.centre))
                if cover := cover_of(self.state, seen.unit):
                    text += f" · {cover}"
                board.flag(text, seen.unit.centre, clear=board.token, prefer=seen.unit.facing)
