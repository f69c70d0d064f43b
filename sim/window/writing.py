"""A pen that keeps a list of what it writes, and of what it paints over that, so words can be pointed at."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pygame import FRect, Rect

from sim.draw.pen import Pen
from sim.draw.theme import TEXT, Colour
from sim.table.terrain import Point

HIDES = 150  # a box more opaque than this hides what is under it


class Written(NamedTuple):
    """One line of text. Its places are in pixels, since pens of several scales may share a frame."""

    text: str
    paragraph: tuple[str, ...]  # the lines that it was wrapped with, if it was
    rect: Rect
    seen: Rect  # the part that was not clipped
    size: float
    bold: bool
    colour: Colour


@dataclass(frozen=True)
class NotingPen(Pen):
    page: list[Written | Rect] = field(default_factory=list, compare=False)  # in the order drawn
    paragraphs: dict[str, tuple[str, ...]] = field(default_factory=dict, compare=False)  # by each line

    def wrap(self, text: str, room: float, size: float = 14, bold: bool = False) -> tuple[str, ...]:
        lines = super().wrap(text, room, size, bold)
        self.paragraphs.update(dict.fromkeys(lines, lines))
        return lines

    def box(
        self, rect: FRect, fill: Colour | None, radius: float = 0, edge: Colour | None = None, line: float = 1
    ) -> None:
        super().box(rect, fill, radius, edge, line)
        if fill and (len(fill) == 3 or fill[-1] > HIDES):
            self.page.append(self.pixels(rect).clip(self.surface.get_clip()))

    def text(self, text: str, at: Point, size: float = 14, colour: Colour = TEXT, **how: Any) -> FRect:
        drawn = super().text(text, at, size, colour, **how)
        rect = self.pixels(drawn)
        if seen := rect.clip(self.surface.get_clip()):
            paragraph = self.paragraphs.get(text, ())
            bold = how.get("bold", False)
            self.page.append(Written(text, paragraph, rect, seen, size * self.scale, bold, colour))
        return drawn


def in_bold(page: list[Written | Rect], sentence: str) -> bool:
    """Whether that sentence stands out on the page already."""
    return any(
        isinstance(each, Written) and each.bold and " ".join(each.paragraph) == sentence for each in page
    )
