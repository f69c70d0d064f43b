"""Where everything goes on the map: a row for each SU, and a place in it for each ship."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple, Self

from pygame import FRect

from sim.games.fleet.draw.badges import strip_width
from sim.games.fleet.draw.hulls import length_of
from sim.games.fleet.draw.scenery import SAG, SIZES
from sim.games.fleet.rules.ships import ATMOSPHERE, SURFACE, Ship, Site
from sim.games.fleet.rules.state import Fleet
from sim.table.terrain import Point

GUTTER = 52  # for the rows' labels
MARGIN = 20  # for the panels' handles
LINE = 72  # the height of a line of ships, at full size
EMPTY = 24  # the least for an empty row
GROUND = 62  # for the planet
RAISED = 12  # from the middle of a line up to its hulls, so that names and badges fit beneath
LETTER = 7.6
LONGEST_LABEL = 124
GAP = 12
TIE = 44  # between ships that are tied together
ZOOMS = (2.4, 2, 1.7, 1.5, 1.3, 1.2, 1.1, 1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.5, 0.4)


def width_of(model: Ship | Site) -> float:
    """At full size, with its name and its badges."""
    art = max(length_of(model) * 1.15, strip_width(model)) if isinstance(model, Ship) else SIZES[model.kind]
    return max(art, min(LONGEST_LABEL, LETTER * len(model.name)), 56) + GAP


class Group(NamedTuple):
    """Ships that are tied together stay side by side."""

    lane: float  # where it would like to be, from 0 to 1
    models: Sequence[Ship | Site]
    width: float


@dataclass(frozen=True)
class Chart:
    rect: FRect
    zoom: float
    rows: Mapping[int, FRect]
    spots: Mapping[str, Point]  # the middle of each ship or site

    @classmethod
    def of(cls, state: Fleet, rect: FRect, meeting: Collection[str] = ()) -> Self:
        """A row with ships in it takes the room that it needs from the empty ones.

        The ships that are `meeting` stand nose to nose.
        """
        groups = _groups(state, meeting)
        levels = range(state.scenario.depth, SURFACE - 1, -1)
        room = rect.width - GUTTER - MARGIN
        tall = rect.height - 8
        # Ships are little larger than would let each row hold a line, so the rows hardly shift as they move.
        fair = max(1, tall / (LINE * len(levels) + GROUND) * 1.3)
        ground = _ground(rect)
        for zoom in (each for each in ZOOMS if each <= fair):
            lines = {su: _lines(groups.get(su, []), room / zoom) for su in levels}
            needs = {su: zoom * (LINE * len(lines[su]) or EMPTY) for su in levels}
            needs[SURFACE] = max(needs[SURFACE], zoom * LINE)
            needs[SURFACE] += ground - zoom * LINE / 3
            needs[ATMOSPHERE] = max(needs[ATMOSPHERE], zoom * LINE * 0.8)
            if sum(needs.values()) <= tall:
                break
        heights = _levelled(needs, tall)
        rows = {}
        spots = {}
        top = rect.top + 8
        for su in levels:
            rows[su] = row = FRect(rect.left, top, rect.width, heights[su])
            top += heights[su]
            for index, line in enumerate(lines[su]):
                for name, x in _spread(line, room / zoom).items():
                    x = rect.left + GUTTER + x * zoom
                    y = row.centery + zoom * (LINE * (index - (len(lines[su]) - 1) / 2) - RAISED)
                    if su == SURFACE:
                        fall = SAG * rect.width * ((x - rect.centerx) * 2 / rect.width) ** 2
                        y = rect.bottom - ground - zoom * (8 + LINE * index) + fall
                    spots[name] = x, y
        return cls(rect, zoom, rows, spots)

    @property
    def horizon(self) -> float:
        return self.rect.bottom - _ground(self.rect)

    def toward(self, other: "Chart", share: float) -> "Chart":
        def blend(one: Sequence[float], two: Sequence[float]) -> list[float]:
            return [a + (b - a) * share for a, b in zip(one, two, strict=True)]

        rows = {su: FRect(blend(list(row), list(other.rows[su]))) for su, row in self.rows.items()}
        spots = {**other.spots, **self.spots}
        for name in self.spots.keys() & other.spots.keys():
            x, y = blend(self.spots[name], other.spots[name])
            spots[name] = x, y
        # In a few steps, since each size of ship has to be drawn afresh.
        zoom = self.zoom + (other.zoom - self.zoom) * round(share * 3) / 3
        return Chart(self.rect, zoom, rows, spots)

    def cell(self, model: Ship | Site) -> FRect:
        x, y = self.spots[model.name]
        return FRect(0, 0, (width_of(model) - GAP / 2) * self.zoom, (LINE - 2) * self.zoom).move_to(
            center=(x, y + RAISED * self.zoom)
        )

    def level_at(self, point: Point) -> int | None:
        return next((su for su, row in self.rows.items() if row.collidepoint(point)), None)


def _ground(rect: FRect) -> float:
    """The planet's height. It does not follow the ships' size, since the sky is slow to paint."""
    return GROUND * rect.height / 640


def _groups(state: Fleet, meeting: Collection[str]) -> dict[int, list[Group]]:
    ships = state.ships
    lanes = dict[str, float]()
    for side in 0, 1:
        own = [each for each in state.raised(side) if each.stage != "waiting"]
        for index, ship in enumerate(own):
            lane = 0.02 + 0.45 * (index + 0.5) / len(own)
            lanes[ship.name] = 1 - lane if side else lane
    lanes |= {name: (index + 0.5) / len(state.sites) for index, name in enumerate(state.sites)}
    tied: dict[str, list[Ship]] = {}
    for ship in (each for each in ships.values() if each.exposed):
        anchor = ship
        for _ in range(3):  # a boarder on a tug goes with that tug's hulk
            hulk = state.tow(anchor)
            anchor = ships[anchor.boarding] if anchor.boarding else hulk or anchor
        tied.setdefault(anchor.name, []).append(ship)
    rows = {}
    for name, members in tied.items():
        others = [each for each in members if each.name != name]
        row = [*others[::2], *(each for each in members if each.name == name), *others[1::2]]
        rows[name] = row[::-1] if others and others[0].side else row
    _bring_together(rows, lanes, [ships[name] for name in meeting])
    found: dict[int, list[Group]] = {}
    for name, row in rows.items():
        width = sum(map(width_of, row)) + TIE * (len(row) - 1)
        found.setdefault(row[0].su, []).append(Group(lanes[name], row, width))
    for site in state.sites.values():
        found.setdefault(SURFACE, []).append(Group(lanes[site.name], [site], width_of(site)))
    return {su: sorted(row, key=lambda group: group.lane) for su, row in found.items()}


def _bring_together(rows: dict[str, list[Ship]], lanes: dict[str, float], meeting: list[Ship]) -> None:
    """Make one group of two ships' groups, with those two in the middle and each facing the other."""
    meeting = sorted(meeting, key=lambda ship: ship.side)
    keys = [key for ship in meeting for key, row in rows.items() if ship in row]
    if len(set(keys)) == 2 and meeting[0].su == meeting[1].su:
        left = [each for each in rows[keys[0]] if each not in meeting]
        right = [each for each in rows.pop(keys[1]) if each not in meeting]
        rows[keys[0]] = [*left, *meeting, *right]
        lanes[keys[0]] = (lanes[keys[0]] + lanes[keys[1]]) / 2


