"""The table in the middle of the window, with everything that is drawn on it."""

from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.marks import draw_dashed, draw_ring
from sim.engine.events import Event
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.markers import draw_shots_on_their_way
from sim.games.skirmish.draw.side import Cutaway, draw_cutaway
from sim.games.skirmish.draw.traces import draw_traces, draw_trails
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.victory import holder
from sim.games.skirmish.window.animation import animate, displaced
from sim.games.skirmish.window.describe import dossier
from sim.games.skirmish.window.measuring import Ruler, Sight
from sim.games.skirmish.window.tool import Desk
from sim.games.skirmish.window.tool import Tool as SkirmishTool
from sim.orbit.events import Aimed
from sim.window.log import LogRow
from sim.window.play.tool import Tool
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import Button


class TableView:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.ruler, self.sight = desk, Ruler(desk), Sight(desk)
        self.side_view = False

    def buttons(self) -> list[Button]:
        return [
            Button("Ruler", self.ruler.flip, "M", icon="ruler", on=self.ruler.on),
            Button("What a fighter sees", self.sight.flip, "S", icon="eye", on=self.sight.on),
            Button(
                "Side view",
                partial(setattr, self, "side_view", not self.side_view),
                "V",
                icon="levels",
                on=self.side_view,
            ),
        ]

    def look(self, ui: Ui, area: FRect) -> SkirmishBoard:
        """Fit the table to its area, and find what the mouse is on."""
        desk, state = self.desk, self.desk.match.shown
        desk.view.fit(area)
        board = SkirmishBoard(ui.pen, desk.view.camera, state, desk.view.cut)
        board.foes = desk.match.foes
        board.labels.avoid(*desk.covered)
        desk.pointer = desk.view.pointer(ui)
        listed = state.fighters.get(desk.pointed_in_list) or state.craft.get(desk.pointed_in_list)
        desk.pointed = (
            board.model_at(ui.mouse) if desk.pointer else listed if listed in board.models() else None
        )
        desk.pointed_in_list = ""
        return board

    def draw(
        self, ui: Ui, area: FRect, board: SkirmishBoard, tool: Tool[Skirmish], line: LogRow | None
    ) -> None:
        desk, pen, playback = self.desk, ui.pen, self.desk.match.playback
        click = self.ruler.click if self.ruler.on else tool.click
        spot = Hotspot(
            "table", area, click, "", tool.right_click, desk.view.pan, partial(desk.view.wheel, ui)
        )
        pointed = desk.pointed if desk.pointer and not self.ruler.on else None
        if isinstance(pointed, Fighter):
            spot = spot._replace(card=partial(desk.show_card, pointed))
        elif pointed and tool.tips(pointed):
            spot = spot._replace(tip=dossier(board.state, pointed))
        ui.add(spot)
        events = playback.past if playback.queue else self._about(line) if line else tool.traces()
        events = [desk.match.as_seen(each) for each in events]
        aside = line or self.ruler.on  # the tool's marks would be in the way
        holders = [holder(board.state, zone) for zone in board.state.scenario.objective.zones]
        looks = board.state.scenario, board.camera, board.cut, holders, desk.view.moving > 0
        ui.still(
            "ground", area, looks, partial(board.draw_framed_ground, area, desk.view.moving > 0), hovers=False
        )
        inset = self._inset(board.view)
        if self.side_view:
            board.labels.avoid(inset)
        with pen.clipped(board.view):
            if not aside:
                tool.under(board)
            if self.sight.on:
                self.sight.draw(board)
            if not desk.match.bots_turn:
                draw_shots_on_their_way(board, board.state.side)
            draw_trails(board, events)
            board.draw_models([desk.selected], tool.spent(), displaced(playback))
            self._ring(board, line)
            if playback.queue:
                animate(board, playback)
            if not aside:
                tool.over(board)
            if self.ruler.on:
                self.ruler.draw(board)
            draw_traces(board, events)
            if isinstance(desk.pointed, Fighter):
                board.name_fighter(desk.pointed)
            board.name_things()
            board.labels.draw()
            if self.side_view:
                self._draw_side_view(board, tool, inset)

    def _about(self, line: LogRow) -> list[Event]:
        """A log entry's event; for a part of a landing or a strike, all of it up to there."""
        if line.entry >= len(self.desk.match.entries):
            return []
        events = [beat.event for beat in self.desk.match.entries[line.entry].beats[: line.beat + 1]]
        return events if any(isinstance(each, Aimed) for each in events) else events[-1:]

    def _ring(self, board: SkirmishBoard, line: LogRow | None) -> None:
        names = {line.event.actor, line.event.target} if line and line.event else set()
        for model in board.models():
            if model.name in names or (model == self.desk.pointed and model.name != self.desk.selected):
                draw_ring(board.pen, board.at(model.at), board.radius(model) + 5, theme.CREAM)

    def _inset(self, view: FRect) -> FRect:
        """Where the side view goes: out of the mouse's way."""
        rect = FRect(0, 0, min(view.width - 16, 560), 170).move_to(midbottom=(view.centerx, view.bottom - 8))
        return (
            rect.move_to(top=view.top + 8) if rect.inflate(40, 60).collidepoint(self.desk.ui.mouse) else rect
        )

    def _draw_side_view(self, board: SkirmishBoard, tool: Tool[Skirmish], rect: FRect) -> None:
        middle = self.desk.pointer or board.camera.to_table(board.view.center)
        wanted = tool.cutaway() if isinstance(tool, SkirmishTool) else None
        cut = (self.ruler.cutaway() if self.ruler.on else wanted) or Cutaway.through(middle)
        draw_dashed(board.pen, [board.at(cut.start), board.at(cut.end)], theme.CREAM, 1.2)
        board.pen.box(rect.inflate(6, 6), theme.PANEL, 8)
        draw_cutaway(board.pen, rect, board.state, cut)
