"""One-colour glyphs, each drawn in a square from -1 to 1."""

from collections.abc import Callable
from functools import lru_cache

from pygame import Surface

from sim.draw.pen import Pen
from sim.draw.sketch import HOLE, Sketch, around, curve, flipped, mirrored, pairs, star
from sim.draw.theme import Colour
from sim.table.terrain import Point

Part = Callable[[Sketch, Colour], None]
MIDDLE = (0, 0)


def _shape(corners: list[Point]) -> Part:
    return lambda sketch, colour: sketch.shape(corners, colour)


def _box(left: float, top: float, right: float, bottom: float) -> Part:
    return lambda sketch, colour: sketch.box(left, top, right, bottom, colour)


def _line(points: list[Point], width: float = 0.26) -> Part:
    return lambda sketch, colour: sketch.stroke(points, colour, width)


def _disc(x: float, y: float, radius: float, line: float = 0) -> Part:
    return lambda sketch, colour: sketch.disc((x, y), radius, colour, line)


def _cut(part: Part) -> Part:
    return lambda sketch, _: part(sketch, HOLE)


_LID = curve(1.1, -64, 64, (0, 0.48))
_EYE = [_shape(_LID + [(-x, -y) for x, y in _LID]), _cut(_disc(0, 0, 0.44)), _disc(0, 0, 0.25)]
_SLASH = pairs(-0.75, 0.78, 0.75, -0.78)
_HOOK = [(-0.4, -0.35), *curve(0.53, 0, 180, (0.25, 0.18)), (-0.25, 0.71)]
_BARB = pairs(-0.98, -0.35, -0.3, -0.9, -0.3, 0.2)
_CHEVRON = pairs(-0.3, -0.68, 0.38, 0, -0.3, 0.68)

