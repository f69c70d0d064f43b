"""The faces of one die, to choose from."""

from collections.abc import Callable
from functools import partial

from sim.dice.sources import ARTILLERY, faces_of
from sim.draw.dice import draw_dice
from sim.window.column import Column
from sim.window.ui import Hotspot
from sim.window.widgets import card, split

ROW = 10
SOLD = (6, 8, 10, 12, 20)


def real_die(sides: int) -> int:
    """The die that a player picks up. No one owns a d5: it is a d6, rolled again on a 6."""
    if sides in (ARTILLERY, 4):
        return sides
    return next((each for each in SOLD if each >= sides), sides)


def draw_faces(
    column: Column, name: str, sides: int, choose: Callable[[int], object], chosen: int | None = None
) -> None:
    faces = faces_of(sides)
    for first in range(0, len(faces), ROW):
        rects = split(column.take(48, 4), [1] * min(len(faces), ROW), 4)
        for face, rect in zip(faces[first:], rects, strict=False):
            card(column.ui, Hotspot(f"{name} {face}", rect, partial(choose, face)), face == chosen)
            size, dimmed = min(34, rect.width - 6), chosen not in (None, face)
            at = rect.centerx - size / 2, rect.centery - size / 2
            draw_dice(column.pen, [face], at, size, room=size, dimmed=dimmed, sides=real_die(sides))
