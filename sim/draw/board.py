"""What the drawing of any table has: a pen, a camera, and labels that are gathered and drawn last."""

from collections.abc import Collection
from math import inf

from pygame import FRect

from sim.draw.camera import Camera
from sim.draw.labels import Labels
from sim.draw.pen import Pen
from sim.draw.theme import CREAM, INK, OBSTRUCTED, ON_TARGET, Colour
from sim.table.terrain import Point, Spot


class Board:
    def __init__(self, pen: Pen, camera: Camera, cut: float = inf) -> None:
        self.pen = pen
        self.camera = camera
        self.cut = cut  # the height above which terrain is left out
        self.at = camera.to_screen
        self.view = camera.rect.clip(camera.table_rect)
        self.labels = Labels(pen, self.view)
        self.foes: Collection[int] = ()  # the sides that play against whoever is looking

    def aim_ink(self, side: int) -> Colour:
        """Green is for good news, which a foe's aim is not."""
        return OBSTRUCTED if side in self.foes else ON_TARGET

    def keep_open(self, at: Point | Spot, radius: float) -> None:
        """No label is put there, but a height tag is still drawn over the mark."""
        self.labels.leave_open(FRect(0, 0, 2 * radius, 2 * radius).move_to(center=self.at(at)))

    def keep_clear(self, at: Point | Spot, radius: float) -> None:
        self.labels.avoid(FRect(0, 0, 2 * radius, 2 * radius).move_to(center=self.at(at)))

    def note(
        self, text: str, at: Point | Spot, colour: Colour, clear: float = 12, prefer: float = 180
    ) -> None:
        """A dark chip with coloured text."""
        self.labels.add(text, self.at(at), INK, colour, clear=clear, prefer=prefer)

    def flag(
        self, text: str, at: Point | Spot, colour: Colour = CREAM, clear: float = 12, prefer: float = 180
    ) -> None:
        """A bright chip with dark text."""
        self.labels.add(text, self.at(at), colour, INK, clear=clear, prefer=prefer)
