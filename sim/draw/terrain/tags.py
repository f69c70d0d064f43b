"""The small labels that give each roof's height. They stay one size on the screen."""

from math import inf
from typing import NamedTuple

from pygame import FRect

from sim.draw.camera import Camera
from sim.draw.labels import Labels
from sim.draw.pen import Pen
from sim.draw.terrain.levels import PER_INCH, in_inches, on_show
from sim.draw.theme import CARD, MUTED, TEXT, Colour, faded
from sim.table.kept import kept
from sim.table.table import Table
from sim.table.terrain import Point

SIZE = 11
FILL = faded(CARD, 0.92)


class Tag(NamedTuple):
    at: Point
    words: str
    colour: Colour
    area: float  # of the roof that it stands on


@kept(8)
def height_tags(table: Table, cut: float) -> list[Tag]:
    """A tag for each roof on show, the largest roof first."""
    tags, per = [], PER_INCH[table.unit]
    for each in on_show(in_inches(table), cut / per):
        piece = each.piece
        if each.tag and table.holds(at := (each.tag[0] * per, each.tag[1] * per)):
            words = table.measure(piece.top * per, 2) + (
                " canopy" if piece.kind == "canopy" and each.bare.area > 30 else ""
            )
            ink = TEXT if piece.walkable and not each.cut_through else MUTED
            tags.append(Tag(at, words, ink, each.bare.area * per**2))
    return sorted(tags, key=lambda tag: -tag.area)


def _placed(pen: Pen, camera: Camera, wanted: list[Tag]) -> list[tuple[FRect, str, Colour]]:
    """Those that neither swamp their piece nor crowd a larger piece's tag."""
    placed: list[FRect] = []
    tags, view, inch = [], camera.rect, camera.inch
    left, bottom = camera.to_screen((0, 0))
    for (x, y), words, colour, area in wanted:
        rect = FRect((0, 0), pen.chip_size(words, SIZE))
        rect.center = left + x * inch, bottom - y * inch
        if area * inch**2 > 3 * rect.width * rect.height and rect.inflate(8, 8).collidelist(placed) < 0:
            placed.append(rect)
            if view.colliderect(rect):
                tags.append((rect, words, colour))
    return tags


def tag_rects(pen: Pen, camera: Camera, cut: float = inf) -> list[FRect]:
    """Where the tags lie on the screen, so that other labels can keep off them."""
    return [rect for rect, _, _ in _placed(pen, camera, height_tags(camera.table, cut))]


def raise_tags(labels: Labels, pen: Pen, camera: Camera, cut: float = inf) -> None:
    """Have the tags drawn again with the labels, so that no ring or line crosses one."""
    for rect, words, colour in _placed(pen, camera, height_tags(camera.table, cut)):
        labels.fix(rect, words, CARD, colour, SIZE)


def draw_tags(pen: Pen, camera: Camera, tags: list[Tag]) -> None:
    for rect, words, colour in _placed(pen, camera, tags):
        pen.chip(words, rect.center, FILL, colour, SIZE)
