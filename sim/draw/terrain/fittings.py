"""The vents, fans and panels on a roof. They lie flat, so that none is mistaken for cover."""

from collections.abc import Callable

import numpy as np
import shapely

from sim.draw.terrain.levels import Shown
from sim.draw.terrain.paints import OCHRE, RUST, STEEL, TEAL, darker, lighter
from sim.draw.terrain.shapes import Axes, Shape, circle, edges, inset, lengths, spokes
from sim.draw.terrain.sketch import Sketch
from sim.draw.theme import Colour, mix

Fitting = Callable[[Sketch, Axes, Colour], None]
DROP = np.array([0.08, -0.09])


def _plate(sketch: Sketch, at: Axes, roof: Colour, colour: Colour) -> None:
    rim = at.box(0, 0, at.length, at.width, 0.08)
    sketch.patches(rim + DROP, darker(roof, 0.24))
    sketch.patches(rim, darker(roof, 0.55))
    sketch.patches(at.box(0, 0, at.length - 0.11, at.width - 0.11, 0.05), colour)


def fans(sketch: Sketch, at: Axes, roof: Colour) -> None:
    _plate(sketch, at, roof, lighter(roof, 0.22))
    hubs = at.at([(-0.47, 0), (0.47, 0)] if at.length > 1.5 else [(0, 0)])
    sketch.discs(hubs, 0.39, darker(roof, 0.68))
    blades = [
        [hub, *circle(hub, 0.33, 12, turn)[blade : blade + 2]]
        for turn, hub in enumerate(hubs)
        for blade in range(0, 12, 3)
    ]
    sketch.patches(blades, darker(roof, 0.1))
    sketch.discs(hubs, 0.08, lighter(roof, 0.5))


def vent(sketch: Sketch, at: Axes, roof: Colour) -> None:
    _plate(sketch, at, roof, darker(roof, 0.08))
    sketch.lines(at._replace(width=at.width - 0.3).ribs(0.2), darker(roof, 0.55), 0.08)


def hatch(sketch: Sketch, at: Axes, roof: Colour) -> None:
    _plate(sketch, at, roof, mix(roof, OCHRE, 0.7))
    sketch.patches(at.box(0, 0, 0.6, 0.6, 0.1), darker(roof, 0.4))
    sketch.lines(at.at([(-0.15, 0), (0.15, 0)]), lighter(roof, 0.4), 0.08)


def solar_panel(sketch: Sketch, at: Axes, roof: Colour) -> None:
    _plate(sketch, at, roof, lighter(roof, 0.3))
    cells, blue = at._replace(length=at.length - 0.22, width=at.width - 0.22), mix(roof, (38, 70, 112), 0.8)
    x, y = cells.length / 2, cells.width / 2
    sketch.patches(at.box(0, 0, 2 * x, 2 * y), blue)
    sketch.patches(at.at([(-x * 0.7, -y), (-x * 0.1, -y), (x * 0.6, y), (0, y)]), lighter(blue, 0.1))
    sketch.lines([*cells.ribs(0.45), *cells.turned().ribs(0.55)], lighter(blue, 0.35), 0.035)


def skylight(sketch: Sketch, at: Axes, roof: Colour) -> None:
    _plate(sketch, at, roof, darker(roof, 0.3))
    for along, share in ((-0.6, 0.75), (0, 0.9), (0.6, 0.65)):
        sketch.patches(at.box(along, 0, 0.46, at.width - 0.3), mix(roof, (232, 200, 140), share))


def drums(sketch: Sketch, at: Axes, roof: Colour) -> None:
    for across in (-0.34, 0.34):
        drum, colour = Axes(at.at((0, across)), at.along, at.length, 0.58), mix(roof, RUST, 0.7)
        _plate(sketch, drum, roof, colour)
        sketch.patches(drum.box(0, 0, at.length - 0.2, 0.14), lighter(colour, 0.2))
        sketch.lines(drum._replace(width=0.48).ribs(0.42), darker(colour, 0.35), 0.05)