def _lines(groups: list[Group], room: float) -> list[list[Group]]:
    if any(each.width > room for each in groups):
        groups = [Group(each.lane, [model], width_of(model)) for each in groups for model in each.models]
    for many in range(ceil(sum(each.width for each in groups) / room), len(groups) + 1):
        lines = [groups[index::many] for index in range(many)]
        if all(sum(each.width for each in line) <= room for line in lines):
            return lines
    return [[each] for each in groups]


def _spread(line: list[Group], room: float) -> dict[str, float]:
    """Each as near its lane as its neighbours allow: the mean of pushing them all right, and all left."""
    edge = 0.0
    rightward = []
    after = sum(each.width for each in line)
    for group in line:
        left = min(max(edge, group.lane * room - group.width / 2), room - after)
        rightward.append(left)
        edge = left + group.width
        after = after - group.width
    edge = room
    found = {}
    before = sum(each.width for each in line)
    for group, pushed in zip(line[::-1], rightward[::-1], strict=True):
        before -= group.width
        edge = max(min(edge - group.width, group.lane * room - group.width / 2), before)
        left = (edge + pushed) / 2
        for model in group.models:
            found[model.name] = left + width_of(model) / 2
            left += width_of(model) + TIE
    return found


def _levelled(needs: dict[int, float], tall: float) -> dict[int, float]:
    """Fill the height by raising the lowest rows together."""
    ordered = sorted(needs.values(), reverse=True)
    for index, need in enumerate(ordered):
        even = (tall - sum(ordered[:index])) / (len(ordered) - index)
        if even >= need:
            return {su: max(each, even) for su, each in needs.items()}
    return {su: each * tall / sum(ordered) for su, each in needs.items()}
