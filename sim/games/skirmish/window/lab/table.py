"""The lab's table, where the aim point, the objective and the fighters are dragged."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import isnan
from typing import Any

from pygame import FRect

from sim.draw import theme
from sim.draw.areas import draw_area
from sim.draw.marks import draw_ring
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.lab_map import Layer, Scene, draw_scene
from sim.games.skirmish.lab.figures import scored
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.placing import can_stand, room_for
from sim.games.skirmish.window.describe import dossier
from sim.games.skirmish.window.lab.bench import Bench
from sim.table.grid import grid_of
from sim.table.terrain import Point, Spot
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import segments

RULER, MARGIN, STRIP, GRIP = 30, 18, 42, 13


def draw_layers(ui: Ui, rect: FRect, bench: Bench, scene: Scene) -> None:
    layers: dict[Layer, str] = {
        "scatter": "Scatter",
        "touchdown": "Where it ends up",
        "best": "Best LZ" if scene.plan.ship else "Best aim point",
    }
    if scene.plan.is_strike:
        del layers["touchdown"]
    choose, names = partial(setattr, bench, "layer"), list(layers)
    segments(ui, FRect(0, 0, 440, 30).move_to(center=rect.center), "Map", layers, scene.layer, choose)
    ui.key("M", partial(choose, names[(names.index(scene.layer) + 1) % len(names)]), "map")
    ui.key("B", partial(choose, "scatter" if scene.layer == "best" else "best"))


class LabTable:
    def __init__(self, bench: Bench) -> None:
        self.bench, self.ui, self.view = bench, bench.shell.ui, bench.view

    def draw(self, area: FRect, scene: Scene) -> None:
        ui, pen, view = self.ui, self.ui.pen, self.view
        top = area.top + STRIP + RULER - 6
        view.place(FRect(area.left + RULER, top, area.width - RULER - MARGIN, area.bottom - top - 10))
        board = SkirmishBoard(pen, view.camera, scene.plan.state, view.cut)
        looks = scene.plan.state.scenario, board.camera, board.cut, view.moving > 0, self.bench.setup.fighters
        ui.still(
            "lab ground", area, looks, partial(board.draw_framed_ground, area, view.moving > 0), hovers=False
        )
        # With the whole table in view there is nothing to pan, so a drag anywhere moves the aim point.
        drag = view.pan if view.camera.zoom > 1 else self._drag_aim
        ui.add(Hotspot("table", board.view, self._click, "", None, drag, partial(view.wheel, ui)))
        draw_layers(ui, FRect(area.left, area.top + 3, area.width, STRIP), self.bench, scene)
        with pen.clipped(board.view):
            refused = self.bench.refusal and (scene.odds is None or (ui.dragging and self._on_aim()))
            if refused and scene.plan.ship and scene.layer != "best":
                clear = room_for(scene.plan.state, scene.plan.ship).region.geometry
                draw_area(pen, board.camera, clear, theme.ON_TARGET, 0.16)
            if refused:
                board.labels.say(self.bench.refusal, board.at(self.bench.aim))
            draw_scene(board, scene)
            self._add_grips(board, scene)
            self._read_map(board, scene)
            board.labels.draw()

    def _add_grips(self, board: SkirmishBoard, scene: Scene) -> None:
        def grip(
            name: str, at: Point | Spot, radius: float, drag: Callable[[Point], object], **more: Any
        ) -> None:
            rect = FRect(0, 0, 2 * radius, 2 * radius).move_to(center=board.at(at))
            if self.ui.add(Hotspot(name, rect, self._click, drag=drag, **more)):
                draw_ring(board.pen, rect.center, radius + 4, theme.CREAM)

        plan = scene.plan
        if scene.odds and isinstance(plan.load, Craft):
            grip("Aim point", scene.odds.aim, board.radius(plan.load), self._drag_aim)
        for fighter in (each for each in plan.state.on_table if each.at[2] <= board.cut):
            grip(
                fighter.name,
                fighter.at,
                board.token,
                partial(self._drag_fighter, fighter.name),
                tip=f"{dossier(plan.state, fighter)}\nDrag to move; right-click to remove.",
                right_click=partial(self._remove, fighter.name),
            )
        if scene.odds and plan.is_strike:
            grip("Aim point", scene.odds.aim, GRIP, self._drag_aim)
        elif plan.goal == "near" and not plan.is_strike:
            grip(
                "Objective", plan.objective, GRIP, self._drag_objective, tip="The objective. Drag to move it."
            )

    def _read_map(self, board: SkirmishBoard, scene: Scene) -> None:
        """The best-LZ map's value under the mouse."""
        if scene.survey and (point := self.view.pointer(self.ui)):
            step = grid_of(board.state.table).step
            if not isnan(score := scene.survey.scores[round(point[0] / step), round(point[1] / step)]):
                board.note(
                    str(scored(scene.plan, score)._replace(approximate=True)), point, theme.TEXT, 8, 45
                )

    def _pointer(self) -> Point:
        return self.bench.on_table(self.view.camera.to_table(self.ui.mouse))

    def _on_aim(self) -> bool:
        return self.bench.aim == self._pointer()

    def _click(self) -> None:
        if reason := self.bench.aim_at(self._pointer()):
            moved = " This is the nearest clear LZ." if self.bench.odds else ""
            self.bench.shell.notify(reason + moved, theme.OBSTRUCTED)

    def _drag_aim(self, by: Point) -> None:
        if not self._on_aim():
            self.bench.aim_at(self._pointer())

    def _drag_objective(self, by: Point) -> None:
        self.bench.use(replace(self.bench.setup, objective=self._pointer()))

    def _drag_fighter(self, name: str, by: Point) -> None:
        """It waits at its last good spot while the mouse is over a bad one."""
        state, spots = self.bench.plan.state, self.view.spots(self._pointer(), self.ui.shift)
        fighter = state.fighters[name]
        if at := next((each for each in spots if can_stand(state, fighter, each)), None):
            self.bench.use(self.bench.setup.placed(replace(fighter, at=at)))

    def _remove(self, name: str) -> None:
        self.bench.use(self.bench.setup.without(name))