def duct(sketch: Sketch, at: Axes, roof: Colour) -> None:
    for across, hue in ((-0.14, TEAL), (0.14, STEEL)):
        line = at.at([(-at.length / 2, across), (at.length / 2, across)])
        sketch.lines(line + DROP / 2, darker(roof, 0.45), 0.2)
        sketch.lines(line, mix(lighter(roof, 0.3), hue, 0.45), 0.13)
    for end in (-1, 1):
        joint = Axes(at.at((end * (at.length / 2 - 0.2), 0)), at.along, 0.4, at.width)
        _plate(sketch, joint, roof, lighter(roof, 0.15))


def dish(sketch: Sketch, at: Axes, roof: Colour) -> None:
    radius, middle = at.length / 2, at.middle
    sketch.discs(middle + DROP * 1.3, radius, darker(roof, 0.26))
    sketch.discs(middle, radius, darker(roof, 0.6))
    sketch.discs(middle, radius - 0.06, lighter(roof, 0.7))
    sketch.discs(middle, radius * 0.75, darker(roof, 0.16))
    sketch.discs(middle + DROP * 0.6, radius * 0.62, lighter(roof, 0.45))
    sketch.lines(spokes(middle, 0, radius * 0.85, 3, 0.8), darker(roof, 0.6), 0.05)
    sketch.discs(middle, 0.11, RUST)


FITTINGS: list[tuple[Fitting, float, float]] = [
    (fans, 2, 1.05),
    (solar_panel, 2.1, 1.4),
    (skylight, 2, 0.85),
    (duct, 2.8, 0.62),
    (drums, 1.25, 1.3),
    (vent, 1.2, 0.8),
    (hatch, 0.9, 0.9),
    (fans, 1.05, 1.05),
]


def fit_out(sketch: Sketch, shown: Shown, deck: Shape, roof: Colour, luck: np.random.Generator) -> None:
    """Fittings go round the edge, clear of the tag, the ladders and the walkways."""
    taken = [shapely.Point(at).buffer(0.9, 2) for at in (shown.tag, *shown.ladders) if at]
    taken += [other.shape.buffer(0.7, 1) for other in shown.touching if other.top >= shown.piece.top]
    free = inset(deck, 0.22) - shapely.union_all(taken) if taken else inset(deck, 0.22)
    wanted = [
        FITTINGS[index] for index in np.argsort(np.arange(len(FITTINGS)) + luck.normal(0, 3, len(FITTINGS)))
    ]
    if shown.piece.top >= 8:
        wanted.insert(0, (dish, 1.5, 1.5))
    if free.is_empty:
        return
    left, room = 1 + free.area // 7, inset(deck, 0.25)
    for fitting, length, width in wanted:
        at = _berth(room, free, shown.axes._replace(length=length, width=width), luck)
        if at is not None:
            fitting(sketch, at, roof)
            free -= shapely.Polygon(at.box(0, 0, length + 0.6, width + 0.6))
            if not (left := left - 1):
                break


def _berth(room: Shape, free: Shape, size: Axes, luck: np.random.Generator) -> Axes | None:
    """A free place for something of that size with its back to a parapet, near a corner if possible."""
    sides = edges(room)
    spans = lengths(sides)
    if (spans > size.length).any():
        sides, spans = sides[spans > size.length], spans[spans > size.length]
    if not len(sides):
        return None
    side, share = luck.integers(len(sides), size=14), np.r_[luck.integers(2, size=6), luck.random(8)]
    along = (sides[side, 1] - sides[side, 0]) / spans[side, None]
    inward = along[:, ::-1] * [-1, 1]
    slide = size.length / 2 + share * (spans[side] - size.length)
    middles = sides[side, 0] + along * slide[:, None] + inward * (size.width / 2 + 0.05)
    x, y = along * size.length / 2, inward * size.width / 2
    boxes = shapely.polygons(middles[:, None] + np.stack([x + y, x - y, -x - y, y - x], 1))
    shapely.prepare(free)
    fits = np.flatnonzero(shapely.contains(free, boxes))
    return size._replace(middle=middles[fits[0]], along=along[fits[0]]) if len(fits) else None
