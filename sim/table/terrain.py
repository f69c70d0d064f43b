"""What stands on a table. x runs right, y up the screen, z is height."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from shapely import Polygon

from sim.saved import saved

Point = tuple[float, float]
Spot = tuple[float, float, float]

# A kind changes only how a piece is drawn.
PieceKind = Literal[
    "building",
    "tank",
    "walkway",
    "canopy",
    "wall",
    "barricade",
    "container",
    "pipe",
    "pad",
    "floor",
    "pillar",
]
GroundKind = Literal[
    "road",
    "paving",
    "rubble",
    "sludge",
    "wood",
    "ruin",
    "orchard",
    "trench",
    "field",
    "hill",
    "track",
    "railway",
]
Land = Literal["wasteland", "grass", "moor", "sand"]  # how the bare table looks


@saved("piece")
@dataclass(frozen=True, eq=False)
class Piece:
    """A solid prism. Pieces may overlap, touch, and stick out past the table."""

    name: str
    shape: Polygon
    top: float
    base: float = 0
    walkable: bool = True
    kind: PieceKind = "building"


@saved("ground")
@dataclass(frozen=True, eq=False)
class Ground:
    """A flat patch of the table's surface. A game's rules say what a wood or a ruin does."""

    name: str
    shape: Polygon
    kind: GroundKind = "road"
    difficult: bool = False


@saved("ladder")
@dataclass(frozen=True)
class Ladder:
    """Stands at the edge of a piece, and joins every floor beside it from `base` to `top`."""

    name: str
    at: Point
    top: float
    base: float = 0


class Body(NamedTuple):
    """A model as an upright cylinder, with its feet at `at`."""

    at: Spot
    radius: float
    height: float
    name: str = ""


def toward(start: Point | Spot, bearing: float, distance: float) -> Point:
    """The point at that distance and bearing, in degrees clockwise from the top of the screen."""
    angle = math.radians(bearing)
    # Rounding keeps a scatter that ends exactly on an edge from missing it by a float's last digit.
    return round(start[0] + distance * math.sin(angle), 9), round(start[1] + distance * math.cos(angle), 9)


def bearing_to(start: Point | Spot, end: Point | Spot) -> float:
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1])) % 360


def apart(one: Point | Spot, other: Point | Spot) -> float:
    """The distance between two points, in plan."""
    return math.hypot(one[0] - other[0], one[1] - other[1])


def gap(one: Body, other: Body) -> float:
    """The distance in three dimensions between the nearest points of two models."""
    across = max(0.0, apart(one.at, other.at) - one.radius - other.radius)
    up = max(0.0, one.at[2] - other.at[2] - other.height, other.at[2] - one.at[2] - one.height)
    return math.hypot(across, up)
