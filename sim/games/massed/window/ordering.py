"""Giving every unit its order."""

from collections.abc import Mapping
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.marks import draw_ring
from sim.draw.theme import mix
from sim.games.massed.bot import Bot
from sim.games.massed.draw.board import MassedBoard
from sim.games.massed.draw.pieces import ORDERS as LOOKS
from sim.games.massed.draw.pieces import draw_order
from sim.games.massed.draw.sight import Sight
from sim.games.massed.draw.traces import draw_reach
from sim.games.massed.rules.fighting.aiming import Arcs
from sim.games.massed.rules.fighting.sight import engagements
from sim.games.massed.rules.movement.movement import reach_of
from sim.games.massed.rules.turn.turn import Orders, ready
from sim.games.massed.rules.units import ORDERS, Order, Unit
from sim.games.massed.window.tool import Desk, Tool
from sim.table.terrain import toward
from sim.window.column import Column
from sim.window.ui import Hotspot
from sim.window.widgets import Button, card, split
from sim.words import centimetres, count

MEANS = {
    "first fire": "All stay, and shoot first",
    "advance": "All move, and shoot last",
    "charge": "All run, and may fight",
}
CHOICES = 222


class Ordering(Tool):
    hint = "Choose each unit's order, in the list or by clicking it on the table."
    lasting = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.chosen: dict[str, Order] = {}

    def units(self) -> list[Unit]:
        return list(ready(self.state, self.state.side))

    def orders(self) -> Mapping[str, Order]:
        """A unit starts with its last order, unless that was to charge, which is seldom wanted twice."""
        usual: dict[Order, Order] = {"charge": "advance"}
        return {
            each.name: self.chosen.get(each.name, usual.get(each.order, each.order)) for each in self.units()
        }

    def choose(self, order: Order, *names: str) -> None:
        self.chosen |= dict.fromkeys(names, order)
        self.desk.select(names[0])

    def choose_for_all(self, order: Order) -> None:
        self.chosen = dict.fromkeys(self.orders(), order)

    def _step(self, order: Order | None) -> None:
        """Give the selected unit an order, and select the next."""
        names = list(self.orders())
        if order:
            self.choose(order, self.desk.selected)
        self.desk.select(names[(names.index(self.desk.selected) + 1) % len(names)])

    def _suggest(self) -> None:
        if isinstance(given := Bot().decide(self.state).command, Orders):
            self.chosen = dict(given.orders)

    def update(self) -> None:
        ui = self.desk.ui
        names = list(self.orders())
        if self.desk.selected not in names:
            self.desk.selected = names[0]
        ui.key("1–3", None, "order, then next unit")
        for number, order in enumerate(ORDERS, 1):
            ui.key(str(number), partial(self._step, order))
        ui.key("Space", partial(self._step, None), "next unit")
        ui.key("Tab", partial(self._step, None))

    def pick(self, model: Unit) -> None:
        """The first click selects a unit, and each further one gives it the next order."""
        orders = self.orders()
        if model.name not in orders:
            Orders(((model.name, "advance"),)).check(self.state)
        elif model.name == self.desk.selected:
            self.choose(ORDERS[(ORDERS.index(orders[model.name]) + 1) % len(ORDERS)], model.name)
        self.desk.select(model.name)

    def targets(self, unit: Unit) -> list[Unit]:
        return self.keep(f"targets {unit.name}", None, lambda: Arcs(self.state, unit).targets)

    def sight(self) -> Sight | None:
        return self.sight_from(self.state.units[self.desk.selected])

    def panel(self, column: Column) -> None:
        state = self.state
        pen = column.pen
        orders = self.orders()
        column.title("Give your orders")
        column.byline("They stay secret until both sides have chosen.")
        column.heading("The whole army", "one click")
        for rect, order in zip(split(column.take(62, 2), [1] * len(ORDERS)), ORDERS, strict=True):
            tip = f"Give every unit this order\n{state.rules.explain('massed.orders')}"
            spot = Hotspot(f"All: {order}", rect, partial(self.choose_for_all, order), tip)
            card(column.ui, spot, set(orders.values()) == {order}, theme.RAISED)
            draw_order(pen, (rect.left + 18, rect.top + 16), 19, order)
            pen.text(order.capitalize(), (rect.left + 33, rect.top + 16), 13, bold=True)
            for index, line in enumerate(pen.wrap(MEANS[order], rect.width - 14, 11.5)):
                pen.text(line, (rect.left + 9, rect.top + 36 + 14 * index), 11.5, theme.SOFT)
        column.heading("Each unit")
        for unit in self.units():
            self._row(column, unit, orders[unit.name])

    def _row(self, column: Column, unit: Unit, chosen: Order) -> None:
        rect = column.take(35, 2)
        pen = column.pen
        ui = column.ui
        spot = Hotspot(f"Unit: {unit.name}", rect, partial(self.desk.select, unit.name))
        card(ui, spot, unit.name == self.desk.selected)
        if rect.collidepoint(ui.mouse):
            self.desk.pointed_in_list = unit.name
        targets = len(self.targets(unit))
        room = rect.width - CHOICES - 16
        note = f"{count(targets, 'target')} in reach" if targets else "nothing in reach"
        note = "in close combat" if unit.name in engagements(self.state) else note
        pen.text(unit.name, (rect.left + 10, rect.top + 11), 13, bold=True, room=room)
        pen.text(
            note, (rect.left + 10, rect.top + 26), 11.5, theme.SOFT if targets else theme.FAINT, room=room
        )
        choices = FRect(rect.right - CHOICES - 4, rect.top + 4, CHOICES, rect.height - 8)
        for part, order in zip(split(choices, [1.1, 1.05, 0.9], 3), ORDERS, strict=True):
            hovered = ui.add(Hotspot(f"{unit.name}: {order}", part, partial(self.choose, order, unit.name)))
            on = order == chosen
            pen.box(part, LOOKS[order][1] if on else mix(theme.PANEL, theme.TEXT, 0.12 if hovered else 0), 5)
            pen.text(
                order.capitalize(),
                part.center,
                12,
                theme.INK if on else theme.MUTED,
                bold=on,
                anchor="center",
            )

    def footer(self) -> list[list[Button]]:
        give = partial(self.match.give, Orders(tuple(self.orders().items())))
        suggest = Button("Suggest", self._suggest, "B", icon="bot", tip="The orders that the bot would give")
        done = Button("Give orders", give, "Enter", primary=True, share=1.6)
        return [[suggest, done] if self.desk.shows("advice") else [done]]

    def under(self, board: MassedBoard) -> None:
        orders = self.orders()
        pointed = self.desk.pointed
        unit = pointed if pointed and pointed.name in orders else self.state.units[self.desk.selected]
        order = orders[unit.name]
        if far := reach_of(self.state.rules, unit, order):
            draw_ring(board.pen, board.at(unit.centre), far * board.cm, LOOKS[order][1])
            board.note(
                centimetres(far), toward(unit.centre, unit.facing, far), LOOKS[order][1], 0, unit.facing
            )
        draw_reach(board, unit, self.targets(unit) if order != "charge" else ())
