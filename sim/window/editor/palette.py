"""The pieces on offer. Lengths are inches, and are scaled for a table in centimetres."""

from dataclasses import dataclass
from typing import Literal

from sim.files.editing.draft import Entry
from sim.files.editing.things import Sort
from sim.table.terrain import Point, apart

Way = Literal["rect", "circle", "line", "outline", "at"]
LENGTHS = "top", "base", "width", "cut"


@dataclass(frozen=True, eq=False)
class Stock:
    name: str
    way: Way
    size: Point  # if it is placed with one click
    keys: Entry
    about: str
    sort: Sort = "terrain"

    def about_point(self, at: Point, inch: float) -> list[Point]:
        (x, y), (wide, deep) = at, (self.size[0] * inch / 2, self.size[1] * inch / 2)
        if self.way == "outline":
            corners = (-1, -1), (1, -1), (1, 0), (0.1, 0), (0.1, 1), (-1, 1)
            return [(x + a * wide, y + b * deep) for a, b in corners]
        return [at, (x + wide, y)] if self.way == "circle" else [(x - wide, y - deep), (x + wide, y + deep)]

    def entry(self, points: list[Point], inch: float) -> Entry:
        """`points` are two corners, a centre and a point of the rim, or a path."""
        keys = {key: value * inch if key in LENGTHS else value for key, value in self.keys.items()}
        shape: Entry = {self.way: [list(each) for each in points]}
        if self.way == "circle":
            shape = {"circle": list(points[0]), "radius": round(apart(*points), 2)}
        elif self.way == "rect":
            (west, east), (south, north) = map(sorted, zip(*points, strict=True))
            shape = {"rect": [[west, south], [east, north]]}
            if 5 * keys.get("cut", 0) > min(east - west, north - south):
                del keys["cut"]
        return {key: keys[key] for key in keys.keys() & {"kind"}} | shape | keys


def common(*names: str) -> tuple[Stock, ...]:
    """Pieces that suit any game, by name."""
    return tuple(STOCK[name] for name in names)


def _terrain(name: str, way: Way, size: Point, about: str, **keys: object) -> Stock:
    return Stock(name, way, size, keys, about)


def _ground(name: str, way: Way, size: Point, about: str, **keys: object) -> Stock:
    return Stock(name, way, size, {"kind": name.lower(), **keys}, about, "ground")


# fmt: off
STOCK = {each.name: each for each in (
    _terrain("Block", "rect", (8, 6), "A solid building. On a roof, it makes another storey.",
             kind="building", cut=0.6, top=3),
    _terrain("Ruin", "rect", (9, 7), "Floors, broken walls with doors and windows, and a ladder.", storeys=2),
    _terrain("Tank", "circle", (6, 6), "A round tank or tower.", kind="tank", top=6),
    _terrain("Walkway", "line", (8, 0), "Click one roof and then another: it takes their height.",
             kind="walkway", width=2, base=2.75, top=3),
    _terrain("Wall", "line", (8, 0), "Blocks sight and movement.",
             kind="wall", width=0.5, top=3, walkable=False),
    _terrain("Barricade", "line", (4, 0), "Low cover.", kind="barricade", width=0.5, top=0.9, walkable=False),
    Stock("Ladder", "at", (0, 0), {}, "Click the edge of a roof or a walkway.", "ladder"),
    _terrain("Canopy", "rect", (8, 6), "A roof on pillars.", kind="canopy", base=3.75, top=4, pillars=True),
    _terrain("Outline", "outline", (8, 7), "A building of any shape: click its corners.",
             kind="building", top=3),
    _terrain("Container", "rect", (5, 2), "A crate, a skip or a parked truck.", kind="container", top=2),
    _terrain("Pad", "circle", (9, 9), "A raised landing pad.", kind="pad", sides=8, top=1),
    _ground("Road", "line", (10, 0), "It changes only the look.", width=4),
    _ground("Paving", "rect", (10, 8), "It changes only the look."),
    _ground("Rubble", "outline", (7, 6), "Difficult ground, which slows movement.", difficult=True),
    _ground("Sludge", "circle", (6, 6), "Difficult ground, which slows movement.", difficult=True),
)}
# fmt: on
