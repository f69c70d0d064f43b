"""The editor's table: picking things up, their grips, and the marks of faults and the survey."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import get_args

import pygame
import shapely
from pygame import FRect

from sim.draw import theme
from sim.draw.areas import draw_area
from sim.draw.frame import draw_frame
from sim.draw.icons import draw_icon
from sim.draw.marks import draw_ring
from sim.errors import Refused
from sim.files.editing import outlines
from sim.files.editing.things import Sort, Thing, middle_of
from sim.table.terrain import Point, apart, toward
from sim.window.editor.canvas import Canvas, Painted
from sim.window.editor.gestures import Boxing, Gesture, Moving, Reshaping, Turning, angle_of
from sim.window.editor.hooks import Survey
from sim.window.editor.sprites import draw_outline
from sim.window.editor.work import Work
from sim.window.latest import Latest
from sim.window.ui import Hotspot

RULER, MARGIN = 30, 26
SLACK = {"model": 7, "ladder": 6}  # points by which the mouse may miss; anything else, 3
GRIP, STALK, MOST_GRIPS = 9, 26, 120


class EditorTable:
    def __init__(self, work: Work) -> None:
        self.work, self.ui, self.canvas = work, work.shell.ui, Canvas(work)
        self.gesture: Gesture | None = None
        self.survey, self.show_survey = Latest[Survey](work.shell), True
        self._cancelled = False

    @property
    def pointer(self) -> Point:
        return self.work.view.camera.to_table(self.ui.mouse)

    def under(self, point: Point) -> list[Thing]:
        """The topmost first. A zone counts as lowest except at its edge, so that what is in it can be had."""
        work, at, inch = self.work, shapely.Point(point), self.work.view.camera.inch
        away = (shapely.distance([at, *(each.shape for each in work.things)], at) * inch)[1:]
        found = [
            each
            for each, gap in zip(work.things, away, strict=True)
            if gap <= SLACK.get(each.sort, 3) and each.base <= work.view.cut
        ]

        def rank(thing: Thing) -> tuple[float, float, float]:
            on_edge = thing.sort == "zone" and thing.shape.boundary.distance(at) * inch <= 3
            near = -thing.shape.centroid.distance(at) if thing.sort == "model" else thing.top
            return get_args(Sort).index(thing.sort) + 1.5 * on_edge, near, -thing.shape.area

        return sorted(found, key=rank, reverse=True)

    def draw(self, area: FRect) -> None:
        ui, work, view = self.ui, self.work, self.work.view
        if not ui.dragging:  # another button may have cut a drag short
            self.gesture, self._cancelled = None, False
        view.place(
            FRect(
                area.left + RULER, area.top + RULER - 6, area.width - RULER - MARGIN, area.height - RULER - 4
            )
        )
        painted, survey = self.canvas.ask(ui.pen), work.forces.survey()
        if survey and self.canvas.latest.fresh:
            self.survey.get(*survey)
        found = self.survey.value
        looks = (
            work.review,
            view.camera,
            view.cut,
            painted,
            self.survey.fresh,
            id(found),
            self.show_survey,
            self.gesture,
        )
        ui.still("editor ground", area, looks, partial(self._draw_ground, area, painted, found), hovers=False)
        wheel = partial(view.wheel, ui)
        ui.add(Hotspot("table", area, self._click, "", self._right_click, self._drag, wheel, self._drop))
        over = ui.hovered is not None and ui.hovered.name == "table" and area.collidepoint(ui.mouse)
        with ui.pen.clipped(area):
            if self.gesture:
                self.gesture.draw(ui.pen)
            elif work.tool:
                work.tool.draw(ui.pen, self.pointer if over and not work.shell.dialog else None)
            else:
                for thing in self.under(self.pointer)[:1] if over and not ui.dragging else ():
                    self._mark(thing, theme.SOFT, dashed=True)
                self._draw_selection()

    def _draw_ground(self, area: FRect, painted: Painted | None, found: Survey | None) -> None:
        work, pen, camera = self.work, self.ui.pen, self.work.view.camera
        lifted = {each.address for each in self.gesture.lifted} if self.gesture else set()
        pen.box(area, theme.BACKDROP)
        with pen.clipped(camera.rect.clip(camera.table_rect)):
            self.canvas.draw(pen, painted, lifted)
            if found and self.show_survey:
                draw_area(pen, camera, found.clear, theme.ON_TARGET, 0.09)
            work.forces.draw(pen, lifted)
            for at in found.cut_off if found and not self.gesture else ():
                if at[2] <= work.view.cut and work.table.highest(at).height >= at[2]:
                    pen.chip("no way up", camera.to_screen(at), theme.INK, theme.OBSTRUCTED, 10.5)
        draw_frame(pen, camera)
        with pen.clipped(camera.rect):
            for address in dict.fromkeys(fault.address for fault in work.review.faults):
                if (thing := work.at.get(address)) and address not in lifted and not thing.shape.is_empty:
                    self._mark(thing, theme.HIT)
                    x, y = camera.to_screen(thing.shape.bounds[2:])
                    corner = (x + 9, y - 9) if thing.sort in ("model", "ladder") else (x, y)
                    pen.disc(corner, 10, theme.INK)
                    draw_icon(pen, "warning", (corner[0], corner[1] - 1), 13, theme.HIT)

    def _mark(self, thing: Thing, colour: theme.Colour, dashed: bool = False) -> None:
        camera = self.work.view.camera
        if thing.sort == "ladder" or (thing.sort == "model" and thing.shape.area * camera.inch**2 < 700):
            for at in outlines.points_of(thing.entry):
                draw_ring(self.ui.pen, camera.to_screen(at), 17, colour, dashed=dashed)
        elif not thing.shape.is_empty:
            draw_outline(self.ui.pen, camera, thing.shape, colour, dashed)

    def _draw_selection(self) -> None:
        work, pen, screen = self.work, self.ui.pen, self.work.view.camera.to_screen
        chosen = [each for each in work.chosen if not each.shape.is_empty]
        for thing in chosen:
            self._mark(thing, theme.ACCENT)
        if not chosen or (len(chosen) == 1 and not chosen[0].turns):
            return
        about, angle = middle_of(chosen), angle_of(chosen)
        corners = shapely.get_coordinates([each.shape for each in chosen]) - about
        reach = max(float((corners @ toward((0, 0), angle, 1)).max()), 17 / work.view.camera.inch)
        foot, knob = (
            screen(toward(about, angle, reach + more / work.view.camera.inch)) for more in (0, STALK)
        )
        pen.line(foot, knob, theme.INK, 4)
        pen.line(foot, knob, theme.ACCENT, 1.5)
        self._grip("Turn it", knob, partial(Turning, work), "Drag to turn it. R turns it by steps.")
        pen.disc(knob, 9.5, theme.INK)
        pen.disc(knob, 8, theme.CREAM)
        draw_icon(pen, "redo", knob, 10, theme.INK)
        if len(chosen) == 1:
            self._draw_grips(chosen[0])

    def _draw_grips(self, thing: Thing) -> None:
        work, pen, screen = self.work, self.ui.pen, self.work.view.camera.to_screen
        grips, way = [screen(each) for each in outlines.grips(thing.entry)], outlines.way_of(thing.entry)
        if len(grips) > MOST_GRIPS:
            return
        free = way in ("line", "outline")
        for index, (one, other) in enumerate(pairwise(grips + grips[:1] * (way == "outline")), 1):
            if free and apart(one, other) > 5 * GRIP:
                # Off the middle of a strip, which is where it is picked up.
                at = (one[0] * 0.7 + other[0] * 0.3, one[1] * 0.7 + other[1] * 0.3)
                begin = partial(Reshaping, work, grip=index, new=True)
                self._grip(f"New corner {index}", at, begin, "Drag to add a corner", 10)
                pen.disc(at, 4.5, theme.INK)
                pen.disc(at, 3.2, theme.CREAM, 1.3)
        for index, at in enumerate(grips):
            begin, tip = partial(Reshaping, work, grip=index, new=False), "Right-click to remove this corner"
            hovered = self._grip(f"Corner {index + 1}", at, begin, tip * free)
            if free:
                self.ui.spots[-1] = self.ui.spots[-1]._replace(right_click=partial(self._cut_corner, index))
            size = GRIP + 3 * hovered
            pen.box(FRect(0, 0, size, size).move_to(center=at), theme.CREAM, 2, theme.INK)

    def _grip(
        self, name: str, at: Point, begin: Callable[[Point], Gesture], tip: str, size: float = 16
    ) -> bool:
        rect = FRect(0, 0, size, size).move_to(center=at)
        return self.ui.add(
            Hotspot(name, rect, self._click, tip, drag=partial(self._drag, begin=begin), drop=self._drop)
        )

    def _cut_corner(self, index: int) -> None:
        thing = self.work.chosen[0]
        if len(outlines.grips(thing.entry)) <= 2 + ("outline" in thing.entry):
            raise Refused("It needs all the corners that it has.")
        self.work.change({thing.address: outlines.pulled(thing.entry, index, None)})

    def _click(self) -> None:
        work, found = self.work, [each.address for each in self.under(self.pointer)]
        if work.tool:
            work.tool.click(self.pointer)
        elif self.ui.shift:
            kept = [each.address for each in work.chosen]
            work.select(*(each for each in kept + found[:1] if not (each in kept and each in found[:1])))
        elif len(work.selection) == 1 and work.selection[0] in found:
            work.select(found[(found.index(work.selection[0]) + 1) % len(found)])
        else:
            work.select(*found[:1])

    def _right_click(self) -> None:
        if not (self.work.tool and self.work.tool.finish()):
            self.work.take_up(None)

    def _drag(self, by: Point, begin: Callable[[Point], Gesture | None] | None = None) -> None:
        ui, work = self.ui, self.work
        start = work.view.camera.to_table(ui.pressed_at)
        ui.blur()
        if ui.button != pygame.BUTTON_LEFT or self._cancelled:
            work.view.pan(by)
        elif work.tool:
            work.tool.drag(start, self.pointer)
        elif gesture := self.gesture or (begin or self._begin)(start):
            self.gesture, gesture.point = gesture, self.pointer
        else:
            self._cancelled = True  # so that the rest of the drag pans

    def _begin(self, start: Point) -> Gesture | None:
        """Ground and zones cover so much that they move only once they are selected."""
        work, found = self.work, self.under(start)
        if self.ui.shift:
            return Boxing(work, start)
        held = (e for e in found if e.address in work.selection or e.sort in ("model", "ladder"))
        thing = next(held, None) or next((e for e in found if e.sort == "terrain"), None)
        if thing is None:
            return None if work.view.camera.zoom > 1 else Boxing(work, start)
        if thing.address not in work.selection:
            work.select(thing.address)
        return Moving(work, start, thing)

    def cancel(self) -> None:
        self.gesture, self._cancelled = None, self.ui.dragging

    def _drop(self) -> None:
        gesture, cancelled, self.gesture, self._cancelled = self.gesture, self._cancelled, None, False
        if gesture:
            gesture.end()
        elif self.work.tool and not cancelled and self.ui.button == pygame.BUTTON_LEFT:
            self.work.tool.drop(self.pointer)
