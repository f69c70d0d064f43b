"""The table in the middle of the window, with everything that is drawn on it."""

from collections.abc import Mapping
from functools import partial

import numpy as np
from pygame import FRect

from sim.draw import theme
from sim.draw.frame import draw_frame
from sim.draw.marks import draw_tape
from sim.draw.theme import Colour
from sim.games.massed.draw.board import MassedBoard
from sim.games.massed.draw.sight import Sight, name_sight
from sim.games.massed.draw.traces import draw_traces, draw_trails
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.units import Order
from sim.games.massed.window.animation import animate, marching
from sim.games.massed.window.describe import dossier
from sim.games.massed.window.tool import Desk
from sim.games.massed.window.tool import Tool as MassedTool
from sim.table.terrain import Point, apart
from sim.window.log import LogRow
from sim.window.play.match import HUMAN
from sim.window.play.tool import Tool
from sim.window.ui import Hotspot, Ui
from sim.words import centimetres


class Ruler:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.on = False
        self.ends: list[Point] = []

    def flip(self) -> None:
        self.on = not self.on
        self.ends = []

    def pointed(self) -> list[Point]:
        """The stand under the mouse, or else the point."""
        pointer = self.desk.pointer
        unit = self.desk.pointed
        if pointer and unit:
            return [min((each.at for each in unit.alive), key=partial(apart, pointer))]
        return [pointer] if pointer else []

    def click(self) -> None:
        if len(self.ends) != 1:
            self.ends = []
        self.ends += self.pointed()

    def draw(self, board: MassedBoard) -> None:
        ends = [*self.ends, *self.pointed()][:2]
        if len(ends) == 2:
            draw_tape(board.pen, *map(board.at, ends))
            board.flag(centimetres(apart(*ends)), ends[1], clear=16, prefer=0)
            blocker = board.state.field.blocker(*np.array(ends))
            if blocker:
                board.note(f"Blocked by {blocker}", ends[1], theme.HIT, 16)
            else:
                board.note("Clear view", ends[1], theme.ON_TARGET, 16)


class TableView:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.ruler = Ruler(desk)

    def orders(self, tool: Tool[Massed]) -> Mapping[str, Order | None]:
        """In place of the units' orders: the player's choices, and None for those that are secret."""
        match = self.desk.match
        state = self.desk.match.shown
        if state.phase != "orders" and (match.playback.queue or state.turn):
            return {}
        own = match.viewer if HUMAN in match.players else None
        chosen = tool.orders() if isinstance(tool, MassedTool) else {}
        known = {
            each.name
            for each in state.on_table
            if each.falling_back or (each.side == own and own < state.side)
        }
        return {name: chosen.get(name) for name in state.units if name not in known}

    def look(self, ui: Ui, area: FRect) -> None:
        """Fit the table to its area, and find what the mouse is on."""
        desk = self.desk
        state = self.desk.match.shown
        desk.view.fit(area)
        self.board = MassedBoard(ui.pen, desk.view.camera, state)
        self.board.foes = desk.match.foes
        self.board.labels.avoid(*desk.covered)
        desk.pointer = desk.view.pointer(ui)
        listed = next((each for each in state.on_table if each.name == desk.pointed_in_list), None)
        desk.pointed = self.board.unit_at(ui.mouse) if desk.pointer else listed
        desk.pointed_in_list = ""

    def draw(self, ui: Ui, area: FRect, tool: Tool[Massed], line: LogRow | None) -> None:
        desk = self.desk
        board = self.board
        playback = self.desk.match.playback
        tipped = desk.pointed if desk.pointer and not self.ruler.on else None
        tip = dossier(board.state, tipped) if tipped and tool.tips(tipped) else ""
        click = self.ruler.click if self.ruler.on else tool.click
        ui.add(
            Hotspot("table", area, click, tip, tool.right_click, desk.view.pan, partial(desk.view.wheel, ui))
        )
        events = playback.past if playback.queue else [line.event] if line and line.event else tool.traces()
        events = [desk.match.as_seen(each) for each in events]
        aside = line or self.ruler.on or playback.queue  # the tool's marks would be in the way
        named = (line.event.actor, line.event.target) if line and line.event else (desk.selected,)
        lit = dict(tool.lit()) if isinstance(tool, MassedTool) and not aside else {}
        lit |= dict.fromkeys(named, theme.CREAM)
        spent = tool.spent()
        away = marching(playback)
        sight = tool.sight() if isinstance(tool, MassedTool) and not aside else None
        looks = board.state.units, board.camera, desk.view.moving > 0, lit, spent, away, sight
        ui.still(
            "units", area, looks, partial(self._draw_units, ui, area, lit, spent, away, sight), hovers=False
        )
        with ui.pen.clipped(board.view):
            if desk.pointed and desk.pointed.name not in (*named, away):
                board.outline(desk.pointed, theme.CREAM, 0.12)
            draw_trails(board, events)
            if not aside:
                tool.under(board)
            if playback.queue:
                animate(board, playback)
            if not aside:
                tool.over(board)
            if self.ruler.on:
                self.ruler.draw(board)
            board.draw_tags(spent, away, self.orders(tool))
            draw_traces(board, events)
            board.name_things()
            if sight and desk.view.moving <= 0:
                name_sight(board.labels, board.camera, sight)
            board.labels.draw()

    def _draw_units(
        self, ui: Ui, area: FRect, lit: Mapping[str, Colour], spent: list[str], away: str, sight: Sight | None
    ) -> None:
        board = self.board
        ui.pen.box(area, theme.BACKDROP)
        with ui.pen.clipped(board.view):
            board.draw_ground(self.desk.view.moving > 0, sight)
            board.draw_units(lit, spent, away)
        draw_frame(ui.pen, board.camera)
