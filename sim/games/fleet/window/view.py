"""The fleet action on the game screen: which tool each decision calls for, and the map."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from pygame import FRect

from sim.draw import theme
from sim.engine.events import Event
from sim.engine.history import Entry
from sim.engine.players import USUAL_TEMPERAMENT
from sim.frozen import replace
from sim.games.fleet.draw.chart import Chart
from sim.games.fleet.draw.starmap import Starmap
from sim.games.fleet.rules.events import BattleEnded, Closed, Destroyed, Jumped, Taken
from sim.games.fleet.rules.gunnery import Fire
from sim.games.fleet.rules.referee import Ruling
from sim.games.fleet.rules.rounds import Done
from sim.games.fleet.rules.ships import level
from sim.games.fleet.rules.state import REFIT, Fleet
from sim.games.fleet.window import animation
from sim.games.fleet.window.charts import moving_chart
from sim.games.fleet.window.describe import dossier
from sim.games.fleet.window.gunnery import Gunnery
from sim.games.fleet.window.piloting import Piloting
from sim.games.fleet.window.refereeing import Refereeing
from sim.games.fleet.window.refitting import RefitOver, Refitting, draw_refit
from sim.games.fleet.window.roster import Roster
from sim.games.fleet.window.setup import Setup
from sim.games.fleet.window.stage import FleetStage
from sim.games.fleet.window.tool import Desk
from sim.lessons.cues import Cue
from sim.table.terrain import Point
from sim.window.column import Column
from sim.window.log import LogRow
from sim.window.play import view
from sim.window.play.announcing import draw_banner
from sim.window.play.match import Match
from sim.window.play.tool import Tool
from sim.window.play.view import Screens
from sim.window.playback import SETTLED, ease
from sim.window.shell import Shell
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import Button
from sim.words import find


class FleetView(view.View[Fleet]):
    desk: Desk
    setup = Setup
    about = (
        "Each round the side with the initiative goes first. Jumps, power and boarding fights resolve by "
        "themselves; then each ship has one piloting action and one shot. Ships not engaged may then "
        "bombard. Only the rows count: where a ship stands within its row means nothing."
    )
    keys: ClassVar = {
        "Playing": {
            "Click": "choose a ship, a row or a target",
            "Enter": "fire, ram, board, grapple or dock",
            "1–4": "which of those, once a ship is clicked",
            "H": "hold station",
            "J": "plot a jump",
            "F": "fire at will; leave a refit to the engineers",
            "E": "end the phase",
            "Space": "next ship; skip the animation",
        },
        "Looking": {"Point": "at a row, for the chances to hit from there"},
    }
    duration = staticmethod(animation.duration)

    def __init__(self, shell: Shell, match: Match[Fleet]) -> None:
        self.desk = Desk(shell, match)
        self.area = FRect()
        self._charts: list[tuple[Fleet, tuple[str, ...], Chart]] = []
        self._delegating = False

    def tool_for(self, state: Fleet) -> Tool[Fleet]:
        if state.now == "piloting":
            return Piloting(self.desk)
        return Refitting(self.desk) if state.now == REFIT else Gunnery(self.desk)

    def ending(self, buttons: Callable[[], list[list[Button]]]) -> Tool[Fleet]:
        if self.desk.match.state.now == REFIT:
            return RefitOver(self.desk, buttons)
        return super().ending(buttons)

    def draw_top(self, ui: Ui, state: Fleet, bot: bool, buttons: Sequence[Button]) -> None:
        """The end of a refit is not the end of a game."""
        super().draw_top(ui, replace(state, result=None) if state.now == REFIT else state, bot, buttons)

    def chart(self, state: Fleet, meeting: tuple[str, ...] = ()) -> Chart:
        for known, met, chart in self._charts:
            if known.ships is state.ships and met == meeting and chart.rect == self.area:
                return chart
        chart = Chart.of(state, self.area, meeting)
        self._charts = [(state, meeting, chart), *self._charts[:5]]
        return chart

    def changed(self, entry: Entry[Fleet] | None) -> None:
        desk = self.desk
        state = self.desk.match.state
        if entry and isinstance(entry.command, Ruling):
            return
        desk.open(None)
        ship = state.ships.get(desk.selected)
        # An order that is no action leaves its ship selected, to be given another.
        waiting = ship and ship.powered and state.now == "piloting" and not ship.piloted
        if not entry or not entry.human or isinstance(entry.command, Done | Fire) or not waiting:
            desk.selected = ""
        if not entry or desk.delegated != desk.decision:
            desk.delegated = None
            self._delegating = False

    def tick(self, seconds: float) -> bool:
        desk = self.desk
        match = self.desk.match
        if desk.delegated != desk.decision or match.pending or desk.opened:
            return False
        if not match.playback.queue:
            command, reason = match.bots[USUAL_TEMPERAMENT].decide(match.state)
            if isinstance(command, Done) and match.state.now == REFIT:
                desk.delegated = None
                self._delegating = False
            else:
                # Only the first counts as the player's, so that one undo takes them all back.
                first = not self._delegating
                self._delegating = True
                match.give(command, reason, human=first)
        return True

    def look(self, ui: Ui, area: FRect) -> None:
        desk = self.desk
        playback = self.desk.match.playback
        self.area = area
        state = desk.match.shown
        parting = len(playback.queue) == 1
        chart = moving_chart(self.chart, state, playback, parting) if playback.queue else self.chart(state)
        if playback.queue and playback.progress >= SETTLED:
            beat = playback.queue[0]
            state = state if isinstance(beat.event, Destroyed | Jumped) else beat.state
        self.board = Starmap(ui.pen, chart, state)
        self.board.labels.avoid(*desk.covered)
        on_map = ui.hovered is not None and ui.hovered.name == "map" and area.collidepoint(ui.mouse)
        listed = state.ships.get(desk.pointed_in_list) or state.sites.get(desk.pointed_in_list)
        desk.pointed = self.board.model_at(ui.mouse) if on_map else listed
        desk.level = chart.level_at(ui.mouse) if on_map else None
        desk.pointed_in_list = ""

    def draw(self, ui: Ui, area: FRect, tool: Tool[Fleet], line: LogRow | None) -> None:
        desk = self.desk
        board = self.board
        playback = self.desk.match.playback
        if desk.match.shown.now == REFIT:
            board.draw_sky()
            draw_refit(ui, area, desk, tool)
            return
        tipped = desk.pointed if desk.level is not None and not playback.queue else None
        tip = dossier(board.state, tipped) if tipped and tool.tips(tipped) else ""
        ui.add(Hotspot("map", area, tool.click, tip, tool.right_click))
        if playback.queue:
            events: Sequence[Event] = [*playback.past]
        else:
            events = [line.event] if line and line.event else tool.traces()
        beat = playback.queue[0] if playback.queue and not playback.held else None
        gone = beat.state.ships.get(beat.event.target or beat.event.actor) if beat else None
        fading = (gone.name, 1 - ease(playback.progress, 0, 0.5)) if gone and not gone.exposed else ("", 1.0)
        lit = tool.lit() if isinstance(tool, Piloting) and not line else {}
        spent = tool.spent()
        displaced = animation.displaced(beat.event) if beat else ()

        def draw_still() -> None:
            board.draw_space(lit)
            board.draw_trails(events)
            board.draw_models(desk.selected, spent, fading, displaced)
            board.draw_losses(events)

        with ui.pen.clipped(area):
            looks = board.state, board.chart, lit, events, desk.selected, spent, fading, displaced
            ui.still("space", area, looks, draw_still, hovers=False)
            self._point_out(line)
            if beat:
                animation.animate(board, desk.match.as_seen(beat.event), playback.progress)
            if not line and not (
                beat and isinstance(beat.event, Destroyed | Taken)
            ):  # those have words to read
                tool.over(board)
            board.labels.draw()
            if beat and isinstance(beat.event, BattleEnded):
                said = beat.event.line
                draw_banner(ui.pen, area, f"{said.title}: {said.verdict}", theme.TEXT, area.centery)

    def _point_out(self, line: LogRow | None) -> None:
        names = {line.event.actor, line.event.target} if line and line.event else set()
        for model in self.board.models:
            if model.name in names or (model is self.desk.pointed and model.name != self.desk.selected):
                self.board.frame(model, theme.CREAM if names else theme.MUTED)

    def fill_roster(self, column: Column, tool: Tool[Fleet]) -> None:
        match = self.desk.match
        Roster(self.desk, column, match.shown, tool.pick, tool.spent()).draw(match.viewer)

    def milestone(self, events: Sequence[Event]) -> Event | None:
        return next(
            (each for each in events if isinstance(each, BattleEnded | Destroyed | Taken | Closed)), None
        )

    def referee(self) -> Tool[Fleet]:
        return Refereeing(self.desk)

    def locate(self, point: str | Point, events: Sequence[Event]) -> FRect | None:
        chart = self.board.chart
        if not isinstance(point, str) or self.board.state.now == REFIT:
            return None
        rows = {level(su).removeprefix("the "): row for su, row in chart.rows.items()}
        if row := find(point, rows):
            return rows[row].inflate(-chart.rect.width * 0.8, -6)
        event = Cue(point).first(events)
        name = find(
            (event.target or event.actor) if event else point, [each.name for each in self.board.models]
        )
        return chart.cell(self.board.state.model(name)) if name else None

    def crowd(self) -> list[Point]:
        if self.board.state.now == REFIT:
            return [(self.area.centerx, self.area.top + 80), (self.area.left + 120, self.area.top + 80)]
        return list(self.board.chart.spots.values())


SCREENS = Screens(FleetView, stage=FleetStage)
