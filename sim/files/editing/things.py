"""The entries that have a place on the table, and how they rest on one another."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import shapely
from shapely import Polygon

from sim.files.editing import outlines
from sim.files.editing.draft import Changes, Draft, Entry
from sim.files.editing.outlines import number
from sim.files.editing.statements import Address
from sim.files.terrain import LADDER_SLACK, STOREY
from sim.table.terrain import Point
from sim.words import plain

Sort = Literal["ground", "zone", "terrain", "ladder", "model"]  # in the order that they lie on each other
SCENERY: tuple[Sort, ...] = "ground", "terrain", "ladder"
NEAR = 0.05
THIN = 1  # a raised piece no thicker than this spans a gap, and rests on nothing


@dataclass(frozen=True, eq=False)
class Thing:
    address: Address
    sort: Sort
    name: str
    entry: Entry
    shape: Polygon
    base: float = 0
    top: float = 0

    @cached_property
    def looks(self) -> str:
        return f"{self.sort} {self.entry}"

    @property
    def walkable(self) -> bool:
        return self.sort == "terrain" and self.entry.get("walkable") is not False

    @property
    def turns(self) -> bool:
        return bool(
            outlines.points_of(self.entry) and (outlines.way_of(self.entry) or "facing" in self.entry)
        )

    @property
    def spans(self) -> bool:
        return self.sort == "terrain" and self.base > 0 and self.top - self.base <= THIN and not self._cover

    @property
    def _cover(self) -> bool:
        return not self.walkable and self.entry.get("kind") not in ("pipe", "canopy")

    @property
    def floors(self) -> list[float]:
        """The heights of its floors, lowest first. A ruin has several."""
        many = min(12, max(1, int(number(self.entry, "storeys"))))
        return [round(self.base + (self.top - self.base) * (n + 1) / many, 6) for n in range(many)]


def thing_of(
    address: Address, sort: Sort, entry: Entry, usual: str = "", shape: Polygon | None = None
) -> Thing:
    base = number(entry, "level" if sort == "zone" else "base")
    top = number(entry, "top", base + number(entry, "storeys") * STOREY)
    name = str(entry.get("name") or usual)
    return Thing(address, sort, name, entry, shape or outlines.footprint(entry), base, top)


def scenery(draft: Draft, before: Iterable[Thing] = ()) -> Iterator[Thing]:
    """Terrain, ladders and ground. Shapes are taken from `before` where they can be."""
    known = {each.looks: each.shape for each in before}
    for sort in SCENERY:
        for index, (address, entry) in enumerate(draft.entries((sort,)), 1):
            if "storeys" in entry:
                kind = "Ruin"
            else:
                kind = str(entry.get("kind", "Piece" if sort == "terrain" else sort))
            shape = known.get(f"{sort} {entry}")
            yield thing_of(address, sort, entry, f"{kind.capitalize()} {index}", shape)


def new_name(stem: str, taken: Iterable[str]) -> str:
    """`stem`, with the lowest number after it that makes a name that is not taken."""
    names = {plain(each) for each in taken}
    start, _, end = stem.rpartition(" ")
    if start and end.isdecimal():
        stem = start
    name = stem[:70]
    copies = 1
    while plain(name) in names:
        copies += 1
        name = f"{stem[:70]} {copies}"
    return name


def floor_under(shape: shapely.Geometry, things: Iterable[Thing], cut: float) -> float:
    """The highest floor in view that holds the whole of a shape."""
    holders = (each for each in things if each.walkable and each.shape.intersects(shape))
    floors = (z for each in holders if each.shape.buffer(NEAR).covers(shape) for z in each.floors)
    return max((z for z in floors if z <= cut), default=0)


def with_riders(chosen: Sequence[Thing], things: Sequence[Thing]) -> list[Thing]:
    """Those things, and whatever stands on them or climbs them."""
    found = dict.fromkeys(chosen)
    tree = shapely.STRtree([each.shape for each in things])
    queue = list(chosen)
    for carrier in queue:
        if not carrier.walkable:
            continue
        for index in tree.query(carrier.shape, "dwithin", LADDER_SLACK):
            other = things[index]
            if other not in found and _rides(other, carrier):
                found[other] = None
                queue.append(other)
    return list(found)


def _rides(thing: Thing, carrier: Thing) -> bool:
    if thing.sort == "ladder":
        beside = carrier.shape.boundary.dwithin(thing.shape.centroid, LADDER_SLACK)
        return bool(beside) and not carrier.spans and thing.top in (0, *carrier.floors)
    shape = thing.shape.centroid if thing.sort == "model" else thing.shape
    on_a_floor = any(abs(thing.base - z) < NEAR for z in carrier.floors)
    return on_a_floor and carrier.shape.buffer(NEAR).covers(shape)


def raised(thing: Thing, by: float) -> Entry:
    """The keys that raise a thing by that much."""
    entry = thing.entry
    if thing.sort == "model":
        x, y = outlines.points_of(entry)[0]
        z = round(thing.base + by, 4)
        return {"at": [x, y, z] if z else [x, y]}
    if thing.sort == "zone":
        return {"level": thing.base + by} if "level" in entry else {}
    keys: Entry = {"top": thing.top + by} if "top" in entry else {}
    return keys | ({"base": round(thing.base + by, 4) or None} if thing.sort == "terrain" else {})


def moved(chosen: Sequence[Thing], things: Sequence[Thing], by: Point, cut: float) -> Changes:
    """The changes that move things and what rides on them. A lone piece steps on to a roof, or off it."""
    movers = with_riders(chosen, things)
    first = chosen[0]
    rise = 0.0
    if len(chosen) == 1 and first.sort == "terrain" and not first.spans:
        # From the ground, it goes under what it can.
        others = [e for e in things if e not in movers and (first.base or not (e.spans or e.floors[1:]))]
        if first.base == floor_under(first.shape, others, first.base):
            there = shapely.transform(first.shape, lambda points: points + by)
            rise = floor_under(there, others, cut) - first.base
    changes = {}
    for thing in movers:
        lift = raised(thing, rise) if rise else {}
        changes[thing.address] = lift | outlines.shifted(thing.entry | lift, by)
    return changes


def heightened(thing: Thing, things: Sequence[Thing], keys: Entry) -> Changes:
    """The changes that give a piece new heights, and keep whatever is on its roof there."""
    rise = thing_of(thing.address, thing.sort, _set(thing.entry, keys), shape=thing.shape).top - thing.top
    riders = with_riders([thing], things)[1:] if rise else []
    on_top = (each for each in riders if max(each.base, each.top) >= thing.top - NEAR)
    return {thing.address: keys} | {each.address: raised(each, rise) for each in on_top}


def turned(chosen: Sequence[Thing], things: Sequence[Thing], by: float) -> Changes:
    about = middle_of(chosen)
    changes = {}
    for thing in with_riders(chosen, things):
        changes[thing.address] = outlines.turned(thing.entry, about, by)
        if "facing" in thing.entry:
            changes[thing.address]["facing"] = round(number(thing.entry, "facing") + by, 1) % 360
    return changes


def middle_of(chosen: Sequence[Thing]) -> Point:
    if len(chosen) == 1:
        return outlines.middle(chosen[0].entry)
    west, south, east, north = shapely.total_bounds([each.shape for each in chosen]).tolist()
    return (west + east) / 2, (south + north) / 2


def _set(entry: Entry, keys: Entry) -> Entry:
    return {key: value for key, value in (entry | keys).items() if value is not None}


def shape_with(thing: Thing, keys: Entry) -> Polygon:
    return outlines.footprint(_set(thing.entry, keys))
