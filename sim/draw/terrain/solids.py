"""What most pieces share: an outline, a south wall, a lit edge."""

import numpy as np
import shapely

from sim.draw.terrain.levels import Shown
from sim.draw.terrain.paints import LAMP, OUTLINE, at_height, darker, lighter
from sim.draw.terrain.shapes import (
    MOST_LINES,
    Points,
    Shape,
    axes_of,
    dashes,
    edges,
    hatching,
    inset,
    lengths,
    moved,
    thickness,
    together,
    within,
)
from sim.draw.terrain.sketch import Sketch
from sim.draw.theme import Colour, mix


def outlined(sketch: Sketch, shape: Shape) -> Shape:
    """Paint the dark outline, just inside the true one, and return what it encloses."""
    sketch.fill(shape, OUTLINE)
    return inset(shape, min(0.075, thickness(shape) / 7))


def wall_depth(shown: Shown) -> float:
    piece = shown.piece
    # A ruin's slab stands for all the storeys under it.
    tall = piece.top * 0.7 if piece.kind == "floor" and piece.top - piece.base < 1 else piece.top - piece.base
    return min(0.14 + 0.075 * tall, 0.75, 0.3 * thickness(piece.shape))


def south_edges(shape: Shape, squarely: float = 0.01) -> Points:
    sides = edges(shape)
    return sides[sides[:, 1, 0] - sides[:, 0, 0] > squarely * lengths(sides)]


def block(sketch: Sketch, shown: Shown, colour: Colour) -> Shape:
    """Paint the outline and the south wall, thicker the taller it is, and return the top."""
    inside, depth = outlined(sketch, shown.piece.shape), wall_depth(shown)
    wall = darker(mix(colour, at_height(2), 0.35), 0.5)
    sketch.fill(inside, wall)
    if depth > 0.25:
        feet = south_edges(inside)
        faces = np.concatenate([feet, feet[:, ::-1] + [0, depth]], 1)
        east = (feet[:, 1, 1] - feet[:, 0, 1]) / lengths(feet)
        for turned, shade in ((east < -0.3, lighter(wall, 0.13)), (east > 0.3, darker(wall, 0.3))):
            if turned.any():
                sketch.fill(together(faces[turned]).buffer(0) & inside, shade)
    return inside & moved(inside, 0, depth)


def windows(sketch: Sketch, shown: Shown, luck: np.random.Generator) -> None:
    depth = wall_depth(shown)
    feet = south_edges(inset(shown.piece.shape, 0.075), 0.6)
    panes = dashes(feet[lengths(feet) > 1.3], 0.58, 0.52)
    rows = 1 if depth < 0.5 else 2
    panes = np.concatenate(
        [panes + np.array([0, depth * (row + 0.6) / (rows + 0.25)]) for row in range(rows)]
    )
    panes = panes[shapely.contains_xy(inset(shown.piece.shape, 0.12), panes[..., 0], panes[..., 1]).all(1)]
    glow, tall = luck.random(len(panes)), depth * 0.42 / rows
    sketch.lines(panes[glow < 0.42], (24, 28, 42), tall)
    sketch.lines(panes[glow >= 0.42], mix(LAMP, (190, 120, 70), 0.55), tall)
    sketch.lines(panes[glow >= 0.58], LAMP, tall)


def raised(sketch: Sketch, top: Shape, colour: Colour, edge: float = 0.06) -> None:
    """A flat top, whose north and west edges catch the light."""
    sketch.fill(top, lighter(colour, 0.3))
    sketch.fill(top & moved(top, edge, -edge), colour)


def sunken(sketch: Sketch, deck: Shape, colour: Colour, edge: float = 0.1) -> None:
    """A deck in the shade of its parapet."""
    sketch.fill(deck, darker(colour, 0.28))
    sketch.fill(inset(deck, 0.03) & moved(deck, edge, -edge), colour)


def slabs(
    sketch: Sketch, deck: Shape, along: Points, colour: Colour, size: float, luck: np.random.Generator
) -> None:
    """Square slabs, a few of them newer or older than the rest."""
    if deck.is_empty:
        return
    axes = axes_of(deck, along)
    span = np.array([axes.length, axes.width])
    count = np.clip(np.round(span / size), 1, MOST_LINES)
    for shade in (lighter(colour, 0.07), darker(colour, 0.055)):
        corners = luck.integers(count, size=(min(60, int(count.prod() / 5) + 1), 1, 2))
        odd = axes.at((corners + np.array([(0, 0), (1, 0), (1, 1), (0, 1)])) * span / count - span / 2)
        sketch.patches(odd[shapely.contains(inset(deck, -0.01), shapely.polygons(odd))], shade)
    for way in (axes, axes.turned()):
        sketch.lines(within(way.ribs(size), deck), darker(colour, 0.13), 0.035)


def railing(sketch: Sketch, rails: Points, colour: Colour) -> None:
    sketch.lines(rails, lighter(colour, 0.5), 0.09)
    sketch.discs(dashes(rails, 1.1, 0)[:, 0], 0.07, darker(colour, 0.55))


def no_footing(sketch: Sketch, shown: Shown, top: Shape, colour: Colour) -> None:
    """Cross-hatch a flat top that cannot be stood on."""
    if not shown.piece.walkable:
        for along in ((1, 1), (1, -1)):
            sketch.lines(hatching(top, 0.4, along), darker(colour, 0.5), 0.05)


def section(sketch: Sketch, shown: Shown) -> None:
    """A solid that the level filter cuts through, hatched as on a builder's plan."""
    inside = outlined(sketch, shown.piece.shape)
    sketch.fill(inside, at_height(max(shown.piece.top, 3)))
    core = inset(inside, min(0.16, thickness(inside) / 4))
    sketch.fill(core, (31, 35, 49))
    sketch.lines(hatching(core, 0.42), (66, 74, 95), 0.06)