# fmt: off
_GLYPHS: dict[str, list[Part]] = {
    "leader": [_shape(star(1.05, 0.45, 5, (0, 0.05)))],
    "heavy": [_box(x - 0.17, -0.72, x + 0.17, 0.72) for x in (-0.58, 0, 0.58)],
    "ganger": [_shape(mirrored(pairs(0, -0.72, 0.88, 0.16, 0.52, 0.54, 0, 0.02)))],
    "juve": [_disc(0, 0, 0.48)],
    "sniper": [_disc(0, 0, 0.88, 0.26), _disc(0, 0, 0.3)],
    "shield": [_shape(mirrored(pairs(0, -0.9, 0.74, -0.62, 0.7, 0.2, 0, 0.95)))],
    "medic": [_box(-0.26, -0.8, 0.26, 0.8), _box(-0.8, -0.26, 0.8, 0.26)],
    "signaller": [_shape(pairs(0.35, -1, -0.66, 0.2, -0.1, 0.2, -0.35, 1, 0.66, -0.22, 0.1, -0.22))],
    "eye": _EYE,
    "hidden": [*_EYE, _cut(_line(_SLASH, 0.52)), _line(_SLASH, 0.22)],
    "warning": [_shape(pairs(0, -0.92, 1, 0.82, -1, 0.82)), _cut(_line(pairs(0, -0.28, 0, 0.18), 0.22)),
                _cut(_disc(0, 0.54, 0.14))],
    "skull": [_disc(0, -0.15, 0.8), _box(-0.46, 0.3, 0.46, 0.92),
              *(_cut(_disc(x, -0.06, 0.23)) for x in (-0.34, 0.34)),
              *(_cut(_box(x - 0.05, 0.62, x + 0.05, 1)) for x in (-0.17, 0.17)),
              _cut(_shape(pairs(0, 0.18, 0.12, 0.42, -0.12, 0.42)))],
    "web": [_line(around(0.62, 6) * 2, 0.18), *(_line([MIDDLE, end], 0.18) for end in around(1, 6))],
    "hourglass": [_shape(mirrored(pairs(0.7, -0.9, 0.12, 0, 0.7, 0.9)))],
    "crosshair": [_disc(0, 0, 0.74, 0.2), _disc(0, 0, 0.14),
                  *(_line([end, (end[0] / 2, end[1] / 2)], 0.2) for end in around(0.9, 4))],
    "radio": [_disc(0, -0.2, 0.22), _shape(pairs(0, -0.3, 0.26, 0.95, -0.26, 0.95)),
              *(_line(curve(size, way - 42, way + 42, (0, -0.2)), 0.17)
                for size in (0.52, 0.9) for way in (90, 270))],
    "flag": [_line(pairs(-0.62, -0.85, -0.62, 0.88), 0.22),
             _shape(pairs(-0.6, -0.85, 0.88, -0.85, 0.5, -0.35, 0.88, 0.15, -0.6, 0.15))],
    "ruler": [_shape(pairs(-1, 0.45, 0.45, -1, 1, -0.45, -0.45, 1)),
              *(_cut(_line(pairs(k - 0.3, -k - 0.3, k - 0.04, -k - 0.04), 0.14)) for k in (-0.38, 0, 0.38))],
    "move": [_line(pairs(-0.8, 0, 0.3, 0), 0.32), _shape(pairs(0.1, -0.66, 0.98, 0, 0.1, 0.66))],
    "run": [_line([(x + shift, y) for x, y in _CHEVRON], 0.3) for shift in (-0.42, 0.4)],
    "sword": [_shape(pairs(0.95, -0.95, 0.85, -0.48, -0.2, 0.55, -0.55, 0.2, 0.48, -0.85)),
              _line(pairs(-0.72, 0, 0, 0.72), 0.22), _line(pairs(-0.4, 0.4, -0.8, 0.8))],
    "pin": [_shape(mirrored(pairs(0.5, -0.92, 0.5, -0.68, 0.3, -0.62, 0.34, -0.12, 0.7, 0.12, 0.7, 0.34,
                                  0.14, 0.34, 0.02, 1)))],
    "down": [_shape(mirrored(pairs(0.26, -0.92, 0.26, -0.25, 0.76, -0.25, 0, 0.52))),
             _box(-0.8, 0.64, 0.8, 0.92)],
    "strike": [_shape(mirrored(pairs(0.24, -1, 0.12, 0.35, 0.72, -0.12, 0.44, 0.52, 1, 0.48, 0.6, 0.92)))],
    "sweep": [_disc(0, 0, 0.96, 0.18), _shape([MIDDLE, *curve(0.85, 10, 75)]), _disc(0, 0, 0.17),
              _disc(-0.36, 0.3, 0.15)],
    "teleport": [_shape(star(0.8, 0.24, 4, (-0.16, 0.18))), _shape(star(0.42, 0.14, 4, (0.58, -0.58)))],
    "crate": [_shape(around(1, 6)), *(_cut(_line([MIDDLE, end], 0.15)) for end in around(1.1, 3, 60))],
    "dice": [_line(around(0.82, 4, 45) * 2, 0.56), _box(-0.6, -0.6, 0.6, 0.6),
             *(_cut(_disc(x, y, 0.17)) for x, y in [MIDDLE, *around(0.62, 4, 45)])],
    "bot": [_line(pairs(-0.6, -0.2, 0.6, -0.2, 0.6, 0.65, -0.6, 0.65, -0.6, -0.2), 0.44),
            _box(-0.6, -0.2, 0.6, 0.6), _line(pairs(0, -0.8, 0, -0.3), 0.16), _disc(0, -0.8, 0.18),
            *(_cut(_disc(x, 0.08, 0.19)) for x in (-0.35, 0.35)), _cut(_box(-0.35, 0.48, 0.35, 0.62))],
    "person": [_disc(0, -0.48, 0.42), _shape(curve(0.82, -90, 90, (0, 0.9)))],
    "undo": [_line(_HOOK), _shape(_BARB)],
    "redo": [_line(flipped(_HOOK)), _shape(flipped(_BARB))],
    "play": [_shape(pairs(-0.58, -0.8, 0.82, 0, -0.58, 0.8))],
    "pause": [_box(x - 0.22, -0.75, x + 0.22, 0.75) for x in (-0.42, 0.42)],
    "menu": [_line(pairs(-0.75, y, 0.75, y)) for y in (-0.58, 0, 0.58)],
    "save": [_shape(pairs(-0.85, -0.85, 0.5, -0.85, 0.85, -0.5, 0.85, 0.85, -0.85, 0.85)),
             _cut(_box(-0.5, -0.62, 0.3, -0.2)), _cut(_disc(0, 0.35, 0.28))],
    "levels": [_box(-0.9, 0.1, -0.4, 0.85), _box(-0.25, -0.85, 0.25, 0.85), _box(0.4, -0.35, 0.9, 0.85)],
    "plus": [_line(pairs(-0.72, 0, 0.72, 0), 0.28), _line(pairs(0, -0.72, 0, 0.72), 0.28)],
    "folder": [_shape(pairs(-0.95, -0.75, -0.25, -0.75, 0, -0.45, 0.95, -0.45, 0.95, 0.75, -0.95, 0.75))],
    "page": [_shape(pairs(-0.7, -0.92, 0.25, -0.92, 0.7, -0.45, 0.7, 0.92, -0.7, 0.92)),
             *(_cut(_box(-0.4, y, 0.4, y + 0.16)) for y in (-0.15, 0.3))],
    "pencil": [_shape(pairs(-0.9, 0.9, -0.75, 0.25, 0.45, -0.95, 0.95, -0.45, -0.25, 0.75)),
               _cut(_line(pairs(0.15, -0.7, 0.7, -0.15), 0.12))],
    "close": [_line(pairs(-0.62, y, 0.62, -y), 0.28) for y in (-0.62, 0.62)],
    "tick": [_line(pairs(-0.74, 0.06, -0.24, 0.58, 0.76, -0.56), 0.32)],
    "left": [_line(flipped(_CHEVRON), 0.3)],
    "right": [_line(_CHEVRON, 0.3)],
    "up": [_line([(y, -x) for x, y in _CHEVRON], 0.3)],
    "help": [_line([*curve(0.43, -80, 140, (0, -0.4)), (0, 0.14), (0, 0.3)], 0.28), _disc(0, 0.78, 0.19)],
}
# fmt: on
ICONS = tuple(_GLYPHS)


@lru_cache(512)
def _icon(name: str, pixels: int, colour: Colour) -> Surface:
    sketch = Sketch(pixels / 2, tint=colour)
    for part in _GLYPHS.get(name, _GLYPHS["ganger"]):
        part(sketch, colour)
    return sketch.done()


def draw_icon(pen: Pen, name: str, centre: Point, size: float, colour: Colour) -> None:
    """`size` is the glyph's full width."""
    pen.stamp(_icon(name, max(1, round(size * pen.scale)), colour), centre)
