"""A table as it is being built, which knows what room is left."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from sim.files.editing.draft import Entry
from sim.files.forms import Location
from sim.files.shapes import Outline
from sim.table.terrain import Point


class Lot(NamedTuple):
    west: float
    south: float
    east: float
    north: float

    @property
    def size(self) -> Point:
        return self.east - self.west, self.north - self.south

    @property
    def middle(self) -> Point:
        return (self.west + self.east) / 2, (self.south + self.north) / 2

    @property
    def rect(self) -> list[list[float]]:
        return [[self.west, self.south], [self.east, self.north]]

    def inset(self, by: float) -> "Lot":
        return Lot(self.west + by, self.south + by, self.east - by, self.north - by)

    @classmethod
    def around(cls, at: Point, wide: float, deep: float) -> "Lot":
        return cls(at[0] - wide / 2, at[1] - deep / 2, at[0] + wide / 2, at[1] + deep / 2)


class Built(NamedTuple):
    """Something that a walkway or a pipe may join."""

    entry: Entry
    shape: Polygon
    floors: tuple[float, ...]


@dataclass
class Site:
    luck: Random
    table: Lot
    lane: float  # left between any two things on the ground, so that no corner can be walled off
    terrain: list[Entry] = field(default_factory=list)
    ground: list[Entry] = field(default_factory=list)
    built: list[Built] = field(default_factory=list)
    taken: list[BaseGeometry] = field(default_factory=list)  # by terrain, or kept clear
    roads: list[Polygon] = field(default_factory=list)
    starts: list[tuple[Lot, list[Point]]] = field(default_factory=list)  # each side's zone, and spots in it
    _names: Counter[str] = field(default_factory=Counter)

    # Python promises the same run of numbers in every version only for random() itself.
    def between(self, low: float, high: float) -> float:
        return round(low + (high - low) * self.luck.random(), 1)

    def chance(self, share: float) -> bool:
        return self.luck.random() < share

    def pick(self, choices: int) -> int:
        return int(self.luck.random() * choices)

    def shuffled(self, count: int) -> list[int]:
        return sorted(range(count), key=lambda _: self.luck.random())

    def somewhere(self, lot: Lot) -> Point:
        return self.between(lot.west, lot.east), self.between(lot.south, lot.north)

    def name(self, *names: str) -> str:
        """The least used of these, numbered if need be."""
        name = min((names[index] for index in self.shuffled(len(names))), key=self._names.__getitem__)
        self._names[name] += 1
        return f"{name} {self._names[name]}" if self._names[name] > 1 else name

    def free(self, shape: BaseGeometry, gap: float, *but: BaseGeometry) -> bool:
        """Whether a shape is on the table, and `gap` clear of everything `but` those."""
        near = shapely.dwithin(self.taken, shape, gap).nonzero()[0] if self.taken else ()
        inside = shapely.box(*self.table.inset(0.3)).contains(shape)
        return inside and all(any(self.taken[index] is each for each in but) for index in near)

    def add(self, entry: Entry, *floors: float) -> Polygon:
        self.terrain.append(entry)
        shape = shape_of(entry)
        self.taken.append(shape)
        if floors:
            self.built.append(Built(entry, shape, floors))
        return shape


def point_on(axis: int, along: float, across: float) -> list[float]:
    """The x and y of a point that is given along one axis, where 0 is x, and across it."""
    return [across, along] if axis else [along, across]


def shape_of(entry: Entry) -> Polygon:
    """As the scenario's reader will see it."""
    given = {key: value for key, value in entry.items() if key in Outline.model_fields}
    shape = Outline.read(given, Location("")).polygon()
    assert shape is not None
    return shape
