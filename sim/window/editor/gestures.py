"""Drags on the table. Each shows what it would do, and changes the scenario only when it ends."""

from collections.abc import Sequence

import shapely
from shapely import affinity

from sim.draw import theme
from sim.draw.areas import draw_area
from sim.draw.pen import Pen
from sim.errors import Refused
from sim.files.editing import outlines, things
from sim.files.editing.draft import Entry
from sim.files.editing.things import Thing
from sim.table.terrain import Point, bearing_to
from sim.window.editor.canvas import MOST_SPRITES
from sim.window.editor.placing import draw_note, ladder_spot, measured
from sim.window.editor.sprites import draw_flat, draw_outline, draw_piece
from sim.window.editor.work import SNAPS, Work

TURN = 15  # degrees, while snapping


class Gesture:
    lifted: Sequence[Thing] = ()  # off the table meanwhile

    def __init__(self, work: Work, start: Point) -> None:
        self.work, self.start, self.point = work, start, start

    def draw(self, pen: Pen) -> None:
        raise NotImplementedError

    def end(self) -> None:
        raise NotImplementedError


class Moving(Gesture):
    def __init__(self, work: Work, start: Point, held: Thing) -> None:
        super().__init__(work, start)
        self.anchor = (outlines.points_of(held.entry) or [start])[0]
        self.chosen = work.chosen
        self.lifted = sorted(
            things.with_riders(self.chosen, work.things), key=lambda e: (e.sort in ("ladder", "model"), e.top)
        )

    @property
    def by(self) -> Point:
        (x, y), table = self.anchor, self.work.table
        # The mouse may leave the table, but what it holds stays within reach.
        to = min(max(self.point[0], 0), table.width), min(max(self.point[1], 0), table.depth)
        east, north = self.work.snapped((x + to[0] - self.start[0], y + to[1] - self.start[1]))
        return east - x, north - y

    def _alone(self) -> Entry | None:
        """A lone model or ladder finds its own footing."""
        thing, at = self.chosen[0], (self.anchor[0] + self.by[0], self.anchor[1] + self.by[1])
        if len(self.chosen) > 1 or thing.sort not in ("model", "ladder"):
            return None
        if thing.sort == "ladder":
            return {"at": list(ladder_spot(self.work, at))}
        return self.work.forces.stand(thing.address, at)

    def draw(self, pen: Pen) -> None:
        work, camera, by, note = self.work, self.work.view.camera, self.by, ""
        try:
            alone = self._alone()
        except Refused as refusal:
            alone, note = None, str(refusal)
        if alone and "at" in alone:
            by = alone["at"][0] - self.anchor[0], alone["at"][1] - self.anchor[1]
        for thing in (each for each in self.lifted if each.base <= work.view.cut or each in self.chosen):
            shape = affinity.translate(thing.shape, *by)
            if thing.sort == "model":
                work.forces.draw_model(pen, thing.address, alone or outlines.shifted(thing.entry, by))
            elif thing.sort != "zone" and len(self.lifted) <= 2 * MOST_SPRITES:
                draw_piece(pen, camera, thing, by)
            else:
                draw_flat(pen, camera, thing, shape)
            if thing.sort == "zone" or (thing in self.chosen and thing.sort != "model"):
                draw_outline(pen, camera, shape, theme.ACCENT)
        at = f"{round(self.anchor[0] + by[0], 2):g}, {round(self.anchor[1] + by[1], 2):g}"
        draw_note(work, note or at, bool(note))

    def end(self) -> None:
        work = self.work
        if alone := self._alone():
            work.change({self.chosen[0].address: alone})
        else:
            work.change(things.moved(self.chosen, work.things, self.by, work.view.cut))


class Reshaping(Gesture):
    def __init__(self, work: Work, start: Point, grip: int, new: bool) -> None:
        super().__init__(work, start)
        self.thing, self.grip, self.new = work.chosen[0], grip, new
        self.lifted = [self.thing]

    def _keys(self) -> Entry:
        return outlines.pulled(self.thing.entry, self.grip, self.work.snapped(self.point), self.new)

    def draw(self, pen: Pen) -> None:
        keys, camera = self._keys(), self.work.view.camera
        shape = things.shape_with(self.thing, keys)
        draw_area(pen, camera, shape, theme.CREAM, 0.3)
        draw_note(self.work, measured(self.work, self.thing.entry | keys))

    def end(self) -> None:
        self.work.change({self.thing.address: self._keys()})


class Turning(Gesture):
    def __init__(self, work: Work, start: Point) -> None:
        super().__init__(work, start)
        self.chosen = work.chosen
        self.about, self.was = things.middle_of(self.chosen), angle_of(self.chosen)
        self.lifted = things.with_riders(self.chosen, work.things)

    @property
    def by(self) -> float:
        step = 1 if SNAPS[self.work.table.unit][self.work.snap] == "Off" else TURN
        return round(bearing_to(self.about, self.point) / step) * step - self.was

    def draw(self, pen: Pen) -> None:
        work, camera = self.work, self.work.view.camera
        for thing in sorted(self.lifted, key=lambda each: (each.sort == "model", each.top)):
            if thing.sort == "model":
                facing = outlines.number(thing.entry, "facing") + self.by
                keys = outlines.turned(thing.entry, self.about, self.by) | (
                    {"facing": facing} if thing.turns else {}
                )
                work.forces.draw_model(pen, thing.address, keys)
            else:
                draw_flat(pen, camera, thing, shape := affinity.rotate(thing.shape, -self.by, self.about))
                draw_outline(pen, camera, shape, theme.ACCENT)
        draw_note(work, f"{(self.was + self.by) % 360:g}°")

    def end(self) -> None:
        self.work.change(things.turned(self.chosen, self.work.things, self.by))


def angle_of(chosen: Sequence[Thing]) -> float:
    key = "facing" if chosen[0].sort == "model" else "rotate"
    return outlines.number(chosen[0].entry, key) if len(chosen) == 1 else 0


class Boxing(Gesture):
    def _box(self) -> shapely.Polygon:
        return shapely.box(*self.start, *self.point)

    def draw(self, pen: Pen) -> None:
        draw_outline(pen, self.work.view.camera, self._box(), theme.CREAM, dashed=True)

    def end(self) -> None:
        work, box = self.work, self._box()
        inside = [e.address for e in work.things if e.base <= work.view.cut and box.covers(e.shape)]
        work.select(*dict.fromkeys([*work.selection * work.shell.ui.shift, *inside]))
